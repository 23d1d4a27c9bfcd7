"""A limit on the weight of any tree within a budget, lowered by branch and bound.

A *survey* of a branch tries a few rates. The duals of each give a limit, point to a good tree, and
rule out nodes, so the graph shrinks as the search goes down. What is left falls into its connected
parts, or else into the trees that hold one more terminal and those that lack it.
"""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gridwright._solvers.plans.grow.duals import PrizeDuals
from gridwright._solvers.plans.grow.instance import Instance
from gridwright._solvers.plans.grow.rates import RateSearch, Trial
from gridwright._solvers.plans.steiner.graph import Nodes, places_in

_FEW_TERMINALS = 4  # A branch with no more is solved exactly.
_FEW_REQUIRED = 14  # So is one with no more, if all are required.
_EXACT_STEPS = 2_000_000
_FIRST_TRIALS, _LATER_TRIALS = 8, 3
_WORTH_A_TRIAL = 0.3  # Another rate must be able to close this share of the gap.
_LARGE = 100_000  # Nodes.
_MOST_KEPT = 0.7  # A larger share of a large graph is not worth a copy.
_MOST_BYTES = 64 * 2**20  # For all open branches.
_FIRST_STEP, _LATER_STEP = 1.15, 1.3  # By which factor the rate changes.
_LEAST_RIVAL, _MOST_SHARED = 0.9, 0.5  # Shares of the best tree's weight, and of a rival's nodes.


class Incumbent:
    """The best tree so far of a whole instance, within a budget.

    A *rival* is a tree elsewhere on the map that local search might yet make the best.
    """

    def __init__(self, instance: Instance, budget: int, tree: Nodes) -> None:
        self.instance, self.budget = instance, budget
        self.tree, self.worth = tree, instance.worth(tree)
        self._rival: Nodes | None = None

    def offer(self, tree: Nodes | None, part: Instance | None = None) -> None:
        """Take a tree of the whole, or of a part, if it is allowed and no worse."""
        if tree is not None:
            tree = np.sort(part.in_whole(tree)) if part else tree
            worth = self.instance.worth(tree)
            if worth >= self.worth and self.instance.allows(tree, self.budget):
                self.tree, self.worth = tree, worth

    def offer_rival(self, tree: Nodes, part: Instance) -> None:
        """Like `offer`, but a tree that falls a little short may become the rival."""
        self.offer(tree, part)
        is_close = part.worth(tree).weight >= _LEAST_RIVAL * self.worth.weight
        if is_close and part.allows(tree, self.budget):
            tree = np.sort(part.in_whole(tree))
            if np.isin(tree, self.tree).mean() < _MOST_SHARED:
                self._rival = tree

    def next_start(self) -> Nodes:
        """Where local search goes on: from the rival once, and otherwise from the best tree."""
        rival, self._rival = self._rival, None
        return self.tree if rival is None else rival


@dataclass(frozen=True, eq=False)
class _Branch:
    """The trees among some `nodes` of `base` that hold the first `required` of them."""

    limit: int
    base: Instance
    nodes: Nodes
    required: int
    rate: float

    def __lt__(self, other: "_Branch") -> bool:
        """The highest limit goes first, and of two with one limit, the deeper."""
        return (self.limit, self.required) > (other.limit, other.required)

    @property
    def bytes(self) -> int:
        """Its own, and about its share of the graph."""
        return 1000 + 24 * self.base.graph.size


