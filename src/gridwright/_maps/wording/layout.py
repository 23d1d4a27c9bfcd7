"""The paragraphs, tables and counts that summaries are made of."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gridwright._base.errors import counted
from gridwright._base.words import Words
from gridwright._formats.core.coordinates import Coordinates
from gridwright._formats.core.ground import unit_for
from gridwright._formats.core.layer import Layer
from gridwright._grid.arrays import Cells

MOST_LISTED = 10
MOST_REGIONS_LISTED = 6

_KOREAN_HEADINGS = {
    "row": "행",
    "col": "열",
    "cells": "칸 수",
    "area": "넓이",
    "cost": "비용",
    "budget": "예산",
    "benefit": "효과",
    "size": "크기",
    "gain": "이득",
    "joins": "잇는 영역",
    "width": "폭",
    "routes": "경로 수",
}


@dataclass(frozen=True, eq=False)
class Table:
    """As text, it is the same in both languages."""

    columns: Mapping[str, Sequence[str]]
    places: Sequence[Cells] = ()  # The cells that each row is about, if it is about any.

    @property
    def headings(self) -> list[Words]:
        """For where Hangul need not line up with digits. A unit may follow a heading's name."""
        parts = (title.partition(" ") for title in self.columns)
        return [
            Words(name, _KOREAN_HEADINGS.get(name, name)) + gap + unit for name, gap, unit in parts
        ]

    @property
    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*self.columns.values(), strict=True))

    def __str__(self) -> str:
        lines = [tuple(self.columns), *self.rows]
        widths = [max(map(len, column)) + 2 for column in zip(*lines, strict=True)]
        return "\n".join("".join(map(str.rjust, line, widths)) for line in lines)


SummaryLines = Sequence[Words | str | Table]  # A paragraph.


def regions(count: int) -> Words:
    return Words(counted(count, "region"), f"영역 {count:,}개")


def routes(count: int) -> Words:
    return Words(counted(count, "route"), f"경로 {count:,}개")


def paragraphs(*blocks: SummaryLines) -> Words:
    """Blocks of lines, with an empty line between them."""
    return joined("\n\n", [joined("\n", block) for block in blocks if block]) + "\n"


def joined(separator: str, parts: SummaryLines) -> Words:
    first, *others = parts or [""]
    return sum((separator + Words.of(part) for part in others), Words.of(first))


def cell_table(
    cells: Cells, layer: Layer, places: Sequence[Cells] = (), /, **more_columns: Sequence[str]
) -> Table:
    """A line per cell: its row and column, its place in the map's terms, and any more columns.

    Each cell may stand for one of `places`.
    """
    rows, cols = ([str(index) for index in indices] for indices in cells.T)
    columns = {"row": rows, "col": cols, **Coordinates(layer).columns(cells), **more_columns}
    return Table(columns, places or list(cells[:, None]))


def first_cells(cells: Cells, layer: Layer) -> SummaryLines:
    """A table of `cells`, cut short."""
    return [cell_table(cells[:MOST_LISTED], layer), *the_rest(len(cells))]


def the_rest(count: int) -> SummaryLines:
    """The line under a table that lists only the first of `count` things."""
    line = Words("  and {rest:,} more", "  그 밖에 {rest:,}개") + Words(
        "; --json and --output give them all",
        ". --json이나 --output으로 모두 볼 수 있습니다",
        on_page="",
    )
    return [line.fill(rest=count - MOST_LISTED)] if count > MOST_LISTED else []


def region_list(labels: Sequence[int]) -> str:
    listed, rest = labels[:MOST_REGIONS_LISTED], labels[MOST_REGIONS_LISTED:]
    return "+".join(map(str, listed)) + (f" and {len(rest)} more" if rest else "")


def area_columns(layer: Layer, **areas: Sequence[float]) -> dict[str, list[str]]:
    """Columns of areas on a placed map, in one unit that suits them all."""
    assert layer.placement
    shown = [area for column in areas.values() for area in column if area] or [1]
    unit = unit_for(layer.placement, layer.shape, max(shown))
    # The largest area gets four figures, and the smallest at least two.
    largest, smallest = (math.floor(math.log10(unit.convert(pick(shown)))) for pick in (max, min))
    decimals = max(3 - largest, 1 - smallest, 0)
    return {
        unit.title(name): [f"{unit.convert(area):,.{decimals}f}" for area in column]
        for name, column in areas.items()
    }
