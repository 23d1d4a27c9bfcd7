"""`join_regions` and `grow_region`."""

import pickle
import sys
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from support import plan_twins as twins
from support.maps import cave, noise, patches, picture, scattered
from support.twins import label

from gridwright import GridError, GridWarning, grow_region, join_regions
from gridwright._solvers.plans import solve
from gridwright._solvers.plans.grow import search as growing
from gridwright._solvers.plans.join import search as joining
from gridwright._solvers.plans.plan import milestones_of, region_of
from gridwright._solvers.plans.steiner import effort
from gridwright._solvers.plans.steiner.reduce import reduction

PRICES = {
    "ones": lambda rng, shape: np.ones(shape, int),
    "some free": lambda rng, shape: rng.integers(0, 4, shape),
    "floats": lambda rng, shape: rng.uniform(0.1, 5, shape),
    "far apart": lambda rng, shape: 10 ** rng.integers(0, 14, shape),
}
every_price = pytest.mark.parametrize("prices", PRICES.values(), ids=PRICES)


@pytest.fixture
def _briefly(monkeypatch):
    """Searches that cannot be closed give up early."""
    monkeypatch.setattr(joining, "_LEAST_STEPS", 600_000)
    monkeypatch.setattr(growing, "_LEAST_STEPS", 300_000)


def tiny_map(rng):
    """(blocked, locked, connectivity), with at most 7 walls that may be opened."""
    blocked = noise(rng, rng.integers(1, 6, 2), rng.uniform(0.4, 0.8))
    locked = blocked.copy()
    locked.flat[rng.permutation(np.flatnonzero(blocked))[:7]] = False
    return blocked, locked, int(rng.choice([4, 8]))


def labels_after(plan, blocked, costs=None, connectivity=4):
    """The regions that a plan leaves, once its cells, cost and map are seen to agree."""
    cells = tuple(plan.cells.T)
    assert np.array_equal(np.argwhere(blocked & ~plan.blocked), plan.cells)
    assert not (plan.blocked & ~blocked).any()
    assert plan.cost == pytest.approx(len(plan.cells) if costs is None else costs[cells].sum())
    return label(plan.blocked, connectivity)


@every_price
def test_joining_equals_trying_every_set_of_walls(rng, prices):
    for _ in range(40):
        blocked, locked, connectivity = tiny_map(rng)
        costs, targets = prices(rng, blocked.shape), noise(rng, blocked.shape, 0.7) & ~blocked
        rules = {"costs": costs, "locked": locked, "connectivity": connectivity}
        plan = join_regions(blocked, targets=targets, **rules)
        groups, cost = twins.join_by_trying_all(blocked, targets, **rules)
        assert len(set(labels_after(plan, blocked, costs, connectivity)[targets])) == groups
        assert (plan.groups, plan.cost, plan.bound) == (groups, float(cost), float(cost))
        assert plan.optimal
        assert plan.blocked[locked].all()


@every_price
def test_growing_equals_trying_every_set_of_walls(rng, prices):
    for _ in range(40):
        blocked, locked, connectivity = tiny_map(rng)
        costs, weights = prices(rng, blocked.shape), rng.integers(0, 9, blocked.shape)
        budget = int(rng.random() * costs[blocked & ~locked].sum())
        rules = {"costs": costs, "weights": weights, "locked": locked, "connectivity": connectivity}
        plan = grow_region(blocked, budget, **rules)
        size, cost = twins.grow_by_trying_all(blocked, budget, **rules)
        after = labels_after(plan, blocked, costs, connectivity)
        assert twins.largest_size(after, weights * ~blocked) == size
        assert (plan.size, plan.bound, plan.cost) == (size, size, float(cost))
        assert plan.optimal
        assert plan.blocked[locked].all()


@pytest.mark.parametrize("connectivity", [4, 8])
def test_joining_equals_a_flow_model(rng, connectivity):
    for prices in PRICES["ones"], PRICES["floats"]:
        blocked = scattered(rng, 9, 7)
        costs = prices(rng, blocked.shape)
        plan = join_regions(blocked, costs=costs, connectivity=connectivity)
        assert plan.optimal
        assert plan.cost == pytest.approx(twins.join_by_flow_model(blocked, costs, connectivity))


