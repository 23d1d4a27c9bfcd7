"""`read_map` and `write_map`."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from gridwright._errors import GridError
from gridwright._files import StrPath, as_path, replacing
from gridwright._formats import esri, geotiff, npy, table, zarr_array
from gridwright._formats.catalog import format_of, read_layer
from gridwright._formats.layer import Values, check_numbers
from gridwright._formats.reading import choose_rules
from gridwright._formats.source import Source, blaming
from gridwright._map import Map, Placement

WRITERS: dict[str, Callable[[Path, Values, Placement | None], None]] = {
    ".npy": npy.write,
    ".csv": table.write,
    ".tsv": table.write,
    ".asc": esri.write,
    ".tif": geotiff.write,
    ".tiff": geotiff.write,
    ".zarr": zarr_array.write,
}


def read_map(
    path: StrPath,
    *,
    format: str | None = None,
    open_values: str | None = None,
    locked_values: str | None = None,
    layer: str | None = None,
) -> Map:
    """Read a map from a file. Row 0 is the top of the picture.

    Args:
        path: Text, CSV, `.npy`, an image, a Tiled, Moving AI or ROS map, an ESRI ASCII grid, a
            GeoTIFF or a Zarr array.
        format: The format's name. By default the content tells, and failing that the suffix.
        open_values: Which cells are open: `"1"`, `"2,5"`, `">=50"`, `"10..20"`, or letters such
            as `".GS"`. It is needed for a GIS raster, and where a map holds several values.
        locked_values: Which of the other cells may never be opened. Cells with no data never may.
        layer: Which Tiled layer, GeoTIFF band, Zarr array or contest board, if there are several.

    Raises:
        GridError: The file cannot be read, or does not say which cells are open.
    """
    source = Source.at(path, None if layer is None else str(layer))
    return map_of(source, format, open_values, locked_values)


def map_of(
    source: Source,
    format: str | None = None,
    open_values: str | None = None,
    locked_values: str | None = None,
) -> Map:
    """`read_map` for any source, bytes in memory included."""
    layer = read_layer(source, format_of(source, format))
    with blaming(source.name):
        source.check_shape(*layer.shape)
    return choose_rules(source.name, layer, open_values, locked_values).whole_map()


def write_map(path: StrPath, values: ArrayLike, *, like: Map | None = None) -> None:
    """Write a 2-D array, whole or not at all.

    Args:
        path: A `.npy`, `.csv`, `.tsv`, `.asc`, `.tif` or `.zarr`; the suffix picks the format.
        values: Numbers or Booleans. A masked or NaN cell has no data.
        like: A map of the same shape, whose placement and no-data cells carry over.

    Raises:
        GridError: The values do not fit the format or `like`, or the file cannot be written.
    """
    suffix = as_path(path).suffix.lower()
    with blaming(f"cannot write {path}"):
        if suffix not in WRITERS:
            raise GridError(f"the name must end in one of {', '.join(WRITERS)}")
        check_target(Path(path))
        cells = _checked(values, like)
    placement = like.placement if like else None
    with replacing(path) as draft:
        WRITERS[suffix](draft, cells, placement)
    if suffix == ".asc":
        esri.warn_of_stale_crs(Path(path), placement)


def check_target(path: Path) -> None:
    """Refuse to replace a folder, unless it is an earlier Zarr array."""
    is_earlier_array = path.suffix.lower() == ".zarr" and zarr_array.is_array(path)
    if path.is_dir() and not is_earlier_array and any(path.iterdir()):
        raise GridError("it is a folder that holds other files")


def _checked(values: ArrayLike, like: Map | None) -> Values:
    try:
        cells: Values = np.ma.asarray(values)
    except ValueError as error:
        raise GridError("the values are no rectangular array") from error
    check_numbers(cells.dtype, cells.ndim)
    if not cells.size:
        raise GridError("there are no cells")
    if like is None:
        return cells
    if not isinstance(like, Map):
        raise GridError(f"like must be a Map, as from read_map, not {type(like).__name__}")
    if cells.shape != like.blocked.shape:
        raise GridError(f"the values have the shape {cells.shape}, the map {like.blocked.shape}")
    return cells if like.no_data is None else np.ma.masked_where(like.no_data, cells)
