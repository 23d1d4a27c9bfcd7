"""`gridwright walls`."""

import argparse
import math
from dataclasses import dataclass, replace
from importlib.util import find_spec

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.extras import require_extra
from gridwright._base.limits import MAX_CELLS
from gridwright._base.words import Words
from gridwright._cli.maps.inputs import places
from gridwright._cli.maps.inputs.files import InputOptions, MapFiles
from gridwright._cli.maps.inputs.radius import declare_radius, radius_in_cells
from gridwright._cli.maps.inputs.rules import RuleOptions, read_by, warn_of_open_locks, whole_map
from gridwright._cli.maps.inputs.weights import WeightOptions, Weights
from gridwright._cli.maps.reports.census import Census
from gridwright._cli.maps.reports.delivery import OutputOptions, fail
from gridwright._cli.maps.reports.walls import BreakAreas, WallsReport, WallsView
from gridwright._cli.usage import whole_number
from gridwright._formats.core.blocks import WHOLE
from gridwright._formats.core.layer import Layer
from gridwright._grid.arrays import read_integer
from gridwright._grid.map import Map
from gridwright._maps import chunks
from gridwright._maps.interpretation import Reading
from gridwright._maps.io import write_map
from gridwright._maps.requests.walls import WallsRequest
from gridwright._solvers.clearance.body import inflate_walls
from gridwright._solvers.walls.best import Break
from gridwright._solvers.walls.solve import break_at

CHUNKED_ABOVE = 50_000_000  # Cells.

_EPILOG = f"""\
A break's size is the region that then holds it; its gain is that size less the largest region
that it joins. Each break is judged alone, so gains do not add up; `gridwright plan` opens many.

{places.HELP}

examples:
  gridwright walls input.txt                       answer BOJ 16946 (벽 부수고 이동하기 4)
  gridwright walls level.png --width 3 --best 5    the five best doors through thick walls
  gridwright walls level.tmx --require 1           fail if a room is cut off
  gridwright walls land.tif --open 1 --layer labels --output patches.geojson
  gridwright walls big.zarr --output gains.zarr    a map larger than memory
"""
_NEEDS_MEMORY = Words(
    "{option} needs the whole map in memory, so it cannot go with {why}",
    "{option} 옵션은 지도 전체를 메모리에 올려야 하므로 함께 쓸 수 없습니다: {why}",
)
_NO_BREAKS = Words(
    "{option} is about breaks, which are judged for a point; with --radius, ask for the regions, "
    "as with --layer labels",
    "{option} 옵션은 점을 기준으로 벽을 부수는 경우에 쓰입니다. --radius와 함께라면 "
    "--layer labels처럼 영역을 구하세요",
)
_TOO_LARGE = Words(f"a map of over {MAX_CELLS:,} cells", f"{MAX_CELLS:,}칸이 넘는 지도")


@dataclass(frozen=True)
class WallsCommand:
    input: InputOptions
    rules: RuleOptions
    radius: str | None
    request: WallsRequest
    view: WallsView
    most_regions: int | None
    scheduler: str | None
    output: OutputOptions


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EPILOG
    RuleOptions.declare(InputOptions.declare(parser), "within")
    question = parser.add_argument_group("the question")
    add = question.add_argument
    add("--connectivity", type=int, choices=(4, 8), default=4, help="8 joins at corners too (4)")
    add("--width", type=int, default=1, metavar="K", help="a break opens K x K cells; odd (1)")
    WeightOptions.declare(question)
    declare_radius(question)
    add = OutputOptions.declare(
        parser,
        "write the layer as .npy, .csv, .asc, .tif or .zarr; or as .geojson or .gpkg the best "
        "breaks (also .csv, with --best) or, with --layer labels, the regions",
    ).add_argument
    add("--best", type=int, metavar="K", help="list the K best breaks (10)")
    add("--layer", choices=("sizes", "gains", "labels"), help="for --output (gains) and --json")
    add("--require", type=whole_number, metavar="N", help="exit with 1 if there are more regions")
    add = parser.add_argument_group("large maps").add_argument
    add("--threads", type=int, metavar="N", help="how many threads (as many as help)")
    add("--scheduler", metavar="ADDRESS", help="run on this dask.distributed cluster")


def parse(args: argparse.Namespace) -> WallsCommand:
    best = None if args.best is None else read_integer(args.best, "--best", least=1)
    threads = None if args.threads is None else read_integer(args.threads, "--threads", least=1)
    return WallsCommand(
        InputOptions.parse(args),
        RuleOptions.parse(args),
        args.radius,
        WallsRequest(args.connectivity, args.width, threads),
        WallsView(best, args.layer, WeightOptions.parse(args)),
        args.require,
        args.scheduler,
        OutputOptions.parse(args),
    )


def run(command: WallsCommand) -> int:
    if command.radius and (option := _option_about_breaks(command)):
        raise GridError(_NO_BREAKS.fill(option=option))
    files = MapFiles.open(command.input, "walls")
    is_chunked = _needs_chunks(command, files.layer)
    weights = command.view.weights.read(files)
    reading = read_by(command.rules, files)
    command.output.check(files.paths)

    if is_chunked:
        from gridwright._cli.maps.scheduler import dask_scheduler

        with dask_scheduler(command.scheduler, command.request.threads):
            report = _solve_in_chunks(command, reading, weights, files)
            command.output.deliver(report)  # A layer is computed as it is written.
    else:
        report = solve_in_memory(command, reading, weights, files)
        command.output.deliver(report)
    if command.most_regions is not None and report.region_count > command.most_regions:
        return fail(report.too_many(command.most_regions))
    return 0


