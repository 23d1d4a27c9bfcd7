"""`gridwright generate`: write test cases."""

import argparse
import re
import sys
from pathlib import Path

from gridwright._cli.check import add_seed
from gridwright._errors import GridError, counted, printable, quoted
from gridwright._grid import Shape
from gridwright._judge.problem import Problem
from gridwright._judge.problems import CHOICES, find_problem
from gridwright._judge.saved import write_pair
from gridwright._judge.suite import generated, suite, suite_size

_EXAMPLES = """\
examples:
  gridwright generate walls --list
  gridwright generate walls --kind snake --size 1000x1000 > snake.in
  gridwright generate pipes --suite test     every case that check uses, with its answer
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help=CHOICES)
    add("--kind", help="the family of the case (default: random)")
    add("--size", metavar="ROWSxCOLS", help="or one number, for a square (default: small)")
    add_seed(parser)
    other = parser.add_mutually_exclusive_group()
    other.add_argument("--list", action="store_true", help="name the kinds")
    other.add_argument("--suite", type=Path, metavar="DIR", help="write NAME.in and NAME.out files")


def run(args: argparse.Namespace) -> int:
    problem = find_problem(args.problem)
    kinds = {kind.name: kind for kind in problem.kinds}
    if (args.list or args.suite) and (args.kind or args.size):
        raise GridError(
            "--kind and --size choose one case, so they go with neither --list nor --suite"
        )
    if args.list:
        for kind in problem.kinds:
            print(f"{kind.name:15}{kind.about.en}")
    elif args.suite:
        _write_suite(problem, args.suite, args.seed)
    else:
        if args.kind and args.kind not in kinds:
            raise GridError(f"there is no kind {quoted(args.kind)}; choose from {', '.join(kinds)}")
        shape = _shape(problem, args.size) if args.size else problem.small
        test = generated(kinds.get(args.kind, problem.varied), shape, args.seed)
        sys.stdout.buffer.write(problem.text_of(test.case))
    return 0


def _shape(problem: Problem, size: str) -> Shape:
    numbers = re.fullmatch(r"([0-9]{1,9})(?: *[xX,] *([0-9]{1,9}))?", size.strip())
    if not numbers:
        raise GridError(f"--size must be like 10x20, or one number; not {quoted(size)}")
    shape = int(numbers[1]), int(numbers[2] or numbers[1])
    if not problem.allows_shape(shape):
        rows, cols = (f"{each[0]:,} to {each[-1]:,}" for each in (problem.rows, problem.cols))
        limits = f"squares of side {rows}" if problem.boards else f"{rows} rows and {cols} columns"
        raise GridError(f"--size {size} is outside the official limits: {limits}")
    return shape


def _write_suite(problem: Problem, folder: Path, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(path.suffix in (".in", ".out") for path in folder.iterdir()):
        raise GridError(f"{folder} already holds test cases; name another folder")
    for number, test in enumerate(suite(problem, seed), 1):
        write_pair(problem, test.case, folder / f"{number:03}-{test.name}.in")
    print(printable(f"wrote {counted(suite_size(problem), 'case')} to {folder}"), file=sys.stderr)
