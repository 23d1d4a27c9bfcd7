"""Cases that are edits of the samples. Under guessed rules, they are the likeliest to be legal."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.random import Generator

from gridwright._base.words import Words
from gridwright._judge.generators.edits import Editor, pick
from gridwright._judge.generators.kinds import CaseGenerator
from gridwright._judge.generators.steps import Kind, NoCaseError, Step
from gridwright._judge.layout.habits import PROMISE, Habit, habits_of
from gridwright._judge.layout.parts.part import UnmetRuleError
from gridwright._judge.layout.values import Case, Size, cell_count

# Groups of cases: their number, the weight of the habits that each may break, and its most edits.
_GROUPS = ((28, 0, 1), (16, 0, 4), (20, 1, 1), (12, 1, 4), (14, 4, 2))
_FREE_CASES = 8
_PROPOSALS, _ATTEMPTS = 28, 3
_MOST_CELLS = 2_000
# A reference that fails on so many relies on a promise, which most other edits would break too.
_MOST_FAILURES = 12
# An answer that is empty, negative, zero or huge, as no sample's is, often means a broken promise.
_ZERO = re.compile(r"^0\s*$")
_ODD_ANSWERS = [_ZERO, *map(re.compile, (r"^\s*$", r"(?<!\S)-\d", r"\d{9}"))]

_ABOUT = Words("a sample with some changes", "예제를 조금 바꾼 입력")
_NO_CASE = Words("found no legal change to a sample", "규칙에 맞게 예제를 바꾸지 못했습니다")


def cautious_plan(
    generator: CaseGenerator,
    samples: Sequence[Case],
    answer: Callable[[Case], str],
    plan: Sequence[Step],
) -> list[Step]:
    """The likeliest to be legal first. While no rule is firm, few free steps of `plan` are kept."""
    layout = generator.layout
    if not any(cell_count(case) <= _MOST_CELLS for case in samples):
        return list(plan)
    if len(layout.guesses) == len(layout.stated_rules):
        kept = np.linspace(0, len(plan) - 1, _FREE_CASES).round().tolist()
        plan = [step for place, step in enumerate(plan) if step.is_named or place in kept]
    variations = _Variations(generator, samples, answer)
    kinds = [variations.kind(*limits) for count, *limits in _GROUPS for _ in range(count)]
    return [*(Step(kind, ()) for kind in kinds), *plan]


class _Variations:
    def __init__(
        self, generator: CaseGenerator, samples: Sequence[Case], answer: Callable[[Case], str]
    ) -> None:
        self._layout, self._allows, self._answer = generator.layout, generator.allows, answer
        self._samples = samples
        self._failures: list[int] = []  # By kind, so that a second run of the suite is the same.
        self._starts = [case for case in samples if cell_count(case) <= _MOST_CELLS]
        self._editor = Editor(self._layout, [board for case in self._starts for board in case])
        # Lines of any number of integers explain almost any text, so they may hide its real form.
        self._is_loose = any(
            self._layout.alphabets[part.arrays[-1]].is_integers
            for part in self._layout.parts
            if part.unwritten
        )

    def kind(self, leeway: int, edits: int) -> Kind:
        """Its cases break habits of that weight at most; or a little more, if none can be found."""
        place = len(self._failures)
        self._failures.append(0)
        tolerated = {_ZERO} if leeway >= PROMISE else set()

        def make(rng: Generator, _size: Size) -> Case:
            self._failures[place] = 0
            attempts = _ATTEMPTS if sum(self._failures[:place]) < _MOST_FAILURES else 0
            for allowed in range(leeway, leeway + attempts):
                sample = pick(rng, self._starts)
                if (case := self._walk(sample, allowed, edits, rng)) is sample:
                    continue
                if not self._allows(case):
                    self._failures[place] += 1
                elif self._oddities(case) <= self._usual_oddities | tolerated:
                    return case
            raise NoCaseError(_NO_CASE)

        return Kind("variation", _ABOUT, make)

    @cached_property
    def _habits(self) -> list[Habit]:
        return habits_of(self._layout, self._samples)

    @cached_property
    def _usual_oddities(self) -> set[re.Pattern[str]]:
        return {odd for case in self._starts if self._allows(case) for odd in self._oddities(case)}

    def _oddities(self, case: Case) -> set[re.Pattern[str]]:
        answer = self._answer(case)
        return {odd for odd in _ODD_ANSWERS if odd.search(answer)}

    def _walk(self, case: Case, leeway: int, edits: int, rng: Generator) -> Case:
        """Take random edits that keep the rules and enough of the habits, up to so many."""
        broken: list[list[Habit]] = [[] for _ in case]
        for index in rng.integers(len(case), size=_PROPOSALS).tolist():
            old = case[index]
            try:
                board = self._editor.edited(old, rng)
            except UnmetRuleError:
                continue
            changed = {name for name in old if not np.array_equal(board[name], old[name])}
            if not changed or cell_count((board,)) > _MOST_CELLS:
                continue
            if self._is_loose and leeway < PROMISE and not changed.isdisjoint(self._layout.lengths):
                continue
            own = [habit for habit in broken[index] if changed.isdisjoint(habit.names)]
            after = [*broken[:index], own, *broken[index + 1 :]]
            room = leeway - sum(habit.weight for habits in after for habit in habits)
            for habit in self._habits:
                if room >= 0 and changed & habit.names and not habit.holds((board,)):
                    own.append(habit)
                    room -= habit.weight
            if room >= 0 and self._layout.allows_board(board):
                case, broken = (*case[:index], board, *case[index + 1 :]), after
                if not (edits := edits - 1):
                    break
        return case
