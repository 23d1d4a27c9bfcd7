"""Wires that bend: the rounds of the primal-dual method that `bends_kernel` describes."""

from collections.abc import Callable

import numpy as np

from gridwright._grid import Cells
from gridwright._solvers.cores import bends_kernel, turns_kernel
from gridwright._solvers.cores.question import CoresQuestion
from gridwright._solvers.paths import Flat, trace_paths, unflatten

Progress = Callable[[int, int], object]

_CORE, _OBSTACLE, _BORDER, _DROPPED, _NOWHERE = bends_kernel.CODES

# A search stops once this share of the waiting cores has a path. Going on would reach cores
# whose paths are then taken by the nearer ones anyway.
_SHARE_PER_ROUND = 8
_FLIPPING_PASSES = 40


def bend_wires(question: CoresQuestion, progress: Progress) -> tuple[Cells, Flat]:
    """The wires of the cores off the border, end to end, and the number of cells in each.

    `progress` hears how many of those cores have been decided, and of how many.
    """
    board = np.where(question.cores | question.blocked, np.uint8(_OBSTACLE), np.uint8(_BORDER))
    inside = np.s_[1:-1, 1:-1]
    board[inside] = question.cores[inside] * np.uint8(_CORE)
    board[inside] |= question.blocked[inside] * np.uint8(_OBSTACLE)
    weights = 1 if question.weights is None else question.weights[board == _CORE]
    stride = board.shape[1] + 2
    kind = np.pad(board, 1, constant_values=_OBSTACLE).ravel()
    came, goes = np.full_like(kind, _NOWHERE), np.full_like(kind, _NOWHERE)
    offsets = np.array([-stride, 1, stride, -1, 0], np.int64)
    exits, cores = np.flatnonzero(kind == _BORDER), np.flatnonzero(kind == _CORE)
    # All wires together are shorter than the board, so no saving in length outweighs any weight.
    penalties = np.full(len(cores), board.size + 1, np.int64) * weights
    potential = np.zeros(len(kind), np.int64)

    escape = bends_kernel.Escape(kind, came, goes, offsets, exits, cores, penalties, potential)
    waiting = np.arange(len(cores))
    while len(waiting):
        progress(len(cores) - len(waiting), len(cores))
        escape.raise_potentials(max(1, len(waiting) // _SHARE_PER_ROUND))
        # The heaviest first, then the nearest to the border: those are seldom displaced later.
        cells = cores[waiting]
        escape.place(cells[np.argsort(potential[cells] - penalties[waiting], kind="stable")])
        waiting = waiting[(goes[cells] == _NOWHERE) & (kind[cells] & _DROPPED == 0)]
    del escape, potential

    wired = cores[goes[cores] != _NOWHERE]
    for _ in range(_FLIPPING_PASSES):
        if not turns_kernel.flip_corners(kind, came, goes, offsets, wired):
            break
    cells, lengths = trace_paths(goes, offsets, wired)
    return unflatten(cells, stride), lengths
