# mypy: allow-untyped-decorators, no-warn-return-any
"""The two searches of the primal-dual method (Ford and Fulkerson 1962), on the bare lattice.

No graph is stored. Two bytes per cell say where its path comes from and goes to. One node per
cell is enough, because a step into a cell has only one way on:

    into a free cell          lands on that cell                         pays that cell's cost
    into a path's cell        lands on the cell before it, on that path  pays nothing
    back along its own path   lands on the cell before it                is repaid its own cost

For example, with the path A-b-F laid and every cost 1, the start C has no free way out:

    A - b - F        A   b - F      C steps into b and lands on A (0), which goes on
                     |   |          by d and e to the finish G (3).
    d   C   #   =>   d   C   #
                     |
    e   G   #        e - G   #

A search ends on a free finish at that finish's fee, or on any start at that start's penalty, which
leaves it out for good. A cell's potential is a lower bound on the cost from there to an end. An
arc is *tight* if it costs just the drop in potential; paths of tight arcs are shortest, so adding
them keeps the whole optimal.

A round takes about linear time. Memory: 24 bytes per cell, and 16 per waiting queue entry.
Tested against OR-Tools' minimum-cost flow and published optima.
"""

import cython
from cython.cimports.gridwright._solvers.core.flow.codes import (
    BLOCKED,
    CALLED,
    CLOSED,
    FINISH,
    SETTLED,
    SHARED,
    SPENT,
    START,
    UNSEEN,
    VISITED,
    Node,
    Nodes,
    prefetch,
)
from cython.cimports.gridwright._solvers.core.flow.ranks import (
    RankSet,
    add_rank,
    clear_rank,
    rank_set_in,
    take_lowest_rank,
)
from cython.cimports.gridwright._solvers.core.lattice import DOWN, END, FREE, opposite
from cython.cimports.gridwright._solvers.core.native import (
    GRIDWRIGHT_CHECKED,
    GRIDWRIGHT_DIGEST,
    FixedBytes,
    FixedInt64s,
    Index,
    Int32s,
    Int64,
    Words,
    answer_signals,
)
from cython.cimports.gridwright._solvers.core.queues_kernel import (
    Queue,
    RisingQueue,
    dequeue,
    enqueue,
    enqueue_if,
    is_waiting,
    queue_in,
)
from cython.cimports.libc.math import sqrt

from gridwright._solvers.core.buffers import empty, zeros

BUILD = (GRIDWRIGHT_DIGEST, GRIDWRIGHT_CHECKED)
CODES = (BLOCKED, START, FINISH, SHARED, CALLED)

# Once a round has a path, proving that a start has none costs more than another round. So a search
# gives up after detours of this many times the settled area's side,
_PATIENCE = cython.declare(Index, 8)
# and the round ends when failed searches have visited one in this many of the settled cells.
_SETTLED_PER_WASTED = cython.declare(Index, 8)

_LOOK_AHEAD = cython.declare(Index, 16)  # Cells that take as long as one read from main memory.


