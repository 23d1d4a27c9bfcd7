"""`join_regions` and `grow_region`."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import TypeVar

from numpy.typing import ArrayLike

from gridwright._grid.arrays import GridLike
from gridwright._solvers.core import seam
from gridwright._solvers.plans.grow.problem import GrowthProblem
from gridwright._solvers.plans.join.problem import JoinProblem
from gridwright._solvers.plans.plan import GrowthPlan, Interrupted, JoinPlan, Plan
from gridwright._solvers.plans.question import read_growth_question, read_join_question
from gridwright._solvers.plans.steiner.effort import Effort, Progress, read_progress
from gridwright._solvers.plans.terrain import read_terrain
from gridwright._solvers.plans.units import Amount
from gridwright._solvers.plans.wide.joining import WideJoinProblem

_PROGRESS_SECONDS = 0.1
_Plan = TypeVar("_Plan", bound=Plan)
_Found = TypeVar("_Found")


class Spectator(ABC):
    """A `progress` that may also look at the plan, which takes time to build."""

    @abstractmethod
    def __call__(self, best: Amount, bound: Amount) -> object: ...

    @abstractmethod
    def offer(self, build_plan: Callable[[], Plan]) -> None:
        """Called after each report of progress but the last."""


def join_regions(
    blocked: GridLike,
    *,
    targets: GridLike | None = None,
    min_size: int = 1,
    width: int = 1,
    connectivity: int = 4,
    costs: ArrayLike | None = None,
    locked: GridLike | None = None,
    seconds: float | None = None,
    progress: Progress | None = None,
) -> JoinPlan:
    """Find the cheapest walls to open so that the regions become one, and a limit on any plan.

    >>> plan = join_regions([[0, 1, 1, 0], [1, 1, 1, 1], [1, 0, 1, 1]])
    >>> plan
    Plan(cost=3, bound=3, optimal=True)
    >>> plan.cells.tolist()
    [[0, 1], [0, 2], [1, 1]]

    Args:
        blocked: A 2-D array or a `Map`. Non-zero is a wall; masked or NaN is also locked.
        targets: A mask of open cells, whose regions are to be joined. Others are free ground.
        min_size: Without `targets`, the regions with at least this many cells are joined.
        width: The side of a square that must then slide, over open cells only, to a cell of every
            target. Above 1, each connected piece of `targets` is a target, not its whole region.
        connectivity: 4, or 8 if regions also join at corners.
        costs: The price of opening each wall, in place of 1. One with none (NaN) is locked.
        locked: A mask of the walls that may never be opened. Targets that they keep apart are
            joined as far as they can be.
        seconds: Go on improving plan and bound until this long after the call. Without it the
            search does a fixed amount of work, and gives the same plan on every run.
        progress: Called now and then with the best cost so far, and the bound.

    After Ctrl-C, the `KeyboardInterrupt` has the best `plan` so far, if there is one yet.
    """
    effort, progress = Effort(seconds), read_progress(progress)
    terrain = read_terrain(blocked, costs, locked)
    question = read_join_question(terrain, connectivity, targets, min_size, width)
    if question.width > 1:
        seam.check_routes(blocked, None, None, digging=True)
        wide = WideJoinProblem(question)
        return _follow(wide.search(effort), wide.figures, wide.plan, progress)
    problem = JoinProblem(question)
    return _follow(problem.search(effort), problem.figures, problem.plan, progress)


def grow_region(
    blocked: GridLike,
    budget: float,
    *,
    targets: GridLike | None = None,
    connectivity: int = 4,
    costs: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    locked: GridLike | None = None,
    start: Plan | None = None,
    seconds: float | None = None,
    progress: Progress | None = None,
) -> GrowthPlan:
    """Find the walls to open, within a budget, that put the most open cells into one region.

    >>> grow_region([[0, 1, 0, 0, 1, 1, 0, 0, 0]], budget=2)
    Plan(size=5, cost=2, bound=5, optimal=True)

    Args:
        blocked: A 2-D array or a `Map`. Non-zero is a wall; masked or NaN is also locked.
        budget: The most that the walls may cost together.
        targets: A mask of open cells that the region must hold. It is an error if they cannot be
            joined within the budget.
        weights: What each cell that is open now counts for, in place of 1.
        start: An earlier plan for this map, to improve on. If it is within the budget and holds
            the targets, the new plan's region is no smaller than its own.
        progress: Called now and then with the best size so far, and the bound.

    The other arguments, and Ctrl-C, are as for `join_regions`.
    """
    effort, progress = Effort(seconds), read_progress(progress)
    terrain = read_terrain(blocked, costs, locked)
    question = read_growth_question(terrain, connectivity, budget, weights, targets)
    problem = GrowthProblem(question, start)
    return _follow(problem.search(effort), problem.figures, problem.plan, progress)


def _follow(
    search: Iterator[_Found],
    figures_of: Callable[[_Found], tuple[Amount, Amount]],
    plan_of: Callable[[_Found], _Plan],
    progress: Progress | None,
) -> _Plan:
    """The plan that a search ends with."""
    best = next(search)
    try:
        heard_at = -math.inf
        for found in chain([best], search):
            best = found
            if progress and time.monotonic() > heard_at + _PROGRESS_SECONDS:
                progress(*figures_of(best))
                if isinstance(progress, Spectator):
                    progress.offer(partial(plan_of, best))
                heard_at = time.monotonic()
        if progress:
            progress(*figures_of(best))
        return plan_of(best)
    except KeyboardInterrupt as stop:
        raise Interrupted(plan_of(best)) from stop