class BranchAndBound:
    """Open branches, which between them hold every tree that is heavier than the incumbent."""

    def __init__(self, best: Incumbent, ceiling: int, rate: float) -> None:
        self._best, self._budget = best, best.budget
        self._open: list[_Branch] = []
        self._bytes = 0
        self._surveyed = ceiling  # The limit of the branch that is being worked on.
        self._given_up = 0  # The highest limit of a branch that could be neither split nor solved.
        self.rate = rate  # The best that is known for the whole instance.

    @property
    def limit(self) -> int:
        highest = self._open[0].limit if self._open else 0
        return max(highest, self._surveyed, self._given_up, self._weight)

    @property
    def _weight(self) -> int:
        return self._best.worth.weight

    def steps(self) -> Iterator[None]:
        """Lower `limit` for as long as that can be done."""
        yield from self._explore(
            self._best.instance, RateSearch(self.rate, _FIRST_STEP, self._budget)
        )
        self._surveyed = 0
        while self.limit > max(self._weight, self._given_up) and self._bytes < _MOST_BYTES:
            branch = heapq.heappop(self._open)
            self._bytes -= branch.bytes
            self._surveyed = branch.limit
            local = branch.base.part(branch.nodes, branch.required)
            yield from self._explore(local, RateSearch(branch.rate, _LATER_STEP, self._budget))
            self._surveyed = 0
            yield

    def _explore(self, local: Instance, rates: RateSearch) -> Iterator[None]:
        """Close a branch, or open others in its place."""
        is_whole = local is self._best.instance
        left: Instance | None = local
        if local.required:  # What is too far from the required terminals goes first.
            left = self._narrowed(PrizeDuals(local, self._budget, math.inf))
        lowest: PrizeDuals | None = None
        for _ in range(_FIRST_TRIALS if is_whole else _LATER_TRIALS):
            if not left or self._is_solved(left):
                return
            duals = PrizeDuals(left, self._budget, rates.rate)
            if not lowest or duals.limit() < lowest.limit():
                lowest = duals
                self.rate = duals.rate if is_whole else self.rate
            self._surveyed = min(self._surveyed, duals.limit())
            if self._surveyed <= self._weight:
                return
            yield
            trial = self._trial(duals)
            yield
            rates.learn(trial)
            left = self._narrowed(duals, len(trial.terminals))
            # No other rate can bring the limit below the blend.
            gap, in_reach = self._surveyed - self._weight, self._surveyed - rates.blend
            if gap <= 0 or in_reach <= _WORTH_A_TRIAL * gap:
                break
            if rates.is_near:
                if lowest is duals or not left or left.graph.size <= _LARGE:
                    break
                # The ascent is not exact, so a rate between these two may give a lower limit.
                # Trying it costs less than splitting so large a branch.
                rates.rate = math.sqrt(duals.rate * lowest.rate)
        assert lowest
        if left and not self._is_solved(left):
            self._split(left, rates, lowest)

    def _trial(self, duals: PrizeDuals) -> Trial:
        """The tree that the duals point to. Fitted to the budget, it is offered as the best."""
        local = duals.instance
        tree = local.spanning(*duals.core(), self._budget)
        self._best.offer_rival(local.fit(tree, self._budget), local)
        tree = local.most_profitable(tree, duals.rate)
        weight, saving = local.worth(tree)
        return Trial(duals.rate, weight, -saving, local.in_whole(local.terminals_of(tree)))

    def _narrowed(self, duals: PrizeDuals, reached: int = 0) -> Instance | None:
        """The part where these duals leave room for a heavier tree, if any.

        `reached` terminals are known to stay.
        """
        local, margins = duals.instance, duals.margins(self._weight)
        if not (roots := int(np.count_nonzero(margins >= 0))):
            return None
        is_large = local.graph.size > _LARGE
        if is_large and max(roots, reached) > _MOST_KEPT * local.graph.terminals:
            return local
        nodes, needed = duals.useful(margins), duals.needed(margins)
        if is_large and len(nodes) > _MOST_KEPT * local.graph.size:
            return local
        others = nodes[~local.graph.mask_of(needed)[nodes]]
        if len(needed) + len(others) > len(nodes):
            return None
        return local.part(np.concatenate([needed, others]), len(needed))

    def _is_solved(self, local: Instance) -> bool:
        """Close a branch that is too light, or small enough for the exact search."""
        self._surveyed = min(self._surveyed, local.total_weight)
        if self._surveyed <= self._weight:
            return True
        count = local.graph.terminals
        if count > (_FEW_REQUIRED if count == local.required else _FEW_TERMINALS):
            return False
        if trees := local.exactly([self._budget], _EXACT_STEPS):
            self._best.offer(trees[0], local)
        return trees is not None

    def _split(self, local: Instance, rates: RateSearch, duals: PrizeDuals) -> None:
        required, limit, rate = local.required, self._surveyed, duals.rate
        if required == local.graph.terminals:
            self._given_up = max(self._given_up, limit)
            return
        if not required and len(parts := local.components()) > 1:
            # With none required, every part has its terminals in the order of the whole.
            whole = duals.instance.in_whole(
                np.arange(duals.instance.graph.terminals, dtype=np.int32)
            )
            for nodes in parts:
                terminals = local.in_whole(local.terminals_of(nodes))
                own = min(limit, duals.limit(places_in(whole, terminals)))
                part = local.part(nodes)
                self._add(_Branch(own, part, np.arange(len(nodes), dtype=np.int32), 0, rate))
            return
        chosen = required + _most_doubtful(local, rates)
        nodes = np.arange(local.graph.size, dtype=np.int32)
        others = np.delete(nodes, chosen)
        self._add(_Branch(limit, local, others, required, rate))
        within = np.insert(others, required, chosen)
        self._add(_Branch(limit, local, within, required + 1, rate))

    def _add(self, branch: _Branch) -> None:
        self._bytes += branch.bytes
        heapq.heappush(self._open, branch)


def _most_doubtful(local: Instance, rates: RateSearch) -> int:
    """Which free terminal to branch on: the heaviest in one tree only, or for a root in either."""
    free = np.arange(local.required, local.graph.terminals, dtype=np.int32)
    trials = [trial for trial in (rates.under, rates.over) if trial]
    held = sum(np.isin(local.in_whole(free), trial.terminals, kind="table") * 1 for trial in trials)
    doubt = np.minimum(held, 1) + (held == 1) * (local.required > 0)
    return int(np.lexsort((local.weights[free], doubt))[-1])
