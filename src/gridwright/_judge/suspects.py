"""Which known mistake, if any, does a program make? No hint is better than a wrong one.

Every model that predicts the counterexample is a suspect. One that then mispredicts any run is
dropped. A mistake is named only if it alone is left, after enough runs that show it at work.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from numpy.random import Generator

from gridwright._judge.problem import CRASH, UNSET, Case, Problem, cell_count
from gridwright._judge.shrink import nudged
from gridwright._judge.trial import Bench, Trial, Verdict
from gridwright._words import Words

_MODELLED_CELLS = 130  # Models are slow, and are given only small cases.
_RANDOM_PROBES, _NUDGED_PROBES = 150, 300
_ENOUGH_FAILURES, _WANTED_FAILURES, _WANTED_PASSES = 5, 14, 10


class _Suspect(NamedTuple):
    hint: Words
    model: Callable[[Case], str]
    predictions: tuple[str, ...] = ()

    def predicting(self, case: Case) -> "_Suspect":
        return self._replace(predictions=(*self.predictions, self.model(case)))


def modelled_mistake(bench: Bench, failure: Trial, rng: Generator) -> Words | None:
    problem = bench.problem
    if not _can_model(problem, failure.case):
        return None
    suspects = [_Suspect(hint, model) for hint, models in problem.mistakes for model in models]
    known = [trial.case for trial in reversed(bench.history.values())]
    seen: dict[bytes, str] = {}
    failures = passes = 0
    for case in chain([failure.case], _probes(problem, failure.case, rng), known):
        data = problem.text_of(case)
        if data in seen or not _can_model(problem, case):
            continue
        tested = [suspect.predicting(case) for suspect in suspects]
        outputs = {suspect.predictions[-1] for suspect in tested}
        is_quiet = outputs == {problem.answer(case).rstrip()}
        is_wanted = passes < _WANTED_PASSES if is_quiet else failures < _WANTED_FAILURES
        if not (is_wanted or data in bench.history or _disagree(tested)):
            continue
        trial = bench.trial(case)
        seen[data] = trial.actual if trial.verdict in (Verdict.AC, Verdict.WA) else CRASH
        suspects = [each for each in tested if _fits(each.predictions, list(seen.values()))]
        if not suspects:
            return None
        passes += trial.verdict == Verdict.AC
        failures += trial.verdict != Verdict.AC
    is_sure = failures >= _ENOUGH_FAILURES and len({each.hint for each in suspects}) == 1
    return suspects[0].hint if is_sure else None


def _can_model(problem: Problem, case: Case) -> bool:
    return cell_count(case) <= _MODELLED_CELLS and problem.allows(case)


def _disagree(suspects: Sequence[_Suspect]) -> bool:
    """Whether a run would tell two mistakes apart, not just two forms of one."""
    outputs = {suspect.predictions[-1] for suspect in suspects}
    return len(outputs) > 1 and len({suspect.hint for suspect in suspects}) > 1


def _probes(problem: Problem, near: Case, rng: Generator) -> Iterator[Case]:
    """Unrelated cases first, as they prove more. A rare mistake shows only near a known failure."""
    grids = [grid for case in problem.examples for grid in case]
    wanted = len(grids) + _RANDOM_PROBES
    while len(grids) < wanted:
        grids += problem.varied.make(rng, problem.random_shape(rng, problem.small))[:25]
    yield from ((grid,) for grid in grids)
    yield from (nudged(near, rng) for _ in range(_NUDGED_PROBES))


def _fits(predictions: Sequence[str], outputs: Sequence[str]) -> bool:
    predicted, actual = "\0".join(predictions), "\0".join(outputs)
    before, unset, _ = predicted.partition(UNSET)
    word = re.match(r"[^\s\0]+", actual[len(before) :]) if unset else None
    return (predicted.replace(UNSET, word[0]) if word else predicted) == actual
