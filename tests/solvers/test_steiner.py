"""The reductions and bounds of joining, each against exact optima on many small maps."""

from itertools import chain, product

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from support.maps import noise
from support.plan_twins import cheapest_tree, region_graph

from gridwright._solvers.plans.join import search
from gridwright._solvers.plans.join.exact import _costs_between_terminals
from gridwright._solvers.plans.join.remainder import Remainder
from gridwright._solvers.plans.join.search import search_joins
from gridwright._solvers.plans.steiner.blocks import hung_from_root, label_blocks
from gridwright._solvers.plans.steiner.cuts.gomory import gomory_cuts
from gridwright._solvers.plans.steiner.cuts.rows import Rows
from gridwright._solvers.plans.steiner.duals import AscentDuals
from gridwright._solvers.plans.steiner.effort import Effort
from gridwright._solvers.plans.steiner.graph import Graph, nodes_where
from gridwright._solvers.plans.steiner.reduce.components_kernel import thin_clusters
from gridwright._solvers.plans.steiner.reduce.distances_kernel import Distances
from gridwright._solvers.plans.steiner.reduce.dominance_kernel import remove_dominated
from gridwright._solvers.plans.steiner.reduce.editable_kernel import Editable
from gridwright._solvers.plans.steiner.reduce.links_kernel import buy_short_links
from gridwright._solvers.plans.steiner.reduce.reduction import Reduction, reduce
from gridwright._solvers.plans.steiner.reduce.stars_kernel import thin_stars
from gridwright._solvers.plans.steiner.relax.relaxation import Relaxation
from gridwright._solvers.plans.steiner.subsets_kernel import Subsets

PRICES = [(1, 2), (0, 3), (1, 4), (1, 10), (1, 10**12)]  # Each range leaves out its end.
TESTS = {
    "degrees": lambda graph, distances: None,
    "spanning tree": lambda graph, distances: distances.span_terminals(),
    "stars": lambda graph, distances: distances.span_terminals() and thin_stars(graph, distances),
    "clusters": lambda graph, distances: (
        distances.span_terminals() and thin_clusters(graph, distances)
    ),
    "dominance": lambda graph, distances: remove_dominated(graph),
    "links": buy_short_links,
}
amounts = pytest.mark.parametrize("count", [60, pytest.param(1000, marks=pytest.mark.slow)])


def pieces(graph):
    arcs = np.ones(len(graph.neighbours)), graph.neighbours, graph.first
    return connected_components(sparse.csr_array(arcs, (graph.size, graph.size)))[1]


def small_graphs(rng, count):
    """Of maps with locks, free ground and up to 8 targets, by either connectivity."""
    while count:
        connectivity = rng.choice([4, 4, 8])
        blocked = noise(rng, rng.integers(3, 9, 2), rng.uniform(0.5 + connectivity / 40, 0.9))
        costs = rng.integers(*PRICES[rng.integers(len(PRICES))], blocked.shape)
        tails, heads, prices, regions = region_graph(blocked, costs, connectivity)
        arcs = sparse.csr_array((np.ones(len(tails)), (tails, heads)), (len(prices), len(prices)))
        lists = arcs.indptr.astype(np.int32), arcs.indices.astype(np.int32)
        graph = Graph(*lists, prices.astype(np.int64), 0)
        is_locked = (rng.random(graph.size) < rng.choice([0, 0.2])) & (prices > 0)
        kept = nodes_where(~is_locked)
        kept[:regions] = rng.permutation(regions)
        graph = graph.keeping(kept, int(min(regions - rng.choice([0, 0, 2]), 8)))
        if graph.terminals > 1 and not pieces(graph)[: graph.terminals].any():
            count -= 1
            yield graph


def graphs_of_triples(rng, count):
    """Eight terminals, and walls that each touch three. Their relaxations often fall short."""
    while count:
        walls, touched = np.arange(8, 20).repeat(3), rng.random((12, 8)).argsort()[:, :3].ravel()
        ends = np.r_[walls, touched], np.r_[touched, walls]
        arcs = sparse.csr_array((np.ones(72), ends))
        prices = np.r_[np.zeros(8, np.int64), rng.integers(*PRICES[rng.integers(5)], 12) + 9]
        graph = Graph(arcs.indptr.astype(np.int32), arcs.indices.astype(np.int32), prices, 8)
        if not pieces(graph).any():
            count -= 1
            yield graph