@cython.final
@cython.cclass
class Search:
    """The searches over the nodes of a `MinCostFlow`, which documents them."""

    nodes: Nodes
    costs: FixedInt64s
    cost_mask: Index  # 0 where one cost serves for every cell.
    offsets: Index[10]
    # A *move* is an index into these two. One more than there are leads back along the path.
    directions: Index[9]
    steps: Index[9]
    move_count: Index
    settled: Int32s  # The cells that this round has settled, in that order.
    settled_count: Index
    scratch: Int32s  # Cells with arcs that are not tight; later, those that a search has visited.
    frontier_words: Words
    frontier: RankSet  # The ranks of the visited cells that a search has yet to go on from.
    rising: RisingQueue

    def __init__(
        self, nodes: Nodes, costs: FixedInt64s, offsets: FixedInt64s, directions: FixedBytes
    ) -> None:
        self.nodes = nodes
        self.costs, self.cost_mask = costs, -1 if len(costs) > 1 else 0
        self.offsets = list(offsets)
        self.move_count = len(directions)
        move: Index
        for move in range(self.move_count + 1):
            self.directions[move] = directions[move] if move < self.move_count else FREE
            self.steps[move] = offsets[self.directions[move]]
        self.settled, self.scratch = empty("i", 2, len(nodes) + 1)
        self.frontier_words = zeros("Q", len(nodes) // 32 + 2)
        self.frontier = rank_set_in(cython.address(self.frontier_words[0]), len(nodes))
        self.rising = RisingQueue()

    def raise_potentials(
        self,
        finishes: FixedInt64s,
        starts: FixedInt64s,
        penalties: FixedInt64s,
        ceiling: Int64,
        enough: Index,
    ) -> int:
        """Dijkstra's search, back from the ends, until `enough` called starts have a tight path.

        Searching backwards gives a tight path to every start reached, not only to the nearest,
        and that keeps the rounds few. `starts` lists those that have a penalty. Cells with a
        potential above `ceiling` are left out, so it must never rise from one round to the next.
        Returns how many starts were reached.
        """
        nodes, rising = self.nodes, self.rising
        cell: Index
        index: Index
        with cython.nogil:
            rising.clear()
            for cell in range(nodes.shape[0]):
                nodes[cell].state = CLOSED if nodes[cell].kind & (BLOCKED | FINISH) else UNSEEN
            for index in range(finishes.shape[0]):
                cell = finishes[index]
                if self.nodes[cell].goes == FREE:
                    nodes[cell].state = UNSEEN
                    rising.push(max(-nodes[cell].potential, 0), cell)  # A fee stays as it is.
            for index in range(starts.shape[0]):
                cell = starts[index]
                if nodes[cell].state == UNSEEN:
                    rising.push(penalties[index] - nodes[cell].potential, cell)
            # With a constant number of moves, the compiler unrolls the loop over them.
            if self.move_count == 4:
                reached: Index = self._settle(enough, ceiling, 4)
            else:
                reached = self._settle(enough, ceiling, self.move_count)
            level: Int64 = rising.level  # Whatever was not reached is at least this far away.
            for cell in range(nodes.shape[0]):
                nodes[cell].potential += level & -cython.cast(Int64, nodes[cell].state == UNSEEN)
            for index in range(starts.shape[0]):
                if nodes[starts[index]].potential == penalties[index]:
                    nodes[starts[index]].kind |= SPENT
        return reached

    def add_paths(self, starts: FixedInt64s, most: Index) -> int:
        """Search along tight arcs from each of `starts` in turn.

        Returns how many paths that added: up to `most`, and at least one if a start was reached.
        """
        added: Index = 0
        work: Index = 0
        index: Index = 0
        patience: Index = self.settled_count
        may_waste: Index = self.settled_count // _SETTLED_PER_WASTED
        with cython.nogil:
            while index < starts.shape[0] and added < most and (may_waste >= 0 or not added):
                start: Index = starts[index]
                visited_cells: Queue = queue_in(cython.address(self.scratch[0]))
                visited = cython.address(visited_cells)
                if self.nodes[start].state != SETTLED:
                    end: Index = -1
                elif self.move_count == 4:
                    end = self._find_end(start, patience, visited, 4)
                else:
                    end = self._find_end(start, patience, visited, self.move_count)
                work = answer_signals(work + visited.listed)
                if end >= 0:
                    self._reroute(start, end)
                    added += 1
                    patience = _PATIENCE * cython.cast(Index, sqrt(self.settled_count))
                else:
                    may_waste -= visited.listed
                # Later searches may cross a new path, but not the cells of a failed search.
                while is_waiting(visited):
                    cell: Index = dequeue(visited)
                    clear_rank(cython.address(self.frontier), self.nodes[cell].rank)
                    if end >= 0 and (cell != end or self.nodes[end].kind & SHARED):
                        self.nodes[cell].state = SETTLED
                index += end < 0 or not self.nodes[start].kind & SHARED
        return added

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _cost(self, cell: Index) -> Int64:
        return self.costs[cell & self.cost_mask]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _take(self, queue: cython.pointer[Queue]) -> Index:
        """The next cell of a queue. Meanwhile, fetch the nodes that a later one will need."""
        later: Index = queue.items[min(queue.taken + _LOOK_AHEAD, queue.listed - 1)]
        entered: Index = later + self.offsets[self.nodes[later].goes]
        prefetch(cython.address(self.nodes[entered - self.offsets[DOWN]]))
        prefetch(cython.address(self.nodes[entered - 1]))
        prefetch(cython.address(self.nodes[entered + 1]))
        prefetch(cython.address(self.nodes[entered + self.offsets[DOWN]]))
        return dequeue(queue)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def _settle(self, enough: Index, ceiling: Int64, move_count: Index) -> Index:
        """Settle whole levels until `enough` called starts are; return how many.

        Most cells are reached by a tight arc, and never enter the priority queue: the other arcs
        are looked at again when their level is done, and only if it is not the last.
        """
        work: Index = 0
        reached: Index = 0
        tight_cells: Queue = queue_in(cython.address(self.settled[0]))
        while True:
            slack_cells: Queue = queue_in(cython.address(self.scratch[0]))
            tight, slack = cython.address(tight_cells), cython.address(slack_cells)
            cell: Index = self.rising.pop_level()
            while cell >= 0:
                if self.nodes[cell].state == UNSEEN:
                    self.nodes[cell].state = SETTLED
                    enqueue(tight, cell)
                cell = self.rising.pop_level()
            while is_waiting(tight):
                cell = self._take(tight)
                self.nodes[cell].rank = tight.taken - 1
                self.nodes[cell].potential += self.rising.level
                if self.nodes[cell].potential > ceiling:
                    self.nodes[cell].state = CLOSED
                    continue
                reached += self.nodes[cell].kind & CALLED != 0
                enqueue_if(slack, cell, self._offer_arcs(cell, move_count, tight, True))
                work = answer_signals(work + 1)
            self.settled_count = tight.listed
            if reached >= enough:
                return reached
            while is_waiting(slack):
                self._offer_arcs(self._take(slack), move_count, tight, False)
            if not self.rising.rise():
                return reached

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def _offer_arcs(
        self, cell: Index, move_count: Index, tight: cython.pointer[Queue], only_tight: cython.bint
    ) -> Index:
        """`_offer` each arc that lands on a settled cell. Returns whether one was passed over."""
        # Only steps into one cell land here: the next on its path or, if it is free, itself.
        entered: Index = cell + self.offsets[self.nodes[cell].goes]
        cost_on: Int64 = self.nodes[cell].potential
        passed: Index = 0
        if entered != cell:
            repaid: Int64 = cost_on - self._cost(entered)
            passed = self._offer(entered, repaid, tight, only_tight)
        elif self.nodes[cell].kind & START or self.nodes[cell].goes == END:
            return 0  # No path enters a start, and a step into a loose end lands before it.
        else:
            cost_on += self._cost(cell)
        is_shared: Index = self.nodes[entered].kind & SHARED
        move: Index
        for move in range(move_count):
            tail: Index = entered - self.steps[move]
            if not is_shared or not self.nodes[tail].kind & SHARED:
                passed |= self._offer(tail, cost_on, tight, only_tight)
        return passed

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def _offer(
        self, cell: Index, cost: Int64, tight: cython.pointer[Queue], only_tight: cython.bint
    ) -> Index:
        """Offer a cell a way to an end. Returns whether it is unseen and was passed over."""
        node: cython.pointer[Node] = cython.address(self.nodes[cell])
        is_unseen: Index = node.state == UNSEEN
        rise: Int64 = cost - node.potential
        if not only_tight:
            return self.rising.push(rise, cell) if is_unseen else 0
        # No branch here, since the processor could not predict it.
        is_tight: Index = is_unseen & (rise == self.rising.level)
        node.state += is_tight * SETTLED
        enqueue_if(tight, cell, is_tight)
        return is_unseen ^ is_tight

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-2)
    def _find_end(
        self, start: Index, patience: Index, visited: cython.pointer[Queue], move_count: Index
    ) -> Index:
        """An end that tight arcs lead to, or -1. Each visited cell's state gets the move to it.

        The search always goes on from the cell that was settled first. So it runs straight to an
        end while the way is clear, and takes a short detour where an earlier path has cut it.
        Detours may take `patience` steps in all.
        """
        frontier: RankSet = self.frontier
        work: Index = 0
        cell: Index = start
        lowest: Index = self.nodes[start].rank
        self.nodes[start].state = VISITED
        enqueue(visited, start)
        while not self.nodes[cell].kind & (FINISH | SPENT):
            barred: Index = START | self.nodes[cell].kind & SHARED
            move: Index
            for move in range(move_count + 1):
                entered: Index = cell + self.steps[move]
                landing: Index = entered + self.offsets[self.nodes[entered].came]
                if self.nodes[landing].state != SETTLED or self.nodes[entered].kind & barred:
                    continue
                cost: Int64 = self._cost(entered) * ((entered != cell) - (entered != landing))
                drop: Int64 = self.nodes[cell].potential - self.nodes[landing].potential
                # A shared start has a search of its own.
                if drop == cost and (landing == entered or not self.nodes[landing].kind & SHARED):
                    self.nodes[landing].state = VISITED + move
                    enqueue(visited, landing)
                    add_rank(cython.address(frontier), self.nodes[landing].rank)
                    prefetch(cython.address(self.settled[self.nodes[landing].rank]))
                    prefetch(cython.address(self.nodes[landing - self.offsets[DOWN]]))
                    prefetch(cython.address(self.nodes[landing + self.offsets[DOWN]]))
            rank: Index = take_lowest_rank(cython.address(frontier))
            patience -= rank > lowest
            lowest = min(lowest, rank)
            if rank < 0 or patience < 0:
                return -1
            cell = self.settled[rank]
            work = answer_signals(work + 1)
        return cell

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _reroute(self, start: Index, end: Index) -> cython.void:
        """Make the moves by which `_find_end` came from `start` to `end`, last to first."""
        cell: Index = end
        direction: Index = END
        while cell != start:
            move: Index = self.nodes[cell].state - VISITED
            entered: Index = cell + self.offsets[self.nodes[cell].goes]
            self.nodes[cell].goes = direction
            direction = self.directions[move]
            self.nodes[entered].came = FREE if direction == FREE else opposite(direction)
            cell = entered - self.steps[move]
        self.nodes[start].goes = FREE if self.nodes[start].kind & SHARED else direction
        if self.nodes[end].kind & SHARED:
            self.nodes[end].came = self.nodes[end].goes = FREE
        if self.nodes[end].kind & SPENT:
            self.nodes[end].kind = BLOCKED
