"""Look for holes in the judge's cases: change one token of a right program, and judge it.

    python benchmarks/mutants.py [PROBLEM/FILE...]     files in tests/judge/programs

Each mutant's line is printed with its verdict and any hint. Read the AC lines: each is either a
change that does no harm, or a hole. Read the hints too: none may be wrong.
"""

import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from gridwright._judge.check import Options, check
from gridwright._judge.problems import find_problem
from gridwright._judge.program import Submission

PROGRAMS = Path(__file__).parents[1] / "tests" / "judge" / "programs"
DEFAULTS = ("pipes/bottom_up.c", "walls/deep.cpp", "cores/pruned.cpp")

_SWAPS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==", "&&": "||",
          "||": "&&", "+": "-", "-": "+", "+=": "=", "and": "or", "or": "and"}  # fmt: skip
_MUTATIONS = (
    (r"(?<= )\S{1,3}(?= )", lambda word: [_SWAPS[word]] if word in _SWAPS else []),
    (r"(?<==[ ])[01](?=[;,])", lambda digit: [str(1 - int(digit))]),  # Where loops start.
    (r"\b[1-9]\d+\b", lambda size: [str(int(size) - 1), str(int(size) // 2)]),
    (r"\bint(?= \w+\[\d\d)", lambda _type: ["short", "char"]),
)


def mutants(source):
    """Each mutant, with the line that differs."""
    for pattern, replacements in _MUTATIONS:
        for token in re.finditer(pattern, source):
            for replacement in replacements(token[0]):
                before, after = source[: token.start()], source[token.end() :]
                line = before.rpartition("\n")[2] + f"«{replacement}»" + after.partition("\n")[0]
                yield before + replacement + after, line.strip()


def main(names):
    for name in names:
        problem = find_problem(Path(name).parent.name)
        verdicts = Counter()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, Path(name).name)
            for mutant, line in mutants((PROGRAMS / name).read_text("utf-8")):
                path.write_text(mutant, "utf-8")
                outcome = check(problem, Submission(path), Options())
                verdicts[str(outcome.verdict)] += 1
                hint = f"\n      hint: {outcome.hint.en}" if outcome.hint else ""
                print(f"{outcome.verdict:4}{line}{hint}", flush=True)
        print(f"== {name}: {verdicts.total()} mutants, {dict(verdicts)}")


if __name__ == "__main__":
    main(sys.argv[1:] or DEFAULTS)
