"""The parts that the summaries for people share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gridwright._errors import counted, printable
from gridwright._formats import world
from gridwright._formats.reading import Reading
from gridwright._grid import Cells
from gridwright._map import Map, Placement

_MOST_CELLS_LISTED = 10
_LENGTH_UNITS = {"metre": "m", "degree": "degrees", None: "map units"}
_AREA_UNITS = (("km2", 1e6, 1e7), ("ha", 1e4, 1e4), ("m2", 1, 0))  # Size, and least area shown so.


@dataclass(frozen=True)
class Census:
    """How a map was read, and how many cells of each kind that gave."""

    reading: Reading
    blocked: int
    locked: int
    no_data: int

    @classmethod
    def of(cls, reading: Reading, grid: Map) -> "Census":
        masks = (grid.blocked, grid.locked, grid.no_data)
        return cls(reading, *(0 if mask is None else int(np.count_nonzero(mask)) for mask in masks))

    @property
    def open(self) -> int:
        return math.prod(self.reading.layer.shape) - self.blocked

    def lines(self) -> list[str]:
        reading = self.reading
        why = [f"rule {reading.locks.text}"] if reading.locks else []
        why += [reading.lock_mask.name] if reading.lock_mask else []
        why += [f"{self.no_data:,} with no data"] if self.no_data else []
        return [
            heading(reading),
            f"{self.open:,} open (rule {reading.opens.text}), {self.blocked:,} blocked, "
            f"{self.locked:,} of them locked" + (f" ({'; '.join(why)})" if why else ""),
        ]

    def as_json(self) -> dict[str, Any]:
        rows, cols = self.reading.layer.shape
        counts = {"open": self.open, "blocked": self.blocked, "locked": self.locked}
        return {"rows": rows, "cols": cols, **counts, "no_data": self.no_data}


def heading(reading: Reading) -> str:
    rows, cols = reading.layer.shape
    size = f"{counted(rows, 'row')} x {counted(cols, 'column')}"
    if placement := reading.layer.placement:
        a, b, _, d, e, _ = placement.transform
        unit = _LENGTH_UNITS.get(placement.unit, placement.unit)
        size += f", cells of {math.hypot(a, d):.6g} x {math.hypot(b, e):.6g} {unit}"
    return f"{reading.name}: {reading.layer.kind}, {size}"


def paragraphs(*blocks: Sequence[str]) -> str:
    """Blocks of lines, with an empty line between them."""
    return printable("\n\n".join("\n".join(block) for block in blocks if block)) + "\n"


def cell_table(
    cells: Cells, placement: Placement | None, **more_columns: Sequence[str]
) -> list[str]:
    """A line per cell: its row and column, its place on the ground, and any more columns."""
    columns: dict[str, Sequence[str]] = {
        "row": [str(row) for row in cells[:, 0]],
        "col": [str(col) for col in cells[:, 1]],
    }
    if placement:
        cell_size = math.hypot(placement.transform[0], placement.transform[3])
        digits = max(0, 1 - math.floor(math.log10(cell_size)))
        for axis, values in zip("xy", world.centres(placement, cells).T, strict=True):
            columns[axis] = [f"{value:.{digits}f}" for value in values]
    columns |= more_columns
    widths = [max(len(text) for text in (name, *texts)) + 2 for name, texts in columns.items()]
    lines = [list(columns), *zip(*columns.values(), strict=True)]
    return ["".join(map(str.rjust, line, widths)) for line in lines]


def first_cells(cells: Cells, placement: Placement | None) -> list[str]:
    """A table of `cells`, cut short."""
    lines = cell_table(cells[:_MOST_CELLS_LISTED], placement)
    if (rest := len(cells) - _MOST_CELLS_LISTED) > 0:
        lines.append(f"  and {rest:,} more; --json and --output give them all")
    return lines


def amount(number: float) -> str:
    if isinstance(number, int) or abs(number) >= 1e5:
        return f"{round(number):,}" if abs(number) < 1e18 else f"{number:.6g}"
    return f"{number:,.6g}"


def area_columns(placement: Placement, **areas: Sequence[float]) -> dict[str, list[str]]:
    """Columns of areas, in one unit that suits them all."""
    unit, scale = f"sq {world.area_unit(placement) or 'units'}", 1.0
    if world.area_unit(placement) == "metre":
        largest = max(max(column) for column in areas.values())
        unit, scale = next((unit, size) for unit, size, least in _AREA_UNITS if largest >= least)
    return {
        f"{name} ({unit})": [amount(area / scale) for area in column]
        for name, column in areas.items()
    }
