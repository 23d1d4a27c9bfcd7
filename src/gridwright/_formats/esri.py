"""ESRI ASCII grids (`.asc`), with the coordinate system in a `.prj` beside them.

The numbers are parsed here, as GDAL takes a word for 0, ignores surplus values and rounds to
32 bits. rasterio reads and writes the coordinate system.
"""

import math
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from gridwright._errors import GridError, GridWarning, quoted
from gridwright._formats import world
from gridwright._formats.layer import USUAL_NO_DATA, Layer, Values, fill_no_data
from gridwright._formats.letters import Line, unfenced_lines
from gridwright._formats.numbers import Numbers, format_rows, narrowed, parse_number
from gridwright._formats.source import Source, blaming
from gridwright._map import Placement

SIGNATURE = r"(?:ncols|nrows)\s+[-+0-9]"

_KEYS = {"ncols", "nrows", "cellsize", "dx", "dy", "nodata_value"} | {
    f"{axis}ll{anchor}" for axis in "xy" for anchor in ("corner", "center")
}
_PIECE_OF_LINE = re.compile(r".{1,65536}\S*")


def read(source: Source) -> Layer:
    header, body = _split_header(unfenced_lines(source.text))
    rows, cols = _count(header, "nrows"), _count(header, "ncols")
    source.check_shape(rows, cols)
    placement = _placement(source, header, rows)
    cells = _numbers(body, rows, cols)
    no_data = header.get("nodata_value", USUAL_NO_DATA)
    with np.errstate(over="ignore"):
        # The lowest 32-bit float is often printed to other lengths in the header and the cells.
        is_lowest = np.float32(no_data) < -3.4e38
        cells[(cells < -3.4e38) if is_lowest else (cells == no_data)] = np.nan
    return Layer(narrowed(cells), "an ESRI ASCII grid", placement, empty_values=())


def write(path: Path, values: Values, placement: Placement | None) -> None:
    rows, cols = values.shape
    dx, skew_x, left, skew_y, dy, top = (placement or world.NOWHERE).transform
    if skew_x or skew_y or dx <= 0 or dy >= 0:
        raise GridError("an .asc file cannot hold a turned or flipped map; write a .tif")
    filled, fill = fill_no_data(values, nan=False)
    header = {"ncols": cols, "nrows": rows, "xllcorner": left, "yllcorner": top + rows * dy}
    header |= {"cellsize": dx} if math.isclose(dx, -dy) else {"dx": dx, "dy": -dy}
    header |= {"NODATA_value": fill}
    with path.open("w", encoding="ascii", newline="") as file:
        file.writelines(f"{key} {value}\n" for key, value in header.items())
        file.writelines(format_rows(filled, " "))
    if placement and placement.crs:
        wkt = world.parse_crs(placement.crs).to_wkt(version="WKT1_ESRI")
        path.with_suffix(".prj").write_text(wkt, encoding="utf-8")


def warn_of_stale_crs(path: Path, placement: Placement | None) -> None:
    if not (placement and placement.crs) and (stale := path.with_suffix(".prj")).exists():
        message = f"{path} has no coordinate system, but will be read with the one in {stale}"
        warnings.warn(message, GridWarning, stacklevel=3)


def _split_header(lines: Iterator[Line]) -> tuple[dict[str, float], Iterable[Line]]:
    header: dict[str, float] = {}
    for number, line in lines:
        key, *rest = line.lower().split(maxsplit=2)
        if key not in _KEYS:
            if parse_number(key) is None:
                raise GridError(f"line {number}: {quoted(key)} is no header keyword or number")
            return header, chain([(number, line)], lines)
        if key in header or len(rest) != 1 or (value := parse_number(rest[0])) is None:
            raise GridError(f"line {number}: expected {key} once, with one number")
        header[key] = value
    return header, ()


def _numbers(lines: Iterable[Line], rows: int, cols: int) -> Values:
    """Line ends mean nothing here, so a single line may hold all the cells."""
    numbers = Numbers(commas_may_be_decimal=True)
    for number, line in lines:
        before = len(numbers)
        for piece in _PIECE_OF_LINE.finditer(line):
            numbers.add(piece[0].split(), number, len(numbers) - before + 1)
            if len(numbers) > rows * cols:
                raise GridError(f"line {number}: more values than the header's {rows:,} x {cols:,}")
    if len(numbers) < rows * cols:
        raise GridError(
            f"the header promises {rows:,} x {cols:,} values, but {len(numbers):,} follow"
        )
    return numbers.to_array(rows, cols)


def _required(header: dict[str, float], key: str) -> float:
    if key not in header:
        raise GridError(f"the header of an ESRI ASCII grid must give {key}")
    return header[key]


def _count(header: dict[str, float], key: str) -> int:
    if not (count := _required(header, key)).is_integer():
        raise GridError(f"{key} is {quoted(str(count))}; expected a whole number")
    return int(count)


def _placement(source: Source, header: dict[str, float], rows: int) -> Placement:
    dx, dy = (_required(header, key if key in header else "cellsize") for key in ("dx", "dy"))
    if not (dx > 0 and dy > 0):
        raise GridError("cellsize must be above 0")
    if "xllcenter" in header:
        left, bottom = header["xllcenter"] - dx / 2, _required(header, "yllcenter") - dy / 2
    else:
        left, bottom = _required(header, "xllcorner"), _required(header, "yllcorner")
    placement = world.place((dx, 0, left, 0, -dy, bottom + rows * dy), None)
    stem = Path(source.name).stem
    if prj := source.companion(f"{stem}.prj") or source.companion(f"{stem}.PRJ"):
        try:
            with blaming(prj.name):
                return world.place(placement.transform, prj.text)
        except GridError as error:
            warnings.warn(f"{error}; going on without it", GridWarning, stacklevel=2)
    return placement
