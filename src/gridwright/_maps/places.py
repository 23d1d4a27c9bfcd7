"""Places as users name them: a side, a cell, coordinates, a rectangle, a name or a mask."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gridwright._base.errors import GridError, counted
from gridwright._base.words import Words
from gridwright._formats.core.blocks import WHOLE
from gridwright._formats.core.coordinates import Coordinates
from gridwright._formats.core.errors import listing
from gridwright._formats.core.layer import Layer
from gridwright._formats.core.outlines import cells_under
from gridwright._formats.core.rules import letter_values
from gridwright._grid.arrays import Mask
from gridwright._maps import overlays
from gridwright._solvers.pipes.question import SIDES

_INDICES = re.compile(r"\(?(-?\d{1,18}),(-?\d{1,18})\)?")
_FOUR_INDICES = re.compile(r"([^,=]+,[^,=]+),([^,=]+,[^,=]+)")
_NUMBER = r"([-+]?(?:\d{1,18}(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,2})?)"
_POINT = re.compile(rf"\(?([xy])={_NUMBER}[,;]?(?!\1)[xy]={_NUMBER}\)?", re.IGNORECASE)
_KOREAN_SIDES = {"left": "왼쪽", "right": "오른쪽", "top": "위쪽", "bottom": "아래쪽"}

_NO_PLACE = Words(
    "this is no side ({sides}), ROW,COL, x=X,y=Y, rectangle CELL:CELL, @NAME or file",
    "변({sides}), 행,열, x=X,y=Y, 직사각형 칸:칸, @이름, 파일 중 어느 것도 아닙니다",
)
_OFF_THE_MAP = Words(
    "this is off the map, which is {extent}", "지도 밖입니다. 지도는 {extent}입니다"
)
_MARKS_NOTHING = Words("this marks no cell of the map", "지도 위에 표시된 칸이 없습니다")
_NO_LETTER = Words("the map has no {letter!r}", "지도에 {letter!r} 글자가 없습니다")
_NO_NAMES = Words(
    "the map is {kind}, which names no places", "이 지도에는 이름이 붙은 장소가 없습니다"
)
_OTHER_NAMES = Words(
    "nothing has that name; the map has {names}", "그런 이름이 없습니다. 지도에 있는 이름: {names}"
)
_NEAREST = Words("; the nearest open cell is {cell}", ". 가장 가까운 열린 칸은 {cell}입니다")


@dataclass(frozen=True, eq=False)
class MapPlace:
    name: Words  # As a summary says it: "the cell 3,4".
    cells: Mask
    side: str | None = None


class MapPlaces:
    """Finds places on one map. Its errors leave it to the caller to say which was asked for."""

    def __init__(
        self, layer: Layer, blocked: Mask, find_file: overlays.FileFinder = overlays.find_file
    ) -> None:
        self._layer = layer
        self._blocked = blocked
        self._find_file = find_file
        self._coordinates = Coordinates(layer)

    def find(self, text: str, *, all_on_map: bool = False) -> MapPlace:
        if (side := text.lower()) in SIDES:
            cells = np.zeros(self._layer.shape, np.bool_)
            cells[SIDES[side]] = True
            return MapPlace(Words(f"the {side} side", f"{_KOREAN_SIDES[side]} 변"), cells, side)
        if corners := self._corners("".join(text.split())):
            kind = (
                Words("the cell", "칸") if len(corners) == 1 else Words("the rectangle", "직사각형")
            )
            return MapPlace(kind + f" {text}", self._rectangle(corners))
        if _is_name(text):
            kind, cells = Words("the place", "장소"), self._named(text[1:], all_on_map)
        elif file := self._find_file(text):
            mask = overlays.read_mask(file, self._layer, all_on_map=all_on_map)
            kind, cells = Words("the mask", "마스크"), mask.marks_of(WHOLE)
        else:
            raise GridError(_NO_PLACE.fill(sides=", ".join(SIDES)))
        count = int(np.count_nonzero(cells))
        return MapPlace(
            kind + f" {text}" + Words(f" ({counted(count, 'cell')})", f"({count:,}칸)"), cells
        )

    def find_some(self, text: str) -> MapPlace:
        """A place to be reached: it must have a cell, and none of its shapes may be off the map."""
        if not (place := self.find(text, all_on_map=True)).cells.any():
            raise GridError(_MARKS_NOTHING)
        return place

    def advice(self, place: MapPlace) -> Words:
        """A clause that names the open cell nearest to the middle of `place`, if any is open."""
        cells = np.argwhere(place.cells)
        return self._advice_near(*cells[len(cells) // 2].tolist())

    def _advice_near(self, row: int, col: int) -> Words:
        nearest = _nearest_open_cell(self._blocked, row, col)
        return _NEAREST.fill(cell=self._coordinates.spell(*nearest)) if nearest else Words.of("")

    def _corners(self, text: str) -> list[tuple[int, int]]:
        """The one or two cells that `text` spells, or none."""
        if match := _FOUR_INDICES.fullmatch(text):
            text = f"{match[1]}:{match[2]}"
        corners = []
        for part in text.split(":", maxsplit=1):
            if match := _INDICES.fullmatch(part):
                corners.append((int(match[1]), int(match[2])))
            elif match := _POINT.fullmatch(part):
                first, second = float(match[2]), float(match[3])
                x, y = (first, second) if match[1] in "xX" else (second, first)
                corners.append(self._coordinates.cell_at(x, y))
            else:
                return []
        return corners

    def _rectangle(self, corners: list[tuple[int, int]]) -> Mask:
        rows, cols = self._layer.shape
        for row, col in corners:
            if not (0 <= row < rows and 0 <= col < cols):
                raise self._off_the_map(row, col)
        (top, left), (bottom, right) = np.min(corners, axis=0), np.max(corners, axis=0)
        cells = np.zeros((rows, cols), np.bool_)
        cells[top : bottom + 1, left : right + 1] = True
        return cells

    def _off_the_map(self, row: int, col: int) -> GridError:
        rows, cols = self._layer.shape
        extent = f"{self._coordinates.spell(0, 0)}:{self._coordinates.spell(rows - 1, cols - 1)}"
        return GridError(_OFF_THE_MAP.fill(extent=extent) + self._advice_near(row, col))

    def _named(self, name: str, all_on_map: bool) -> Mask:
        layer = self._layer
        alike = [each for each in layer.places if each.casefold() == name.casefold()]
        if outlines := layer.places.get(name) or (len(alike) == 1 and layer.places[alike[0]]):
            cells = cells_under(outlines, layer.shape)
            for points, _ in outlines:
                is_off = (points.max(axis=0) < 0) | (points.min(axis=0) >= layer.shape)
                if (all_on_map and is_off.any()) or not cells.any():
                    raise self._off_the_map(*map(int, np.floor(points[0])))
            return cells
        if layer.places:
            raise GridError(_OTHER_NAMES.fill(names=listing(list(layer.places))))
        if not (values := letter_values(name, layer)):
            raise GridError(_NO_NAMES.fill(kind=layer.kind))
        cells = np.zeros(layer.shape, np.bool_)
        for letter, value in zip(name, values, strict=True):
            if not (found := np.ma.filled(layer.cells[WHOLE] == value, False)).any():
                raise GridError(_NO_LETTER.fill(letter=letter))
            cells |= found
        return cells


def letters_named(places: Iterable[str]) -> str:
    """The letters that these places would be on a text map."""
    return "".join(text[1:] for text in places if _is_name(text))


def _is_name(text: str) -> bool:
    return text.startswith("@") and len(text) > 1 and not os.path.exists(text)


def _nearest_open_cell(blocked: Mask, row: int, col: int) -> tuple[int, int] | None:
    """Of the open cells, the one nearest to a cell that may be off the map."""
    best, least = None, np.inf
    for near_row in sorted(range(len(blocked)), key=lambda each: abs(each - row)):
        if (near_row - row) ** 2 >= least:
            break
        if len(cols := np.flatnonzero(~blocked[near_row])):
            near_col = int(cols[np.abs(cols - float(col)).argmin()])
            if (distance := (near_row - row) ** 2 + (near_col - col) ** 2) < least:
                best, least = (near_row, near_col), distance
    return best
