"""`gridwright pipes`."""

import argparse
from dataclasses import dataclass, replace

import numpy as np

from gridwright._base.words import Words
from gridwright._cli.maps.inputs import places
from gridwright._cli.maps.inputs.ends import EndOptions, Ends
from gridwright._cli.maps.inputs.files import InputOptions, MapFiles
from gridwright._cli.maps.inputs.places import PlaceFinder
from gridwright._cli.maps.inputs.radius import declare_radius, radius_in_cells
from gridwright._cli.maps.inputs.rules import RuleOptions, read_by, whole_map
from gridwright._cli.maps.reports.census import Census
from gridwright._cli.maps.reports.delivery import OutputOptions, fail
from gridwright._cli.maps.reports.pipes import PipesReport
from gridwright._cli.streams import print_warning
from gridwright._cli.usage import whole_number
from gridwright._grid.map import Map
from gridwright._maps.wording.layout import routes
from gridwright._solvers.core.result import question_of
from gridwright._solvers.walls.solve import break_walls

_EPILOG = f"""\
{places.HELP}

Unless both ends are sides, routes may share the ends, and the bottleneck lies between them.

examples:
  gridwright pipes input.txt                      answer BOJ 3109 (빵집)
  gridwright pipes level.png --show               draw the routes and the bottleneck
  gridwright pipes level.txt --from '@S' --to '@E' --require 1
  gridwright pipes floor.yaml --from x=1,y=2 --to x=9,y=4 --radius 0.25m
"""
_TOO_FEW = Words(
    "--require {least} is not met: the map has room for {routes}",
    "--require {least} 조건을 만족하지 못합니다. {routes}뿐입니다",
)


@dataclass(frozen=True)
class PipesCommand:
    input: InputOptions
    rules: RuleOptions
    ends: EndOptions
    radius: str | None
    least_routes: int
    output: OutputOptions


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EPILOG
    RuleOptions.declare(InputOptions.declare(parser))
    question = parser.add_argument_group("the question")
    EndOptions.declare(question)
    declare_radius(question)
    result = OutputOptions.declare(
        parser,
        "write the routes, bottleneck and unlocking cells as .geojson, .gpkg or .csv, "
        "or the routes' numbers as .npy, .asc, .tif or .zarr",
    )
    result.add_argument(
        "--require", type=whole_number, metavar="N", help="exit with 1 if fewer than N routes fit"
    )


def parse(args: argparse.Namespace) -> PipesCommand:
    return PipesCommand(
        InputOptions.parse(args),
        RuleOptions.parse(args),
        EndOptions.parse(args),
        args.radius,
        args.require or 0,
        OutputOptions.parse(args),
    )


def run(command: PipesCommand) -> int:
    files = MapFiles.open(command.input, "pipes")
    report = solve(command, files)
    command.output.deliver(report)
    if files.is_contest or command.output.json:  # No summary has said why there is no route.
        for end in report.ends.walled:
            if not end.side:
                print_warning(end.complaint)
    if (count := report.pipes.count) < command.least_routes:
        return fail(_TOO_FEW.fill(least=command.least_routes, routes=routes(count)))
    return 0


def solve(command: PipesCommand, files: MapFiles) -> PipesReport:
    files.check_fits_memory()
    reading = read_by(command.rules, files, command.ends.places)
    given = whole_map(reading)
    radius = radius_in_cells(command.radius, given)
    ends = command.ends.find(PlaceFinder(files, given.blocked), files.is_contest)
    command.output.check(files.paths)

    request = replace(ends.request, radius=radius)
    pipes = request.solve(given)
    grid = replace(given, blocked=question_of(pipes).blocked) if radius else given
    if radius:
        finder = PlaceFinder(files, grid.blocked)
        ends = Ends(finder.advised(ends.source), finder.advised(ends.sink), ends.moves)
    is_count_alone = files.is_contest and not command.output.json
    body = pipes.clearance if (request.shared_ends or radius) and not is_count_alone else None
    is_locked_out = not (pipes.count or is_count_alone or _could_be_joined(ends, grid))

    census = Census.of(reading, grid, command.radius)
    return PipesReport(pipes, grid, census, ends, body, files.is_contest, is_locked_out)


def _could_be_joined(ends: Ends, grid: Map) -> bool:
    labels = break_walls(grid.locked, connectivity=4 if ends.moves == 4 else 8).labels
    return bool(np.intersect1d(labels[ends.source.cells], labels[ends.sink.cells]).any())
