"""Which known mistake, if any, does a program make? No hint is better than a wrong one.

Every model that predicts the counterexample is a suspect. One that then mispredicts any run is
dropped. A mistake is named only if it alone is left, after enough runs that show it at work.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import NamedTuple

from numpy.random import Generator

from gridwright._base.words import Words
from gridwright._judge.generators.inputs import LayoutInputs
from gridwright._judge.generators.mistakes import CRASH, HANG, UNSET
from gridwright._judge.grading.trial import SMALL_BYTES, Grader, Trial, Verdict
from gridwright._judge.layout.reductions import nudged
from gridwright._judge.layout.values import Case, cell_count

_RANDOM_PROBES, _NUDGED_PROBES = 150, 900
_BOARDS_OF_A_DRAW = 25
_MOST_CELLS = 2_000  # Models are slow, and are given only small cases.
_THINNING = 5  # A user's models and reference cost a process for each probe.
_ENOUGH_FAILURES, _WANTED_FAILURES, _WANTED_PASSES = 5, 14, 10
_HANGS = (Verdict.TLE, Verdict.MLE)


class _Suspect(NamedTuple):
    hint: Words
    model: Callable[[Case], str]
    predictions: tuple[str, ...] = ()

    def predicting(self, case: Case) -> "_Suspect":
        return self._replace(predictions=(*self.predictions, self.model(case)))


def modelled_mistake(
    grader: Grader, inputs: LayoutInputs, failure: Trial, rng: Generator
) -> Words | None:
    if len(failure.data) > 2 * SMALL_BYTES:
        return None
    failed_on = inputs.case_of(failure.data)
    if not inputs.mistakes or cell_count(failed_on) > _MOST_CELLS:
        return None
    suspects = [_Suspect(each.hint, model) for each in inputs.mistakes for model in each.models]
    # Each run that hangs costs all the patience, so there is little, and few such runs are made.
    has_hung = failure.verdict in _HANGS
    patience = _patience(grader) if has_hung else None
    wanted_failures = _ENOUGH_FAILURES if has_hung else _WANTED_FAILURES
    known = map(inputs.case_of, list(reversed(grader.history)))
    seen: dict[bytes, str] = {}
    failures = passes = 0

    def is_in_doubt(_case: Case) -> bool:
        is_enough = failures >= wanted_failures and passes >= _WANTED_PASSES
        return not is_enough or len({each.hint for each in suspects}) > 1

    probes = takewhile(is_in_doubt, _probes(grader, inputs, failed_on, rng))
    for case in chain([failed_on], probes, known):
        data = inputs.text_of(case)
        if data in seen or cell_count(case) > _MOST_CELLS or not inputs.allows(case):
            continue
        tested = [suspect.predicting(case) for suspect in suspects]
        outputs = {suspect.predictions[-1] for suspect in tested}
        if seen and HANG in outputs and not has_hung:
            continue  # A model may only be slow, where the program is not.
        is_quiet = outputs == {inputs.answer(case).rstrip()}
        is_wanted = passes < _WANTED_PASSES if is_quiet else failures < wanted_failures
        if not (is_wanted or data in grader.history or _disagree(tested)):
            continue
        trial = grader.trial(data, patience) if seen else failure
        seen[data] = _as_predicted(trial)
        suspects = [each for each in tested if _fits(each.predictions, list(seen.values()))]
        if not suspects:
            return None
        passes += trial.verdict == Verdict.AC
        failures += trial.verdict != Verdict.AC
    is_sure = failures >= _ENOUGH_FAILURES and len({each.hint for each in suspects}) == 1
    return suspects[0].hint if is_sure else None


def _patience(grader: Grader) -> float:
    """How long a run on a small case may take, going by those that ended."""
    seconds = [trial.usage.seconds for trial in grader.history.values()]
    return min(0.2 + 3 * max(seconds, default=0.1), grader.limits.seconds)


def _as_predicted(trial: Trial) -> str:
    if trial.verdict in (Verdict.AC, Verdict.WA):
        return trial.actual
    return HANG if trial.verdict in _HANGS else CRASH


def _disagree(suspects: Sequence[_Suspect]) -> bool:
    """Whether a run would tell two mistakes apart, not just two forms of one."""
    outputs = {suspect.predictions[-1] for suspect in suspects}
    return len(outputs) > 1 and len({suspect.hint for suspect in suspects}) > 1


def _probes(grader: Grader, inputs: LayoutInputs, near: Case, rng: Generator) -> Iterator[Case]:
    """Unrelated cases first, as they prove more. A rare mistake shows only near a known failure."""
    thinning = _THINNING if inputs.reference.may_fail else 1
    drawn = (inputs.random_case(rng)[:_BOARDS_OF_A_DRAW] for _ in range(_RANDOM_PROBES))
    yield from ((board,) for case in inputs.example_cases for board in case)
    yield from islice(((board,) for case in drawn for board in case), _RANDOM_PROBES // thinning)
    # The smallest failure has few neighbours, so every other probe starts from a larger one.
    trials = grader.history.values()
    failed = [near, *(inputs.case_of(each.data) for each in trials if each.verdict != Verdict.AC)]
    for number in range(_NUDGED_PROBES // thinning):
        yield nudged(inputs.layout, failed[number % 2 * rng.integers(len(failed))], rng)


def _fits(predictions: Sequence[str], outputs: Sequence[str]) -> bool:
    predicted, actual = "\0".join(predictions), "\0".join(outputs)
    before, unset, _ = predicted.partition(UNSET)
    word = re.match(r"[^\s\0]+", actual[len(before) :]) if unset else None
    return (predicted.replace(UNSET, word[0]) if word else predicted) == actual
