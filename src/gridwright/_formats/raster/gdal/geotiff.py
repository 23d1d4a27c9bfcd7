"""Writing GeoTIFF, a window at a time. `reader.py` reads it."""

import zlib
from pathlib import Path
from typing import Any

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.extras import require_extra
from gridwright._base.files import cannot_write
from gridwright._base.words import Words
from gridwright._formats.core import placement as world
from gridwright._formats.core.blocks import spans, windows
from gridwright._formats.core.layer import Raster, Values, fill_no_data
from gridwright._formats.raster.gdal.access import opened
from gridwright._formats.raster.gdal.reader import GEOTIFF
from gridwright._grid.map import Placement

MAGIC = rb"II[*+]\0|MM\0[*+]"

_TILE = 256
_STORAGE: dict[str, Any] = {
    "tiled": True,
    "blockxsize": _TILE,
    "blockysize": _TILE,
    "bigtiff": "if_safer",
    "compress": "deflate",
    "zlevel": 1,
}


def write(path: Path, values: Values, placement: Placement | None) -> None:
    filled, fill = fill_no_data(values)
    write_filled(path, filled, fill, placement)


def write_filled(path: Path, cells: Raster, fill: float, placement: Placement | None) -> None:
    """Write cells that hold `fill` where there is no data."""
    require_extra("geo", GEOTIFF)
    from rasterio import Affine
    from rasterio.errors import RasterioError

    dtype = np.dtype(np.float32 if cells.dtype == np.float16 else cells.dtype.name)
    rows, cols = cells.shape
    profile = _STORAGE | {"height": rows, "width": cols, "count": 1, "dtype": dtype, "nodata": fill}
    if placement:
        crs = world.parse_crs(placement.crs) if placement.crs else None
        profile |= {"transform": Affine(*placement.transform), "crs": crs}
    written = read_back = 0
    try:
        with opened(path, ["GTiff"], "w", **profile) as file:
            for window in windows(cells.shape, (_TILE, _TILE)):
                part = np.ascontiguousarray(cells[window], dtype)
                file.write(part, 1, window=spans(window, cells.shape))
                written = zlib.crc32(part.data, written)
        # GDAL writes the last blocks on closing, where a full disk raises nothing.
        with opened(path, ["GTiff"]) as file:
            for window in windows(cells.shape, (_TILE, _TILE)):
                read_back = zlib.crc32(file.read(1, window=spans(window, cells.shape)), read_back)
    except RasterioError as error:
        raise _unwritten(path, Words.of(error.__cause__ or error)) from error
    if read_back != written:
        raise _unwritten(path, Words("it does not read back as written", "쓴 대로 읽히지 않습니다"))


def _unwritten(path: Path, cause: Words) -> GridError:
    advice = Words("; is the disk full?", "; 디스크가 가득 차지 않았나요?")
    return GridError(cannot_write(path.name) + ": " + cause + advice)
