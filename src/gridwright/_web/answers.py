"""Answering a job, so that asking for more never gives less."""

import secrets
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from gridwright._base.words import Words
from gridwright._cli.maps import cores, pipes, plan, walls
from gridwright._cli.maps.inputs.goals import GrowGoal
from gridwright._cli.maps.inputs.rules import read_by
from gridwright._cli.maps.reports.delivery import MapReport
from gridwright._cli.maps.reports.plan import PlanReport
from gridwright._formats.core.errors import collecting_warnings
from gridwright._grid.arrays import Cells, Mask
from gridwright._solvers.plans.plan import GrowthPlan, Plan
from gridwright._web.jobs import Job
from gridwright._web.recent import Recent
from gridwright._web.search import Watch

_MOST_MAPS_GROWN = 16
_ASIDES = ("tab", "number", "seconds")  # The fields that do not change what is asked.


@dataclass(frozen=True, eq=False)
class Answer:
    job: Job
    report: MapReport
    warnings: list[Words]
    name: str = field(default_factory=secrets.token_hex)

    @property
    def plan(self) -> Plan | None:
        return self.report.plan if isinstance(self.report, PlanReport) else None


class _Growth(NamedTuple):
    size: float
    cost: float
    cells: Cells


class Solver:
    """It remembers what each budget has bought, on the maps that were last asked about."""

    def __init__(self) -> None:
        self._grown: Recent[bytes, list[_Growth]] = Recent(_MOST_MAPS_GROWN)

    def answer(self, job: Job, watch: Watch, last: Answer | None) -> Answer:
        """If `last` answered the same question with a better plan, it stands."""
        rival = last.plan if last and last.plan and _ask_alike(job, last.job) else None
        if rival:
            watch.is_worth_showing = lambda found: _demerit(found) <= _demerit(rival)
        is_growing = job.question.problem == "plan" and isinstance(job.command.goal, GrowGoal)
        answer = self._grow(job, watch) if is_growing else _run(job, watch)
        if last and rival and answer.plan and _demerit(rival) < _demerit(answer.plan):
            return last
        return answer

    def _grow(self, job: Job, watch: Watch) -> Answer:
        """Start from an earlier plan only if need be: the command then needs that plan too."""
        known = self._grown.get_or_add(job.question.digest(ignoring=(*_ASIDES, "budget")), list)
        goal: GrowGoal = job.command.goal
        affordable = (each for each in known if each.cost <= goal.budget.amount)
        best = max(affordable, key=lambda each: each.size, default=None)
        least, is_good = best.size if best else 0, watch.is_worth_showing

        def note(found: Plan) -> bool:
            """Whether it is no step back. Whatever the page is shown must be remembered."""
            if not any(each.size >= _size(found) and each.cost <= found.cost for each in known):
                known.append(_Growth(_size(found), found.cost, found.cells))
            return _size(found) >= least

        watch.is_worth_showing = lambda found: note(found) and is_good(found)
        warm = replace(job, start=_mask_of(best.cells, job)) if best else job
        for attempt in [warm] if goal.search["seconds"] else [job, warm]:
            answer = _run(attempt, watch)
            if answer.plan and note(answer.plan):
                break
        return answer


def _run(job: Job, watch: Watch) -> Answer:
    report: MapReport
    with collecting_warnings() as warnings:
        command, files = job.command, job.files()
        match job.question.problem:
            case "pipes":
                report = pipes.solve(command, files)
            case "walls":
                report = walls.solve_in_memory(command, read_by(command.rules, files), None, files)
            case "cores":
                report = cores.solve(command, files, watch.count_cores)
            case _:
                report = plan.solve(command, files, watch.run)
    return Answer(job, report, warnings)


def _mask_of(cells: Cells, job: Job) -> Mask:
    mask = np.zeros(job.question.board.letters.shape, np.bool_)
    mask[*cells.T] = True
    return mask


def _ask_alike(one: Job, other: Job) -> bool:
    return one.question.digest(ignoring=_ASIDES) == other.question.digest(ignoring=_ASIDES)


def _size(grown: Plan) -> float:
    assert isinstance(grown, GrowthPlan)
    return grown.size


def _demerit(found: Plan) -> tuple[float, float]:
    """Less for a better plan, and then for a tighter bound."""
    if isinstance(found, GrowthPlan):
        return -found.size, found.bound
    return found.cost, -found.bound
