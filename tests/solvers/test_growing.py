"""`grow_region`: its limits, targets, starts and smaller budgets. `test_plans.py` has the rest."""

from itertools import islice, product

import numpy as np
import pytest
from support import plan_twins as twins
from support.maps import cave, noise, patches, picture, scattered
from support.twins import label

from gridwright import GridError, grow_region, join_regions
from gridwright._solvers.plans.grow import branch_and_bound, search, sketch
from gridwright._solvers.plans.grow.branch_and_bound import BranchAndBound, Incumbent
from gridwright._solvers.plans.grow.instance import Instance, Worth
from gridwright._solvers.plans.grow.knapsack_kernel import heaviest_part
from gridwright._solvers.plans.plan import milestones_of, region_of
from gridwright._solvers.plans.steiner.effort import Effort
from gridwright._solvers.plans.steiner.region_map import RegionMap
from gridwright._solvers.plans.terrain import read_terrain

PRICES = {
    "ones": lambda rng, shape: np.ones(shape, int),
    "some free": lambda rng, shape: rng.integers(0, 4, shape),
    "fine": lambda rng, shape: rng.integers(1, 2**40, shape),
    "far apart": lambda rng, shape: 10 ** rng.integers(0, 14, shape),
}


@pytest.fixture
def _briefly(monkeypatch):
    monkeypatch.setattr(search, "_LEAST_STEPS", 300_000)


def small_instance(rng, prices):
    """Up to 10 terminals, a few of them required. Any other region is free ground."""
    while True:
        blocked = noise(rng, rng.integers(3, 11, 2), rng.uniform(0.5, 0.9))
        locked = blocked & noise(rng, blocked.shape, rng.choice([0, 0.25]))
        terrain = read_terrain(blocked, prices(rng, blocked.shape), locked)
        regions = RegionMap(terrain, int(rng.choice([4, 8])))
        if (count := min(len(regions.cell_counts) - 1, 10)) >= 3:
            graph = regions.graph(np.arange(1, count + 1, dtype=np.int32))
            weights = rng.integers(1, rng.choice([3, 50, 2**50]), count)
            return Instance(graph, weights, int(rng.choice([0, 0, 1, 3])), Effort())


@pytest.mark.parametrize("prices", PRICES.values(), ids=PRICES)
def test_no_limit_falls_below_the_exact_weight(rng, monkeypatch, prices):
    """The incumbent stays just below the optimum, so every test is as sharp as it can be."""
    monkeypatch.setattr(Incumbent, "offer", lambda *_: None)
    monkeypatch.setattr(branch_and_bound, "_FEW_TERMINALS", 0)
    monkeypatch.setattr(branch_and_bound, "_FEW_REQUIRED", 0)
    is_met = []
    while len(is_met) < 25:
        instance = small_instance(rng, prices)
        if (largest := instance.exactly([2**58], 10**8)[0]) is None:
            continue
        budget = int(rng.random() * instance.graph.cost_of(largest))
        if (tree := instance.exactly([budget], 10**8)[0]) is None:
            continue
        best, weight = Incumbent(instance, budget, tree), instance.worth(tree).weight
        best.worth = Worth(weight - 1, 0)
        rate = weight / (budget + 1) * 2 ** rng.uniform(-3, 3)
        prover = BranchAndBound(best, instance.total_weight, rate)
        list(islice(prover.steps(), 150))
        assert prover.limit >= weight
        is_met.append(prover.limit == weight)
    assert np.mean(is_met) > 0.6


def test_the_knapsack_equals_trying_every_part(rng):
    for _ in range(100):
        count, budget = int(rng.integers(1, 9)), int(rng.integers(0, 12))
        parents = np.array([-1, *(rng.integers(node) for node in range(1, count))], np.int32)
        prices, weights = rng.integers(0, 5, count), rng.integers(0, 9, count).astype(float)
        prices[0] = 0
        masks = np.array([(True, *rest) for rest in product([False, True], repeat=count - 1)])
        parts = masks[(masks <= masks[:, parents.clip(0)]).all(axis=1) & (masks @ prices <= budget)]
        exact, rough = (heaviest_part(parents, prices, weights, budget, k, 1.5) for k in (0, 2))
        assert exact.tolist() in parts.tolist()
        assert rough.tolist() in parts.tolist()
        assert exact @ weights == (parts @ weights).max()


