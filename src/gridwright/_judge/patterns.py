"""Arrangements of walls on a map of any shape, for the problems to build their cases from."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from gridwright._grid import Mask, Shape
from gridwright._judge.problem import Case, Kind
from gridwright._words import Words

Pattern = Callable[[Generator, Shape], Mask]


def noise(low: float, high: float) -> Pattern:
    """Scattered walls, at a density drawn between the two."""
    return lambda rng, shape: rng.random(shape) < rng.uniform(low, high)


def formula(is_wall: Callable[..., Mask]) -> Pattern:
    """Walls where `is_wall(row, col)` holds; it is given whole arrays."""
    return lambda _rng, shape: np.array(is_wall(*np.indices(shape, dtype=np.int32)))


def speckled(pattern: Pattern, share: float) -> Pattern:
    """The pattern with about that share of its cells flipped."""
    return lambda rng, shape: pattern(rng, shape) ^ (rng.random(shape) < share)


def transposed(pattern: Pattern) -> Pattern:
    return lambda rng, shape: pattern(rng, (shape[1], shape[0])).T


def snake(_rng: Generator, shape: Shape) -> Mask:
    """One corridor that winds along every second row."""
    walls = np.zeros(shape, bool)
    walls[1::2] = True
    walls[1::4, -1] = walls[3::4, 0] = False
    return walls


def maze(rng: Generator, shape: Shape) -> Mask:
    """A tree of corridors: each cell at an even row and column opens upwards or leftwards."""
    walls = np.ones(shape, bool)
    walls[::2, ::2] = walls[0] = walls[:, 0] = False
    upwards = rng.random(walls[2::2, 2::2].shape) < 0.5
    walls[1:-1:2, 2::2] = ~upwards
    walls[2::2, 1:-1:2] = upwards
    return walls


def rooms(rng: Generator, shape: Shape) -> Mask:
    """Whole rows and columns of wall, with rooms of many sizes between them."""
    rows, cols = (rng.random(length) < length**-0.5 for length in shape)
    return np.asarray(rows[:, None] | cols)


def any_of(kinds: Sequence[Kind]) -> Kind:
    """The kind that draws one of `kinds` afresh for each case."""

    def make(rng: Generator, shape: Shape) -> Case:
        return kinds[int(rng.integers(len(kinds)))].make(rng, shape)

    return Kind("random", Words("drawn at random", "무작위"), make)


def symmetries(grid: Mask) -> list[Mask]:
    """The grid in its eight turns and mirror images."""
    return [np.rot90(side, turns) for side in (grid, grid.T) for turns in range(4)]
