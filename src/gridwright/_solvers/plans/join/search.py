"""The search for the cheapest tree that holds all terminals.

Dual ascent comes first, as it is quick and proves many maps. Then reductions and the relaxation
take turns, each on what the other leaves. If that falls into blocks, each gets a search of its own.
Given more time, branch and cut follows.
"""

import math
from collections.abc import Generator, Iterator

import numpy as np

from gridwright._grid.arrays import Mask
from gridwright._solvers.plans.join.cutting import cut
from gridwright._solvers.plans.join.exact import ExactSearch
from gridwright._solvers.plans.join.guidance import GuidedSearch
from gridwright._solvers.plans.join.remainder import Remainder
from gridwright._solvers.plans.join.splitting import SplitSearch
from gridwright._solvers.plans.steiner.blocks import label_blocks
from gridwright._solvers.plans.steiner.duals import AscentDuals
from gridwright._solvers.plans.steiner.effort import Effort
from gridwright._solvers.plans.steiner.graph import Counts, Graph, Nodes
from gridwright._solvers.plans.steiner.network import Network
from gridwright._solvers.plans.steiner.relax.relaxation import Relaxation

_LEAST_STEPS, _STEPS_A_NODE = 18_000_000, 25
_SETTLED_GAP = 0.003  # A share of the cost.
_DEAR_SIZE = 200_000  # Nodes.
_FEW_TERMINALS = 24  # With no more, the exact search takes turns. Otherwise it comes last.
_CROWDED = 8  # With fewer nodes for each terminal, an ascent falls far short.
_EXACT_STEPS = 4_000_000  # In each round of ascent.
_EXACT_SHARE = 6  # Its steps for each step of the relaxation.
_AT_REST, _ROUNDS_AT_REST = 0.06, 4  # A share of the gap, and for how long.
_PRECISION = 1e-4  # A share of the bound. A smaller gap is lost in the noise of the flows.
_REPORTS = 30  # Of a split search, within the allowance. Each is a pass over the whole map.
_MOST_USEFUL = 0.65  # With a larger share of the edges left, a new start is not worth it.


def search_joins(graph: Graph, effort: Effort) -> Iterator[tuple[Nodes, int]]:
    """Ever better trees, each with a lower bound on the cost of any. Node 0 must reach them all."""
    left = Remainder(graph, effort)
    yield left.best, left.bound
    for _ in _search(left, _LEAST_STEPS, effort):
        yield left.best, left.bound


def _search(left: Remainder, least_steps: int, effort: Effort) -> Iterator[None]:
    for _ in _Search(left, least_steps, effort).stages() if left.is_open else ():
        yield
        if not left.is_open:
            return