def glued(rng, graphs):
    """One graph, in which a terminal of each of these is one of an earlier one."""
    edges, prices, terminals = [], [], []
    for graph in graphs:
        names = len(prices) + np.arange(graph.size)
        shared = rng.integers(graph.terminals) if terminals else graph.size
        own = np.arange(graph.size) != shared
        names[own], names[~own] = names[: own.sum()].copy(), rng.choice(terminals or [0])
        edges.append([names.repeat(np.diff(graph.first)), names[graph.neighbours]])
        prices += graph.prices[own].tolist()
        terminals += names[: graph.terminals][own[: graph.terminals]].tolist()
    tails, heads = np.hstack(edges)
    arcs = sparse.csr_array((np.ones(len(tails)), (tails, heads)), (len(prices), len(prices)))
    whole = Graph(arcs.indptr.astype(np.int32), arcs.indices.astype(np.int32), np.array(prices), 0)
    order = np.r_[rng.permutation(terminals), np.setdiff1d(np.arange(whole.size), terminals)]
    return whole.keeping(order.astype(np.int32), len(terminals))


def is_tree(graph, nodes):
    has_terminals = np.array_equal(nodes[: graph.terminals], np.arange(graph.terminals))
    return has_terminals and not pieces(graph.keeping(nodes, 0)).any()


def editable(graph):
    return Editable(graph, np.ones(len(graph.neighbours), np.uint8))


def assert_keeps_an_optimum(graph, reduction):
    left = reduction.network.graph
    assert reduction.spent + cheapest_tree(left) == cheapest_tree(graph)
    tree = Remainder(left, Effort()).best
    assert is_tree(graph, reduction.lift(tree))
    assert graph.cost_of(reduction.lift(tree)) <= reduction.spent + left.cost_of(tree)


@amounts
@pytest.mark.parametrize("name", TESTS)
def test_each_reduction_keeps_an_optimum(rng, name, count):
    changed = 0
    for graph in small_graphs(rng, count):
        edited = editable(graph)
        edges = len(graph.neighbours) // 2 if name == "degrees" else edited.edges
        TESTS[name](edited, Distances(edited))
        changed += edited.edges < edges
        assert_keeps_an_optimum(graph, Reduction(edited))
    assert changed


