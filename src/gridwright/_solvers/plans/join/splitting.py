"""A search of its own for each block. Their gaps add up, so each is far easier than all at once."""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from gridwright._solvers.plans.join.remainder import Remainder
from gridwright._solvers.plans.steiner.effort import Effort
from gridwright._solvers.plans.steiner.graph import Counts, Nodes, nodes_where

_TURN_STEPS = 1_000_000  # Then a block goes to the back of the queue, so none holds up the rest.

Search = Callable[[Remainder, int, Effort], Iterator[None]]  # With the steps that it may take.


class SplitSearch:
    """`labels` says which block each node of the remainder is in, and `bounds` has one for each."""

    def __init__(
        self,
        left: Remainder,
        labels: Nodes,
        bounds: Counts,
        search: Search,
        steps: int,
        effort: Effort,
    ) -> None:
        """The blocks that are still open share the `steps` by their sizes."""
        self._left, self._bounds, self._search, self._effort = left, bounds.copy(), search, effort
        self._is_in_tree = left.graph.mask_of(left.tree)
        costs = np.zeros(len(bounds), np.int64)
        np.add.at(costs, labels[left.tree], left.graph.prices[left.tree])
        sizes = np.bincount(labels)
        members = np.split(np.argsort(labels, kind="stable"), np.cumsum(sizes))
        blocks = sorted(np.flatnonzero(bounds < costs).tolist(), key=sizes.__getitem__)
        self._steps_a_node = steps // max(1, int(sizes[bounds < costs].sum()))
        self._waiting = deque(self._turns(block, members[block]) for block in blocks)

    @property
    def can_go_on(self) -> bool:
        return bool(self._waiting)

    def go_on(self, steps: int) -> None:
        until = self._effort.steps + steps
        while self._waiting and self._effort.steps < until:
            is_turn_over = next(self._waiting[0], None)
            if is_turn_over is None:
                self._waiting.popleft()
            elif is_turn_over:
                self._waiting.rotate(-1)
        self._left.offer(nodes_where(self._is_in_tree))
        self._left.raise_bound(int(self._bounds.sum()))

    def _turns(self, block: int, members: Counts) -> Iterator[bool]:
        """The search of one block. At each pause it says whether its turn is over."""
        graph, nodes = self._left.graph, np.r_[0, members].astype(np.int32)
        part = graph.keeping(nodes, int((nodes < graph.terminals).sum()))
        left = Remainder(part, self._effort, nodes_where(self._is_in_tree[nodes]))
        left.raise_bound(int(self._bounds[block]))
        spent, before = 0, self._effort.steps
        for _ in self._search(left, self._steps_a_node * len(members), self._effort):
            self._is_in_tree[nodes], self._bounds[block] = part.mask_of(left.best), left.bound
            spent = spent % _TURN_STEPS + self._effort.steps - before
            yield spent >= _TURN_STEPS
            before = self._effort.steps