@every_price
def test_the_bounds_alone_agree_with_the_exact_search_alone(rng, monkeypatch, prices):
    for _ in range(4):
        blocked = scattered(rng, 24, 11)
        rules = {"costs": prices(rng, blocked.shape), "connectivity": int(rng.choice([4, 8]))}
        with monkeypatch.context() as patch:
            patch.setattr(joining.Remainder, "raise_bound", lambda *_: None)
            patch.setattr(joining.Remainder, "keep", lambda *_: False)
            patch.setattr(joining.AscentDuals, "ascend", lambda *_: None)
            exact = join_regions(blocked, **rules)
        with monkeypatch.context() as patch:
            patch.setattr(joining, "_LEAST_STEPS", 10**6)
            patch.setattr(joining, "_FEW_TERMINALS", 0)
            plan = join_regions(blocked, **rules)
        assert exact.optimal
        assert labels_after(plan, blocked, **rules).max() == 1
        assert 0.95 * exact.cost <= plan.bound <= exact.cost <= plan.cost <= 1.03 * exact.cost


def test_a_dozen_targets_on_100_by_100_are_proved_optimal(rng):
    blocked = scattered(rng, 100, 12)
    assert join_regions(blocked).optimal
    assert join_regions(blocked, costs=PRICES["floats"](rng, blocked.shape)).optimal


def test_sixteen_targets_far_apart_are_proved_optimal():
    assert join_regions(scattered(np.random.default_rng([200, 16, 1]), 200, 16)).optimal


def test_small_maps_of_noise_are_proved_where_the_relaxation_falls_short():
    rng = np.random.default_rng(1)
    assert all(join_regions(noise(rng, (18, 18), 0.55)).optimal for _ in range(20))


@pytest.mark.parametrize(("side", "optimum"), [(60, 236), (150, 1384), (300, 5468)])
def test_noise_is_proved_at_the_optimum_that_scip_jack_finds(side, optimum):
    plan = join_regions(noise(np.random.default_rng(1), (side, side), 0.55))
    assert plan.cost == plan.bound == optimum


@pytest.mark.usefixtures("_briefly")
@pytest.mark.parametrize(
    ("make", "gap", "of_tree"),
    [(cave, 1.01, 0.995), (patches, 1.01, 1), (lambda r, n: noise(r, (n, n), 0.55), 1.04, 0.74)],
    ids=["cave", "patches", "noise"],
)
def test_large_maps_are_joined_near_the_bound_and_alike_each_time(rng, make, gap, of_tree):
    blocked = make(rng, 200)
    plan = join_regions(blocked)
    assert labels_after(plan, blocked).max() == 1
    assert plan.bound <= plan.cost <= gap * plan.bound
    assert plan.cost <= of_tree * twins.spanning_tree_cost(blocked, np.ones(blocked.shape))
    assert np.array_equal(join_regions(blocked).cells, plan.cells)


@pytest.mark.parametrize("make", [cave, patches])
def test_a_budget_buys_no_less_than_the_greedy_search(rng, monkeypatch, make):
    monkeypatch.setattr(growing, "_LEAST_STEPS", 3_000_000)
    blocked = make(rng, 120)
    whole = join_regions(blocked).cost
    for budget in 10, whole // 3, whole:
        plan = grow_region(blocked, budget)
        assert plan.cost <= budget
        assert plan.size == twins.largest_size(labels_after(plan, blocked), ~blocked)
        assert twins.greedy_size(blocked, budget) <= plan.size <= plan.bound <= 1.15 * plan.size
        steps = milestones_of(plan)
        assert [step.budget for step in steps] == [budget * quarter / 4 for quarter in range(4)]
        assert all(step.cost <= step.budget for step in steps)
        sizes = [*(step.size for step in steps), plan.size]
        assert sizes == sorted(sizes)
        assert sizes[0] == twins.largest_size(label(blocked, 4), ~blocked)
    assert plan.size == (~blocked).sum()


