# mypy: allow-untyped-decorators, no-warn-return-any
"""The full component test (after Winter and Zachariasen 1997), in each small cluster.

A *cluster* is a connected set of nodes that are no terminals. Cut a tree at its terminals, and it
falls into *full components*, each within one cluster. Some cheapest tree has only two kinds: legs
of the terminals' minimum spanning tree, and components of which every branch costs less than
spanning its terminals by Steiner distances. An edge that is in neither kind goes.

    A u v C      At Steiner distances of 1, the walls u and v join four terminals for 2, not 3.
      B D        Without D they would gain nothing, and the edge between them would go.

Branches are built up as *labels*, as in `subsets_kernel.py`. A cluster with too many is left
alone, so the time is linear. Memory: 9 bytes a node. Tested against exact optima.
"""

import cython
import numpy as np
from cython.cimports.gridwright._solvers.core.native import (
    GRIDWRIGHT_CHECKED,
    GRIDWRIGHT_DIGEST,
    Bytes,
    Index,
    Int32s,
    Int64,
    Int64Grid,
    Word,
    answer_signals,
    count_bits,
    lowest_bit,
)
from cython.cimports.gridwright._solvers.core.queues_kernel import Heap
from cython.cimports.gridwright._solvers.plans.steiner.codes import NONE, far
from cython.cimports.gridwright._solvers.plans.steiner.reduce.distances_kernel import Distances
from cython.cimports.gridwright._solvers.plans.steiner.reduce.editable_kernel import Editable
from cython.cimports.gridwright._solvers.plans.steiner.reduce.labels import (
    MOST_LABELS,
    MOST_MEMBERS,
    MOST_TERMINALS,
    Label,
    Labels,
)

BUILD = (GRIDWRIGHT_DIGEST, GRIDWRIGHT_CHECKED)


def thin_clusters(graph: Editable, distances: Distances) -> None:
    """`distances` must have spanned the terminals."""
    cluster: _Cluster = _Cluster(graph, distances)
    node: Index
    work: Index = 0
    with cython.nogil:
        for node in range(graph.size):
            if graph.is_alive[node] and not graph.is_terminal[node] and not cluster.is_met[node]:
                if cluster.gather(node) and cluster.grow_branches():
                    cluster.drop_needless_edges()
                work = answer_signals(work + cluster.size * MOST_LABELS)


