"""A bound on joining many targets with a square of width K, from every K-th row of the map.

The strips along a tree of squares may overlap, so a bound on their sum says nothing of a plan.
But split the rows into K *layers*, by their remainder modulo K. A square covers just one row of a
layer, in a *segment* of K cells, and what a plan covers of that row is a set of intervals:

    . a a a b b . .      Direct a tree over the intervals away from the root. It enters each once,
        |                from the row above or below, and pays for a segment (a, c). Then it slides
    . c c c . . . .      left and right, and pays for one cell a step (b). No cell is paid twice.

So in each layer a plan costs at least as much as the cheapest directed Steiner tree over segments,
which dual ascent bounds. The layers share no cell, so their bounds add up. Each may take its own
way, and that is where the bound falls short.
"""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gridwright._grid.arrays import Mask
from gridwright._solvers.plans.steiner.duals import AscentDuals
from gridwright._solvers.plans.steiner.effort import Effort
from gridwright._solvers.plans.steiner.graph import Counts, Graph, Nodes, label_regions
from gridwright._solvers.plans.wide.site import distinct

_FEW_TERMINALS = 12
Arcs = tuple[NDArray[np.integer], NDArray[np.integer], Counts]  # Tails, heads and costs.


def layer_bounds(
    prices: Counts, locked: Mask, terminals: Nodes, width: int, effort: Effort
) -> Iterator[int]:
    """Ever greater bounds, without end.

    `terminals` is -1 off the targets. Each target must be joined to one of those that are 0.
    """
    padded = np.pad(terminals, 1, mode="edge")
    beside = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
    # A square that goes from one target to another covers a cell on the rim of each.
    rim = np.argwhere((terminals >= 0) & np.any([near != terminals for near in beside], axis=0))
    layers = []
    for first in range(width):
        # A square on the layer's row r reaches width - 1 rows up and down.
        above = (rim[:, 0] - first) // width
        rows = np.r_[above, above + ((rim[:, 0] - first) % width > 0)]
        touched = np.c_[np.tile(terminals[*rim.T], 2), rows, np.tile(rim[:, 1], 2)]
        graph, costs = _layer(prices[first::width], locked[first::width], touched, width)
        effort.spend(4 * len(costs))
        layers.append(_ascents(graph, costs, effort))
    while True:
        yield sum(map(next, layers))


def _ascents(graph: Graph, costs: Counts, effort: Effort) -> Iterator[int]:
    """The best bound after each round."""
    duals, best = AscentDuals(graph, int(costs.max()), costs), 0
    while True:
        duals.ascend(effort)
        yield (best := max(best, duals.bound))


def _layer(
    prices: Counts, locked: Mask, touched: NDArray[np.intp], width: int
) -> tuple[Graph, Counts]:
    """The graph of segments, which lists the arcs into each node, and the costs of those arcs.

    `touched` has a terminal, a row and a column for each cell over which a segment touches one.
    """
    count = int(touched[:, 0].max()) + 1
    segments = sliding_window_view(prices, width, axis=1).sum(axis=2)
    is_allowed = ~sliding_window_view(locked, width, axis=1).any(axis=2)
    is_free = is_allowed & (segments == 0)
    labels, sizes = label_regions(~is_free, 4)  # Free segments that hang together are one node.
    paid = np.cumsum(is_allowed & ~is_free).reshape(labels.shape)
    node = np.where(is_allowed, count - 1 + np.where(is_free, labels, len(sizes) - 1 + paid), -1)
    size = max(int(node.max()) + 1, count)
    price_of = np.zeros(size, np.int64)
    price_of[node[is_allowed]] = segments[is_allowed]

    terminal, segment = _contacts(touched, node, width, size)
    is_root = terminal == 0
    exits = is_root.copy()
    if count > _FEW_TERMINALS:
        # Terminals that no arc leaves would each search the whole map. More arcs keep a bound true.
        area = np.zeros(size, np.int64)
        area[count : count + len(sizes) - 1] = sizes[1:]
        order = np.lexsort((price_of[segment] - area[segment], terminal))
        exits[order[np.unique(terminal[order], return_index=True)[1]]] = True
    arcs: list[Arcs] = [
        (node[:-1], node[1:], segments[1:]),
        (node[1:], node[:-1], segments[:-1]),
        (node[:, :-1], node[:, 1:], prices[:, width:]),
        (node[:, 1:], node[:, :-1], prices[:, :-width]),
        (terminal[exits], segment[exits], price_of[segment[exits]]),
        (segment[~is_root], terminal[~is_root], np.zeros(np.count_nonzero(~is_root), np.int64)),
    ]
    tails, heads, costs = (np.concatenate(part, axis=None) for part in zip(*arcs, strict=True))
    real = np.flatnonzero((tails != heads) & (tails >= 0) & (heads >= 0))
    real = real[np.argsort(heads[real], kind="stable")]
    first = np.r_[0, np.cumsum(np.bincount(heads[real], minlength=size))].astype(np.int32)
    return Graph(first, tails[real].astype(np.int32), price_of, count), costs[real]


def _contacts(
    touched: NDArray[np.intp], node: NDArray[np.intp], width: int, size: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each terminal with each node that touches it."""
    rows, cols = node.shape
    shape = int(touched[:, 0].max()) + 1, rows, cols + width - 1
    inside = touched[(touched[:, 1] >= 0) & (touched[:, 1] < rows)]
    terminal, row, col = np.unravel_index(distinct(np.ravel_multi_index(inside.T, shape)), shape)
    nodes = node[row[:, None], (col[:, None] - np.arange(width)).clip(0, cols - 1)]
    return np.divmod(distinct((terminal[:, None] * size + nodes)[nodes >= 0]), size)
