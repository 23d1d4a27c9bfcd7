"""`gridwright walls`."""

import argparse
import math
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from gridwright._cli.map_input import MapInput, add_input_options, add_rule_options
from gridwright._cli.map_output import add_output_options, check_outputs, deliver
from gridwright._cli.summary import Census
from gridwright._cli.walls_report import WallsReport, lists_breaks
from gridwright._errors import GridError
from gridwright._extras import require_extra
from gridwright._formats import chunks, world
from gridwright._formats.layer import WHOLE, Layer, Values, Window
from gridwright._formats.maps import write_map
from gridwright._formats.reading import Reading
from gridwright._grid import read_integer
from gridwright._limits import MAX_CELLS
from gridwright._solvers.walls.solve import Walls, break_walls

CHUNKED_ABOVE = 50_000_000  # Cells.

_EPILOG = """\
A break's size is the region that then holds it; its gain is that size less the largest region
that it joins. Each break is judged alone, so gains do not add up.

examples:
  gridwright walls input.txt                       answer BOJ 16946 (벽 부수고 이동하기 4)
  gridwright walls level.png --width 3 --best 5    the five best doors through thick walls
  gridwright walls land.tif --open 1 --output gains.tif
  gridwright walls big.zarr --output gains.zarr    a map larger than memory
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EPILOG
    add_rule_options(add_input_options(parser))
    rules = parser.add_argument_group("the question")
    rules.add_argument(
        "--connectivity", type=int, choices=(4, 8), default=4, help="8 joins at corners too (4)"
    )
    rules.add_argument(
        "--width", type=int, default=1, metavar="K", help="a break opens K x K cells; odd (1)"
    )
    rules.add_argument("--weights", metavar="FILE", help="a map of what each cell counts for")
    rules.add_argument("--by-area", action="store_true", help="count each cell by its real area")
    result = add_output_options(
        parser,
        "write the layer as .npy, .csv, .asc, .tif or .zarr, "
        "or the best breaks as .geojson (or .csv, with --best)",
    )
    result.add_argument("--best", type=int, metavar="K", help="list the K best breaks (10)")
    result.add_argument(
        "--layer", choices=("sizes", "gains", "labels"), help="for --output (gains) and --json"
    )
    work = parser.add_argument_group("large maps")
    work.add_argument("--threads", type=int, metavar="N", help="how many to use (as many as help)")
    work.add_argument("--scheduler", metavar="ADDRESS", help="run on this dask.distributed cluster")


def run(args: argparse.Namespace) -> int:
    for flag in ("best", "threads"):
        if getattr(args, flag) is not None:
            read_integer(getattr(args, flag), f"--{flag}", least=1)
    files = MapInput(args, "walls")
    is_chunked = _needs_chunks(args, files)
    weights = _read_weights(args, files)
    reading = files.reading()
    check_outputs(args, files.paths)
    if not is_chunked:
        return deliver(args, _solve_in_memory(args, reading, weights, files.is_contest))

    from gridwright._cli.scheduler import dask_scheduler

    with dask_scheduler(args.scheduler, args.threads):
        return deliver(args, _solve_in_chunks(args, reading, weights, files.is_contest))


@dataclass(frozen=True)
class _Weights:
    """The user's weights, each cell's area, or their product."""

    given: Reading | None
    areas: Values | None  # A column.
    cols: int

    def __call__(self, window: Window) -> Values:
        values = self.given.values_of(window) if self.given else np.ones(self.cols)[window[1]]
        return values if self.areas is None else values * self.areas[window[0]]


def _read_weights(args: argparse.Namespace, files: MapInput) -> _Weights | None:
    given = files.weights(args.weights) if args.weights else None
    areas = _areas(files.layer) if args.by_area else None
    return _Weights(given, areas, files.layer.shape[1]) if args.weights or args.by_area else None


def _areas(layer: Layer) -> Values:
    if not (placement := layer.placement):
        raise GridError(f"--by-area needs a map that says where it lies, not {layer.kind}")
    return world.cell_areas(placement, layer.shape[0])


def _needs_chunks(args: argparse.Namespace, files: MapInput) -> bool:
    """Chunks are a must on a cluster and past the limit, and preferred for a large stored map."""
    cells = math.prod(files.layer.shape)
    is_stored = not isinstance(files.layer.cells, np.ndarray)
    writes_raster = args.output and not lists_breaks(args)
    needs_memory = {
        "--layer labels": args.layer == "labels",
        "--json with --layer": args.json and args.layer,
        "--show": args.show,
        "--picture": args.picture,
        f"an --output other than {', '.join(chunks.SUFFIXES)}": (
            writes_raster and Path(args.output).suffix.lower() not in chunks.SUFFIXES
        ),
    }
    obstacle = next((option for option, is_asked in needs_memory.items() if is_asked), None)
    if not args.scheduler and cells <= MAX_CELLS:
        return cells > CHUNKED_ABOVE and is_stored and not obstacle and bool(find_spec("dask"))
    why = "--scheduler" if args.scheduler else f"a map of over {MAX_CELLS:,} cells"
    if obstacle:
        raise GridError(f"{obstacle} needs the whole map in memory, so it cannot go with {why}")
    chunks.check_size(files.layer)
    require_extra("dask", why)
    return True


def _solve_in_memory(
    args: argparse.Namespace, reading: Reading, weights: _Weights | None, is_contest: bool
) -> WallsReport:
    grid = reading.whole_map()

    def solve(weights: _Weights | None) -> Walls:
        return break_walls(
            grid,
            connectivity=args.connectivity,
            width=args.width,
            weights=weights(WHOLE) if weights else None,
            threads=args.threads,
        )

    return WallsReport(
        args,
        solve(weights),
        Census.of(reading, grid),
        is_contest,
        write=lambda path, values: write_map(path, values, like=grid),
        solve_by_area=lambda: solve(_Weights(None, _areas(reading.layer), reading.layer.shape[1])),
    )


def _solve_in_chunks(
    args: argparse.Namespace, reading: Reading, weights: _Weights | None, is_contest: bool
) -> WallsReport:
    from gridwright._solvers.walls.chunked import break_walls_chunked

    states = chunks.states_in_chunks(reading)
    census = Census(reading, *chunks.count_states(states))
    walls = break_walls_chunked(
        states >= chunks.BLOCKED,
        connectivity=args.connectivity,
        width=args.width,
        weights=chunks.in_chunks(weights, reading.layer) if weights else None,
        locked=states >= chunks.LOCKED if census.locked else None,
    )
    no_data = states == chunks.NO_DATA if census.no_data else None
    placement = reading.layer.placement
    return WallsReport(
        args,
        walls,
        census,
        is_contest,
        write=lambda path, values: chunks.write_chunks(path, values, no_data, placement),
    )
