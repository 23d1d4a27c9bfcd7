"""Zarr arrays, read a window at a time. Placement and no-data are in their attributes."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from gridwright._errors import GridError, quoted
from gridwright._extras import require_extra
from gridwright._formats import world
from gridwright._formats.layer import (
    Layer,
    Values,
    Window,
    check_numbers,
    fill_no_data,
    window_shape,
)
from gridwright._formats.source import Source, decoding
from gridwright._limits import check_cells
from gridwright._map import Placement

MAX_CHUNKS = 1_000_000

_METADATA_FILES = ("zarr.json", ".zarray", ".zgroup")
_TRANSFORM, _CRS, _NO_DATA = "spatial:transform", "proj:wkt2", "nodata"


@dataclass(frozen=True)
class _Array:
    stored: Any
    no_data: float | None
    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    def __getitem__(self, window: Window) -> Values:
        with decoding("Zarr array"):
            values: Values = self.stored[window]
        return values if self.no_data is None else np.ma.array(values, mask=values == self.no_data)


def is_array(folder: Path) -> bool:
    """Whether `folder` is a single array, not a group of them or anything else."""
    header = folder / "zarr.json"
    is_third_version = header.is_file() and re.search(
        rb'"node_type":\s*"array"', header.read_bytes()
    )
    return bool(is_third_version) or (folder / ".zarray").is_file()


def read(source: Source) -> Layer:
    if not (source.path and any((source.path / name).is_file() for name in _METADATA_FILES)):
        raise GridError("this is no map, and no Zarr array: a folder with a zarr.json or .zarray")
    require_extra("dask", "Zarr")
    import zarr

    with decoding("Zarr array"):
        stored: Any = zarr.open(zarr.storage.LocalStore(source.path, read_only=True), mode="r")
        if isinstance(stored, zarr.Group):
            stored = _choose(dict(stored.arrays()), source.layer)
        _check_storage(stored)
        attributes = stored.attrs.asdict()
        no_data = attributes.get(_NO_DATA, attributes.get("_FillValue"))
        no_data = no_data if isinstance(no_data, int | float) else None
        crs = attributes.get(_CRS, attributes.get("proj:code"))
        placement = world.place(attributes[_TRANSFORM], crs) if _TRANSFORM in attributes else None
    cells = _Array(stored, no_data, stored.shape, stored.dtype)
    return Layer(cells, "a Zarr array", placement, block=stored.chunks)


def write(path: Path, values: Values, placement: Placement | None) -> None:
    filled, fill = fill_no_data(values) if np.ma.is_masked(values) else (np.asarray(values), None)
    chunks = window_shape(values.shape)
    with created(path, values.shape, filled.dtype, chunks, fill, placement) as stored:
        stored[:] = filled


@contextmanager
def created(
    path: Path,
    shape: tuple[int, ...],
    dtype: np.dtype[Any],
    chunks: tuple[int, ...],
    fill: float | None,
    placement: Placement | None,
) -> Iterator[Any]:
    """A new array to fill in, which cannot be opened until the block has ended well."""
    require_extra("dask", "Zarr")
    import zarr

    attributes: dict[str, Any] = {} if fill is None or math.isnan(fill) else {_NO_DATA: fill}
    if placement:
        attributes[_TRANSFORM] = list(placement.transform)
    if placement and placement.crs:
        attributes[_CRS] = world.parse_crs(placement.crs).to_wkt(version="WKT2_2019")
    stored = zarr.create_array(
        zarr.storage.LocalStore(path),
        shape=shape,
        dtype=dtype,
        chunks=chunks,
        attributes=attributes,
        zarr_format=3,
    )
    # Missing chunks read as zeros, so half an array would look whole. It goes without a header.
    aside = (path / "zarr.json").rename(path / "unfinished")
    yield stored
    aside.rename(path / "zarr.json")


def _check_storage(stored: Any) -> None:
    check_numbers(stored.dtype, stored.ndim)
    check_cells(stored.chunks[0], stored.chunks[1], "each chunk of the array")
    if stored.size and stored.nchunks > MAX_CHUNKS:
        raise GridError(f"the array has {stored.nchunks:,} chunks; the limit is {MAX_CHUNKS:,}")


def _choose(arrays: dict[str, Any], wanted: str | None) -> Any:
    maps = {name: array for name, array in sorted(arrays.items()) if array.ndim == 2}
    if wanted is None and len(maps) == 1:
        return maps.popitem()[1]
    if wanted is None or wanted not in maps:
        names = ", ".join(map(quoted, maps)) or "none"
        raise GridError(
            f"the group's 2-D arrays are {names}; name one with --input-layer (layer in Python)"
        )
    return maps[wanted]
