"""What the judge needs to know about a problem. Each module of `problems/` fills in one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from gridwright._formats.contest.answer import answer_text
from gridwright._formats.contest.read import read_contest
from gridwright._formats.contest.write import input_text
from gridwright._grid import Cells, Mask, Shape
from gridwright._judge.limits import Limits, Runtime
from gridwright._words import Words

# One input: a single grid, or one per board. True is a blocked cell or a core.
Case = tuple[Mask, ...]

# What a model of a mistake may predict, besides plain output.
CRASH = "<crash>"
UNSET = "<unset>"  # Whatever the program's "no answer yet" is; the same word every time.


class Kind(NamedTuple):
    """A family of cases. `make` gives a legal one for any legal shape."""

    name: str
    about: Words
    make: Callable[[Generator, Shape], Case]


class Mistake(NamedTuple):
    """A known wrong method. Each model predicts the output of one way of writing it."""

    hint: Words
    models: Sequence[Callable[[Case], str]]


class Trap(NamedTuple):
    """A way of being slow: it runs out of time on `slow`, and is quick on each of `quick`.

    Their kinds must draw no random numbers, so that a saved case is known again.
    """

    hint: Words
    slow: tuple[Kind, Shape]
    quick: Sequence[tuple[Kind, Shape]]


class Breach(NamedTuple):
    """A broken rule, at one cell or of the grid as a whole."""

    message: str
    cell: tuple[int, int] | None = None


def _no_breaches(_grid: Mask) -> Iterator[Breach]:
    return iter(())


@dataclass(frozen=True, kw_only=True)
class Problem:
    name: str
    numbers: tuple[str, ...]
    limits: Mapping[Runtime, Limits]

    # The official format. With `boards`, a case is a count and then that many square grids.
    symbols: str  # For False, then for True.
    separator: str = ""
    rows: range
    cols: range
    boards: range | None = None
    breaches: Callable[[Mask], Iterator[Breach]] = _no_breaches

    kinds: Sequence[Kind]
    examples: Sequence[Case]  # Small, and between them they expose every known mistake.
    plan: Sequence[tuple[Kind, Shape]]  # The cases after the examples, from small to large.
    varied: Kind  # Draws from every family: for stress, fresh searches and probes.
    small: Shape  # The largest that is still easy to trace by hand.
    is_worst: Callable[[Case], bool] = lambda _case: False  # Legal, but harsher than is usual.

    mistakes: Sequence[Mistake]
    traps: Sequence[Trap] = ()

    solve: Callable[[Mask], Any]  # The library's result, to draw.
    wrong_cells: Callable[[str, str], Cells] | None = None  # From the expected and actual output.

    def text_of(self, case: Case) -> bytes:
        return input_text(self.name, case)

    def case_of(self, data: bytes) -> Case:
        return tuple(grid.to_array() for grid in read_contest(self.name, data))

    def answer(self, case: Case) -> str:
        return answer_text(self.name, read_contest(self.name, self.text_of(case))).decode()

    def allows_shape(self, shape: tuple[int, ...]) -> bool:
        rows, cols = shape
        return rows in self.rows and cols in self.cols and (not self.boards or rows == cols)

    def allows(self, case: Case) -> bool:
        """Whether the case keeps to the official limits."""
        return len(case) in (self.boards or (1,)) and all(
            self.allows_shape(grid.shape) and next(self.breaches(grid), None) is None
            for grid in case
        )

    def random_shape(self, rng: Generator, largest: Shape) -> Shape:
        rows = int(rng.integers(self.rows.start, largest[0], endpoint=True))
        cols = int(rng.integers(self.cols.start, largest[1], endpoint=True))
        return (rows, rows) if self.boards else (rows, cols)


def cell_count(case: Case) -> int:
    return sum(grid.size for grid in case)


def picture(rows: str) -> Mask:
    """A grid from its rows with blanks between them, in which "." is an empty cell."""
    return np.array([[symbol != "." for symbol in row] for row in rows.split()])