def test_small_regions_are_free_ground():
    blocked = picture("..#.#.. ####### .######")
    assert join_regions(blocked, min_size=2).cells.tolist() == [[0, 2], [0, 4]]
    assert join_regions(blocked, min_size=3).groups == 0


def test_a_wall_with_no_cost_is_locked():
    plan = join_regions(picture(".#. ###"), costs=[[0, np.nan, 0], [1, 2, 4]])
    assert (plan.cost, plan.cells.tolist()) == (7, [[1, 0], [1, 1], [1, 2]])


def test_the_grown_region_need_not_be_the_largest_one():
    plan = grow_region(picture("....###...#..."), 2)
    assert (plan.size, plan.cost) == (6, 1)
    assert np.array_equal(region_of(plan), picture(".......#######"))


def test_short_decimals_count_as_written():
    plan = grow_region(picture(".###."), 0.3, costs=np.full((1, 5), 0.1))
    assert (plan.size, plan.cost, plan.optimal) == (2, 0.3, True)


def test_a_difference_too_fine_for_the_search_is_never_called_optimal_wrongly():
    """The dear wall sets the unit, in which all the others cost nothing."""
    blocked = picture(".#.# ####")
    for top, below in (1e-30, 1e-31), (1e-31, 1e-30):
        costs = np.array([[0, top, 0, np.pi], [below, below, below, 1e-30]])
        plan = join_regions(blocked, costs=costs)
        least = min(Fraction(top), 3 * Fraction(below))
        assert plan.bound <= least <= plan.cost
        assert not plan.optimal or plan.cost == float(least)


def test_a_budget_is_kept_to_the_last_bit(rng):
    blocked, costs = picture(".##.#######"), rng.uniform(1, 2, (1, 11)) * 10.0 ** np.arange(11)
    cost = join_regions(blocked, costs=costs).cost
    assert grow_region(blocked, cost, costs=costs).size == 2
    assert grow_region(blocked, np.nextafter(cost, 0), costs=costs).size == 1


def test_float_weights_are_proved_optimal_too(rng):
    blocked = scattered(rng, 12, 7)
    weights = rng.random(blocked.shape) * 10.0 ** rng.integers(-6, 3, blocked.shape)
    plan = grow_region(blocked, 9, weights=weights)
    after = labels_after(plan, blocked)
    assert plan.size == pytest.approx(twins.largest_size(after, weights * ~blocked))
    assert plan.optimal


@pytest.mark.parametrize("blocked", [np.zeros((0, 3)), np.zeros((2, 3)), np.ones((2, 3))], ids=str)
def test_maps_with_nothing_to_do(blocked):
    is_open = blocked == 0
    joined, grown = join_regions(blocked), grow_region(blocked, 10**400 + 1)
    assert (joined.cost, joined.groups, joined.optimal) == (0, is_open.any(), True)
    assert (grown.cost, grown.size, grown.optimal) == (0, is_open.sum(), True)
    assert joined.cells.shape == grown.cells.shape == (0, 2)


def budgeted(blocked, **options):
    return grow_region(blocked, 40, **options)


@pytest.mark.usefixtures("_briefly")
@pytest.mark.parametrize(("search", "sign"), [(join_regions, 1), (budgeted, -1)])
def test_progress_only_narrows_and_ends_with_the_answer(rng, monkeypatch, search, sign):
    monkeypatch.setattr(solve, "_PROGRESS_SECONDS", -1)
    heard = []
    plan = search(noise(rng, (60, 60), 0.55), progress=lambda *figures: heard.append(figures))
    best, bounds = sign * np.array(heard).T
    assert bounds[-1] > bounds[0]
    assert (np.diff(best) <= 0).all()
    assert (np.diff(bounds) >= 0).all()
    assert heard[-1] == (getattr(plan, "size", plan.cost), plan.bound)


