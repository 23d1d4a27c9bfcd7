"""The result of `gridwright plan`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gridwright._base.errors import counted
from gridwright._base.words import Words
from gridwright._cli.maps.reports.census import NOTHING_OPEN, Census
from gridwright._draw.model import Scene
from gridwright._draw.scenes import scene_of
from gridwright._draw.words import Units
from gridwright._grid.map import Map
from gridwright._maps.io import write_map
from gridwright._maps.wording.corridors import corridor_table, mesh_size
from gridwright._maps.wording.layout import MOST_LISTED, SummaryLines, paragraphs
from gridwright._maps.wording.outcome import outcome
from gridwright._maps.wording.terms import Terms
from gridwright._solvers.core.result import question_of
from gridwright._solvers.plans.plan import GrowthPlan, Plan, milestones_of

_JSON_KEYS = ("cells", "cost", "bound", "optimal", "groups", "size", "count", "routes")

_INTERRUPTED = Words(
    "Interrupted: this is the best plan so far.",
    "중단했습니다. 지금까지 찾은 가장 좋은 계획입니다.",
)


@dataclass(frozen=True)
class PlanReport:
    plan: Plan
    terms: Terms
    grid: Map
    census: Census
    cost_source: Words | None
    is_interrupted: bool = False
    edited: Words | None = None  # What --edited wrote.

    def answer(self) -> Words:
        return paragraphs(*self.summary())

    def summary(self) -> list[SummaryLines]:
        findings = outcome(self.plan, self.terms)
        if not (self.census.open or len(self.plan.cells)):
            findings = [NOTHING_OPEN]
        return [
            [*self.census.lines(), *self._prices()],
            [_INTERRUPTED, *findings] if self.is_interrupted else findings,
            corridor_table(self.plan, self.terms),
            mesh_size(self.plan, self.terms),
            [self.edited] if self.edited else [],
        ]

    def as_json(self) -> dict[str, Any]:
        report = {key: getattr(self.plan, key) for key in _JSON_KEYS if hasattr(self.plan, key)}
        if isinstance(self.plan, GrowthPlan):
            report["smaller_budgets"] = [each._asdict() for each in milestones_of(self.plan)]
        report["corridors"] = list(map(vars, self.plan.corridors))
        report["mesh_size"] = self.plan.mesh_size._asdict()
        census = self.census.as_json() | {"no_cost": question_of(self.plan).unpriced}
        return report | {"interrupted": self.is_interrupted, "map": census}

    def scenes(self) -> Sequence[Scene]:
        title = "Interrupted" if self.is_interrupted else None
        size = self.plan.size if isinstance(self.plan, GrowthPlan) else 0
        units = Units(self.terms.sizing.unit(self.terms.layer, size), self.terms.cost_unit)
        placement = self.grid.placement
        return [
            scene_of(self.plan, best=MOST_LISTED, title=title, placement=placement, units=units)
        ]

    def save(self, path: str) -> None:
        write_map(path, self.plan, like=self.grid)

    def _prices(self) -> SummaryLines:
        if self.cost_source is None:
            return []
        line = Words("Costs from ", "비용: ") + self.cost_source
        if count := question_of(self.plan).unpriced:
            line += Words(
                f"; {counted(count, 'wall')} with no cost, and so locked too",
                f". 비용이 없는 벽 {count:,}개도 잠긴 칸으로 봅니다",
            )
        return [line]
