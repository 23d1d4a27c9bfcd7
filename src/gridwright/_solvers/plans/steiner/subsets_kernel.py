# mypy: allow-untyped-decorators, no-warn-return-any
"""The cheapest tree for each subset of a few terminals (Dreyfus and Wagner 1971).

A *label* is the cheapest tree that hangs from one node and holds one subset. Its cost leaves out
that node's own price. Such a tree either forks at the node, into two trees for smaller subsets,
or hangs from a neighbour. So the labels of a subset, its *row*, come from adding up pairs of
earlier rows, and then one Dijkstra search.

    A a b B       node      A  a  b  B      Each wall costs 1.
                  {A}       0  0  1  2
                  {B}       2  1  0  0
                  {A, B}    2  1  1  2      With the node's own price, each comes to 2.

Only labels that can be part of an answer are kept, and most rows end up empty. At worst the time
is 3**terminals * nodes. Memory: 24 bytes a node, 20 a label and 16 for each pair that waits.
Tested against trying every set of walls.
"""

from itertools import pairwise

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
    Int64Grid,
    Int64s,
    answer_signals,
)
from cython.cimports.gridwright._solvers.core.queues_kernel import Heap, RisingQueue
from cython.cimports.gridwright._solvers.plans.steiner.codes import NONE, far

from gridwright._solvers.plans.steiner.duals import Duals
from gridwright._solvers.plans.steiner.graph import Counts, Graph, Nodes

BUILD = (GRIDWRIGHT_DIGEST, GRIDWRIGHT_CHECKED)
MAX_TERMINALS = 62  # A subset is the bits of a key.
_MAX_LABELS = cython.declare(Index, 3_000_000)
_MAX_ROWS = cython.declare(Index, 2**15)  # A pair of rows is one item of a heap.
_MAX_PAIRS = cython.declare(Index, 2**20)


