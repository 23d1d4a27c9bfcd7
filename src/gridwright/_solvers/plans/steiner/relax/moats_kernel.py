# mypy: allow-untyped-decorators, no-warn-return-any
"""From rough potentials to a true bound, in whole numbers.

The cost of each arc is first *reserved* for the terminals whose potentials rise along it. Then
comes a dual ascent, as in `ascent_kernel.py`, with one turn for each terminal, the highest rank
first. Its sets, the *moats*, grow until they would hold a terminal of lower rank. They may use its
own reserve and what nobody has reserved, and what they leave is free for the later ones.

The bound does not depend on the potentials being right: no arc is ever charged more than its slack.
A node is searched about log(terminals) times. Memory: 4 bytes a lane and an arc, and 12 a node.
Tested against exact optima, which no bound may pass.
"""

import cython
import numpy as np
from cython.cimports.gridwright._solvers.core.native import (
    GRIDWRIGHT_CHECKED,
    GRIDWRIGHT_DIGEST,
    FixedInt32s,
    FixedInt64s,
    Index,
    Int32s,
    Int64,
    Int64s,
    answer_signals,
)
from cython.cimports.gridwright._solvers.core.queues_kernel import RisingQueue
from cython.cimports.gridwright._solvers.plans.steiner.codes import NONE, far
from cython.cimports.gridwright._solvers.plans.steiner.relax.slots import Reals, positive, slot_of

from gridwright._solvers.plans.steiner.graph import Counts, Graph, Nodes
from gridwright._solvers.plans.steiner.relax.windows import Windows

BUILD = (GRIDWRIGHT_DIGEST, GRIDWRIGHT_CHECKED)


