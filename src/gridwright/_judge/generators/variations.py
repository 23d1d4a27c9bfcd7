"""Cases that are edits of the samples. Under guessed rules, they are the likeliest to be legal."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.random import Generator

from gridwright._base.words import Words
from gridwright._judge.generators.kinds import CaseGenerator
from gridwright._judge.generators.recipes import COMMON_RECIPES
from gridwright._judge.generators.steps import Kind, NoCaseError, Step
from gridwright._judge.layout.boards import draw_board
from gridwright._judge.layout.habits import PROMISE, Habit, habits_of
from gridwright._judge.layout.parts.part import Brush, UnmetRuleError, draw_between
from gridwright._judge.layout.values import Board, Case, Size, cell_count, values_of

_Item = TypeVar("_Item")

# Groups of cases: their number, the weight of the habits that each may break, and its most edits.
_GROUPS = ((16, 0, 1), (16, 0, 4), (16, 1, 1), (16, 1, 4), (8, 2, 8), (8, 4, 4))
_FREE_CASES = 10
_PROPOSALS, _ATTEMPTS = 28, 3
_MOST_CELLS = 2_000
# An answer that is empty, negative, zero or huge, as no sample's is, often means a broken promise.
_ODD_ANSWERS = [re.compile(odd) for odd in (r"^\s*$", r"(?<!\S)-\d", r"^0\s*$", r"\d{9}")]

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
    editor = _Editor(generator, samples, answer)
    kinds = [editor.kind(*limits) for count, *limits in _GROUPS for _ in range(count)]
    return [*(Step(kind, ()) for kind in kinds), *plan]


class _Editor:
    def __init__(
        self, generator: CaseGenerator, samples: Sequence[Case], answer: Callable[[Case], str]
    ) -> None:
        self._layout, self._allows, self._answer = generator.layout, generator.allows, answer
        self._samples = samples
        self._starts = [case for case in samples if cell_count(case) <= _MOST_CELLS]
        self._boards = [board for case in self._starts for board in case]
        # Lines of any number of integers explain almost any text, so they may hide its real form.
        self._is_loose = any(
            self._layout.alphabets[part.arrays[-1]].is_integers
            for part in self._layout.parts
            if part.unwritten
        )

    def kind(self, leeway: int, edits: int) -> Kind:
        """Its cases break habits of that weight at most; or a little more, if none can be found."""

        def make(rng: Generator, _size: Size) -> Case:
            for allowed in range(leeway, leeway + _ATTEMPTS):
                sample = _pick(rng, self._starts)
                case = self._walk(sample, allowed, edits, rng)
                if case is sample or not self._allows(case):
                    continue
                if leeway >= PROMISE or self._oddities(case) <= self._usual_oddities:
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
                board = self._edited(old, rng)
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

    def _edited(self, board: Board, rng: Generator) -> Board:
        """Its arrays have the right shapes, but it may break any rule."""
        layout = self._layout
        name = _pick(rng, [*layout.numbers, *(n for n in layout.arrays if board[n].size)])
        if name in layout.numbers:
            if name not in layout.lengths:
                return board | {name: self._value(name, board[name], rng)}
            more = int(rng.integers(1, board[name] + 2))
            length = board[name] + _pick(rng, (more, more, -1, -2))
            if length not in layout.alphabets[name].codes:
                return board
            return self._fitted(board | {name: length}, rng, is_fresh=rng.random() < 0.5)
        array, beside = board[name].copy(), layout.arrays[name].arrays
        cells = rng.integers(array.size, size=2)
        match _pick(rng, ("value", "value", "swap", "shuffle", "mix", "draw")):
            case "value":
                array.flat[cells[0]] = self._value(name, array.item(cells[0]), rng)
            case "swap":
                array.flat[cells] = array.flat[cells[::-1]]
            case "shuffle":
                order = rng.permutation(len(array))
                return board | {n: board[n][order] for n in beside if len(board[n]) == len(order)}
            case "mix":
                array = rng.choice(np.append(values_of(name, self._boards), array), array.shape)
            case _:
                return self._drawn(board, beside, rng)
        return self._fitted(board | {name: array}, rng, is_fresh=False)

    def _value(self, name: str, old: Any, rng: Generator) -> Any:
        """One of the samples', one between those, one next to the old one, or any."""
        alphabet = self._layout.alphabets[name]
        seen = alphabet.coded(np.append(values_of(name, self._boards), old))
        codes = [
            _pick(rng, seen.tolist()),
            alphabet.codes[draw_between(rng, 0, len(alphabet.codes) - 1)],
        ]
        if alphabet.is_range:
            codes += [rng.integers(seen.min(), seen.max() + 1), seen[-1] + _pick(rng, (-1, 1))]
        code = int(_pick(rng, codes))
        return alphabet.spelled(code) if code in alphabet.codes else old

    def _fitted(self, board: Board, rng: Generator, *, is_fresh: bool) -> Board:
        """An array whose length has changed is drawn afresh, or stretched, which keeps its ends."""
        for part in self._layout.parts:
            for name in part.arrays:
                array, shape = board[name], part.shapes(board)[name]
                if array.shape == shape:
                    continue
                if is_fresh or not array.size or min(shape) < 1:
                    return self._drawn(board, self._misshapen(board), rng)
                axes = zip(array.shape, shape, strict=True)
                picks = [np.linspace(0.5, old - 0.5, new).astype(int) for old, new in axes]
                board = board | {name: array[np.ix_(*picks)]}
        return board

    def _misshapen(self, board: Board) -> list[str]:
        """All the arrays of each part that has one of a wrong shape."""
        return [
            name
            for part in self._layout.parts
            if any(board[each].shape != shape for each, shape in part.shapes(board).items())
            for name in part.arrays
        ]

    def _drawn(self, board: Board, names: Collection[str], rng: Generator) -> Board:
        layout, random = self._layout, COMMON_RECIPES["random"]
        given = {name: value for name, value in board.items() if name not in names}
        brush = Brush(rng, layout.size_of(board), given, random.paint, draw_between)
        longest = max((int(np.max(board[n], initial=0)) for n in layout.lengths), default=0)
        shape = None if layout.is_spatial else random.shape
        return draw_board(layout, brush._replace(shape=shape, longest=longest + 1))


def _pick(rng: Generator, items: Sequence[_Item]) -> _Item:
    return items[int(rng.integers(len(items)))]