def solve_in_memory(
    command: WallsCommand, reading: Reading, weights: Weights | None, files: MapFiles
) -> WallsReport:
    request, view = command.request, command.view
    is_contest = files.is_contest and not command.radius  # The contest's answer is breaks.
    grid = breakable = whole_map(reading)
    if command.radius:
        radius = radius_in_cells(command.radius, grid)
        given, grid = grid, inflate_walls(grid, radius)
        if radius:
            request.check_steps(given.blocked, grid.blocked, radius)
        breakable = replace(grid, locked=grid.blocked)  # No one can break a wall's margin.
    walls = request.solve(breakable, weights(WHOLE) if weights else None)
    best = walls.best(view.listed)
    is_explained = not command.output.json and (view.best or not is_contest)
    is_stuck = is_explained and not best and walls.region_count > 1 and not command.radius
    return WallsReport(
        request,
        view,
        Census.of(reading, grid, command.radius, files.notes),
        is_contest,
        walls,
        walls.region_count,
        best,
        _scaled_areas(best, view, reading.layer) or _measured_areas(best, request, grid, reading),
        write=lambda path, values: write_map(path, values, like=grid),
        way_out=request.find_way_out(grid, walls.region_count) if is_stuck else None,
    )


def _solve_in_chunks(
    command: WallsCommand, reading: Reading, weights: Weights | None, files: MapFiles
) -> WallsReport:
    from gridwright._solvers.walls.chunked.solve import break_walls_chunked

    chunks.check_seam(reading, command.request.width, command.request.connectivity)
    states = chunks.states_in_chunks(reading)
    blocked, locked, without_data = chunks.count_states(states)
    if reading.lock_mask:
        marks = chunks.in_chunks(reading.lock_mask.marks_of, reading.layer)
        warn_of_open_locks(reading, int((marks & (states == chunks.OPEN)).sum().compute()))
    walls = break_walls_chunked(
        states >= chunks.BLOCKED,
        connectivity=command.request.connectivity,
        width=command.request.width,
        weights=chunks.in_chunks(weights, reading.layer) if weights else None,
        locked=states >= chunks.LOCKED if locked else None,
    )
    best = walls.best(command.view.listed)
    no_data = states == chunks.NO_DATA if without_data else None
    placement = reading.layer.placement
    return WallsReport(
        command.request,
        command.view,
        Census(reading, blocked, locked, without_data, notes=files.notes),
        files.is_contest,
        walls,
        walls.region_count,
        best,
        _scaled_areas(best, command.view, reading.layer),
        write=lambda path, values: chunks.write_chunks(path, values, no_data, placement),
    )


def _scaled_areas(best: list[Break], view: WallsView, layer: Layer) -> BreakAreas | None:
    """The breaks' areas, where those are their sizes times a constant."""
    if best and (scale := view.weights.sizing.area_of_one(layer)):
        return BreakAreas.of(best, scale)
    return None


def _measured_areas(
    best: list[Break], request: WallsRequest, grid: Map, reading: Reading
) -> BreakAreas | None:
    """The breaks' areas, from solving again with each cell's area for its weight."""
    if not (best and grid.placement):
        return None
    by_area = request.solve(grid, Weights.of_area(reading.layer)(WHOLE))
    return BreakAreas.of([break_at(by_area, each.row, each.col) or each for each in best])


def _needs_chunks(command: WallsCommand, layer: Layer) -> bool:
    """Chunks are a must on a cluster and past the limit, and preferred for a large stored map."""
    cells, obstacle = math.prod(layer.shape), _option_that_needs_memory(command)
    if not command.scheduler and cells <= MAX_CELLS:
        is_stored = not isinstance(layer.cells, np.ndarray)
        return cells > CHUNKED_ABOVE and is_stored and not obstacle and bool(find_spec("dask"))
    why = Words.of("--scheduler") if command.scheduler else _TOO_LARGE
    if obstacle:
        raise GridError(_NEEDS_MEMORY.fill(option=obstacle, why=why))
    chunks.check_size(layer)
    require_extra("dask", why)
    return True


def _option_about_breaks(command: WallsCommand) -> str | None:
    view = command.view
    options = {
        "--best": view.best,
        "--width": command.request.width != 1,
        f"--layer {view.layer}": view.layer in ("sizes", "gains"),
        f"--output {command.output.file}": command.output.file and not view.layer,
    }
    return next((option for option, is_given in options.items() if is_given), None)


def _option_that_needs_memory(command: WallsCommand) -> str | None:
    output, view = command.output, command.view
    writes_raster = output.file and not view.lists_breaks(output.suffix)
    options = {
        "--layer labels": view.layer == "labels",
        "--json with --layer": output.json and view.layer,
        "--show": output.show,
        "--picture": output.picture,
        "--radius": command.radius,
        f"--output as {output.suffix}": writes_raster and output.suffix not in chunks.SUFFIXES,
    }
    return next((option for option, is_given in options.items() if is_given), None)