@cython.final
@cython.cclass
class Moats:
    """Lowers the caller's `slack`, which starts as the arcs' costs. Good for one `run`."""

    first: FixedInt32s
    neighbours: FixedInt32s
    terminals: Index
    ranks: FixedInt32s
    first_slot: FixedInt32s
    first_lane: FixedInt64s
    owners: FixedInt32s
    slack: Int32s
    unreserved: Int32s  # By arc.
    reserves: Int32s  # By lane.
    keys: Int64s
    heights: Int64s  # By key, the duals of the moats that hold the node.
    key_count: Index
    steps = cython.declare(Index, visibility="readonly")

    # The present turn.
    depth: Int64s  # By node: the least sum of duals at which it is known to join, or `far()`.
    seen: Int32s
    seen_count: Index
    queue: RisingQueue

    def __init__(self, graph: Graph, ranks: Nodes, windows: Windows, slack: Int32s) -> None:
        self.first, self.neighbours, self.terminals = graph.first, graph.neighbours, graph.terminals
        self.first_slot, self.first_lane = windows.first_slot, windows.first_lane
        self.ranks, self.owners, self.slack = ranks, windows.owners, slack
        self.unreserved, self.reserves = np.array(slack), np.empty(len(windows.tails), np.int32)
        self.depth = np.full(graph.size, far(), np.int64)
        self.seen = np.empty(graph.size + 1, np.int32)
        self.queue = RisingQueue()

    def reserve(self, potentials: Reals, tails: FixedInt32s) -> None:
        """The potentials are in units of slack. An arc that is asked for too much is shared out."""
        node: Index
        arc: Index
        slot: Index
        with cython.nogil:
            for node in range(self.depth.shape[0]):
                start: Index = self.first_slot[node]
                width: Index = self.first_slot[node + 1] - start
                lane: Index = self.first_lane[node]
                for arc in range(self.first[node], self.first[node + 1]):
                    asked: cython.double = 0
                    for slot in range(width):
                        asked += positive(potentials[start + slot] - potentials[tails[lane + slot]])
                    rate: cython.double = self.slack[arc] / asked if asked > self.slack[arc] else 1
                    for slot in range(start, start + width):
                        rise: cython.double = positive(potentials[slot] - potentials[tails[lane]])
                        self.reserves[lane] = cython.cast(Int64, rise * rate if rate > 0 else 0)
                        self.unreserved[arc] -= self.reserves[lane]
                        lane += 1

    def run(self, order: FixedInt32s, room: Index, widest: Index) -> tuple[Counts, Counts, Counts]:
        """The duals of each terminal, and the keys and heights of the nodes that the moats reach.

        Those are at most `room` in all, and the innermost `widest` for each terminal.
        """
        keys, heights = np.empty((2, room), np.int64)
        self.keys, self.heights = keys, heights
        # Their sum is at most the slack of a tree: under 2**31 arcs with under 2**31 each.
        result = np.zeros(self.terminals, np.int64)
        duals: Int64s = result
        index: Index
        work: Index = 0
        with cython.nogil:
            for index in range(order.shape[0] - 1, 0, -1):
                dual: Int64 = self._grow(order[index])
                self._note_keys(order[index], dual, widest)
                self._charge(order[index], dual)
                duals[order[index]] = dual
                self.steps += self.seen_count
                work = answer_signals(work + self.seen_count)
        return result, keys[: self.key_count], heights[: self.key_count]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _grow(self, terminal: Index) -> Int64:
        """Dijkstra's search against the arcs. Returns the depth of the nearest lower terminal."""
        reached: Int64 = far()
        node: Index = terminal
        arc: Index
        self.queue.clear()
        self.depth[node], self.seen[0], self.seen_count = 0, node, 1
        while node != NONE and self.queue.level < reached:
            if self.depth[node] == self.queue.level:
                lane: Index = self._first_lane(node, terminal)
                for arc in range(self.first[node], self.first[node + 1]):
                    near: Index = self.neighbours[arc]
                    allowed: Int64 = self.unreserved[arc] + self._reserve(node, lane, arc)
                    depth: Int64 = self.queue.level + max(min(allowed, self.slack[arc]), 0)
                    if depth >= reached or depth >= self.depth[near]:
                        continue
                    if near < self.terminals and self.ranks[near] < self.ranks[terminal]:
                        reached = depth
                    else:
                        self.seen[self.seen_count] = near
                        self.seen_count += self.depth[near] == far()
                        self.depth[near] = depth
                        self.queue.push(depth, near)
            node = self.queue.pop()
        return reached if reached < far() else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _note_keys(self, terminal: Index, dual: Int64, widest: Index) -> cython.void:
        if self.seen_count > widest:
            dual = min(dual, self.depth[self.seen[widest]])
        index: Index
        for index in range(min(self.seen_count, widest)):
            node: Index = self.seen[index]
            if self.depth[node] <= dual and self.key_count < self.keys.shape[0]:
                self.keys[self.key_count] = node * self.terminals + terminal
                self.heights[self.key_count] = dual - self.depth[node]
                self.key_count += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _charge(self, terminal: Index, dual: Int64) -> cython.void:
        """An arc entered the moats from when its head joined until its tail did."""
        index: Index
        arc: Index
        for index in range(self.seen_count):
            node: Index = self.seen[index]
            if self.depth[node] < dual:
                lane: Index = self._first_lane(node, terminal)
                for arc in range(self.first[node], self.first[node + 1]):
                    until: Int64 = min(self.depth[self.neighbours[arc]], dual)
                    charge: Int64 = max(until - self.depth[node], 0)
                    self.slack[arc] -= charge
                    self.unreserved[arc] += self._reserve(node, lane, arc) - charge
        for index in range(self.seen_count):
            self.depth[self.seen[index]] = far()

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _first_lane(self, node: Index, terminal: Index) -> Index:
        """The terminal's lane in the node's first arc, or NONE."""
        slot: Index = slot_of(self.first_slot, self.owners, node, terminal)
        return self.first_lane[node] + slot - self.first_slot[node] if slot else NONE

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _reserve(self, node: Index, first_lane: Index, arc: Index) -> Int64:
        if first_lane == NONE:
            return 0
        width: Index = self.first_slot[node + 1] - self.first_slot[node]
        return self.reserves[first_lane + (arc - self.first[node]) * width]
