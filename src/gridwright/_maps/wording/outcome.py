"""What a plan achieves, and what is proved of it, in words."""

from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR

import numpy as np

from gridwright._base.errors import counted
from gridwright._base.figures import PLAIN, amount, gap
from gridwright._base.words import Words
from gridwright._grid.arrays import Cells
from gridwright._maps.wording import layout
from gridwright._maps.wording.layout import SummaryLines
from gridwright._maps.wording.terms import Terms
from gridwright._solvers.core.result import question_of
from gridwright._solvers.plans.plan import (
    GrowthPlan,
    JoinPlan,
    Plan,
    milestones_of,
    region_of,
    targets_of,
)
from gridwright._solvers.plans.routes.solve import RoutesPlan

_NOTHING_TO_JOIN = Words(
    "The map has {regions}, so there is nothing to join.", "{regions}뿐이어서 이을 것이 없습니다."
)
_TOGETHER = Words(
    "The targets lie in one region already, so there is nothing to join.",
    "목표가 이미 한 영역에 있어서 이을 것이 없습니다.",
)
_LOCKED_APART = Words(
    "Locked cells keep the {regions} apart, so no plan joins any.",
    "잠긴 칸이 {regions}를 갈라놓고 있어 어느 것도 이을 수 없습니다.",
)
_JOINS = Words("{opening} joins the {regions}.", "{opening} {regions}가 하나로 이어집니다.")
_JOINS_SOME = Words(
    "{opening} joins the {regions} into {groups:,} groups, which locked cells keep apart.",
    "{opening} {regions}가 {groups:,}개의 묶음으로 이어집니다. 그 사이는 잠긴 칸이 막고 있습니다.",
)
_TARGETS = Words("the {count:,} targets", "목표 {count:,}곳")
_THE_TARGET = Words("the one target", "목표 한 곳")
_SQUARE = Words("a square of {width:,} x {width:,} cells", "{width:,} x {width:,}칸 정사각형")
_LETS_SLIDE = Words(
    "{opening} lets {square} reach {targets}.", "{opening} {square}이 {targets}에 닿습니다."
)
_CAN_SLIDE = Words(
    "There is room already for {square} to reach {targets}.",
    "이미 {square}이 {targets}에 닿습니다.",
)
_CANNOT_SLIDE = Words(
    "No plan lets {square} go between any of {targets}: locked cells are in the way.",
    "잠긴 칸이 가로막고 있어 {square}은 {targets} 사이를 오갈 수 없습니다.",
)
_IN_GROUPS = Words(
    "{opening} joins {targets} for {square} into {groups:,} groups, which locked cells keep apart.",
    "{opening} {square}이 {targets} 사이를 {groups:,}개의 묶음 안에서 오갈 수 있습니다. "
    "그 사이는 잠긴 칸이 막고 있습니다.",
)

_GROWS = Words("{opening} gives {region} {size}.", "{opening} {region}에 담기는 {size}입니다.")
_ONE_REGION = Words("one region", "한 영역")
_WITH_TARGETS = Words("the region of the targets", "목표가 있는 영역")
_GROWS_NOT = Words(
    "This plan opens nothing. {region} has {size}.",
    "열 벽이 없습니다. {region}에 담긴 {size}입니다.",
)
_LARGEST = Words("The largest region", "가장 큰 영역")
_OF_TARGETS = Words("The region of the targets", "목표가 있는 영역")
_IN_CELLS = Words("{size} of the cells that are open now{area}", "기존의 열린 칸은 {size}개{area}")
_IN_AREA = Words("{size} of the ground that is open now", "기존의 열린 넓이는 {size}")
_IN_MEASURE = Words("a size of {size}, by {measure}", "크기(기준: {measure})는 {size}")
_GREATEST = Words(
    "It is optimal: no plan within a budget of {budget} reaches more.",
    "최적입니다. 예산 {budget} 안에서 이보다 나은 계획은 없습니다.",
)
_AT_MOST = Words(
    "No plan within a budget of {budget} reaches more than {bound}",
    "예산 {budget} 안에서는 어떤 계획도 {bound} 이하입니다",
)
_MILESTONES = Words("What each budget buys, at least:", "예산별로 적어도 얻을 수 있는 크기:")

