# mypy: allow-untyped-decorators, no-warn-return-any
"""The blocks of a graph, which are its pieces between cut vertices (Hopcroft and Tarjan 1973).

In a depth-first tree, a child's subtree falls off with its parent just when no edge leads from it
to an earlier node than that parent. Such a child is the *head* of a block, which hangs from that
parent. Linear time. The tests compare it with flooding a map again without each corridor.
"""

import cython
import numpy as np
from cython.cimports.gridwright._solvers.core.native import (
    GRIDWRIGHT_CHECKED,
    GRIDWRIGHT_DIGEST,
    FixedInt32s,
    Index,
    Int32s,
    answer_signals,
)
from numpy.typing import NDArray

BUILD = (GRIDWRIGHT_DIGEST, GRIDWRIGHT_CHECKED)


def find_blocks(
    first: FixedInt32s, neighbours: FixedInt32s, weights: NDArray[np.float64]
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float64]]:
    """For each node: the first node of its component; the node that its block hangs from, or -1
    for such a first node; and at a head the weight of all that falls off with it, otherwise 0.
    """
    count: Index = len(weights)
    roots, tops = np.empty(count, np.int32), np.full(count, -1, np.int32)
    subtrees = weights.copy()
    subtree: cython.double[::1] = subtrees
    root_of: Int32s = roots
    top: Int32s = tops
    order: Int32s = np.empty(count, np.int32)
    reached: Int32s = np.zeros(count, np.int32)  # When the search came, from 1.
    earliest: Int32s = np.empty(count, np.int32)  # The least `reached` beside a node's subtree.
    parent: Int32s = np.empty(count, np.int32)
    next_arc: Int32s = np.array(first)
    root: Index
    node: Index
    near: Index
    clock: Index = 0
    work: Index = 0
    with cython.nogil:
        for root in range(count):
            if reached[root]:
                continue
            node = order[clock] = root
            clock += 1
            reached[root], earliest[root], root_of[root], parent[root] = clock, clock, root, root
            while node != root or next_arc[node] < first[node + 1]:
                work = answer_signals(work + 1)
                if next_arc[node] < first[node + 1]:
                    near = neighbours[next_arc[node]]
                    next_arc[node] += 1
                    if reached[near]:
                        earliest[node] = min(earliest[node], reached[near])
                        continue
                    parent[near], root_of[near], order[clock] = node, root, near
                    clock += 1
                    reached[near], earliest[near] = clock, clock
                else:
                    near = parent[node]
                    subtree[near] += subtree[node]
                    earliest[near] = min(earliest[near], earliest[node])
                    if earliest[node] >= reached[near]:
                        top[node] = near
                node = near
        for clock in range(count):
            node = order[clock]
            if top[node] < 0:
                top[node], subtree[node] = top[parent[node]], 0
    return roots, tops, subtrees