class _Search:
    """Its generators pause wherever the tree or the bound may have changed."""

    def __init__(self, left: Remainder, least_steps: int, effort: Effort) -> None:
        self._effort, self._start = effort, effort.steps
        self._least_steps = least_steps
        self._allowance = least_steps + _STEPS_A_NODE * left.graph.size
        self.left, self._exact = left, ExactSearch(left, effort)

    def stages(self) -> Iterator[None]:
        left = self.left
        if left.graph.size > _CROWDED * left.graph.terminals:
            yield from self._ascend()
            if not self._lasts(self._allowance if self._can_relax() else 0):
                return
        is_kept = None
        while True:
            network = left.reduce(is_kept)
            yield
            if network is None or (is_kept := (yield from self._relax(network))) is None:
                return

    def _lasts(self, steps: float) -> bool:
        """Whether to go on. On a large map with a small gap, a round is dear and gains little."""
        left = self.left
        is_large = left.graph.size > _DEAR_SIZE and left.graph.terminals > _FEW_TERMINALS
        is_settled = is_large and left.cost - left.bound <= _SETTLED_GAP * left.cost
        return self._effort.lasts(0 if is_settled else self._start + steps)

    def _can_relax(self) -> bool:
        """The relaxation needs a few sweeps for each node of a corridor to be of any use."""
        graph = self.left.graph
        return 8 * graph.size * len(self.left.tree) <= self._allowance * graph.terminals

    def _ascend(self) -> Iterator[None]:
        """Rounds of dual ascent, while they close the gap quickly or nothing better is in reach.

        With few terminals they go on regardless, since they serve the exact search best.
        """
        left, effort = self.left, self._effort
        duals = AscentDuals(left.graph, left.cost)
        narrow_gap, last_gap = _narrow_gap(left), left.cost
        while (
            self._lasts(2 * self._allowance // 5) and effort.steps < self._start + self._allowance
        ):
            if (graph := left.graph) is not duals.graph:
                duals = AscentDuals(graph, left.cost)
            duals.ascend(effort)
            left.raise_bound(duals.bound)
            yield
            left.improve_tree(graph.entered_by(duals.tight_arcs()), max(10 * graph.size, 300_000))
            yield
            if (gap := left.cost - duals.bound) <= narrow_gap:
                effort.spend(graph.size)
                if not left.keep(graph.entered_by(duals.useful_arcs(left.most))):
                    narrow_gap = 2 * gap // 3
            if graph.terminals <= _FEW_TERMINALS:
                self._exact.go_on(_EXACT_STEPS, duals)
                yield
                continue
            gap = left.cost - left.bound
            is_slow = gap > min(0.75 * last_gap, 3 * _SETTLED_GAP * left.cost)
            if is_slow and left.graph is graph and self._can_relax():
                return
            last_gap = gap

    def _relax(self, network: Network) -> Generator[None, None, Mask | None]:
        """Rounds of the relaxation. Returns the edges that may be of use, once they are few."""
        left, effort, graph = self.left, self._effort, self.left.graph
        relaxation = Relaxation(network, left.most, effort)
        trees, rounds_at_rest = GuidedSearch(left, network), 0
        blocks = label_blocks(graph)
        # Each block's search may split in turn, but only logarithmically deep.
        is_split = np.bincount(blocks).max() < _MOST_USEFUL * graph.size
        while True:
            if rounds_at_rest == _ROUNDS_AT_REST:
                yield from cut(left, network, relaxation, effort)
                if (is_kept := network.either_way(relaxation.is_useful)).mean() < _MOST_USEFUL:
                    return is_kept
            before = effort.steps
            duals = relaxation.improve()
            bounds = duals.bounds_of_blocks(blocks, left.most)
            left.raise_bound(sum(bounds.tolist()))
            steps = effort.steps - before
            yield
            if not self._lasts(math.inf):  # The gap is settled.
                return None
            trees.now_and_then(relaxation.shares, duals, steps)
            yield
            gap = left.most + 1 - duals.bound
            if gap <= _narrow_gap(left):
                relaxation.is_useful &= duals.useful_arcs(left.most)
                effort.spend(graph.size)
                if (is_kept := network.either_way(relaxation.is_useful)).mean() < _MOST_USEFUL:
                    return is_kept
            if graph.terminals <= _FEW_TERMINALS:
                self._exact.go_on(_EXACT_SHARE * steps, duals)
                yield
            # Once the flows cost what the duals come to, the relaxation has no more to give.
            apart = abs((relaxation.shares * network.costs).sum() - duals.total / duals.scale)
            is_near = apart < _AT_REST * gap or gap < _PRECISION * duals.bound
            is_at_rest = is_near or rounds_at_rest >= _ROUNDS_AT_REST
            rounds_at_rest = rounds_at_rest + 1 if is_at_rest else 0
            if rounds_at_rest == _ROUNDS_AT_REST and is_split:
                yield from self._split(blocks, bounds)
                return None
            if rounds_at_rest == _ROUNDS_AT_REST:
                self._exact.go_on(self._least_steps, duals)
                yield
            # Another round must fit into the allowance.
            if not self._lasts(self._allowance - steps if rounds_at_rest < _ROUNDS_AT_REST else 0):
                return None

    def _split(self, blocks: Nodes, bounds: Counts) -> Iterator[None]:
        steps = max(0, self._start + self._allowance - self._effort.steps)
        search = SplitSearch(self.left, blocks, bounds, _search, steps, self._effort)
        while search.can_go_on and self._lasts(self._allowance):
            search.go_on(self._allowance // _REPORTS)
            yield


def _narrow_gap(left: Remainder) -> int:
    """A gap wider than two corridors leaves room for a detour to almost any node."""
    return 2 * left.graph.cost_of(left.tree) // left.graph.terminals + 1