_ROUTES = Words("{routes} from {source} to {sink}", "{source}에서 {sink}까지 {routes}")
_MAKES_ROOM = Words("{opening} makes room for {routes}.", "{opening} {routes}가 지나갑니다.")
_HAS_ROOM = Words("There is room for {routes} already.", "이미 {routes}가 지나갈 수 있습니다.")
_NO_ROUTE = Words(
    "No plan makes room for a route from {source} to {sink}: locked cells are in the way.",
    "잠긴 칸이 가로막고 있어 {source}에서 {sink}까지는 경로를 낼 수 없습니다.",
)
_BODY = Words(
    "a body of radius {radius} from {source} to {sink}",
    "{source}에서 {sink}까지 반지름 {radius}인 몸체",
)
_NO_WAY = Words(
    "No plan makes room for {body}: locked cells or the map's edges are in the way.",
    "잠긴 칸이나 지도의 가장자리에 막혀 {body}가 지나갈 길은 낼 수 없습니다.",
)
_NO_MORE = Words(
    "No plan makes room for more, let alone {wanted:,}.",
    "어떤 계획으로도 더 늘릴 수 없어 {wanted:,}개에는 못 미칩니다.",
)

_FEWEST = Words("It is optimal: no plan needs fewer.", "최적입니다. 더 적게 여는 계획은 없습니다.")
_CHEAPEST = Words("It is optimal: no plan costs less.", "최적입니다. 더 싼 계획은 없습니다.")
_AT_LEAST_CELLS = Words("No plan needs fewer than {bound}", "어떤 계획도 {bound}칸 이상 엽니다")
_AT_LEAST_COST = Words("No plan costs less than {bound}", "어떤 계획도 {bound} 이상 듭니다")
_UNPROVED = Words("No bound has been proved.", "증명된 한계는 아직 없습니다.")
_GAP = Words(", a gap of {gap}.", " (차이 {gap}).")


def outcome(plan: Plan, terms: Terms) -> SummaryLines:
    wording = _Wording(plan, terms)
    match plan:
        case JoinPlan():
            return _joining(plan, wording)
        case GrowthPlan():
            return [*_growing(plan, wording), "", *_milestones(plan, terms)]
        case RoutesPlan():
            return _routing(plan, wording)
    raise AssertionError("there is no other kind of plan")


def gap_of(plan: Plan) -> Words:
    """How far the plan may be from the best, in short."""
    achieved = plan.size if isinstance(plan, GrowthPlan) else plan.cost
    return Words("gap ", "차이 ") + gap(achieved, plan.bound)


@dataclass(frozen=True)
class _Wording:
    """The clauses that all kinds of plan share."""

    plan: Plan
    terms: Terms

    @property
    def opening(self) -> Words:
        count, unit = len(self.plan.cells), self.terms.cost_unit
        cost = unit.say(self.plan.cost)
        area = self.area(self.plan.cells) if unit == PLAIN else f" ({cost})"
        english, korean = f"Opening {counted(count, 'cell')}{area}", f"벽 {count:,}칸{area}을 열면"
        if self._has_prices and unit == PLAIN:
            return Words(f"{english}, at a cost of {cost},", f"비용 {cost}에 {korean}")
        return Words(english, korean)

    @property
    def least_cost(self) -> Words:
        if self.plan.optimal:
            return _CHEAPEST if self._has_prices else _FEWEST
        if not self.plan.bound:
            return _UNPROVED
        claim = _AT_LEAST_COST if self._has_prices else _AT_LEAST_CELLS
        bound = self.terms.cost_unit.say(self.plan.bound, ROUND_FLOOR)
        return claim.fill(bound=bound) + self.gap(self.plan.cost)

    def gap(self, achieved: float) -> Words:
        return _GAP.fill(gap=gap(achieved, self.plan.bound)) + self.terms.advice

    def area(self, cells: Cells) -> str:
        """The area of `cells` as an aside, if the map gives one."""
        if not (areas := self.terms.areas):
            return ""
        area = len(cells) * areas.uniform if areas.uniform else areas.at(*cells.T).sum()
        return f" ({self.terms.area_unit(area).say(area)})"

    @property
    def _has_prices(self) -> bool:
        return question_of(self.plan).costs is not None


