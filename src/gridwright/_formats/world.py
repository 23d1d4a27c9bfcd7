"""From rows and columns to places and areas on the ground."""

import math
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright._errors import GridError, GridWarning
from gridwright._extras import require_extra
from gridwright._formats.source import decoding
from gridwright._map import Placement

Floats = NDArray[np.float64]

# Where a map has no placement, its top left corner is at the origin, and y points up.
NOWHERE = Placement((1, 0, 0, 0, -1, 0))

_UNITS = {"meter": "metre", "metre": "metre", "degree": "degree"}
_WGS84_RADIUS = 6_378_137.0
_WGS84_ECCENTRICITY = 0.0818191908426215


def place(transform: tuple[float, ...], crs: str | None) -> Placement:
    """A placement from what a file says, checked."""
    a, b, c, d, e, f = map(float, transform)
    if not all(map(math.isfinite, (a, b, c, d, e, f))) or a * e == b * d:
        raise GridError("the map's cells have no size, or lie nowhere")
    if not crs:
        return Placement((a, b, c, d, e, f))
    system = parse_crs(crs)
    with decoding("coordinate system"):
        unit = system.units_factor[0]
    return Placement((a, b, c, d, e, f), system.to_wkt(), _UNITS.get(unit.lower(), unit))


def parse_crs(text: str) -> Any:
    """rasterio's CRS for WKT or "EPSG:n". GDAL would also take a file name or a URL."""
    require_extra("geo", "a coordinate system")
    import rasterio

    with rasterio.Env(), decoding("coordinate system"):
        if text.upper().startswith("EPSG:"):
            return rasterio.CRS.from_epsg(int(text[5:]))
        return rasterio.CRS.from_wkt(text.strip())


def centres(placement: Placement, cells: ArrayLike) -> Floats:
    """The `(x, y)` of the centre of each `(row, col)`."""
    a, b, c, d, e, f = placement.transform
    rows, cols = np.reshape(cells, (-1, 2)).T + 0.5
    return np.column_stack([a * cols + b * rows + c, d * cols + e * rows + f])


def longitudes_and_latitudes(points: Floats, crs: str) -> Floats:
    """`points` in WGS 84; as they are, if their system is a local one, not tied to the Earth."""
    system = parse_crs(crs)
    if not (system.is_geographic or system.is_projected):
        return points
    from rasterio.warp import transform

    try:
        return np.column_stack(transform(system, "EPSG:4326", *points.T.tolist()))
    except Exception as error:  # rasterio's classes for GDAL's errors are private.
        raise GridError(f"the map's places have no longitude and latitude ({error})") from error


def has_areas(placement: Placement) -> bool:
    _, b, _, d, _, _ = placement.transform
    return placement.unit != "degree" or b == d == 0


def cell_areas(placement: Placement, rows: int) -> Floats:
    """The area of a cell in each row, as a column, in squares of `area_unit`."""
    a, b, _, d, e, top = placement.transform
    if 'PROJECTION["Mercator' in (placement.crs or ""):
        message = "areas are those of the Mercator projection, far too large away from the equator"
        warnings.warn(message, GridWarning, stacklevel=2)
    if placement.unit != "degree":
        return np.full((rows, 1), abs(a * e - b * d))
    if not has_areas(placement):
        raise GridError("areas in degrees need a map whose rows run east and west")
    # The area of the ellipsoid between the equator and a latitude has a closed form.
    sine = np.sin(np.radians(np.clip(top + e * np.arange(rows + 1), -90, 90)))
    k = _WGS84_ECCENTRICITY
    zone = (1 - k * k) * (sine / (1 - (k * sine) ** 2) + np.arctanh(k * sine) / k) / 2
    areas: Floats = np.abs(np.diff(zone) * math.radians(a) * _WGS84_RADIUS**2)
    return areas.reshape(rows, 1)


def area_unit(placement: Placement) -> str | None:
    return "metre" if placement.unit == "degree" else placement.unit
