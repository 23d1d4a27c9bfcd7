"""Plans against the usual heuristics, an exact flow model and known optima, and their gaps."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from scipy import ndimage
from support.maps import cave, noise, patches, scattered
from support.plan_twins import join_by_flow_model, spanning_tree_cost

from benchmarks.measure import best_times, duration, one_core, peak_bytes, report
from gridwright import Plan, grow_region, join_regions

SIDE = 1000
PEER_SECONDS = 60

# Proved by SCIP-Jack, for the maps of `known_maps`.
OPTIMA = {"noise 60": 236, "noise 150": 1384, "noise 300": 5468, "cave": 1127, "priced cave": 3980}
# The published optima of VLSI grids in SteinLib (Koch, Martin and Voß).
STEINLIB = {
    "alue5901": 3912, "alue7065": 23881, "alue7080": 62449, "alut2610": 12239, "alut2625": 35459,
    "diw0473": 1098, "diw0487": 1424, "diw0819": 3399, "diw0820": 4167, "dmxa1010": 1488,
    "gap2119": 1244, "gap3128": 4292, "msm0920": 806, "msm1477": 1068, "msm2152": 1590,
    "taq0014": 5326, "taq0377": 6393, "taq0903": 5099,
}  # fmt: skip


def run(rng: np.random.Generator) -> None:
    against_the_spanning_tree(rng)
    against_the_flow_model(rng)
    against_known_optima()
    proofs(rng)
    growth(rng)


def timed(job: partial[Plan]) -> tuple[float, Plan]:
    with one_core():
        (seconds,), (plan,) = best_times(job, rounds=1)
    return seconds, plan


def gap(plan: Plan) -> str:
    low, high = sorted([getattr(plan, "size", plan.cost), plan.bound])
    return f"bound {plan.bound:,}, gap {1 - low / high:.2%}"


def large_maps(rng: np.random.Generator) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    ones = np.ones((SIDE, SIDE), int)
    yield "cave", cave(rng, SIDE), ones
    yield "patches", patches(rng, SIDE), ones
    yield "patches, costs 1-9", patches(rng, SIDE), rng.integers(1, 10, ones.shape)
    yield "55 % noise", noise(rng, ones.shape, 0.55), ones
    yield "200 single cells", scattered(rng, SIDE, 200), ones


def against_the_spanning_tree(rng: np.random.Generator) -> None:
    for name, blocked, costs in large_maps(rng):
        ours = partial(join_regions, blocked, costs=costs)
        theirs = partial(spanning_tree_cost, blocked, costs)
        with one_core():
            times, (plan, tree) = best_times(ours, theirs, rounds=2)
        assert plan.cost <= tree
        report(f"join, {name}", times[0], "SciPy spanning tree", times[1], target=1)
        print(f"    cost {plan.cost:,}, {gap(plan)}; the tree {tree:,.0f}", end="; ")
        print(f"{peak_bytes(ours) / blocked.size:.0f} bytes a cell (target 150 at most)")


def against_the_flow_model(rng: np.random.Generator) -> None:
    """On ever larger caves, until HiGHS gives up. Its time includes building the model."""
    for side in range(30, SIDE, 10):
        blocked = cave(rng, side)
        ours = partial(join_regions, blocked)
        peer = partial(join_by_flow_model, blocked, np.ones(blocked.shape), seconds=PEER_SECONDS)
        with one_core():
            times, (plan, least) = best_times(ours, peer, rounds=1)
        outcome = "gave up" if least is None else f"cost {least:.0f}"
        print(f"{f'join, {side} x {side} cave':<44}{duration(times[0]):>10}  {plan}", end="; ")
        print(f"HiGHS {duration(times[1])}, {outcome}", flush=True)
        if least is None:
            return
        assert plan.bound <= round(least) <= plan.cost


def known_maps() -> Iterator[tuple[str, int, int, dict[str, np.ndarray]]]:
    """Each map's name, optimum, seconds to prove it in, and arguments.

    SteinLib's grids are read from the folder that GRIDWRIGHT_STEINLIB names, as NAME.npz with the
    arrays below. A node is an open cell, an edge is a wall at its cost, and all else is locked.
    """
    for name, optimum in OPTIMA.items():
        rng = np.random.default_rng(1)
        if name.startswith("noise"):
            side = int(name.split()[1])
            yield name, optimum, 30, {"blocked": rng.random((side, side)) < 0.55}
        else:
            height = ndimage.gaussian_filter(rng.random((300, 300)), 2.0)
            costs = {"costs": rng.integers(1, 10, height.shape)} if "priced" in name else {}
            yield name, optimum, 30, {"blocked": height < np.quantile(height, 0.65), **costs}
    if folder := os.environ.get("GRIDWRIGHT_STEINLIB"):
        keys = "blocked", "costs", "locked", "targets"
        for name, optimum in STEINLIB.items():
            with np.load(Path(folder, f"{name}.npz")) as arrays:
                yield name, optimum, 15, {key: arrays[key] for key in keys}


def against_known_optima() -> None:
    for name, optimum, allowed, arguments in known_maps():
        for seconds in None, allowed:
            taken, plan = timed(partial(join_regions, **arguments, seconds=seconds))
            assert plan.bound <= optimum <= plan.cost
            work = f"join, {name}" + (f", seconds={seconds}" if seconds else "")
            print(f"{work:<44}{duration(taken):>10}  cost {plan.cost:,}, {gap(plan)}", end="; ")
            print(f"the optimum is {optimum:,}", flush=True)
            if plan.optimal:
                break


def proofs(rng: np.random.Generator) -> None:
    """How many of five maps of single cells on 100 x 100 end with a proof."""
    for name, solve, counts in [
        ("join", join_regions, (8, 16, 20, 24)),
        ("budget of 150", partial(grow_region, budget=150), (7, 10, 14, 20)),
    ]:
        for count in counts:
            runs = [timed(partial(solve, scattered(rng, 100, count))) for _ in range(5)]
            slowest, proved = max(run[0] for run in runs), sum(run[1].optimal for run in runs)
            print(f"{f'{name}, {count} targets':<44}{duration(slowest):>10}  {proved} of 5 optimal")


def growth(rng: np.random.Generator) -> None:
    caves = cave(rng, SIDE), cave(rng, 4 * SIDE)
    noises = [noise(rng, blocked.shape, 0.55) for blocked in caves]
    for name, solve, (small, large) in [
        ("join, cave", join_regions, caves),
        ("join, noise", join_regions, noises),
        ("budget of 1,000, cave", partial(grow_region, budget=1000), caves),
    ]:
        usual, (seconds, plan) = timed(partial(solve, small))[0], timed(partial(solve, large))
        peak = peak_bytes(partial(solve, large)) / large.size
        print(f"{f'{name}, 4000 x 4000':<44}{duration(seconds):>10}  {gap(plan)}", end="; ")
        print(f"{seconds / usual:.1f}x the time of 1000 x 1000 (target 25 at most)", end="; ")
        print(f"{peak:.0f} bytes a cell (target 150 at most)", flush=True)