@amounts
def test_the_reductions_keep_an_optimum_in_any_order(rng, count):
    for graph in chain(small_graphs(rng, count), graphs_of_triples(rng, count // 4)):
        edited = editable(graph)
        distances = Distances(edited)
        distances.span_terminals()  # Once, since its bounds must outlast every edit.
        for test in rng.choice([thin_stars, thin_clusters, TESTS["dominance"], buy_short_links], 6):
            test(edited, distances)
        assert_keeps_an_optimum(graph, Reduction(edited))
        assert_keeps_an_optimum(graph, reduce(graph, Effort()))


def test_terminals_that_are_cut_apart_have_no_reduction(rng):
    for graph in small_graphs(rng, 10):
        is_kept = np.arange(len(graph.neighbours)) >= graph.first[1]
        assert reduce(graph, Effort(), is_kept) is None


def networks_and_optima(graphs):
    for graph in graphs:
        network = Reduction(editable(graph)).network
        if network.graph.terminals > 1:
            yield network, int(cheapest_tree(network.graph))


@amounts
def test_duals_bound_the_optimum_and_keep_its_arcs(rng, count):
    ratios = []
    for network, least in networks_and_optima(small_graphs(rng, count)):
        graph, effort = network.graph, Effort()
        ascent, relaxation = AscentDuals(graph, least), Relaxation(network, least, effort)
        for _ in range(4):
            ascent.ascend(effort)
            duals = relaxation.improve()
            by_blocks = duals.bounds_of_blocks(label_blocks(graph), least).sum()
            assert max(ascent.bound, duals.bound, by_blocks) <= least
            relaxation.is_useful &= duals.useful_arcs(least)
        is_useful = graph.entered_by(ascent.useful_arcs(least))
        is_useful[0] = True
        assert cheapest_tree(graph.keeping(nodes_where(is_useful), graph.terminals)) == least
        is_kept = network.either_way(relaxation.is_useful)
        left = reduce(graph, effort, is_kept)
        assert left.spent + cheapest_tree(left.network.graph) == least
        ratios.append((duals.bound + 1) / (least + 1))
    assert np.mean(ratios) > 0.98


@amounts
def test_duals_spare_the_exact_search_work_and_keep_its_optimum(rng, count):
    steps = {"none": 0, "ascent": 0, "relaxation": 0}
    graphs = chain(small_graphs(rng, count), graphs_of_triples(rng, count // 4))
    for network, least in networks_and_optima(graphs):
        graph, effort = network.graph, Effort()
        ascent, relaxation = AscentDuals(graph, least), Relaxation(network, least, effort)
        for _ in range(rng.integers(1, 5)):
            ascent.ascend(effort)
            relaxed = relaxation.improve()
            relaxation.is_useful &= relaxed.useful_arcs(least)
        for name, duals in zip(steps, [AscentDuals(graph, least), ascent, relaxed], strict=True):
            subsets = Subsets(graph, least, _costs_between_terminals(graph))
            subsets.tighten(least, duals)
            assert subsets.run(10**9)
            assert graph.cost_of(subsets.nodes_of(subsets.label_at_root())) == least
            steps[name] += subsets.steps
    assert max(steps["ascent"], steps["relaxation"]) < steps["none"]


@amounts
def test_the_search_ends_at_the_optimum_with_no_help_from_its_heuristics(rng, monkeypatch, count):
    """A good first tree would hide a false bound."""
    monkeypatch.setattr(Remainder, "improve_tree", lambda *_: None)
    for graph in small_graphs(rng, count):
        trees, bounds = zip(*search_joins(graph, Effort()), strict=True)
        assert is_tree(graph, trees[-1])
        assert max(bounds) == graph.cost_of(trees[-1]) == cheapest_tree(graph)


def test_blocks_come_apart_at_the_root(rng):
    for _ in range(20):
        parts = list(graphs_of_triples(rng, 4))
        counts = [label_blocks(hung_from_root(graph)[0]).max() for graph in parts]
        assert label_blocks(hung_from_root(glued(rng, parts))[0]).max() >= max(4, *counts)


@amounts
@pytest.mark.parametrize("improves", [True, False], ids=["local search", "no local search"])
def test_glued_graphs_end_at_the_sum_of_their_optima(rng, monkeypatch, count, improves):
    if not improves:
        monkeypatch.setattr(Remainder, "improve_tree", lambda *_: None)
    splits, split = [], search.SplitSearch
    monkeypatch.setattr(search, "SplitSearch", lambda *given: splits.append(1) or split(*given))
    for _ in range(count // 6):
        parts = [*graphs_of_triples(rng, 5), *small_graphs(rng, 2)]
        graph = glued(rng, parts)
        trees, bounds = zip(*search_joins(graph, Effort()), strict=True)
        assert is_tree(graph, trees[-1])
        assert max(bounds) == graph.cost_of(trees[-1]) == sum(map(cheapest_tree, parts))
    assert splits


def test_gomory_cuts_keep_every_whole_point(rng):
    points, found = np.array(list(product([0, 1], repeat=6))), 0
    for _ in range(100):
        matrix, least = rng.integers(-2, 3, (4, 6)), rng.integers(-3, 2, 4)
        rows = Rows.of(least, (*np.indices(matrix.shape).reshape(2, -1), matrix.ravel()))
        weights = [(np.arange(4), rng.integers(-6, 7, 4) / rng.choice([2, 3, 11]))]
        cuts = gomory_cuts(rows, rng.choice([0, 0.5, 1], 6), weights)
        found += len(cuts)
        for point in points[(points @ matrix.T >= least).all(axis=1)]:
            assert (cuts.surplus(point) >= 0).all()
    assert found


@amounts
@pytest.mark.parametrize("rounds_up", [True, False], ids=["cuts", "branches"])
def test_branch_and_cut_rises_to_the_optimum(rng, monkeypatch, count, rounds_up):
    pytest.importorskip("highspy")
    from gridwright._solvers.plans.steiner.cuts import branch_and_cut

    if not rounds_up:
        monkeypatch.setattr(branch_and_cut.Programme, "weightings", lambda *_: [])
    for graph in chain(graphs_of_triples(rng, count // 6), small_graphs(rng, count // 6)):
        network = Reduction(editable(graph)).network
        if network.graph.terminals == 1:
            continue
        least, effort = int(cheapest_tree(network.graph)), Effort()
        relaxation = Relaxation(network, least, effort)
        solver = branch_and_cut.BranchAndCut(network, relaxation, least, rng)
        while solver.can_go_on:
            solver.go_on(least)
            assert solver.bound <= least
        assert solver.bound == pytest.approx(least, rel=1e-6)
        left = reduce(network.graph, effort, network.either_way(relaxation.is_useful))
        assert left.spent + cheapest_tree(left.network.graph) == least