@cython.final
@cython.cclass
class _Cluster:
    graph: Editable
    distances: Distances
    is_met: Bytes
    members: Int32s
    size: Index
    terminals: Int32s  # Those that it touches.
    terminal_count: Index
    place: Int32s  # By node, where it is among the members or the terminals.
    apart: Int64Grid  # The Steiner distances of the terminals.
    furthest: Int64  # The greatest of those.
    labels: Labels[MOST_MEMBERS]
    waiting: Heap
    is_full: cython.bint

    def __init__(self, graph: Editable, distances: Distances) -> None:
        self.graph, self.distances, self.waiting = graph, distances, Heap()
        self.is_met = np.zeros(graph.size, np.uint8)
        self.members, self.place = np.zeros((2, graph.size), np.int32)
        self.terminals = np.empty(MOST_TERMINALS, np.int32)
        self.apart = np.empty((MOST_TERMINALS, MOST_TERMINALS), np.int64)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def gather(self, start: Index) -> cython.bint:
        """Become the cluster of a node. False if that is too large."""
        self.members[0], self.place[start], self.is_met[start] = start, 0, True
        self.size, self.terminal_count, self.furthest, self.is_full = 1, 0, 0, False
        done: Index = 0
        while done < self.size:
            arc: Index = self.graph.first[self.members[done]]
            while arc != NONE:
                near: Index = self.graph.head[arc]
                if self.graph.is_terminal[near]:
                    self._touch(near)
                elif not self.is_met[near]:
                    self.members[self.size], self.place[near] = near, self.size
                    self.is_met[near] = True
                    self.size += 1
                arc = self.graph.after[arc]
            done += 1
        return self.size <= MOST_MEMBERS and not self.is_full

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def grow_branches(self) -> cython.int:
        """Label each member with the branches that may hang from it. False if they are too many."""
        member: Index
        self.waiting.clear()
        for member in range(self.size):
            self.labels[member].count = 0
        for member in range(self.size):
            arc: Index = self.graph.first[self.members[member]]
            while arc != NONE:
                if self.graph.is_terminal[self.graph.head[arc]]:
                    self._offer(member, self._bit_of(arc), self.graph.length[arc >> 1])
                arc = self.graph.after[arc]
        item: Index = self.waiting.pop()
        while item != NONE and not self.is_full:
            member = item // MOST_LABELS
            label: Label = self.labels[member].each[item % MOST_LABELS]
            if label.cost == self.waiting.level:
                self._extend(member, label)
            item = self.waiting.pop()
        return not self.is_full

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def drop_needless_edges(self) -> cython.void:
        bare = cython.declare(Labels)  # A terminal's only branch is itself.
        bare.count, bare.each[0].cost, bare.each[0].span = 1, 0, 0
        member: Index
        for member in range(self.size):
            arc: Index = self.graph.first[self.members[member]]
            while arc != NONE:
                near: Index = self.graph.head[arc]
                following: Index = self.graph.after[arc]
                theirs: cython.pointer[Labels] = cython.address(bare)
                if self.graph.is_terminal[near]:
                    bare.each[0].terminals = self._bit_of(arc)
                else:
                    theirs = self.labels + self.place[near]
                if not self._is_needed(arc, self.labels + member, theirs):
                    self.graph.unlink(arc)
                arc = following
        self.graph.tidy()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _touch(self, terminal: Index) -> cython.void:
        count: Index = self.terminal_count
        if self.place[terminal] < count and self.terminals[self.place[terminal]] == terminal:
            return
        if count == MOST_TERMINALS:
            self.is_full = True
            return
        self.terminals[count], self.place[terminal] = terminal, count
        self.terminal_count += 1
        other: Index
        for other in range(count):
            apart: Int64 = self.distances.bottleneck(terminal, self.terminals[other], far())
            self.apart[other, count], self.furthest = apart, max(self.furthest, apart)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _bit_of(self, arc: Index) -> Word:
        """The terminal at its head."""
        return cython.cast(Word, 1) << self.place[self.graph.head[arc]]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _span(self, terminals: Word) -> Int64:
        """Their minimum spanning tree. With bottlenecks, each may join the nearest later one."""
        total: Int64 = 0
        while terminals & (terminals - 1):
            one: Index = lowest_bit(terminals)
            terminals &= terminals - 1
            others: Word = terminals
            nearest: Int64 = far()
            while others:
                nearest = min(nearest, self.apart[one, lowest_bit(others)])
                others &= others - 1
            total += nearest
        return total

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _extend(self, member: Index, label: Label) -> cython.int:
        """Offer the branch to each neighbour, and a fork of it with each other branch here."""
        node: Index = self.members[member]
        arc: Index = self.graph.first[node]
        while arc != NONE:
            if not self.graph.is_terminal[self.graph.head[arc]]:
                cost: Int64 = label.cost + self.graph.price[node] + self.graph.length[arc >> 1]
                self._offer(self.place[self.graph.head[arc]], label.terminals, cost)
            arc = self.graph.after[arc]
        index: Index
        for index in range(self.labels[member].count):
            other: Label = self.labels[member].each[index]
            if other.cost <= label.cost and not other.terminals & label.terminals:
                self._offer(member, label.terminals | other.terminals, label.cost + other.cost)
        self.distances.steps += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _offer(self, member: Index, terminals: Word, cost: Int64) -> cython.int:
        """A fork must beat spanning its terminals and tying one to the member, or to another."""
        labels: cython.pointer[Labels] = self.labels + member
        tie: Int64 = self.furthest
        at: Index = labels.count
        index: Index
        for index in range(labels.count):
            held: Word = labels.each[index].terminals
            if held == terminals:
                if labels.each[index].cost <= cost:
                    return 0
                at = index
            elif held & terminals and count_bits(held) == 1:
                tie = min(tie, labels.each[index].cost)
        span: Int64 = self._span(terminals)
        if cost + (count_bits(terminals) > 1) > span + tie:
            return 0
        if at == MOST_LABELS:
            self.is_full = True
            return 0
        labels.each[at], labels.count = Label(terminals, cost, span), max(labels.count, at + 1)
        return self.waiting.push(cost, member * MOST_LABELS + at)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_needed(
        self, arc: Index, mine: cython.pointer[Labels], theirs: cython.pointer[Labels]
    ) -> cython.bint:
        """Whether an edge, with a branch at each end, makes a component of either kind."""
        length: Int64 = self.graph.length[arc >> 1]
        index: Index
        partner: Index
        for index in range(mine.count):
            one: Label = mine.each[index]
            one.cost += self.graph.price[self.graph.head[arc ^ 1]]
            for partner in range(theirs.count):
                other: Label = theirs.each[partner]
                other.cost += self.graph.price[self.graph.head[arc]]
                if one.terminals & other.terminals:
                    continue
                span: Int64 = self._span(one.terminals | other.terminals)
                # Neither side may do as well by being spanned, nor both together.
                cost: Int64 = length + max(
                    one.cost + other.cost, one.cost + other.span, one.span + other.cost
                )
                if cost + (count_bits(one.terminals | other.terminals) > 2) <= span:
                    return True
        return False