def _joining(plan: JoinPlan, wording: _Wording) -> SummaryLines:
    question, (_, count) = question_of(plan), targets_of(plan)
    if question.width > 1 and (count > 1 or len(plan.cells)):
        return _joining_widely(plan, wording)
    regions, has_targets = layout.regions(count), question.targets is not None
    if has_targets:
        regions = Words(f"{regions.en} with a target", f"목표가 있는 {regions.ko}")
    elif (least := question.min_size) > 1:
        regions = Words(
            f"{regions.en} of at least {least:,} cells", f"{least:,}칸 이상인 {regions.ko}"
        )
    if count <= 1:
        return [_TOGETHER if has_targets else _NOTHING_TO_JOIN.fill(regions=regions)]
    if plan.groups == count:
        return [_LOCKED_APART.fill(regions=regions)]
    joins = _JOINS if plan.groups == 1 else _JOINS_SOME
    return [
        joins.fill(opening=wording.opening, regions=regions, groups=plan.groups),
        wording.least_cost,
    ]


def _joining_widely(plan: JoinPlan, wording: _Wording) -> SummaryLines:
    question, (_, count) = question_of(plan), targets_of(plan)
    targets = _THE_TARGET if count == 1 else _TARGETS.fill(count=count)
    if question.targets is None:
        targets = Words("the ", "") + layout.regions(count)
    parts = {"square": _SQUARE.fill(width=question.width), "targets": targets}
    if plan.groups == count > 1:
        return [_CANNOT_SLIDE.fill(**parts)]
    if plan.groups > 1:
        joins = _IN_GROUPS.fill(opening=wording.opening, groups=plan.groups, **parts)
    elif len(plan.cells):
        joins = _LETS_SLIDE.fill(opening=wording.opening, **parts)
    else:
        return [_CAN_SLIDE.fill(**parts)]
    return [joins, wording.least_cost]


def _growing(plan: GrowthPlan, wording: _Wording) -> SummaryLines:
    question, terms = question_of(plan), wording.terms
    unit = terms.sizing.unit(terms.layer, plan.size)
    if unit != PLAIN:
        size = _IN_AREA.fill(size=unit.say(plan.size))
    elif terms.sizing.measure:
        size = _IN_MEASURE.fill(size=amount(plan.size), measure=terms.sizing.measure)
    else:
        area = wording.area(np.argwhere(region_of(plan) & ~question.blocked)) if terms.areas else ""
        size = _IN_CELLS.fill(size=amount(plan.size), area=area)
    has_targets = question.targets is not None
    if len(plan.cells):
        region = _WITH_TARGETS if has_targets else _ONE_REGION
        grows = _GROWS.fill(opening=wording.opening, region=region, size=size)
    else:
        grows = _GROWS_NOT.fill(region=_OF_TARGETS if has_targets else _LARGEST, size=size)
    budget, bound = terms.cost_unit.say(question.budget), unit.say(plan.bound, ROUND_CEILING)
    if plan.optimal:
        return [grows, _GREATEST.fill(budget=budget)]
    return [grows, _AT_MOST.fill(budget=budget, bound=bound) + wording.gap(plan.size)]


def _milestones(plan: GrowthPlan, terms: Terms) -> SummaryLines:
    steps = dict.fromkeys([*milestones_of(plan), (question_of(plan).budget, plan.cost, plan.size)])
    budgets, costs, sizes = zip(*steps, strict=True)
    gains, unit = [size - sizes[0] for size in sizes], terms.cost_unit
    columns = {
        unit.title(name): [amount(unit.convert(each)) for each in column]
        for name, column in (("budget", budgets), ("cost", costs))
    }
    if not terms.sizing.is_area:
        columns |= {"size": list(map(amount, sizes)), "gain": list(map(amount, gains))}
    if scale := terms.sizing.area_of_one(terms.layer):
        size_areas, gain_areas = ([each * scale for each in column] for column in (sizes, gains))
        columns |= layout.area_columns(terms.layer, size=size_areas, gain=gain_areas)
    return [_MILESTONES, layout.Table(columns)]


def _routing(plan: RoutesPlan, wording: _Wording) -> SummaryLines:
    (source, sink), wanted = wording.terms.ends, question_of(plan).wanted
    routes = _ROUTES.fill(routes=layout.routes(plan.count), source=source, sink=sink)
    no_way = _NO_ROUTE.fill(source=source, sink=sink)
    if radius := question_of(plan).pipes.radius:
        routes = _BODY.fill(radius=wording.terms.radius or amount(radius), source=source, sink=sink)
        no_way = _NO_WAY.fill(body=routes)
    if wanted and not plan.count:
        return [no_way]
    lines = [_HAS_ROOM.fill(routes=routes)]
    if len(plan.cells):
        lines = [_MAKES_ROOM.fill(opening=wording.opening, routes=routes), wording.least_cost]
    return lines if plan.count == wanted else [*lines, _NO_MORE.fill(wanted=wanted)]
