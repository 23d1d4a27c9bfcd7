"""Wires that bend, as a minimum-cost flow from the cores to the border."""

from collections.abc import Callable

import numpy as np

from gridwright._grid.arrays import Cells
from gridwright._solvers.core.flow.min_cost import BLOCKED, FINISH, START, Amounts, MinCostFlow
from gridwright._solvers.core.lattice import Flat, Lattice
from gridwright._solvers.core.paths import trace_paths
from gridwright._solvers.cores import turns_kernel
from gridwright._solvers.cores.question import CoresQuestion

_CLOCKWISE = (0, 2, 4, 6)
_FLIPPING_PASSES = 40
_LEAST_LOAD = 0.75  # With fewer cores per exit, fees cost more rounds than they save.
# Crowding reaches about this many times as far from a corner as the mean wire per exit is long.
_CROWDING_PER_LENGTH = 5
_SPARE_EXITS_PER_STEP = 6  # Eight exits lie at each distance from a corner; this leaves a margin.


def bend_wires(question: CoresQuestion, progress: Callable[[int], object]) -> tuple[Cells, Flat]:
    """The wires of the cores off the border, end to end, and the number of cells in each.

    `progress` hears how many cores are still to be decided.
    """
    board = np.where(question.cores | question.blocked, np.uint8(BLOCKED), np.uint8(FINISH))
    inside = np.s_[1:-1, 1:-1]
    board[inside] = question.cores[inside] * np.uint8(START)
    board[inside] |= question.blocked[inside] * np.uint8(BLOCKED)
    lattice = Lattice(board.shape)
    kind = lattice.pad(board, np.uint8, BLOCKED)
    flow = MinCostFlow(lattice, kind, _CLOCKWISE, costs=np.ones(1, np.int64))
    cores = flow.starts
    weights = 1 if question.weights is None else question.weights[board == START]
    # All wires together are shorter than the board, so no saving in length outweighs any weight.
    # Twice that lets the flow see when lighter cores can no longer push out heavier ones.
    penalties = np.full(len(cores), 2 * (board.size + 1), np.int64) * weights
    flow.send_all(penalties, _exit_fees(lattice, flow, penalties), progress)
    kind, came, goes = flow.kind.copy(), flow.came.copy(), flow.goes.copy()
    del flow  # Its searches hold most of the memory.

    wired = cores[kind[cores] & BLOCKED == 0]
    for _ in range(_FLIPPING_PASSES):
        if not turns_kernel.flip_corners(kind, came, goes, lattice.offsets, wired):
            break
    cells, lengths = trace_paths(goes, lattice.offsets, wired)
    return lattice.unflatten(cells), lengths


def _exit_fees(lattice: Lattice, flow: MinCostFlow, penalties: Amounts) -> Amounts:
    """A guess at the demand for each border cell: it rises by 1 with each step from a corner.

    Wires from deep inside crowd the middles of the sides, and must spread towards the corners.
    Without fees, that takes a round of the flow for every step of the way. With them, every exit
    within the crowding's reach is as cheap as the nearest, so a few rounds fill them all.
    """
    if len(flow.starts) < _LEAST_LOAD * len(flow.finishes):
        return np.zeros(len(flow.finishes), np.int64)
    last = np.subtract(lattice.shape, 1)
    cores, exits = lattice.unflatten(flow.starts), lattice.unflatten(flow.finishes)
    depths = np.minimum(*np.minimum(cores, last - cores).T)
    if 0 < len(exits) < len(cores):  # Expect the heaviest to be wired, and then the nearest.
        depths = depths[np.argpartition(depths - penalties, len(exits))[: len(exits)]]
    reach = _CROWDING_PER_LENGTH * depths.sum() // max(len(exits), 1)
    # Spare exits should be left beside the corners, at one fee, or the flow has much to undo.
    floor = max(len(exits) - len(cores), 0) // _SPARE_EXITS_PER_STEP
    from_corner = np.minimum(exits, last - exits).sum(axis=1, dtype=np.int64)
    fees: Amounts = np.maximum(np.minimum(from_corner, reach) - floor, 0)
    return fees
