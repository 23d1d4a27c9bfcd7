"""Habits: what every sample happens to keep, where the rules are only guessed.

Most are chance, so none is a rule. But any may be a promise of the statement, so the fewer of them
an input breaks, the likelier it is to be legal.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, pairwise, permutations, product
from typing import NamedTuple

import numpy as np

from gridwright._base.errors import GridError
from gridwright._judge.layout.expressions import Expression
from gridwright._judge.layout.layout import Layout
from gridwright._judge.layout.parts.part import Part
from gridwright._judge.layout.parts.table import Table
from gridwright._judge.layout.rules import Rule
from gridwright._judge.layout.traits import TRAITS, Traits
from gridwright._judge.layout.values import Board, Case, values_of

PROMISE, PATTERN, ACCIDENT = 3, 2, 1  # Weights, by how often statements promise such a form.
_FLOORS = range(4)  # Where statements start a number.
_FEW_SYMBOLS, _ENOUGH_VALUES = 6, 3
_MOST_NOVEL = 0.5  # The share of traits that may be the first of their value.


class Habit(NamedTuple):
    text: str
    names: frozenset[str]
    test: Callable[[Board], bool]
    weight: int

    def holds(self, case: Case) -> bool:
        try:
            return all(map(self.test, case))
        except GridError:  # It compares arrays that have the same length only in the samples.
            return False


def habits_of(layout: Layout, samples: Sequence[Case]) -> list[Habit]:
    """The heaviest first. None is only about values whose rules are all firm."""
    firm = {name for rule in layout.stated_rules for name in rule.test.names}
    firm -= {name for rule in layout.guesses for name in rule.test.names}
    boards = tuple(board for case in samples for board in case)
    if not (layout.guesses and boards):
        return []
    forms = _Forms(layout, boards)
    weights = dict.fromkeys(forms.accidents(), ACCIDENT) | dict.fromkeys(forms.patterns(), PATTERN)
    habits = list(_repertoires(layout, boards))
    for text, weight in (weights | dict.fromkeys(forms.promises(), PROMISE)).items():
        with suppress(GridError):  # A word may be too long for a rule.
            rule = Rule(Expression.parse(text))
            habits.append(Habit(text, rule.test.names, rule.holds, weight))
    kept = [habit for habit in habits if habit.names - firm and habit.holds(boards)]
    return sorted(kept, key=lambda habit: -habit.weight)


def _repertoires(layout: Layout, boards: Sequence[Board]) -> Iterator[Habit]:
    """An array shows no new trait of a kind, if the samples keep repeating a few of that kind."""
    for (name, part), kind in product(layout.arrays.items(), TRAITS):
        traits = partial(_traits, kind, name, part)
        seen = [trait for board in boards for trait in traits(board)]
        if len(seen) >= _ENOUGH_VALUES and len(known := set(seen)) <= _MOST_NOVEL * len(seen):
            names = frozenset([name, *part.unwritten])
            yield Habit(f"{kind} of {name}", names, partial(_shows_only, known, traits), PROMISE)


def _traits(kind: str, name: str, part: Part, board: Board) -> Traits:
    return TRAITS[kind](board[name], lambda: part.plain(board)[name])


def _shows_only(known: set[Hashable], traits: Callable[[Board], Traits], board: Board) -> bool:
    return known.issuperset(traits(board))


class _Forms:
    """The rules that are worth trying on these boards."""

    def __init__(self, layout: Layout, boards: Sequence[Board]) -> None:
        self._layout, self._first = layout, boards[0]
        self._seen = {name: values_of(name, boards) for name in (*layout.numbers, *layout.arrays)}
        self._arrays = [name for name in layout.arrays if self._seen[name].size]
        self._numbers = [name for name in layout.numbers if layout.alphabets[name].is_integers]
        self._integers = [name for name in self._arrays if layout.alphabets[name].is_integers]
        self._parallel = [
            (one, other)
            for one, other in combinations(self._arrays, 2)
            if all(board[one].shape == board[other].shape for board in boards)
        ]
        alike = [pair for pair in self._parallel if set(pair) <= set(self._integers)]
        self._peers = [*combinations(self._numbers, 2), *alike]
        tables = (part for part in layout.parts if isinstance(part, Table))
        self._runs = [(run.name, run.length.text) for part in tables for run in part.fields.runs]
        self._mixed = list(product(self._integers, self._numbers))

    def promises(self) -> Iterator[str]:
        yield from (f"{name} >= {floor}" for name in self._numbers for floor in _FLOORS)
        yield from (f"{low} <= {high}" for pair in self._peers for low, high in permutations(pair))
        for name in (*self._numbers, *self._integers):
            seen = self._seen[name]
            steps = (2, 10)[len(set(seen.tolist())) < _ENOUGH_VALUES :]
            yield from (f"{name} % {n} == {seen[0] % n}" for n in steps if np.ptp(seen))
            if symbols := self._symbols(name):
                yield f"{name} in {symbols}"
        for name, number in self._mixed:
            yield from (f"{name} <= {number}", f"sum({name}) <= {number}")
        for one, other in self._parallel:
            yield f"distinct({one}, {other})"
            yield from (f"{one}[1:] == {other}[:-1]", f"sum({one}) == sum({other})")
            yield f"tree(len({one}) + 1, {one}, {other})"
        for a, b, c, d in zip(*(self._integers[shift:] for shift in range(4)), strict=False):
            yield f"{a} == {c} or {b} == {d}"  # A segment along an axis.
        for name, length in self._runs:
            yield from (f"distinct_{kind}({name}, {length})" for kind in ("runs", "within"))
        for name in self._arrays:
            yield from (f"{count} >= 1" for count in self._counts(name))
            yield f"distinct({name})"
            if self._first[name].ndim == 1:
                yield from (f"sorted({name})", f"parents({name})", f"{name}[0] != 0")
            else:
                yield f"symmetric({name})"
                yield f"count({name} == 0) <= count(diagonal({name}) == 0)"
        # Two numbers may name a cell, such as a start that is on open ground.
        places = pairwise(name for name in self._numbers if name not in self._layout.lengths)
        for grid, (row, col), shift in product(self._layout.grids, places, ("", " - 1")):
            cell = f"{grid.name}[{row}{shift}, {col}{shift}]"
            yield from (f"{cell} == {each!r}" for each in self._symbols(grid.name))

    def patterns(self) -> Iterator[str]:
        yield from (f"{one} != {other}" for one, other in self._peers)
        for name, number in self._mixed:
            yield from (f"sum({name}) >= {number}", f"count({name} == {number}) >= 1")
        yield from (f"simple(0, {one}, {other})" for one, other in self._parallel)
        for name in self._arrays:
            yield from (f"{one} == {other}" for one, other in combinations(self._counts(name), 2))
            if self._first[name].ndim == 1:
                yield f"sorted({name}[::-1])"

    def accidents(self) -> Iterator[str]:
        for name in (*self._layout.numbers, *self._arrays):
            if (seen := self._seen[name]).dtype.kind in "if":
                yield from (f"{name} >= {seen.min()}", f"{name} <= {seen.max()}", f"{name} != 0")
            if seen.dtype.kind == "i":
                yield f"{name} % 2 == {seen[0] % 2}"
        yield from (f"{name} != {number}" for name, number in self._mixed)
        for name in self._arrays:
            first, counts = self._first[name], self._counts(name)
            for end in (0, -1) if first.size else ():
                yield f"{name}[{', '.join([str(end)] * first.ndim)}] == {first.item(end)!r}"
            yield from (f"{count} <= 1" for count in counts)
            if first.ndim == 1:
                yield f"{name}[1:] != {name}[:-1]"

    def _symbols(self, name: str, most: int = 2 * _FEW_SYMBOLS) -> list[object]:
        """Its values, if they are few and recur."""
        values = np.unique(self._seen[name]).tolist()
        return values if len(values) <= min(most, self._seen[name].size // 2) else []

    def _counts(self, name: str) -> list[str]:
        return [f"count({name} == {each!r})" for each in self._symbols(name, _FEW_SYMBOLS)]