@pytest.mark.usefixtures("_briefly")
@pytest.mark.parametrize("few_terminals", [0, 14])
def test_growing_from_targets_equals_trying_every_set_of_walls(rng, monkeypatch, few_terminals):
    monkeypatch.setattr(search, "_FEW_TERMINALS", few_terminals)
    for turn in range(50):
        blocked = noise(rng, rng.integers(2, 6, 2), 0.55)
        locked = blocked.copy()
        locked.flat[rng.permutation(np.flatnonzero(blocked))[:6]] = False
        costs = rng.integers(0, 4, blocked.shape) if turn % 2 else rng.uniform(0, 3, blocked.shape)
        weights, budget = rng.integers(0, 4, blocked.shape) * ~blocked, int(rng.integers(8))
        targets = noise(rng, blocked.shape, 0.25) & ~blocked
        if not targets.any():
            continue
        sizes = [
            weights[labels == labels[targets][0]].sum()
            for cost, labels in twins.every_plan(blocked, costs, locked, 4)
            if cost <= budget and len(set(labels[targets])) == 1
        ]
        rules = {"targets": targets, "costs": costs, "weights": weights, "locked": locked}
        if not sizes:
            with pytest.raises(GridError, match=r"too small|apart"):
                grow_region(blocked, budget, **rules)
            continue
        plan = grow_region(blocked, budget, **rules)
        assert (plan.size, plan.bound) == (max(sizes), max(sizes))
        assert plan.cost <= budget
        assert region_of(plan)[targets].all()


def test_the_region_holds_the_targets():
    blocked, ends = picture("....#..###.#..."), picture("#.............#")
    assert grow_region(blocked, 1, targets=picture("..............#")).size == 4
    plan = grow_region(blocked, 8, targets=ends)
    assert (plan.size, plan.cost) == (10, 5)
    assert [step.budget for step in milestones_of(plan)] == [6]
    with pytest.raises(GridError, match="budget of 4 is too small to join the targets; 5 is"):
        grow_region(blocked, 4, targets=ends)
    with pytest.raises(GridError, match=r"target at \(0, 4\) is on a wall"):
        grow_region(blocked, 4, targets=blocked)


@pytest.mark.usefixtures("_briefly")
def test_from_an_earlier_plan_the_size_never_falls(rng):
    blocked, plan = noise(rng, (50, 50), 0.66), None
    for budget in range(100, 108):
        earlier, plan = plan, grow_region(blocked, budget, start=plan)
        assert plan.cost <= budget
        assert plan.size >= (earlier.size if earlier else 0)
    assert grow_region(blocked, 30, start=plan).cost <= 30


def test_a_start_opens_no_wall_that_is_locked_now():
    blocked = picture("..#..#.")
    plan = grow_region(blocked, 1, locked=picture("..#...."), start=grow_region(blocked, 1))
    assert plan.cells.tolist() == [[0, 5]]
    for start in plan, plan.cells:
        with pytest.raises(GridError, match="start must be a plan for a map of the same size"):
            grow_region(picture(".#."), 1, start=start)


@pytest.mark.parametrize(
    ("blocked", "budget"),
    [
        (cave(np.random.default_rng(1), 80), 32),
        pytest.param(
            noise(np.random.default_rng(1), (256, 256), 0.55), 2037, marks=pytest.mark.slow
        ),
    ],
)
def test_the_smaller_budgets_come_near_asking_for_each(blocked, budget):
    for step in milestones_of(grow_region(blocked, budget)):
        assert step.cost <= step.budget
        assert step.size >= 0.99 * grow_region(blocked, step.budget).size


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1])
def test_a_small_budget_finds_its_place_on_a_large_even_map(seed):
    plan = grow_region(noise(np.random.default_rng(seed), (1000, 1000), 0.55), 100)
    assert plan.size >= 0.97 * plan.bound


@pytest.mark.parametrize("target_count", [0, 2])
def test_a_search_that_starts_on_a_sketch_ends_as_well(rng, monkeypatch, target_count):
    monkeypatch.setattr(search, "_LEAST_STEPS", 2_000_000)
    blocked = patches(rng, 150) & scattered(rng, 150, 10)
    targets = np.zeros_like(blocked)
    targets.flat[rng.choice(np.flatnonzero(~blocked), target_count)] = True
    budget = join_regions(blocked, targets=targets).cost + 40
    direct = grow_region(blocked, budget, targets=targets)
    monkeypatch.setattr(sketch, "_LEAST_NODES", 0)
    plan = grow_region(blocked, budget, targets=targets)
    assert plan.cost <= budget
    assert 0.97 * direct.size <= plan.size <= direct.bound
    assert direct.size <= plan.bound
    assert len(set(label(plan.blocked, 4)[region_of(plan) | targets])) == 1
