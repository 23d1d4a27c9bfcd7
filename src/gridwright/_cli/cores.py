"""`gridwright cores`."""

import argparse
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np

from gridwright._cli.map_input import MapInput, add_input_options
from gridwright._cli.map_output import (
    add_output_options,
    check_outputs,
    deliver,
    save_paths,
    wants_features,
)
from gridwright._cli.progress import progress_bar
from gridwright._cli.summary import first_cells, heading, paragraphs
from gridwright._draw.model import Scene
from gridwright._draw.pictures import check_board_count
from gridwright._draw.scenes import scene_of
from gridwright._errors import GridError, counted
from gridwright._formats.contest.read import read_contest
from gridwright._formats.contest.write import cores_output
from gridwright._formats.layer import WHOLE
from gridwright._formats.reading import two_valued
from gridwright._formats.source import blaming
from gridwright._map import Map
from gridwright._solvers.cores.solve import Wiring, wire_cores

_EPILOG = """\
In a map, a core is a dark pixel, or a cell that is not 0 or '.'. No data is an obstacle.

examples:
  gridwright cores input.txt                  answer SWEA 1767 (프로세서 연결하기)
  gridwright cores board.csv --show           draw the wires
  gridwright cores pins.png --bends --picture wires.svg
"""
_JSON_KEYS = ("connected", "weight", "length", "wires", "unconnected")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EPILOG
    add_input_options(parser)
    rules = parser.add_argument_group("the question")
    rules.add_argument("--bends", action="store_true", help="let wires turn")
    rules.add_argument("--blocked", metavar="FILE", help="a mask of cells that no wire may enter")
    rules.add_argument(
        "--weights", metavar="FILE", help="a map with each core's worth, a positive whole number"
    )
    add_output_options(
        parser,
        "write the wires and unconnected cores as .geojson or .csv, "
        "or the wires' numbers as .npy, .asc, .tif or .zarr",
    )


def run(args: argparse.Namespace) -> int:
    files = MapInput(args, "cores")
    boards, description = _read_boards(files)
    if len(boards) > 1 and args.output and not wants_features(args.output):
        raise GridError(f"a raster holds one board, not {len(boards):,}; write .csv or .geojson")
    if args.picture:
        check_board_count(len(boards))
    if len({board.blocked.shape for board in boards}) > 1 and (args.blocked or args.weights):
        raise GridError("--blocked and --weights apply to every board, but these differ in size")
    shape = boards[0].blocked.shape if boards else None
    blocked = files.mask(args.blocked, "--blocked", shape).marks_of(WHOLE) if args.blocked else None
    weights = files.weights(args.weights, shape).values_of(WHOLE) if args.weights else None
    check_outputs(args, files.paths)

    with progress_bar("Wiring") if args.bends else nullcontext() as advance:
        wirings = [
            wire_cores(board, blocked=blocked, weights=weights, bends=args.bends, progress=advance)
            for board in boards
        ]
    if description and blocked is not None:
        description.append(f"{counted(int(blocked.sum()), 'obstacle')} (--blocked {args.blocked})")
    return deliver(args, _Report(args, boards, wirings, description))


def _read_boards(files: MapInput) -> tuple[list[Map], list[str]]:
    """Maps whose blocked cells are the cores; and how they were read, unless from contest text."""
    if files.is_contest and files.source.layer is None:
        with blaming(files.source.name):
            arrays = [grid.to_array() for grid in read_contest("cores", files.source.data)]
        return [Map(cores, np.zeros_like(cores)) for cores in arrays], []
    files.check_fits_memory()
    reading = two_valued(files.source.name, files.layer)
    board = reading.whole_map()
    empty, no_data = np.count_nonzero(~board.blocked), np.count_nonzero(board.locked)
    cores = counted(int(board.blocked.size - empty - no_data), "core")
    counts = f"{empty:,} empty (rule {reading.opens.text}), {cores}, {no_data:,} with no data"
    return [board], [] if files.is_contest else [heading(reading), counts]


@dataclass(frozen=True)
class _Report:
    args: argparse.Namespace
    boards: list[Map]
    wirings: list[Wiring]
    description: list[str]

    def answer(self) -> str | bytes:
        if not self.description:
            return cores_output([wiring.length for wiring in self.wirings])
        (wiring,) = self.wirings
        cores = wiring.connected + len(wiring.unconnected)
        if not cores:
            return paragraphs(self.description, ["The board has no core."])
        weight = f", of weight {wiring.weight:,}," if self.args.weights else ""
        shape = "bending" if self.args.bends else "straight"
        found = [
            f"{wiring.connected:,} of {counted(cores, 'core')}{weight} connected, "
            f"with {shape} wires of total length {wiring.length:,}."
        ]
        if len(wiring.unconnected):
            advice = "" if self.args.bends else " (--bends may connect more)"
            found += [
                f"Left out{advice}:",
                *first_cells(wiring.unconnected, self.boards[0].placement),
            ]
        return paragraphs(self.description, found)

    def as_json(self) -> dict[str, Any]:
        return {"boards": [{key: getattr(one, key) for key in _JSON_KEYS} for one in self.wirings]}

    def scenes(self) -> Sequence[Scene]:
        return [
            scene_of(wiring, title=None if self.description else f"#{number}")
            for number, wiring in enumerate(self.wirings, 1)
        ]

    def save(self, path: str) -> None:
        boards = [{"wire": one.wires, "unconnected": one.unconnected} for one in self.wirings]
        save_paths(path, self.boards[0], boards)
