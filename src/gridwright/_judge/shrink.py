"""Making a failing case small. It knows grids and legality, but no problem and no program."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np
from numpy.random import Generator

from gridwright._grid import Mask
from gridwright._judge.problem import Case, Problem, cell_count

_FRESH_GRIDS = 300  # A fresh search gives up after this many.
_PAIRED_CELLS = 150  # Past this, there are too many pairs of a row and a column to try.


class OutOfTimeError(Exception):
    """Raised by `fails` to end the search."""


def shrink(problem: Problem, case: Case, fails: Callable[[Case], bool], rng: Generator) -> Case:
    """The smallest legal case found that still fails."""
    best = case

    def descend(case: Case) -> None:
        nonlocal best
        for smaller in _descent(case, lambda step: problem.allows(step) and fails(step)):
            best = min(best, smaller, key=_size)

    with suppress(OutOfTimeError):
        descend(case)
        # No single step helps now, but a failure of another shape may be smaller still.
        grids_left = _FRESH_GRIDS
        while grids_left > 0:
            fresh = _fresh_case(problem, best, rng)
            grids_left -= len(fresh) or 1
            if problem.allows(fresh) and fails(fresh):
                descend(fresh)
    return best


def nudged(case: Case, rng: Generator) -> Case:
    """The case with a few cells of one grid flipped. It may be illegal."""
    index = int(rng.integers(len(case)))
    grid = case[index].copy()
    grid.flat[rng.integers(grid.size, size=rng.integers(1, 4))] ^= True
    return _with_grid(case, index, grid)


def _size(case: Case) -> tuple[int, int]:
    return cell_count(case), sum(int(np.count_nonzero(grid)) for grid in case)


def _descent(case: Case, fails: Callable[[Case], bool]) -> Iterator[Case]:
    """Ever smaller failing cases, from `case` to one that no single step keeps failing."""
    step: Case | None = case
    while step:
        yield step
        step = next(filter(fails, _steps(step)), None)


def _steps(case: Case) -> Iterator[Case]:
    """Each is smaller by `_size`, so a descent ends. Large steps come first."""
    for part in _parts(len(case)):
        yield case[: part.start] + case[part.stop :]
    for steps_of in (_without_lines, _cleared):
        for index, grid in enumerate(case):
            yield from (_with_grid(case, index, smaller) for smaller in steps_of(grid))


def _without_lines(grid: Mask) -> Iterator[Mask]:
    lines = [(axis, part) for axis in (0, 1) for part in _parts(grid.shape[axis])]
    lines.sort(key=lambda line: (line[1].start - line[1].stop) / grid.shape[line[0]])
    yield from (np.delete(grid, part, axis) for axis, part in lines)
    if grid.shape[0] == grid.shape[1] and grid.size <= _PAIRED_CELLS:
        # A board that must stay square can lose only a row and a column together.
        yield from (np.delete(np.delete(grid, r, 0), c, 1) for r, c in np.ndindex(grid.shape))


def _cleared(grid: Mask) -> Iterator[Mask]:
    marked = np.flatnonzero(grid)
    for part in _parts(len(marked)):
        cleared = grid.copy()
        cleared.flat[marked[part]] = False
        yield cleared


def _parts(length: int) -> Iterator[slice]:
    """The whole of range(length), then its halves, its quarters, and so on to each element."""
    width = length
    while width:
        yield from (slice(start, start + width) for start in range(0, length, width))
        width = (width + 1) // 2 if width > 1 else 0


def _with_grid(case: Case, index: int, grid: Mask) -> Case:
    return (*case[:index], grid, *case[index + 1 :])


def _fresh_case(problem: Problem, best: Case, rng: Generator) -> Case:
    """Grids with fewer cells than the best case's: its own, cut and nudged, or random ones.

    It may be illegal, or empty.
    """
    if len(best) == 1 and not problem.boards and rng.random() < 0.5:
        axis = int(rng.integers(2))
        cut = np.delete(best[0], rng.integers(best[0].shape[axis]), axis)
        return nudged((cut,), rng) if cut.size else ()
    shapes = [problem.random_shape(rng, problem.small) for _ in range(4)]
    smaller = [shape for shape in shapes if shape[0] * shape[1] < max(g.size for g in best)]
    return problem.varied.make(rng, max(smaller, key=math.prod)) if smaller else ()
