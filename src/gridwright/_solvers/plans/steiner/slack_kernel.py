# mypy: allow-untyped-decorators, no-warn-return-any
"""What is done with the slack that a dual ascent leaves: see `ascent_kernel.py`."""

import cython
import numpy as np
from cython.cimports.gridwright._solvers.core.native import (
    GRIDWRIGHT_CHECKED,
    GRIDWRIGHT_DIGEST,
    Bytes,
    FixedInt32s,
    Index,
    Int32s,
    Int64,
    Int64s,
    answer_signals,
)
from cython.cimports.gridwright._solvers.core.queues_kernel import RisingQueue
from cython.cimports.gridwright._solvers.plans.steiner.codes import NONE, far

from gridwright._grid.arrays import Mask
from gridwright._solvers.plans.steiner.graph import Counts, Graph

BUILD = (GRIDWRIGHT_DIGEST, GRIDWRIGHT_CHECKED)
_LONGEST_LOOK = cython.declare(Index, 32)  # An arc into a node with more counts as having no slack.


def refund(first: FixedInt32s, prices: FixedInt32s, slack: Int32s, share: Int64) -> None:
    """Give each arc back `share` 256ths of the duals on it, rounded down.

    The arcs from `first[i]` up to `first[i + 1]` cost `prices[i]`.
    """
    node: Index
    arc: Index
    with cython.nogil:
        for node in range(prices.shape[0]):
            for arc in range(first[node], first[node + 1]):
                slack[arc] += (prices[node] - slack[arc]) * share >> 8


def arcs_within(graph: Graph, slack: FixedInt32s, limit: Int64) -> Mask:
    """The arcs on ways from a terminal to another, not node 0, with at most `limit` of slack."""
    first: FixedInt32s = graph.first
    neighbours: FixedInt32s = graph.neighbours
    onwards: Int64s = _slack_to_terminals(graph, slack, limit)
    so_far: Int64s = _slack_from_terminals(graph, slack, onwards, limit)
    result = np.zeros(slack.shape[0], np.uint8)
    is_within: Bytes = result
    node: Index
    arc: Index
    with cython.nogil:
        for node in range(1, so_far.shape[0]):
            if so_far[node] != far():
                for arc in range(first[node], first[node + 1]):
                    is_within[arc] = so_far[neighbours[arc]] + slack[arc] + onwards[node] <= limit
    return result.view(bool)


def _slack_to_terminals(graph: Graph, slack: FixedInt32s, limit: Int64) -> Counts:
    """The least slack on a way from each node to a terminal other than 0. `far()` past `limit`."""
    first: FixedInt32s = graph.first
    neighbours: FixedInt32s = graph.neighbours
    terminals: Index = graph.terminals
    result = np.full(graph.size, far(), np.int64)
    distance: Int64s = result
    queue: RisingQueue = RisingQueue()
    node: Index
    arc: Index
    work: Index = 0
    with cython.nogil:
        for node in range(1, terminals):
            distance[node] = 0
            queue.push(0, node)
        node = queue.pop()
        while node != NONE:
            if distance[node] == queue.level:
                for arc in range(first[node], first[node + 1]):
                    through: Int64 = queue.level + slack[arc]
                    if through <= limit and through < distance[neighbours[arc]]:
                        distance[neighbours[arc]] = through
                        queue.push(through, neighbours[arc])
            work = answer_signals(work + 1)
            node = queue.pop()
    return result


def _slack_from_terminals(
    graph: Graph, slack: FixedInt32s, onwards: Int64s, limit: Int64
) -> Counts:
    """At most the slack from a terminal to each node. `far()` if with `onwards` past `limit`."""
    first: FixedInt32s = graph.first
    neighbours: FixedInt32s = graph.neighbours
    terminals: Index = graph.terminals
    result = np.full(graph.size, far(), np.int64)
    distance: Int64s = result
    queue: RisingQueue = RisingQueue()
    node: Index
    arc: Index
    entering: Index
    work: Index = 0
    with cython.nogil:
        for node in range(terminals):
            distance[node] = 0
            queue.push(0, node)
        node = queue.pop()
        while node != NONE:
            if distance[node] == queue.level:
                for arc in range(first[node], first[node + 1]):
                    near: Index = neighbours[arc]
                    through: Int64 = queue.level
                    if through >= distance[near] or through + onwards[near] > limit:
                        continue
                    if first[near + 1] - first[near] <= _LONGEST_LOOK:
                        least: Int64 = far()
                        for entering in range(first[near], first[near + 1]):
                            if neighbours[entering] == node:
                                least = min(least, slack[entering])
                        through += least
                    if through < distance[near] and through + onwards[near] <= limit:
                        distance[near] = through
                        queue.push(through, near)
            work = answer_signals(work + 1)
            node = queue.pop()
    return result
