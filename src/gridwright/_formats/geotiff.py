"""GeoTIFF, through rasterio. A band is read, and written, a window at a time."""

import warnings
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from gridwright._errors import GridError, quoted
from gridwright._extras import require_extra
from gridwright._formats import world
from gridwright._formats.layer import (
    Layer,
    Raster,
    Values,
    Window,
    check_numbers,
    fill_no_data,
    windows,
)
from gridwright._formats.source import Source, decoding
from gridwright._limits import check_cells
from gridwright._map import Placement

MAGIC = rb"II[*+]\0|MM\0[*+]"

_TILE = 256
_CACHE_BYTES = 2**26  # GDAL would take a twentieth of the machine's memory.
_STORAGE: dict[str, Any] = {
    "tiled": True,
    "blockxsize": _TILE,
    "blockysize": _TILE,
    "bigtiff": "if_safer",
    "compress": "deflate",
    "zlevel": 1,
}


@dataclass(frozen=True)
class _Band:
    """Opens the file for each read, so that any thread or process may use it."""

    origin: Path | bytes
    number: int
    shape: tuple[int, int]
    dtype: np.dtype[Any]

    def __getitem__(self, window: Window) -> Values:
        with decoding("GeoTIFF"), _opened(self.origin) as file:
            values: Values = file.read(self.number, window=_spans(window, self.shape), masked=True)
        return values


def read(source: Source) -> Layer:
    require_extra("geo", "a GeoTIFF")
    with decoding("GeoTIFF"), _opened(source.origin) as file:
        number = _band_number(source.layer, file.count)
        band = _Band(source.origin, number, file.shape, np.dtype(file.dtypes[number - 1]))
        block = file.block_shapes[number - 1]
        check_numbers(band.dtype, 2)
        # GDAL decodes a whole block at once, with all its bands.
        check_cells(block[0], block[1] * file.count, "each block of the file", source.max_cells)
        placement = None
        if file.crs or not file.transform.is_identity:
            placement = world.place(file.transform[:6], file.crs.to_wkt() if file.crs else None)
        kind = "a GeoTIFF" if file.count == 1 else f"band {number} of {file.count} of a GeoTIFF"
    return Layer(band, kind, placement, empty_values=(), block=block)


def write(path: Path, values: Values, placement: Placement | None) -> None:
    filled, fill = fill_no_data(values)
    write_filled(path, filled, fill, placement)


def write_filled(path: Path, cells: Raster, fill: float, placement: Placement | None) -> None:
    """Write cells that hold `fill` where there is no data."""
    require_extra("geo", "a GeoTIFF")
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
        with _opened(path, "w", **profile) as file:
            for window in windows(cells.shape, (_TILE, _TILE)):
                part = np.ascontiguousarray(cells[window], dtype)
                file.write(part, 1, window=_spans(window, cells.shape))
                written = zlib.crc32(part.data, written)
        # GDAL writes the last blocks on closing, where a full disk raises nothing.
        with _opened(path) as file:
            for window in windows(cells.shape, (_TILE, _TILE)):
                read_back = zlib.crc32(file.read(1, window=_spans(window, cells.shape)), read_back)
    except RasterioError as error:
        raise OSError(f"{error.__cause__ or error}; is the disk full?") from error
    if read_back != written:
        raise OSError("it does not read back as written; is the disk full?")


@contextmanager
def _opened(origin: Path | bytes, mode: str = "r", **profile: Any) -> Iterator[Any]:
    """Only the GTiff driver is allowed: others, such as VRT, follow a file to other places."""
    import rasterio
    from rasterio.errors import NotGeoreferencedWarning

    # A filter within `catch_warnings` would not be safe among threads.
    warnings.filterwarnings("ignore", category=NotGeoreferencedWarning)
    with rasterio.Env(GDAL_CACHEMAX=_CACHE_BYTES), ExitStack() as stack:
        if isinstance(origin, bytes):
            file = stack.enter_context(rasterio.MemoryFile(origin)).open(driver="GTiff")
        else:
            file = rasterio.open(origin, mode, driver="GTiff", **profile)
        with file:
            yield file


def _spans(window: Window, shape: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    return tuple(span.indices(size)[:2] for span, size in zip(window, shape, strict=True))


def _band_number(wanted: str | None, count: int) -> int:
    if wanted is not None and wanted not in map(str, range(1, count + 1)):
        raise GridError(f"there is no band {quoted(wanted)}; the bands are 1 to {count}")
    return int(wanted or 1)
