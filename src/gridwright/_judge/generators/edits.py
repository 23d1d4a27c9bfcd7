"""Random small changes to a board, with values like those of the samples."""

from collections.abc import Collection, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.random import Generator

from gridwright._judge.generators.recipes import COMMON_RECIPES
from gridwright._judge.layout.boards import draw_board
from gridwright._judge.layout.layout import Layout
from gridwright._judge.layout.parts.part import Brush, draw_between
from gridwright._judge.layout.reductions import without_a_line
from gridwright._judge.layout.values import Board, values_of

_Item = TypeVar("_Item")

# Those that leave most of an array's structure alone are the likeliest to keep a hidden promise.
_EDITS = (*["value", "rename", "swap"] * 2, "value", "shuffle", "mirror", "mix", "draw")


class Editor:
    def __init__(self, layout: Layout, samples: Sequence[Board]) -> None:
        self._layout, self._boards = layout, samples

    def edited(self, board: Board, rng: Generator) -> Board:
        """Its arrays have the right shapes, but it may break any rule, or raise UnmetRuleError."""
        layout = self._layout
        name = pick(rng, [*layout.numbers, *(n for n in layout.arrays if board[n].size)])
        if name in layout.arrays:
            return self._with_array_edited(board, name, rng)
        if name not in layout.lengths:
            return board | {name: self._value(name, board[name], rng)}
        if rng.random() < 0.3:
            return without_a_line(layout, board, rng) or board
        more = int(rng.integers(1, board[name] + 2))
        length = board[name] + pick(rng, (more, more, -1, -2))
        if length not in layout.alphabets[name].codes:
            return board
        return self._fitted(board | {name: length}, rng, is_fresh=rng.random() < 0.5)

    def _with_array_edited(self, board: Board, name: str, rng: Generator) -> Board:
        array, beside = board[name].copy(), self._layout.arrays[name].arrays
        alike = [each for each in beside if board[each].shape == array.shape]
        cells = rng.integers(array.size, size=2)
        match pick(rng, _EDITS):
            case "value":
                array.flat[cells[0]] = self._value(name, array.item(cells[0]), rng)
            case "swap":
                array.flat[cells] = array.flat[cells[::-1]]
            case "mix":
                array = rng.choice(np.append(values_of(name, self._boards), array), array.shape)
            case "shuffle":
                order = rng.permutation(len(array))
                return board | {each: board[each][order] for each in alike}
            case "mirror":
                axis = int(rng.integers(array.ndim))
                return board | {each: np.flip(board[each], axis).copy() for each in alike}
            case "rename":
                return self._renamed(board, name, array.item(cells[0]), rng)
            case _:
                return self._drawn(board, beside, rng)
        return self._fitted(board | {name: array}, rng, is_fresh=False)

    def _renamed(self, board: Board, name: str, old: Any, rng: Generator) -> Board:
        """Two values change places in each array of the part that holds such, as two vertices."""
        layout, new, renamed = self._layout, self._value(name, old, rng), dict(board)
        for each in layout.arrays[name].arrays:
            if layout.alphabets[each] == layout.alphabets[name] and each not in layout.lengths:
                renamed[each] = array = board[each].copy()
                array[board[each] == old], array[board[each] == new] = new, old
        return board if layout.misshapen(renamed) else renamed  # Commands differ in their fields.

    def _value(self, name: str, old: Any, rng: Generator) -> Any:
        """One of the samples', one between those, one next to the old one, or any."""
        alphabet = self._layout.alphabets[name]
        seen = alphabet.coded(np.append(values_of(name, self._boards), old))
        codes = [
            pick(rng, seen.tolist()),
            alphabet.codes[draw_between(rng, 0, len(alphabet.codes) - 1)],
        ]
        if alphabet.is_range:
            codes += [rng.integers(seen.min(), seen.max() + 1), seen[-1] + pick(rng, (-1, 1))]
        code = int(pick(rng, codes))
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


def pick(rng: Generator, items: Sequence[_Item]) -> _Item:
    return items[int(rng.integers(len(items)))]
