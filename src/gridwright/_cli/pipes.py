"""`gridwright pipes`."""

import argparse
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gridwright._cli.map_input import MapInput, add_input_options, add_rule_options
from gridwright._cli.map_output import (
    add_output_options,
    check_outputs,
    deliver,
    save_paths,
)
from gridwright._cli.summary import Census, first_cells, paragraphs
from gridwright._draw.model import Scene
from gridwright._draw.scenes import scene_of
from gridwright._errors import GridError, counted, quoted
from gridwright._formats.contest.write import pipes_output
from gridwright._formats.layer import WHOLE
from gridwright._grid import Mask
from gridwright._map import Map
from gridwright._solvers.pipes.question import OPPOSITE, Moves
from gridwright._solvers.pipes.solve import Pipes, route_pipes

_EPILOG = """\
An END is a side (left, right, top, bottom), a cell ROW,COL, a rectangle ROW,COL:ROW,COL with
both corners included, or a mask file. Rows and columns count from 0 at the top left. Unless both
ends are sides, routes may share the ends, and the bottleneck lies between them.

examples:
  gridwright pipes input.txt                      answer BOJ 3109 (빵집)
  gridwright pipes level.png --show               draw the routes and the bottleneck
  gridwright pipes floor.yaml --from 4,4 --to top find the chokepoint of a floor plan
"""
_MOVES: dict[str, Moves] = {"forward": "forward", "4": 4, "8": 8}
_CELL = r"\(?(-?\d{1,18}),(-?\d{1,18})\)?"
_RECTANGLE = re.compile(rf"{_CELL}(?:[:,]{_CELL})?")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EPILOG
    add_rule_options(add_input_options(parser))
    rules = parser.add_argument_group("the question")
    rules.add_argument(
        "--moves",
        choices=_MOVES,
        help="a route's steps (default: forward for contest text, else 4)",
    )
    rules.add_argument("--from", dest="source", metavar="END", help="where routes start (left)")
    rules.add_argument("--to", dest="sink", metavar="END", help="where they end (the far side)")
    add_output_options(
        parser,
        "write the routes, bottleneck and unlocking cells as .geojson or .csv, "
        "or the routes' numbers as .npy, .asc, .tif or .zarr",
    )


def run(args: argparse.Namespace) -> int:
    files = MapInput(args, "pipes")
    files.check_fits_memory()
    reading = files.reading()
    grid = reading.whole_map()
    source = _read_end(args.source or _far_side(args.sink, "left"), "--from", files)
    sink = _read_end(args.sink or _far_side(args.source, "right"), "--to", files)
    check_outputs(args, files.paths)

    moves = _MOVES[args.moves or ("forward" if files.is_contest else "4")]
    if moves == "forward" and (source.side is None or OPPOSITE[source.side] != sink.side):
        raise GridError("forward moves go between opposite sides only; add --moves 4 or --moves 8")
    pipes = route_pipes(
        grid,
        moves=moves,
        source=source.where,
        sink=sink.where,
        shared_ends=not (source.side and sink.side),
    )
    census = Census.of(reading, grid)
    return deliver(args, _Report(pipes, grid, census, source, sink, moves, files.is_contest))


class _End(NamedTuple):
    where: str | Mask
    name: str  # As the summary says it.

    @property
    def side(self) -> str | None:
        return self.where if isinstance(self.where, str) else None


def _far_side(other_end: str | None, default: str) -> str:
    return OPPOSITE.get((other_end or "").lower(), default)


def _read_end(text: str, flag: str, files: MapInput) -> _End:
    if (side := text.lower()) in OPPOSITE:
        return _End(side, f"the {side} side")
    if match := _RECTANGLE.fullmatch("".join(text.split())):
        corners = np.array([int(number) for number in match.groups() if number]).reshape(-1, 2)
        (top, left), (bottom, right) = corners.min(0), corners.max(0)
        rows, cols = files.layer.shape
        if min(top, left) < 0 or bottom >= rows or right >= cols:
            raise GridError(f"{flag} {text} is off the map, which is 0,0:{rows - 1},{cols - 1}")
        cells = np.zeros((rows, cols), np.bool_)
        cells[top : bottom + 1, left : right + 1] = True
        return _End(cells, f"the {'cell' if len(corners) == 1 else 'rectangle'} {text}")
    if not os.path.exists(text):
        raise GridError(
            f"{flag} {quoted(text)} is no side ({', '.join(OPPOSITE)}), ROW,COL, "
            "rectangle ROW,COL:ROW,COL or file"
        )
    marks = files.mask(text, flag).marks_of(WHOLE)
    if not marks.any():
        raise GridError(f"{flag} {text} marks no cell")
    return _End(marks, f"the mask {text} ({counted(int(marks.sum()), 'cell')})")


@dataclass(frozen=True)
class _Report:
    pipes: Pipes
    grid: Map
    census: Census
    source: _End
    sink: _End
    moves: Moves
    is_contest: bool

    def answer(self) -> str | bytes:
        count, placement = self.pipes.count, self.grid.placement
        if self.is_contest:
            return pipes_output(count)
        ends = f"from {self.source.name} to {self.sink.name}, with {self.moves} moves."
        if count:
            found = [f"{counted(count, 'route')} {ends}"]
            found += ["The bottleneck, which every route must cross:"]
            found += first_cells(self.pipes.cut, placement)
        else:
            found = [f"No route {ends}", *self._why_none()]
        unlocks = ["No single cell would add a route if it were opened."]
        if len(self.pipes.unlocks):
            unlocks = ["Opening any one of these cells would add a route:"]
            unlocks += first_cells(self.pipes.unlocks, placement)
        return paragraphs(self.census.lines(), found, unlocks)

    def as_json(self) -> dict[str, Any]:
        parts = {name: getattr(self.pipes, name) for name in ("count", "routes", "cut", "unlocks")}
        return parts | {"map": self.census.as_json()}

    def scenes(self) -> Sequence[Scene]:
        return [scene_of(self.pipes)]

    def save(self, path: str) -> None:
        pipes = self.pipes
        save_paths(
            path, self.grid, [{"route": pipes.routes, "cut": pipes.cut, "unlock": pipes.unlocks}]
        )

    def _why_none(self) -> list[str]:
        question = self.pipes._question
        ends = [("--from", self.source, question.source), ("--to", self.sink, question.sink)]
        if walled := [
            f"T{end.name[1:]} is all wall: use {flag} to pick another."
            for flag, end, cells in ends
            if self.grid.blocked[cells].all()
        ]:
            return walled
        if self.moves == "forward":
            return ["Forward moves never turn back: try --moves 4 or --moves 8."]
        return ["The ends lie in different regions; 'gridwright walls' finds where to join them."]
