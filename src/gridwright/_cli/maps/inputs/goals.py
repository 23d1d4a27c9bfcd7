"""What a plan is to achieve, as the command line says it."""

import argparse
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import NamedTuple, TypedDict

import numpy as np

from gridwright._base.errors import GridError, quoted
from gridwright._base.figures import PLAIN, Unit
from gridwright._base.words import Words
from gridwright._cli.maps import flags
from gridwright._cli.maps.inputs.ends import EndOptions
from gridwright._cli.maps.inputs.files import MapFiles
from gridwright._cli.maps.inputs.places import PlaceFinder
from gridwright._cli.maps.inputs.radius import declare_radius, radius_in_cells
from gridwright._cli.maps.inputs.weights import WeightOptions
from gridwright._cli.usage import whole_number
from gridwright._formats.core.blocks import WHOLE
from gridwright._formats.core.errors import errors_named
from gridwright._formats.core.ground import SQUARE_METRES_IN
from gridwright._formats.core.layer import Layer
from gridwright._grid.arrays import Mask
from gridwright._grid.map import Map
from gridwright._maps.costs import parse_amount
from gridwright._maps.requests.plans import JoinRequest, width_in_cells
from gridwright._maps.wording.terms import Terms
from gridwright._solvers.plans.plan import Plan
from gridwright._solvers.plans.solve import grow_region
from gridwright._solvers.plans.terrain import read_terrain

_TWO_GOALS = Words(
    "{one} and {other} ask for different kinds of plan; give one of them",
    "{one}, {other} 옵션은 서로 다른 종류의 계획에 쓰입니다. 하나만 쓰세요",
)
_NEEDS_BUDGET = Words(
    "{flag} says what a budget is to buy, so it needs --budget",
    "{flag} 옵션은 예산으로 얻을 것을 정하므로 --budget이 필요합니다",
)
_OTHER_STEPS = Words(
    "routes step by --moves and regions join by --connectivity, so this plan takes no {flag}",
    "경로는 --moves를, 영역은 --connectivity를 따르므로 이 계획에는 {flag} 옵션을 쓸 수 없습니다",
)
_WIDTH_JOINS = Words(
    "--width is for joining regions, so it cannot go with {flag}. "
    "For one wide way, give two --targets, or --radius with --from and --to",
    "--width 옵션은 영역을 이을 때만 쓰이므로 {flag} 옵션과 함께 쓸 수 없습니다. "
    "넓은 길 하나를 내려면 --targets를 두 번 쓰거나 --radius를 --from, --to와 함께 쓰세요",
)
_RADIUS_ROUTES = Words(
    "--radius is for one route, so it cannot go with {flag}. To join regions widely, use --width",
    "--radius 옵션은 경로 하나를 낼 때만 쓰이므로 {flag} 옵션과 함께 쓸 수 없습니다. "
    "영역을 넓게 이으려면 --width를 쓰세요",
)
_NO_AMOUNT = Words("expected a number from 0 up, not {text}", "0 이상의 수가 아닙니다: {text}")
_NO_BUDGET = Words(
    "expected a number from 0 up, or an area such as 36ha, 500m2 or 2km2, not {text}",
    "0 이상의 수가 아닙니다: {text}. 넓이는 36ha, 500m2, 2km2처럼 쓰세요",
)
_GO_ON = Words(
    " More --seconds may narrow it.", " --seconds를 늘리면 차이가 줄 수 있습니다.", on_page=""
)
_AREA = re.compile(rf"(.*?)\s*({'|'.join(SQUARE_METRES_IN)})")

Planner = Callable[..., Plan]  # Takes the map, and `costs` and `progress` by name.


class Search(TypedDict):
    connectivity: int
    seconds: float | None


class Budget(NamedTuple):
    amount: float  # In square metres, if it has a unit.
    unit: Unit = PLAIN


@dataclass(frozen=True)
class JoinGoal:
    places: tuple[str, ...]  # With none, every region of `min_size` cells is a target.
    min_size: int
    width: str
    search: Search

    def planner(self, files: MapFiles, grid: Map) -> Planner:
        targets = _targets(self.places, PlaceFinder(files, grid.blocked))
        with errors_named(flags.CORRIDOR_WIDTH):
            width = width_in_cells(self.width, grid)
        return JoinRequest(targets, self.min_size, width, **self.search).solve

    def terms(self, layer: Layer) -> Terms:
        return Terms(layer, advice=_GO_ON)


@dataclass(frozen=True)
class GrowGoal:
    places: tuple[str, ...]  # The grown region holds them.
    budget: Budget
    weights: WeightOptions
    start: str | None
    search: Search

    def planner(self, files: MapFiles, grid: Map) -> Planner:
        finder, weights = PlaceFinder(files, grid.blocked), self.weights.read(files)
        values = weights(WHOLE) if weights else None
        targets, budget = _targets(self.places, finder), self.budget.amount
        grow = partial(grow_region, budget=budget, targets=targets, weights=values, **self.search)
        if self.start is None:
            return grow
        opened = files.mask("--start", self.start).marks_of(WHOLE) & grid.blocked
        return partial(grow, start=Plan(read_terrain(grid, None, None), np.argwhere(opened)))

    def terms(self, layer: Layer) -> Terms:
        return Terms(layer, self.weights.sizing, self.budget.unit, advice=_GO_ON)


