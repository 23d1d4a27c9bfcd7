"""`gridwright plan`."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from gridwright._base.errors import GridError
from gridwright._base.figures import PLAIN, amount, gap
from gridwright._base.limits import check_cells
from gridwright._base.words import Words
from gridwright._cli import EXIT_INTERRUPTED, Terminated
from gridwright._cli.maps import flags
from gridwright._cli.maps.inputs import places
from gridwright._cli.maps.inputs.files import InputOptions, MapFiles
from gridwright._cli.maps.inputs.goals import Goal, GrowGoal, declare_goals, parse_goal
from gridwright._cli.maps.inputs.rules import RuleOptions, read_by, whole_map
from gridwright._cli.maps.reports.census import Census
from gridwright._cli.maps.reports.delivery import OutputOptions
from gridwright._cli.maps.reports.edited import EditOptions
from gridwright._cli.maps.reports.plan import PlanReport
from gridwright._cli.progress import status_line
from gridwright._formats.core.blocks import WHOLE
from gridwright._formats.core.errors import errors_named
from gridwright._formats.core.layer import Values
from gridwright._formats.vector import areas, geometries
from gridwright._maps.costs import area_costs, class_costs, is_table
from gridwright._maps.interpretation import Reading
from gridwright._solvers.plans.plan import Interrupted, Plan
from gridwright._solvers.plans.terrain import MAX_PLAN_CELLS

Search = Callable[..., Plan]  # Takes `progress` by name.
# Runs a search. It is given what makes a report of a plan, so that it can show one meanwhile.
Searcher = Callable[[Search, Callable[[Plan], PlanReport]], PlanReport]

_EPILOG = f"""\
A plan is a set of walls to open, with a proved limit on what any other set can do. Ctrl-C gives
the best plan so far.

{places.HELP}

examples:
  gridwright plan cave.tmx --edited joined.tmx        join every room, and write the level back
  gridwright plan level.txt --from '@S' --to '@E'     the cheapest way from S to E
  gridwright plan floor.yaml --from x=1,y=2 --to x=9,y=4 --radius 0.25m --edited wider.yaml
  gridwright plan land.tif --open 41..43 --budget 60 --costs 52=1,81..82=5 --output plan.gpkg
  gridwright plan resistance.tif --regions cores.shp --within parcels.shp --picture plan.png
"""
_PLANNING = Words("Planning", "계획 중")
_SO_FAR = _PLANNING + Words(
    ": best {best}, bound {bound}, gap {gap}. Ctrl-C takes this plan.",
    ": 현재 {best}, 한계 {bound}, 차이 {gap}. Ctrl-C를 누르면 이 계획을 받습니다.",
)
_TWO_PRICES = Words(
    "with a budget that is an area, a wall's price is its area, so there can be no ",
    "예산이 넓이이면 벽의 비용도 그 넓이이므로 ",
) + Words(
    "--costs; keep a plan off some walls with --lock or --within",
    "--costs를 쓸 수 없습니다. 열지 않을 벽은 --lock이나 --within으로 정하세요",
    on_page=Words("painted prices", "벽에 비용을 칠할 수 없습니다"),
)
_AREAS = Words("each cell's area", "각 칸의 넓이")
_OWN_VALUES = Words("the map's own values", "지도의 값")


@dataclass(frozen=True)
class PlanCommand:
    input: InputOptions
    rules: RuleOptions
    costs: str | None
    goal: Goal
    output: OutputOptions
    edit: EditOptions | None


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EPILOG
    reading = InputOptions.declare(parser)
    RuleOptions.declare(reading, "within", "regions")
    reading.add_argument(
        "--costs",
        metavar="COSTS",
        help="the price of opening each wall (1): a map, or by class as in 52=1,81..82=5,else=9",
    )
    declare_goals(parser)
    result = OutputOptions.declare(
        parser,
        "write the corridors as polygons in .geojson or .gpkg, their cells as .csv, "
        "or a mask of them as .npy, .asc, .tif or .zarr",
    )
    EditOptions.declare(result)


def parse(args: argparse.Namespace) -> PlanCommand:
    return PlanCommand(
        InputOptions.parse(args),
        RuleOptions.parse(args),
        args.costs,
        parse_goal(args),
        OutputOptions.parse(args),
        EditOptions.parse(args),
    )


def run(command: PlanCommand) -> int:
    report = solve(command, MapFiles.open(command.input, problem=None), _search)
    command.output.deliver(report)
    return EXIT_INTERRUPTED if report.is_interrupted else 0


def solve(command: PlanCommand, files: MapFiles, search: Searcher) -> PlanReport:
    check_cells(*files.layer.shape, files.source.name, MAX_PLAN_CELLS)
    reading = read_by(command.rules, files, command.goal.places)
    grid = whole_map(reading)
    costs, cost_source = _read_costs(command, files, reading)
    planner = command.goal.planner(files, grid)
    command.output.check(files.paths)
    if command.output.suffix in geometries.SUFFIXES:
        areas.check_installed()
    if command.edit:
        command.edit.check(files, reading, command.output)

    terms, census = command.goal.terms(files.layer), Census.of(reading, grid, notes=files.notes)
    report_of = partial(PlanReport, terms=terms, grid=grid, census=census, cost_source=cost_source)
    report = search(partial(planner, grid, costs=costs), report_of)
    if command.edit:
        return replace(report, edited=command.edit.write(files, reading, report.plan.cells))
    return report


def _read_costs(
    command: PlanCommand, files: MapFiles, reading: Reading
) -> tuple[Values, Words] | tuple[None, None]:
    """The walls' prices, and where they come from."""
    goal, text = command.goal, command.costs
    if isinstance(goal, GrowGoal) and goal.budget.unit != PLAIN:
        if text is not None:
            raise GridError(_TWO_PRICES)
        with errors_named(flags.BUDGET):
            return area_costs(files.layer.placement, files.layer.shape), _AREAS
    if text is None:
        has_prices = reading.regions and not files.layer.letters
        return (reading.values_of(WHOLE), _OWN_VALUES) if has_prices else (None, None)
    if not is_table(text):
        return files.numbers("--costs", text, are_costs=True).values_of(WHOLE), Words.of(text)
    with errors_named("--costs"):
        return class_costs(text, reading), Words.of(text)


def _search(search: Search, report_of: Callable[[Plan], PlanReport]) -> PlanReport:
    """Search under a status line, until Ctrl-C at the latest."""
    with status_line(_PLANNING) as show:

        def show_gap(best: float, bound: float) -> None:
            show(_SO_FAR.fill(best=amount(best), bound=amount(bound), gap=gap(best, bound)))

        try:
            return report_of(search(progress=show_gap))
        except Interrupted as stop:
            if isinstance(stop.__cause__, Terminated):  # No one is waiting for the plan.
                raise stop.__cause__ from None
            return replace(report_of(stop.plan), is_interrupted=True)
