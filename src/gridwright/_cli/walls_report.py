"""The result of `gridwright walls`, in each form that a user can ask for."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from gridwright._cli.summary import Census, amount, area_columns, cell_table, paragraphs
from gridwright._draw.model import Scene
from gridwright._draw.scenes import scene_of
from gridwright._errors import GridError, counted
from gridwright._formats import world
from gridwright._formats.contest.write import walls_output
from gridwright._formats.features import Feature, Features, write_features
from gridwright._grid import Cells
from gridwright._map import Placement
from gridwright._solvers.walls.best import Break
from gridwright._solvers.walls.solve import Walls

if TYPE_CHECKING:
    from gridwright._solvers.walls.chunked import ChunkedWalls

_DEFAULT_BEST = 10
_MOST_REGIONS_LISTED = 6


def lists_breaks(args: argparse.Namespace) -> bool:
    """Whether --output is to hold the best breaks, and not a layer."""
    suffix = Path(args.output).suffix.lower()
    return suffix == ".geojson" or (suffix == ".csv" and bool(args.best) and not args.layer)


@dataclass
class WallsReport:
    args: argparse.Namespace
    walls: "Walls | ChunkedWalls"
    census: Census
    is_contest: bool
    write: Callable[[str, Any], None]  # Writes a layer to a path.
    solve_by_area: Callable[[], Walls] | None = None

    def answer(self) -> str | bytes:
        if not self.is_contest:
            return paragraphs(self.census.lines(), self._findings())
        if self.args.best:
            return paragraphs(self._table() if self._best else [self._why_none()])
        if self.walls.sizes.dtype.kind == "f":
            raise GridError(
                "the contest answer is the last digit of whole sizes, but these weights are "
                "fractions; add --json or --best"
            )
        return walls_output(np.asarray(self.walls.sizes))

    def as_json(self) -> dict[str, Any]:
        best = [asdict(each) for each in self._best]
        columns = dict(self._areas)
        if self._placement:
            columns["x"], columns["y"] = world.centres(self._placement, self._cells).T.tolist()
        for index, entry in enumerate(best):
            entry |= {name: column[index] for name, column in columns.items()}
        report = {"region_count": self.walls.region_count, "best": best}
        if layer := self.args.layer or ("sizes" if self.is_contest else None):
            report[layer] = np.asarray(getattr(self.walls, layer))
        return report | {"map": self.census.as_json()}

    def scenes(self) -> Sequence[Scene]:
        assert isinstance(self.walls, Walls), "a map in chunks is never drawn"
        return [scene_of(self.walls, best=self.args.best)]

    def save(self, path: str) -> None:
        if not lists_breaks(self.args):
            self.write(path, getattr(self.walls, self.args.layer or "gains"))
            return
        columns = {
            "rank": range(1, len(self._best) + 1),
            **{key: [getattr(b, key) for b in self._best] for key in ("size", "gain", "regions")},
            **self._areas,
        }
        items = [
            Feature(cell[None], {name: column[index] for name, column in columns.items()})
            for index, cell in enumerate(self._cells)
        ]
        write_features(path, Features(list(columns), items), self._placement)

    @property
    def _placement(self) -> Placement | None:
        return self.census.reading.layer.placement

    @cached_property
    def _best(self) -> list[Break]:
        return self.walls.best(self.args.best or _DEFAULT_BEST)

    @property
    def _cells(self) -> Cells:
        return np.array([(each.row, each.col) for each in self._best], np.intp).reshape(-1, 2)

    @cached_property
    def _areas(self) -> dict[str, Sequence[Any]]:
        """The best breaks' sizes and gains as areas; nothing where that cannot be told."""
        if not (self._best and self._placement and world.has_areas(self._placement)):
            return {}
        breaks, scale = self._best, 1.0
        if self.args.weights or (self._placement.unit == "degree" and not self.args.by_area):
            if self.solve_by_area is None:
                return {}
            by_area = self.solve_by_area()
            breaks = [by_area._break_at(each.row, each.col) or each for each in breaks]
        elif not self.args.by_area:
            scale = world.cell_areas(self._placement, rows=1).item()
        return {
            "area": [each.size * scale for each in breaks],
            "area_gain": [each.gain * scale for each in breaks],
        }

    def _findings(self) -> list[str]:
        args = self.args
        regions = f"{counted(self.walls.region_count, 'region')}, {args.connectivity}-connected."
        if not self._best:
            return [f"{regions} {self._why_none()}"]
        opening = "one cell" if args.width == 1 else f"{args.width} x {args.width} cells"
        measures = [f"the weights in {args.weights}"] * bool(args.weights) + ["area"] * args.by_area
        by = f", by {' times '.join(measures)}" if measures else ""
        lines = [f"{regions} The best breaks of {opening}, each judged alone{by}:", *self._table()]
        if self._placement and self._placement.unit == "degree" and not args.by_area:
            lines.append("Cells in degrees differ in area: --by-area ranks by it.")
        return lines

    def _table(self) -> list[str]:
        columns = {}
        if self.args.weights or not self.args.by_area:  # Else they are the areas below.
            columns["size"] = [amount(each.size) for each in self._best]
            columns["gain"] = [amount(each.gain) for each in self._best]
        if self._placement and self._areas:
            areas = self._areas
            columns |= area_columns(self._placement, size=areas["area"], gain=areas["area_gain"])
        columns["joins"] = [_regions(each.regions) for each in self._best]
        return cell_table(self._cells, self._placement, **columns)

    def _why_none(self) -> str:
        if not self.walls.region_count:
            return "No cell is open: check the rule, and set it with --open."
        if self.walls.region_count == 1:
            return "The open cells are already one region, so no break joins two."
        if self.census.locked == self.census.blocked:
            return "Every wall is locked, so none can be broken."
        wall = "wall that is not locked" if self.census.locked else "wall"
        return f"No {wall} is thin enough to break through: try --width {self.args.width + 2}."


def _regions(labels: Sequence[int]) -> str:
    more = len(labels) - _MOST_REGIONS_LISTED
    return "+".join(map(str, labels[:_MOST_REGIONS_LISTED])) + (f" and {more} more" * (more > 0))