@pytest.mark.parametrize("search", [join_regions, budgeted])
def test_ctrl_c_carries_the_best_plan_so_far(rng, search):
    def interrupt(*figures):
        heard.extend(figures)
        raise KeyboardInterrupt

    blocked, heard = cave(rng, 100), []
    with pytest.raises(KeyboardInterrupt) as stop:
        search(blocked, progress=interrupt)
    plan = stop.value.plan
    assert [getattr(plan, "size", plan.cost), plan.bound] == heard
    assert labels_after(plan, blocked).max() < label(blocked, 4).max()
    assert not plan.optimal


def test_seconds_go_on_from_the_fixed_work(rng, monkeypatch):
    blocked = noise(rng, (100, 100), 0.75)
    monkeypatch.setattr(joining, "_STEPS_A_NODE", 0)
    monkeypatch.setattr(joining, "_LEAST_STEPS", 0)
    first = join_regions(blocked)
    monkeypatch.setattr(effort, "monotonic", count().__next__)  # A second for each look.
    later = join_regions(blocked, seconds=15)
    assert first.bound < later.bound <= later.cost <= first.cost


def test_seconds_end_with_a_proof_or_say_what_to_install(monkeypatch):
    pytest.importorskip("highspy")
    blocked = noise(np.random.default_rng(1), (60, 60), 0.55)
    monkeypatch.setattr(reduction, "thin_clusters", lambda *_: None)  # It leaves no need for cuts.
    assert not join_regions(blocked).optimal
    monkeypatch.setattr(effort, "monotonic", count().__next__)
    plan = join_regions(blocked, seconds=1000)
    assert (plan.cost, plan.optimal) == (236, True)  # As SCIP-Jack finds.
    monkeypatch.setitem(sys.modules, "highspy", None)
    with pytest.warns(GridWarning, match=r"pip install \"\.\[proofs\]"):
        assert join_regions(blocked, seconds=3).bound < 236


def test_a_large_join_stops_at_a_small_gap_unless_given_seconds(monkeypatch):
    blocked = cave(np.random.default_rng(1), 300)
    monkeypatch.setattr(joining, "_DEAR_SIZE", 0)
    monkeypatch.setattr(joining, "_SETTLED_GAP", 0.02)
    first = join_regions(blocked)
    monkeypatch.setattr(effort, "monotonic", count().__next__)
    later = join_regions(blocked, seconds=5)
    assert 0.98 * first.cost <= first.bound < later.bound <= later.cost <= first.cost


def test_plans_are_read_only_and_can_be_pickled():
    blocked = picture("..#.")
    for plan in join_regions(blocked), grow_region(blocked, 1):
        assert not plan.cells.flags.writeable
        assert not plan.blocked.flags.writeable
        assert repr(pickle.loads(pickle.dumps(plan))) == repr(plan)


@pytest.mark.parametrize(
    ("search", "options", "cause"),
    [
        (join_regions, {"costs": [[1, -2, 1]]}, r"cost at \(0, 1\) is -2"),
        (join_regions, {"costs": [[1, np.inf, 1]]}, r"cost at \(0, 1\) is inf"),
        (join_regions, {"costs": [[1, 1]]}, "costs"),
        (join_regions, {"targets": [[0, 1, 0]]}, r"target at \(0, 1\) is on a wall"),
        (join_regions, {"min_size": -1}, "min_size"),
        (join_regions, {"connectivity": 6}, "connectivity"),
        (join_regions, {"seconds": np.nan}, "seconds must be a finite number"),
        (join_regions, {"progress": True}, "progress must be a function"),
        (grow_region, {"budget": -1}, "budget must be a finite number"),
        (grow_region, {"budget": "3"}, "budget must be a finite number"),
        (grow_region, {"budget": 1, "weights": [[-1, 0, 0]]}, r"weight at \(0, 0\)"),
    ],
)
def test_bad_arguments_name_their_cause(search, options, cause):
    with pytest.raises(GridError, match=cause):
        search(picture(".#."), **options)


def test_a_map_past_the_limit_is_refused_before_it_is_read():
    with pytest.raises(GridError, match="100,000,000"):
        join_regions(np.broadcast_to(True, (10_001, 10_000)))
