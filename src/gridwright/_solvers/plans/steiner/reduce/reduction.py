"""From a graph to a smaller one whose cheapest tree, with what was bought, is as cheap."""

import numpy as np

from gridwright._grid.arrays import Mask
from gridwright._solvers.plans.steiner.blocks import hung_from_root
from gridwright._solvers.plans.steiner.effort import Effort
from gridwright._solvers.plans.steiner.graph import Graph, Nodes, nodes_where
from gridwright._solvers.plans.steiner.network import Network
from gridwright._solvers.plans.steiner.reduce.components_kernel import thin_clusters
from gridwright._solvers.plans.steiner.reduce.distances_kernel import Distances
from gridwright._solvers.plans.steiner.reduce.dominance_kernel import remove_dominated
from gridwright._solvers.plans.steiner.reduce.editable_kernel import (
    Editable,
    mark_members,
    unmark_incomplete,
)
from gridwright._solvers.plans.steiner.reduce.links_kernel import buy_short_links
from gridwright._solvers.plans.steiner.reduce.stars_kernel import thin_stars

_LEAST_GAIN = 0.07  # The tests stop once a round removes a smaller share of the edges.


class Reduction:
    """What is left of a graph, as a `network`. The nodes bought on the way cost `spent`."""

    def __init__(self, edited: Editable) -> None:
        is_alive = np.asarray(edited.is_alive, bool)
        is_terminal = np.asarray(edited.is_terminal, bool)
        degrees = np.asarray(edited.degree)
        terminals = nodes_where(is_alive & is_terminal)
        terminals = np.roll(terminals, -degrees[terminals].argmax())  # The largest is the root.
        nodes = np.concatenate([terminals, nodes_where(is_alive & ~is_terminal)])
        arcs = edited.arcs_of(nodes)
        renamed, place = np.empty(edited.size, np.int32), np.empty(len(edited.head), np.int32)
        renamed[nodes] = np.arange(len(nodes))
        first = np.zeros(len(nodes) + 1, np.int32)
        np.cumsum(degrees[nodes], out=first[1:])
        neighbours, prices = renamed[np.asarray(edited.head)[arcs]], np.asarray(edited.price)[nodes]
        junctions, moved = hung_from_root(Graph(first, neighbours, prices, len(terminals)))
        arcs = arcs[moved]
        place[arcs] = np.arange(len(arcs))
        parts = np.asarray(edited.edge_part)[arcs >> 1]
        self.network = Network(
            junctions,
            place[arcs ^ 1],
            np.asarray(edited.length)[arcs >> 1],
            is_corridor=parts >= 0,
        )
        self.spent: int = edited.spent
        self._size, self._bought = edited.size, edited.bought
        self._joined = np.array(edited.joined[: 3 * edited.joins])
        self._parts = np.concatenate([nodes, parts[self.network.corridors]])

    def lift(self, tree: Nodes) -> Nodes:
        """A tree of `network.graph` as one of the first graph, which costs at most `spent` more."""
        marks = np.zeros(self._size + len(self._joined) // 3 + 1, np.uint8)
        marks[self._parts[tree]] = marks[self._bought] = True
        mark_members(self._joined, marks)
        return nodes_where(marks[: self._size])

    def within(self, is_chosen: Mask) -> Mask:
        """The nodes of `network.graph` that stand only for chosen nodes of the first graph."""
        marks = np.concatenate([is_chosen, np.ones(len(self._joined) // 3 + 1, bool)])
        unmark_incomplete(self._joined, marks.view(np.uint8))
        return marks.take(self._parts)


def reduce(graph: Graph, effort: Effort, is_kept: Mask | None = None) -> Reduction | None:
    """None if the terminals cannot be joined.

    `is_kept` has flags for the first arcs. An edge goes with its arc in the list of its lower end.
    """
    flags = np.ones(len(graph.neighbours), np.uint8)
    if is_kept is not None:
        flags[: len(is_kept)] = is_kept
    edited = Editable(graph, flags)
    distances = Distances(edited)
    while is_joined := distances.span_terminals():
        edges = edited.edges
        thin_stars(edited, distances)
        remove_dominated(edited)
        thin_clusters(edited, distances)
        buy_short_links(edited, distances)
        if edges - edited.edges <= _LEAST_GAIN * edges:
            break
    effort.spend(distances.steps + graph.size)
    return Reduction(edited) if is_joined else None
