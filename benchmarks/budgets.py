"""Plans under a budget: their gaps, a greedy search, and the table of smaller budgets."""

from functools import partial

import numpy as np
from support.maps import cave, noise, patches
from support.plan_twins import greedy_size

from benchmarks.measure import duration
from benchmarks.plans import SIDE, gap, timed
from gridwright import grow_region, join_regions
from gridwright._solvers.plans.plan import milestones_of


def run(rng: np.random.Generator) -> None:
    for side in (256, SIDE):
        maps = {"cave": cave(rng, side), "patches": patches(rng, side)}
        for name, blocked in (maps | {"noise": noise(rng, (side, side), 0.55)}).items():
            budgets(f"{side} x {side} {name}", blocked)


def budgets(name: str, blocked: np.ndarray) -> None:
    """The comparisons take too long on the larger maps."""
    whole = join_regions(blocked).cost
    for budget in 20, 100, whole // 10, whole // 2:
        seconds, plan = timed(partial(grow_region, blocked, budget))
        work = f"budget of {budget:,}, {name}"
        line = f"{work:<44}{duration(seconds):>10}  size {plan.size:,}, {gap(plan)}"
        if len(blocked) < SIDE:
            steps = milestones_of(plan)[1:]
            share = min(step.size / grow_region(blocked, step.budget).size for step in steps)
            line += f"; {plan.size / greedy_size(blocked, budget):.3f} of the greedy size"
            line += f"; smaller budgets reach {share:.3f} of asking for each (target 0.99)"
        print(line, flush=True)
