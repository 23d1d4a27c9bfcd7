"""The rounds of the primal-dual method, whose searches `search_kernel` describes."""

from collections.abc import Callable, Iterable, Sequence
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from gridwright._solvers.core.flow import search_kernel
from gridwright._solvers.core.lattice import END, FREE, Flat, Lattice
from gridwright._solvers.core.paths import trace_paths

BLOCKED, START, FINISH, SHARED, _CALLED = search_kernel.CODES

Amounts = NDArray[np.int64]

# A round calls one start for this many free finishes, those with the highest penalties. The
# others would mostly be pushed out again, and that takes a round for every few of them.
_FINISHES_PER_CALL = 4
# It stops when it has reached this share of them, since the rest may lie behind a bottleneck.
_SHARE_TO_REACH = 0.9
# Without fees a crowded map takes about one round for this many cells of its side, so undoing
# their effect may take no longer.
_SIDE_PER_ROUND = 8
_NONE = np.empty(0, np.int64)
_NODE = np.dtype(
    {
        "names": ["potential", "rank", "kind", "came", "goes", "state"],
        "formats": [np.int64, np.int32, np.uint8, np.uint8, np.uint8, np.uint8],
    }
)


class MinCostFlow:
    """Paths on a lattice that run from starts to finishes, and pay for the cells that they enter.

    `kind` holds each cell's flags from `codes.pxd`, with BLOCKED on the border. `came` and `goes`
    hold the directions to the cells before and after it on its path; a shared cell has neither.
    All three are views into the flow's own nodes.

    `costs` is flat too, or has one entry for all cells. No cost may be negative. Neither the
    costs nor the penalties may add up to more than 2**62.
    """

    def __init__(
        self, lattice: Lattice, kind: NDArray[np.uint8], directions: Sequence[int], costs: Amounts
    ) -> None:
        nodes = np.zeros(lattice.size, _NODE)
        self.kind, self.came, self.goes = nodes["kind"], nodes["came"], nodes["goes"]
        self.kind[:], self.came[:], self.goes[:] = kind, FREE, FREE
        self.starts = np.flatnonzero(kind & START)
        self.finishes = np.flatnonzero(kind & FINISH)
        self.rounds = 0
        self._costs = costs
        self._offsets = lattice.offsets
        self._potential = nodes["potential"]
        self._search = search_kernel.Search(nodes, costs, self._offsets, bytes(directions))

    def send_all(
        self, penalties: Amounts, fees: Amounts, progress: Callable[[int], object]
    ) -> None:
        """Give each of `starts` a path, or else pay its penalty and block it, at the least total.

        `fees`, one for each of `finishes`, guess how much each will be in demand. Paths pay them
        until all are laid, so they change only the time that this takes, and the choice among ties.

        No cell may be shared, and no fee negative. Every penalty must exceed all costs together
        plus any fee. `progress` hears how many starts are still waiting.
        """
        self._potential[self.finishes] = fees
        ceiling = self._send_or_block(penalties, progress)
        loose = self._level_fees()
        last_round = self.rounds + isqrt(len(self.kind)) // _SIDE_PER_ROUND
        while len(loose) and self.rounds < last_round:
            self._call(loose, len(loose), ceiling=ceiling)
            self._search.add_paths(loose, len(loose))
            loose = loose[self.goes[loose] == END]
        if len(loose):  # The fees were a bad guess, so start again without them.
            self.kind[self.starts], self._potential[:] = START, 0
            self.came[:] = self.goes[:] = FREE
            self._send_or_block(penalties, lambda _: progress(1))  # Progress must not fall back.

    def send(self, count: int, free_paths: Iterable[Flat] = ()) -> None:
        """Lay the cheapest `count` paths, or as many as fit. Each pays for its start too.

        `free_paths` give a head start: disjoint, no more than `count`, and of cells that cost 0.
        """
        for path in free_paths:
            self._lay(path)
            count -= 1
        # Now a waiting start's cost and potential add up to 0. They rise together from here, so
        # the first that a search reaches has the cheapest path of all.
        waiting = self.starts[self.goes[self.starts] == FREE]
        self._potential[waiting] = -self._costs[waiting]
        while count and self._call(waiting, enough=1):
            count -= self._search.add_paths(waiting, count)
            waiting = waiting[self.goes[waiting] == FREE]

    def paths(self) -> tuple[Flat, Flat]:
        """The cells of the paths end to end, and the length of each."""
        is_shared = self.kind & SHARED != 0
        alone = self.starts[self.goes[self.starts] != FREE]
        entered = np.flatnonzero(self.came != FREE)
        before = entered + self._offsets[self.came[entered]]
        seconds, shared_starts = entered[is_shared[before]], before[is_shared[before]]
        cells, lengths = trace_paths(
            self.goes.copy(), self._offsets, np.concatenate([seconds, alone])
        )
        cells = np.insert(cells, (np.cumsum(lengths) - lengths)[: len(seconds)], shared_starts)
        lengths[: len(seconds)] += 1
        return cells, lengths

    def _send_or_block(self, penalties: Amounts, progress: Callable[[int], object]) -> int:
        """`send_all` at the present fees. Returns the last round's ceiling."""
        waiting = np.argsort(-penalties, kind="stable")
        costs = np.broadcast_to(self._costs, self.kind.shape)
        most_repaid = ceiling = int(costs.sum(where=self.kind != BLOCKED))
        while len(waiting):
            progress(len(waiting))
            cells, owed = self.starts[waiting], penalties[waiting]
            free_finishes = int(np.count_nonzero(self.goes[self.finishes] == FREE))
            called = cells[owed >= owed[min(free_finishes // _FINISHES_PER_CALL, len(owed) - 1)]]
            enough = max(1, min(round(len(called) * _SHARE_TO_REACH), free_finishes))
            # No waiting start can ever afford a cell above this, such as one behind a bottleneck
            # that dearer starts have filled.
            ceiling = int(owed[0]) + most_repaid
            self._call(called, enough, penalties, ceiling)
            at_stake = owed - self._potential[cells]
            # The most at stake go first, as they are seldom pushed out later.
            by_stake = called[np.argsort(-at_stake[: len(called)], kind="stable")]
            for due in by_stake, cells[at_stake == 0]:
                self._search.add_paths(due, len(due))
            waiting = waiting[self.goes[cells] == FREE]
        return ceiling

    def _level_fees(self) -> Flat:
        """Give every finish the same fee, and return the *loose ends* that this leaves.

        A path that chose its finish for a lower fee loses that cell, and must go on from the one
        before. The same starts keep a path: a finish that a blocked start competed for is worth
        more than any fee.
        """
        is_free = self.goes[self.finishes] == FREE
        fee = self._potential[self.finishes[is_free]].max(initial=0)
        self._potential[self.finishes] = fee
        used = self.finishes[~is_free]
        before = used + self._offsets[self.came[used]]
        costs = np.broadcast_to(self._costs, self.kind.shape)
        is_too_dear = self._potential[before] < costs[used] + fee
        freed = used[is_too_dear]
        loose: Flat = before[is_too_dear]
        self.came[freed] = self.goes[freed] = FREE
        self.goes[loose] = END
        return loose

    def _call(
        self, starts: Flat, enough: int, penalties: Amounts = _NONE, ceiling: int = 2**63 - 1
    ) -> int:
        """Give `enough` of `starts` a tight path, and return how many have one."""
        payers = self.starts[: len(penalties)]
        self.rounds += 1
        self.kind[starts] |= _CALLED
        reached = self._search.raise_potentials(self.finishes, payers, penalties, ceiling, enough)
        self.kind[starts] ^= _CALLED
        return reached

    def _lay(self, path: Flat) -> None:
        directions = (np.diff(path)[:, None] == self._offsets).argmax(axis=1)
        self.goes[path] = np.append(directions, END)
        self.came[path[1:]] = directions ^ 4
        shared = path[self.kind[path] & SHARED != 0]
        self.came[shared] = self.goes[shared] = FREE
