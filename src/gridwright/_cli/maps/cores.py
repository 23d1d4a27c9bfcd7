"""`gridwright cores`."""

import argparse
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._cli.maps.inputs.files import InputOptions, MapFiles
from gridwright._cli.maps.reports.cores import CoresReport
from gridwright._cli.maps.reports.delivery import OutputOptions
from gridwright._cli.progress import progress_bar
from gridwright._contest.read import read_contest
from gridwright._draw.pictures import check_board_count
from gridwright._formats.core.blocks import WHOLE
from gridwright._formats.core.errors import errors_named
from gridwright._formats.core.layer import Layer, Values
from gridwright._formats.plain import contest_map
from gridwright._formats.vector import features
from gridwright._grid.arrays import Mask
from gridwright._grid.map import Map
from gridwright._maps.interpretation import Reading, marks_in
from gridwright._solvers.cores.solve import wire_cores

_EPILOG = """\
In a map, a core is a dark pixel, or a cell that is not 0 or '.'. No data is an obstacle.

examples:
  gridwright cores input.txt                  answer SWEA 1767 (프로세서 연결하기)
  gridwright cores board.csv --show           draw the wires
  gridwright cores pins.png --bends --picture wires.svg
"""
_WIRING = Words("Wiring", "배선 중")
_ONE_BOARD = Words(
    "a raster holds one board, not {count:,}; write .csv or .geojson",
    "래스터에는 보드 하나만 담을 수 있는데 {count:,}개입니다. .csv나 .geojson으로 저장하세요",
)
_UNLIKE_BOARDS = Words(
    "--blocked and --weights apply to every board, but these differ in size",
    "--blocked와 --weights는 모든 보드에 적용되는데, 보드의 크기가 서로 다릅니다",
)


@dataclass(frozen=True)
class CoresCommand:
    input: InputOptions
    bends: bool
    obstacles: str | None
    weights: str | None
    output: OutputOptions


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EPILOG
    InputOptions.declare(parser)
    add = parser.add_argument_group("the question").add_argument
    add("--bends", action="store_true", help="let wires turn")
    add("--blocked", metavar="FILE", help="a mask of cells that no wire may enter")
    add("--weights", metavar="FILE", help="a map with each core's worth, a positive whole number")
    OutputOptions.declare(
        parser,
        "write the wires and unconnected cores as .geojson, .gpkg or .csv, "
        "or the wires' numbers as .npy, .asc, .tif or .zarr",
    )


def parse(args: argparse.Namespace) -> CoresCommand:
    return CoresCommand(
        InputOptions.parse(args), args.bends, args.blocked, args.weights, OutputOptions.parse(args)
    )


def run(command: CoresCommand) -> int:
    files = MapFiles.open(command.input, "cores")
    with progress_bar(_WIRING) if command.bends else nullcontext() as advance:
        report = solve(command, files, advance)
    command.output.deliver(report)
    return 0


def solve(
    command: CoresCommand, files: MapFiles, progress: Callable[[int, int], object] | None
) -> CoresReport:
    output = command.output
    boards, reading = _read_boards(files)
    obstacles, weights = _overlays(command, files, list(boards.values()), reading)
    if len(boards) > 1 and output.file and output.suffix not in features.SUFFIXES:
        raise GridError(_ONE_BOARD.fill(count=len(boards)))
    if output.picture:
        check_board_count(len(boards))
    output.check(files.paths)

    wire = partial(wire_cores, blocked=obstacles, weights=weights, bends=command.bends)
    wirings = {number: wire(board, progress=progress) for number, board in boards.items()}
    first, is_weighted = boards[min(boards)], weights is not None
    return CoresReport(
        wirings, first, reading, command.bends, is_weighted, obstacles, command.obstacles
    )


def _read_boards(files: MapFiles) -> tuple[dict[int, Map], Reading | None]:
    """Maps whose blocked cells are the cores, by number; and how they were read, if not as text."""
    source = files.source
    if files.is_contest and source.layer is None:
        with errors_named(source.name):
            arrays = [grid.to_array() for grid in read_contest("cores", source.data)]
        return dict(enumerate((Map(cores, np.zeros_like(cores)) for cores in arrays), 1)), None
    files.check_fits_memory()
    reading = marks_in(source.name, files.layer)
    if files.is_contest:
        return {int(source.layer or 1): reading.whole_map()}, None
    return {1: reading.whole_map()}, reading


def _overlays(
    command: CoresCommand, files: MapFiles, boards: list[Map], reading: Reading | None
) -> tuple[Mask | None, Values | None]:
    """What --blocked and --weights hold."""
    if (command.obstacles or command.weights) and len({each.blocked.shape for each in boards}) > 1:
        raise GridError(_UNLIKE_BOARDS)
    like = reading.layer if reading else Layer(boards[0].blocked, contest_map.KIND)
    obstacles = weights = None
    if command.obstacles:
        obstacles = files.mask("--blocked", command.obstacles, like).marks_of(WHOLE)
    if command.weights:
        weights = files.numbers("--weights", command.weights, like).values_of(WHOLE)
    return obstacles, weights