@dataclass(frozen=True)
class RoutesGoal:
    count: int
    ends: EndOptions
    radius: str | None

    @property
    def places(self) -> tuple[str, ...]:
        return self.ends.places

    def planner(self, files: MapFiles, grid: Map) -> Planner:
        ends = self.ends.find(PlaceFinder(files, grid.blocked), files.is_contest)
        for end in ends.walled:
            if not end.side:  # A plan may well dig through to a side.
                raise GridError(end.complaint)
        request = replace(ends.request, radius=radius_in_cells(self.radius, grid))
        return lambda grid, costs, progress: request.open(grid, self.count, costs)

    def terms(self, layer: Layer) -> Terms:
        return Terms(layer, ends=self.ends.places, radius=self.radius)


Goal = JoinGoal | GrowGoal | RoutesGoal


def declare_goals(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("to join regions (by default, all of them)").add_argument
    add("--targets", action="append", metavar="PLACE", help="join the regions here; repeatable")
    add("--min-size", type=whole_number, metavar="N", help="join regions of N cells or more")
    add("--width", metavar="K", help="make room for a K x K square; in cells, or as 90m (1)")

    growing = parser.add_argument_group("to grow one region")
    meaning = "the most that walls may cost, or their area, as 36ha; it may go with --targets"
    growing.add_argument("--budget", type=_budget, metavar="B", help=meaning)
    WeightOptions.declare(growing)
    meaning = "an earlier plan to improve on, as --output wrote it"
    growing.add_argument("--start", metavar="FILE", help=meaning)

    routing = parser.add_argument_group("to make room for routes")
    routing.add_argument("--routes", type=whole_number, metavar="K", help="how many routes (1)")
    EndOptions.declare(routing)
    declare_radius(routing)

    add = parser.add_argument_group("the search for regions").add_argument
    add("--connectivity", type=int, choices=(4, 8), help="8 joins at corners too (4)")
    add("--seconds", type=_amount, metavar="S", help="go on improving plan and bound this long")


def parse_goal(args: argparse.Namespace) -> Goal:
    joining = _given({"--targets": args.targets, "--min-size": args.min_size})
    growing = _given(
        {
            "--budget": args.budget,
            "--weights": args.weights,
            "--by-area": args.by_area,
            "--start": args.start,
        }
    )
    routing = _given({"--routes": args.routes, "--from": args.source, "--to": args.sink})
    if args.radius is not None:
        if others := joining + growing:
            raise GridError(_RADIUS_ROUTES.fill(flag=others[0]))
        routing.append("--radius")
    if args.width is not None and (others := growing + routing):
        raise GridError(_WIDTH_JOINS.fill(flag=others[0]))
    if growing and args.min_size is None:
        joining = []
    if len(rivals := joining + growing[:1] + routing[:1]) > 1:
        raise GridError(_TWO_GOALS.fill(one=rivals[0], other=rivals[1]))
    if args.connectivity if routing else args.moves:
        raise GridError(_OTHER_STEPS.fill(flag="--connectivity" if routing else "--moves"))
    if routing:
        count = 1 if args.routes is None else args.routes
        return RoutesGoal(count, EndOptions.parse(args), args.radius)
    search = Search(connectivity=args.connectivity or 4, seconds=args.seconds)
    if not growing:
        width = "1" if args.width is None else args.width
        return JoinGoal(tuple(args.targets or ()), args.min_size or 1, width, search)
    if args.budget is None:
        raise GridError(_NEEDS_BUDGET.fill(flag=growing[0]))
    weights = WeightOptions.parse(args)
    return GrowGoal(tuple(args.targets or ()), args.budget, weights, args.start, search)


def _targets(places: tuple[str, ...], finder: PlaceFinder) -> Mask | None:
    return np.logical_or.reduce(list(map(finder.targets, places))) if places else None


def _budget(text: str) -> Budget:
    area = _AREA.fullmatch(text.strip().lower().replace("²", "2"))
    if (number := parse_amount(area[1] if area else text)) is None:
        raise GridError(_NO_BUDGET.fill(text=quoted(text)))
    if not area:
        return Budget(number)
    unit = Unit(area[2], SQUARE_METRES_IN[area[2]])
    return Budget(float(Decimal(str(number)) * int(unit.size)), unit)  # 0.07 * 1e4 is not 700.


def _given(values: dict[str, object]) -> list[str]:
    return [flag for flag, value in values.items() if value is not None and value is not False]


def _amount(text: str) -> float:
    if (number := parse_amount(text)) is None:
        raise GridError(_NO_AMOUNT.fill(text=quoted(text)))
    return number
