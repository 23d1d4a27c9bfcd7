"""The directed cut relaxation (Wong 1984), solved closely by turns of rough and exact steps.

Rank the terminals, the root lowest. A tree enters every set that has a terminal but not the root,
and so can carry a unit of flow to each terminal from those of lower rank. Most terminals have a
lower one nearby, so most flows are short, and each is followed only in a window around it.

A round improves the flows and their potentials (`flows_kernel.py`), makes true duals of those
(`moats_kernel.py`), adds a dual ascent on what is left, and moves the windows along.
"""

import numpy as np
from numpy.typing import NDArray

from gridwright._solvers.plans.steiner.duals import Duals, fine_prices, use_up
from gridwright._solvers.plans.steiner.effort import Effort
from gridwright._solvers.plans.steiner.graph import Counts, Nodes, nodes_where
from gridwright._solvers.plans.steiner.network import Network
from gridwright._solvers.plans.steiner.relax import flows_kernel
from gridwright._solvers.plans.steiner.relax.moats_kernel import Moats
from gridwright._solvers.plans.steiner.relax.windows import Reals, Windows

_FIRST_SWEEPS, _MORE_SWEEPS, _MOST_SWEEPS = 14, 4, 60  # In a round.
_LEAST_FLOW = 0.01  # A window takes in a node from which it draws more.
_FIRST_SLOTS = 300_000  # Shared equally, this limits each window in the first round.
_WIDENING = 1.2  # Of that limit, in each round.
_MOST_SLOTS_A_NODE = 16
_UNIT = 0.7  # Of an average terminal's dual. As a potential of 1, it balances a flow of 1.
_LANES_A_STEP = 12


class Relaxation:
    """`shares` says how much of each arc it buys. The caller may rule arcs out in `is_useful`."""

    def __init__(self, network: Network, most: int, effort: Effort) -> None:
        """Only trees that cost at most `most` matter."""
        self._graph = graph = network.junctions
        self._effort = effort
        self._costs, self._scale = fine_prices(network.costs, most + 1)
        self.shares = np.zeros(len(self._costs), np.float32)
        self.is_useful = np.ones(len(self._costs), bool)
        self._order = self._terminals_by_rank()
        self._ranks = np.argsort(self._order).astype(np.int32)
        self.windows = Windows.empty(graph, np.array([-1]))
        self._sweeps, self._widest = _FIRST_SWEEPS, max(8, _FIRST_SLOTS // graph.terminals)
        duals, keys, heights = self._raise_moats(self.windows.potentials)
        self._unit = _UNIT * max(duals.total, 1) / graph.terminals
        slots = np.searchsorted(self.windows.keys, keys)
        self.windows.potentials[slots] = heights / self._unit
        self.windows.pressures[slots] += self.windows.potentials[slots]

    def improve(self) -> Duals:
        """Go on for a round. The bound mostly rises, but not always."""
        windows, order = self.windows, self._sweep_order()
        costs = self._useful_costs().astype(np.float32) / np.float32(2 * self._unit)
        average = flows_kernel.sweep(self._graph, windows, costs, self.shares, order, self._sweeps)
        self._effort.spend((self._sweeps + 8) * len(windows.tails) // _LANES_A_STEP)
        self._sweeps = min(self._sweeps + _MORE_SWEEPS, _MOST_SWEEPS)
        self._widest = min(int(self._widest * _WIDENING) + 1, self._graph.size)
        return self._raise_moats(average * np.float32(self._unit))[0]

    def _useful_costs(self) -> NDArray[np.int32]:
        return np.where(self.is_useful, self._costs, np.iinfo(np.int32).max)

    def _terminals_by_rank(self) -> Nodes:
        """At random, large ones early. Similar ranks keep the map's order, for the caches' sake."""
        graph = self._graph
        draws = self._effort.random.exponential(size=graph.terminals)
        draws /= np.diff(graph.first[: graph.terminals + 1])
        draws[0] = -1
        levels = np.frexp(np.argsort(np.argsort(draws)))[1]
        return np.argsort(levels, kind="stable").astype(np.int32)

    def _sweep_order(self) -> Nodes:
        """Shuffled within blocks. In the map's order, waves of flow would grow without end."""
        nodes = nodes_where(np.diff(self.windows.first_slot))
        turns = nodes >> 12 << 2 | self._effort.random.integers(4, size=len(nodes))
        return nodes[np.argsort(turns.astype(np.uint16), kind="stable")]

    def _raise_moats(self, potentials: Reals) -> tuple[Duals, Counts, Counts]:
        graph, slack = self._graph, self._useful_costs()
        moats = Moats(graph, self._ranks, self.windows, slack)
        moats.reserve(potentials, self.windows.tails)
        room = _MOST_SLOTS_A_NODE * graph.size
        paid, keys, heights = moats.run(self._order, room, self._widest)
        self._effort.spend(moats.steps + graph.size)
        paid += use_up(graph, slack, self._effort)  # What was reserved in vain.
        self._move_windows(keys)
        return Duals(graph, slack, paid, self._scale), keys, heights

    def _move_windows(self, in_moats: Counts) -> None:
        """A window holds its terminal's moats, and where that has potential or draws flow from."""
        graph, old, terminals = self._graph, self.windows, self._graph.terminals
        sources = flows_kernel.sources_of_flow(graph, old, _LEAST_FLOW)
        nodes, owners = np.divmod(sources, terminals)
        is_lower = (nodes < terminals) & (
            self._ranks.take(nodes, mode="clip") < self._ranks[owners]
        )
        has_room = np.bincount(old.owners, minlength=terminals) < self._widest
        sources = sources[has_room[owners] & ~is_lower]
        own = np.arange(1, terminals) * (terminals + 1)
        keys = np.sort(np.concatenate([[-1], own, in_moats, sources, old.keys[old.potentials > 0]]))
        self.windows = Windows.empty(graph, keys[np.diff(keys, prepend=-2) > 0])
        flows_kernel.carry_over(graph, old, self.windows)
