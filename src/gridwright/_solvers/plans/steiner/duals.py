"""Bounds from the dual variables of a dual ascent, which `ascent_kernel.py` explains."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from gridwright._grid.arrays import Mask
from gridwright._solvers.plans.steiner import slack_kernel
from gridwright._solvers.plans.steiner.ascent_kernel import Ascent
from gridwright._solvers.plans.steiner.effort import Effort
from gridwright._solvers.plans.steiner.graph import Counts, Graph, Nodes

_PRICE_BITS = 30  # Slack has 32 bits.
_UNLIMITED = 2**61
_SMALL_SET = 2048


@dataclass(eq=False)
class Duals:
    """Every tree pays the `total`, and the `slack` of its arcs. A price of 1 counts as `scale`.

    `paid` shares out the total: each set's dual goes to a terminal inside that set.
    """

    graph: Graph
    slack: NDArray[np.int32]
    paid: Counts
    scale: Fraction

    @property
    def total(self) -> int:
        return int(self.paid.sum())

    @property
    def bound(self) -> int:
        return math.ceil(self.total / self.scale)

    def bounds_of_blocks(self, labels: Nodes, most: int) -> Counts:
        """The bound on each block, up to `most` + 1. No set has the root, so each has its own."""
        paid = np.zeros(labels.max() + 1, np.int64)
        np.add.at(paid, labels[: len(self.paid)], self.paid)
        bounds = -(-paid.astype(object) * self.scale.denominator // self.scale.numerator)
        return np.array(np.minimum(bounds, most + 1), np.int64)

    def tight_arcs(self) -> Mask:
        """The arcs on paths between terminals that have no slack at all."""
        return slack_kernel.arcs_within(self.graph, self.slack, 0)

    def useful_arcs(self, most: int) -> Mask:
        """A tree that costs at most `most` and has no dead end leads from node 0 along these."""
        room = math.floor(most * self.scale) - self.total
        return slack_kernel.arcs_within(self.graph, self.slack, max(-1, min(room, _UNLIMITED // 2)))


class AscentDuals(Duals):
    """Duals that are raised round by round. They are quick to find, and often good enough."""

    def __init__(self, graph: Graph, dearest: int, costs: Counts | None = None) -> None:
        """An arc costs the price of the node that it enters, unless `costs` has one for each."""
        self._prices, scale = fine_prices(graph.prices if costs is None else costs, dearest)
        self._first = graph.first if costs is None else np.arange(len(costs) + 1, dtype=np.int32)
        slack = np.repeat(self._prices, np.diff(self._first))
        super().__init__(graph, slack, np.zeros(graph.terminals, np.int64), scale)
        self._rounds = 0

    def ascend(self, effort: Effort) -> None:
        """Scale every dual down, and raise them again in another order.

        The old duals and the new seldom use up the same arcs, so together they come to more
        (Poggi de Aragão, Uchoa and Werneck 2001). The share falls from round to round.
        """
        small = _SMALL_SET
        if self._rounds:
            small = int(2 ** effort.random.uniform(4, 14))
            share = max(4, round(128 / self._rounds**0.4))
            slack_kernel.refund(self._first, self._prices, self.slack, share)
            self.paid = self.paid * (256 - share) // 256
        self.paid += use_up(self.graph, self.slack, effort, small, self._rounds % 2)
        self._rounds += 1


def use_up(
    graph: Graph,
    slack: NDArray[np.int32],
    effort: Effort,
    small: int = _SMALL_SET,
    backwards: int = False,
) -> Counts:
    """One dual ascent, which lowers the `slack`. Returns the new duals of each terminal."""
    funds, around = np.full(graph.terminals, _UNLIMITED), np.zeros(graph.terminals, np.int64)
    ascent = Ascent(graph, slack, funds, around)
    ascent.run(has_root=True, small=small, backwards=backwards)
    effort.spend(ascent.steps + graph.size // 4)
    return np.asarray(_UNLIMITED - funds, np.int64)


def fine_prices(
    prices: Counts, dearest: int, bits: int = _PRICE_BITS
) -> tuple[NDArray[np.int32], Fraction]:
    """The prices, capped at `dearest` and scaled to `bits`, and the scale.

    Neither the cap nor the rounding raises a price, so a bound for these holds for the true ones.
    """
    dearest = min(dearest, int(prices.max()))
    shift = bits - dearest.bit_length()
    prices = np.minimum(prices, dearest)
    prices <<= max(shift, 0)
    prices >>= max(-shift, 0)
    return prices.astype(np.int32), Fraction(2) ** shift
