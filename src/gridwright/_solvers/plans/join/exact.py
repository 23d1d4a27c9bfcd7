"""The exact search for few terminals, a little at a time."""

import numpy as np

from gridwright._solvers.plans.join.remainder import Remainder
from gridwright._solvers.plans.steiner.corridors_kernel import corridor_costs
from gridwright._solvers.plans.steiner.duals import Duals
from gridwright._solvers.plans.steiner.effort import Effort
from gridwright._solvers.plans.steiner.graph import Counts, Graph
from gridwright._solvers.plans.steiner.subsets_kernel import MAX_TERMINALS, Subsets

_LEAST_STEPS = 2_000_000
_LARGEST = 750_000  # Nodes. It has room for 3 million labels.


class ExactSearch:
    """It starts anew whenever the remainder's graph has changed."""

    def __init__(self, remainder: Remainder, effort: Effort) -> None:
        self._remainder, self._effort = remainder, effort
        self._graph: Graph | None = None

    def go_on(self, steps: int, duals: Duals) -> None:
        """The `duals` must be for the remainder's terminals, and may be of a larger graph."""
        remainder, effort, graph = self._remainder, self._effort, self._remainder.graph
        if not remainder.is_open or graph.terminals > MAX_TERMINALS or graph.size > _LARGEST:
            return
        if graph.terminals * graph.size > max(_LEAST_STEPS, effort.steps):
            return  # Even its start would take longer than all else so far.
        if graph is not self._graph:
            self._graph = graph
            self._subsets = Subsets(graph, remainder.most, _costs_between_terminals(graph))
            effort.spend(graph.terminals * graph.size // 3)
        subsets, before = self._subsets, self._subsets.steps
        subsets.tighten(remainder.most, duals)
        is_done = subsets.run(before + steps)
        effort.spend((subsets.steps - before) // 3)
        if is_done:
            if (label := subsets.label_at_root()) is not None:
                remainder.offer(subsets.nodes_of(label))
            remainder.close()


def _costs_between_terminals(graph: Graph) -> Counts:
    apart = np.empty((graph.terminals, graph.terminals), np.int64)
    for terminal, row in enumerate(apart):
        row[:] = corridor_costs(graph, np.array([terminal], np.int32))[: graph.terminals]
    return apart
