"""Parts of a graph that meet only at a terminal, and so can be solved one by one.

R = A = B      R = A      Each = is a block. Every tree holds A, so the second block may
               R = B      as well hang from the root R. Then all blocks meet only there.
"""

import numpy as np

from gridwright._solvers.plans.steiner.blocks_kernel import find_blocks
from gridwright._solvers.plans.steiner.graph import Counts, Graph, Nodes
from gridwright._solvers.plans.steiner.graph_kernel import merge_labels


def hung_from_root(graph: Graph) -> tuple[Graph, Counts]:
    """A graph with the same trees, whose blocks hang from node 0, and the old place of each arc."""
    tops = find_blocks(graph.first, graph.neighbours, np.zeros(graph.size))[1]
    tops[tops >= graph.terminals] = 0
    heads = np.repeat(np.arange(graph.size, dtype=np.int32), np.diff(graph.first))
    tails = np.where(graph.neighbours == tops[heads], 0, graph.neighbours)
    heads[heads == tops[graph.neighbours]] = 0
    order = np.argsort(heads != 0, kind="stable")
    first = np.cumsum(np.r_[0, np.bincount(heads, minlength=graph.size)], dtype=np.int32)
    return Graph(first, tails[order], graph.prices, graph.terminals), order


def label_blocks(graph: Graph) -> Nodes:
    """The piece that each node is in without node 0, from 1. Node 0 has the label 0."""
    heads = np.repeat(np.arange(graph.size, dtype=np.int32), np.diff(graph.first))
    inner = np.flatnonzero((graph.neighbours > 0) & (graph.neighbours < heads))
    return merge_labels(graph.size, heads[inner], graph.neighbours[inner])
