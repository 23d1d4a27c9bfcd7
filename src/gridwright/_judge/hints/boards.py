"""The evidence for mistakes that only a problem's layout can show."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, chain, islice, takewhile

from numpy.random import Generator

from gridwright._base.words import Words
from gridwright._judge.generators.inputs import LayoutInputs
from gridwright._judge.generators.mistakes import StressCase
from gridwright._judge.generators.steps import NoCaseError
from gridwright._judge.grading.trial import Grader, Trial, Verdict
from gridwright._judge.hints.common import COMMON
from gridwright._judge.layout.parts.grid import Grid
from gridwright._judge.layout.reductions import nearly_empty
from gridwright._judge.layout.spelling import TextSpelling
from gridwright._judge.layout.values import Board, Case
from gridwright._judge.model.checker import lines_of

_FEW_BOARDS = 3
_TINY_CELLS = 25  # A failure on so small a board is no fault of scale.
_RETRIED_CASES = 8
# A fault that has nothing to do with shape gives such a split less than once in 1,000 times.
_OBLONGS, _FAILED_OBLONGS, _PASSED_SQUARES = 8, 4, 20


class BoardProbes:
    """Experiments on a program that has failed. Each public method gives a hint, or None."""

    def __init__(
        self, grader: Grader, inputs: LayoutInputs, failure: Trial, rng: Generator
    ) -> None:
        self._grader, self._inputs, self._failure, self._rng = grader, inputs, failure, rng

    def misread_rows(self) -> Words | None:
        """It passes this case and others, once the blanks between cells are put in or taken out."""
        grids = self._inputs.layout.grids
        if not (grids and isinstance(self._inputs.spelling, TextSpelling)):
            return None
        is_packed = any(grid.is_packed for grid in grids)
        respaced = copy(self._inputs.layout)
        respaced.parts = [
            replace(part, is_packed=not is_packed) if isinstance(part, Grid) else part
            for part in respaced.parts
        ]
        others = [*self._inputs.example_cases[:1], *self._random_cases()]
        spelled = TextSpelling(respaced).write
        is_cured = all(self._answers(spelled(case), case) for case in [self._case, *others])
        # A program that misreads rows fails often. One that does not was cured by chance.
        if is_cured and not all(map(self._passes, others)):
            return COMMON["packed-rows" if is_packed else "spaced-rows"]
        return None

    def stale_state(self) -> Words | None:
        """It passes each board alone, and could read each as a second one."""

        def labels(output: str) -> list[list[str]]:
            return [line.split()[:-1] for line in lines_of(output)]

        def passes(*boards: Board) -> bool:
            return self._inputs.allows(boards) and self._passes(boards)

        def can_come_second(board: Board) -> bool:
            """A program that reads past the first board fails whatever that board holds."""
            others = (case[0] for case in self._random_cases())
            firsts = chain(nearly_empty(self._inputs.layout, board), [board], others)
            return any(passes(first, board) for first in firsts)

        example = next(iter(self._inputs.example_cases), ())
        is_stale = (
            1 < len(self._case) <= _FEW_BOARDS
            and labels(self._failure.expected) == labels(self._failure.actual)
            and all(map(passes, self._case))
            and (self._keeps_a_total() or all(map(can_come_second, (*self._case, *example[:1]))))
        )
        return COMMON["stale-state"] if is_stale else None

    def swapped_axes(self) -> Words | None:
        """It passes every square. It fails many other boards, or none if the sizes swap places."""
        inputs = self._inputs
        if not inputs.layout.is_spatial:
            return None
        rows, cols = inputs.layout.axes[-2:]
        trials = self._grader.history.values()
        failed = [inputs.case_of(each.data) for each in trials if each.verdict != Verdict.AC]
        if not {rows, cols} <= self._case[0].keys() or any(
            all(board[rows] == board[cols] for board in case) for case in (self._case, *failed)
        ):
            return None

        def passes_swapped(case: Case) -> bool:
            swapped = tuple(board | {rows: board[cols], cols: board[rows]} for board in case)
            return self._answers(inputs.text_of(swapped), case)

        oblongs = list(islice(self._boards(is_square=False), _OBLONGS))
        is_by_shape = sum(not self._passes(case) for case in oblongs) >= _FAILED_OBLONGS or (
            len(failed) >= _FAILED_OBLONGS
            and isinstance(inputs.spelling, TextSpelling)
            and all(map(passes_swapped, (self._case, *failed[-_RETRIED_CASES:], *oblongs)))
        )
        squares = islice(self._boards(is_square=True), _PASSED_SQUARES if is_by_shape else 0)
        passed = sum(1 for _ in takewhile(self._passes, squares))
        return COMMON["swapped-axes"] if passed == _PASSED_SQUARES else None

    def fault_of_scale(self) -> Words | None:
        """It fails on a case built for one cause, and is far quicker on like cases that lack it.

        Those get half the limit, so that no run here takes more than twice the limit.
        """
        grader, text_of = self._grader, self._inputs.text_of
        for stress in filter(self._is_exposed_by, self._inputs.stress_cases):
            controls = (text_of(step.case()) for step in stress.passes_on)
            quick = grader.seconds_to_pass(controls, grader.limits.seconds / 2)
            if quick is not None and grader.outlasts(text_of(stress.fails_on.case()), 4 * quick):
                return stress.hint
        return None

    @cached_property
    def _case(self) -> Case:
        return self._inputs.case_of(self._failure.data)

    def _passes(self, case: Case) -> bool:
        return self._grader.passes(self._inputs.text_of(case))

    def _answers(self, data: bytes, case: Case) -> bool:
        """Whether the program answers `case` rightly when it is spelled as `data`."""
        run = self._grader.program.run(data, self._grader.limits)
        return self._grader.accepts(self._inputs.text_of(case), run)

    def _random_cases(self) -> Iterator[Case]:
        return filter(None, (self._inputs.random_case(self._rng) for _ in range(_RETRIED_CASES)))

    def _boards(self, *, is_square: bool) -> Iterator[Case]:
        """Single boards of about the small size. No oblong is larger than the squares."""
        inputs, layout = self._inputs, self._inputs.layout
        *layers, side = *inputs.small[:-2], min(inputs.small[-2:])
        for number in range(3 * _PASSED_SQUARES):
            shorter = side if is_square else side - 1 - number // 2 % 2
            size = (*layers, side, shorter) if number % 2 else (*layers, shorter, side)
            with suppress(NoCaseError):
                if layout.allows_size(size):
                    case = inputs.varied.make(self._rng, size)
                    fitting = [(board,) for board in case if layout.size_of(board) == size]
                    yield from filter(inputs.allows, fitting[:1])

    def _keeps_a_total(self) -> bool:
        """Each answer is the sum of the right ones so far, so that no board can come second."""

        def numbers(output: str) -> list[int]:
            return list(map(int, re.findall(r"-?\b[0-9]{1,18}$", output, re.MULTILINE)))

        def is_a_total(case: Case) -> bool:
            trial = self._grader.trial(self._inputs.text_of(case))
            return numbers(trial.actual) == list(accumulate(numbers(trial.expected))) != []

        several = (case for case in self._random_cases() if len(case) > 1)
        return all(map(is_a_total, chain([self._case], several)))

    def _is_exposed_by(self, stress: StressCase) -> bool:
        """Its case is the one that failed; or that one is not tiny, and its case fails too."""
        grader = self._grader
        if self._failure.verdict not in stress.verdicts:
            return False
        if stress.sign and not stress.sign.search(grader.program.source):
            return False
        data = self._inputs.text_of(stress.fails_on.case())
        return data == self._failure.data or (
            max(math.prod(self._inputs.layout.size_of(each)) for each in self._case) > _TINY_CELLS
            and grader.trial(data, grader.limits.seconds / 2).verdict in stress.verdicts
        )