@cython.final
@cython.cclass
class Subsets:
    """Finds the trees that cost at most `limit`.

    With `apart`, the cost of the corridor between each two terminals, only the tree for all of
    them is wanted. It hangs from terminal 0, which is therefore in no subset.
    """

    first: FixedInt32s
    neighbours: FixedInt32s
    prices: FixedInt64s
    terminals: Index
    limit: Int64
    apart: Int64Grid
    all_needed: cython.bint
    paid: FixedInt64s  # Each terminal's duals, in which a price of 1 counts as `scale`.
    scale: Int64
    row_limit: Int64  # The most that a label of the row in the making may cost.
    steps = cython.declare(Index, visibility="readonly")

    # By label. It is made of one other label (a step), of two (a fork) or of none (a terminal).
    label_node: Int32s
    label_cost: Int64s
    label_part: Int32s
    label_other_part: Int32s
    labels: Index

    # By row. Subsets rise, so a row comes after all that it is made of.
    row_subset: Int64s
    row_start: Int32s  # Its first label.
    rows: Index
    pairs: Heap  # By the subset that it makes: a pair of rows to add up, or a single terminal.

    # By node, the best offer for the row in the making.
    cost: Int64s
    part: Int32s
    other_part: Int32s
    offered: Int32s  # The nodes that have one.
    offers: Index
    label_here: Int32s
    queue: RisingQueue

    def __init__(self, graph: Graph, limit: Int64, apart: Counts | None = None) -> None:
        self.first, self.neighbours, self.prices = graph.first, graph.neighbours, graph.prices
        self.terminals, self.limit = graph.terminals, limit
        self.paid, self.scale = np.zeros(graph.terminals, np.int64), 1
        self.apart, self.all_needed = apart, apart is not None
        room = min(graph.size << graph.terminals, _MAX_LABELS)
        self.label_cost = np.empty(room, np.int64)
        self.label_node, self.label_part, self.label_other_part = np.empty((3, room), np.int32)
        self.row_subset = np.empty(_MAX_ROWS, np.int64)
        self.row_start = np.zeros(_MAX_ROWS + 1, np.int32)
        self.cost = np.full(graph.size, far(), np.int64)
        self.part, self.other_part, self.offered = np.empty((3, graph.size), np.int32)
        self.label_here = np.full(graph.size, NONE, np.int32)
        self.pairs, self.queue = Heap(), RisingQueue()
        terminal: Index
        for terminal in range(self.all_needed, self.terminals):
            self.pairs.push(cython.cast(Int64, 1) << terminal, terminal)

    def tighten(self, limit: Int64, duals: Duals) -> None:
        """Drop more labels from now on, if all terminals are needed.

        The duals' bound must be within the `limit`, so that their sum cannot overflow.
        """
        self.limit = limit
        self.paid, self.scale = duals.paid * duals.scale.denominator, duals.scale.numerator

    def run(self, most_steps: Index) -> bool:
        """Make rows until `steps` passes `most_steps`, or room runs out. True once all are made."""
        work: Index = 0
        with cython.nogil:
            while self.pairs.count and self.steps <= most_steps and self._has_room():
                before: Index = self.steps
                subset: Int64 = self.pairs.lowest()
                self.row_limit = self.limit - self._least_for_others(subset)
                if not subset & (subset - 1):
                    self._offer(self.pairs.pop(), 0, NONE, NONE)
                while self.pairs.count and self.pairs.lowest() == subset:
                    pair: Index = self.pairs.pop()
                    self._add_rows(pair // _MAX_ROWS, pair % _MAX_ROWS)
                self._spread(subset)
                self._finish_row(subset)
                work = answer_signals(work + self.steps - before)
        return not self.pairs.count

    def cheapest(self) -> tuple[Counts, Counts, Counts]:
        """Each subset that has a tree, the cost of its cheapest, and the label of that."""
        nodes = np.asarray(self.label_node)[: self.labels]
        costs = np.asarray(self.label_cost)[: self.labels] + np.asarray(self.prices)[nodes]
        starts = np.asarray(self.row_start)[: self.rows + 1].tolist()
        labels = np.array([start + costs[start:end].argmin() for start, end in pairwise(starts)])
        return np.asarray(self.row_subset)[: self.rows], costs[labels], labels

    def label_at_root(self) -> int | None:
        """The label of the tree for all terminals, if there is one within the limit."""
        label: Index
        everyone: Int64 = (cython.cast(Int64, 1) << self.terminals) - 2
        if self.rows and self.row_subset[self.rows - 1] == everyone:
            for label in range(self.row_start[self.rows - 1], self.labels):
                if self.label_node[label] == 0:
                    return label
        return None

    def nodes_of(self, label: Index) -> Nodes:
        """The nodes of a label's tree."""
        nodes, waiting = [], [label]
        while waiting:
            label = waiting.pop()
            if label != NONE:
                nodes.append(self.label_node[label])
                waiting += [self.label_part[label], self.label_other_part[label]]
        return np.unique(np.array(nodes, np.int32))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _has_room(self) -> cython.bint:
        fits: cython.bint = self.labels + self.cost.shape[0] <= self.label_cost.shape[0]
        return fits and self.rows < _MAX_ROWS and self.pairs.count + self.rows <= _MAX_PAIRS

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _least_for_others(self, subset: Int64) -> Int64:
        """What a tree costs at least, apart from its branch for this subset.

        The ways from the root to the other terminals keep off that branch, yet pay their duals.
        """
        paid: Int64 = 0
        terminal: Index
        for terminal in range(self.terminals):
            paid += 0 if subset >> terminal & 1 else self.paid[terminal]
        return (paid + self.scale - 1) // self.scale

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _offer(self, node: Index, cost: Int64, part: Index, other_part: Index) -> cython.bint:
        """True if it is the node's best offer so far."""
        if cost >= self.cost[node] or cost > min(self.row_limit, self.limit - self.prices[node]):
            return False
        if self.cost[node] == far():
            self.offered[self.offers] = node
            self.offers += 1
        self.cost[node], self.part[node], self.other_part[node] = cost, part, other_part
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_rows(self, row: Index, other_row: Index) -> cython.void:
        """Offer a fork at each node where both rows have a label."""
        start: Index = self.row_start[row]
        end: Index = self.row_start[row + 1]
        label: Index
        for label in range(start, end):
            self.label_here[self.label_node[label]] = label
        for label in range(self.row_start[other_row], self.row_start[other_row + 1]):
            node: Index = self.label_node[label]
            partner: Index = self.label_here[node]
            if start <= partner < end:  # Otherwise an earlier row left it there.
                self._offer(node, self.label_cost[label] + self.label_cost[partner], label, partner)
        labels: Index = end - start + self.row_start[other_row + 1] - self.row_start[other_row]
        self.steps += 8 + labels // 24

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _spread(self, subset: Int64) -> cython.int:
        """Dijkstra's search from the offers, which makes a label of each node that it settles.

        If all terminals are needed, it stops at the cost of tying the subset to any other
        terminal. A dearer label is in no best tree, since it could be swapped for that (Hougardy,
        Silvanus and Vygen 2017).
        """
        index: Index
        arc: Index
        self.queue.clear()
        for index in range(self.offers):
            self.queue.push(self.cost[self.offered[index]], self.offered[index])
        way_out: Int64 = self._way_out(subset) if self.all_needed and self.offers else far()
        tied: Int64 = far()
        node: Index = self.queue.pop()
        while node != NONE and self.queue.level <= tied:
            if self.queue.level == self.cost[node]:
                label: Index = self._settle(node)
                whole: Int64 = self.cost[node] + self.prices[node]
                tied = min(tied, whole + way_out)
                if self.all_needed and node < self.terminals and not subset >> node & 1:
                    tied = whole
                for arc in range(self.first[node], self.first[node + 1]):
                    if whole <= tied and self._offer(self.neighbours[arc], whole, label, NONE):
                        self.queue.push(whole, self.neighbours[arc])
                self.steps += 1 + (self.first[node + 1] - self.first[node]) // 8
            node = self.queue.pop()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _way_out(self, subset: Int64) -> Int64:
        """The cheapest corridor from a terminal in the subset to one outside it."""
        cheapest: Int64 = far()
        inside: Index
        outside: Index
        for inside in range(self.terminals):
            if subset >> inside & 1:
                for outside in range(self.terminals):
                    if not subset >> outside & 1:
                        cheapest = min(cheapest, self.apart[inside, outside])
        self.steps += self.terminals // 2
        return cheapest

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _settle(self, node: Index) -> Index:
        """Make a label of the node's offer."""
        label: Index = self.labels
        self.label_node[label], self.label_cost[label] = node, self.cost[node]
        self.label_part[label] = self.part[node]
        self.label_other_part[label] = self.other_part[node]
        self.labels += 1
        return label

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _finish_row(self, subset: Int64) -> cython.int:
        """Unless it is empty, keep the row, and pair it with each that has only other terminals."""
        index: Index
        for index in range(self.offers):
            self.cost[self.offered[index]] = far()
        self.offers = 0
        row: Index = self.rows
        if self.labels > self.row_start[row]:
            self.row_subset[row], self.row_start[row + 1] = subset, self.labels
            self.rows += 1
            for index in range(row):
                if not self.row_subset[index] & subset:
                    self.pairs.push(self.row_subset[index] | subset, row * _MAX_ROWS + index)
            self.steps += row // 32
        return 0
