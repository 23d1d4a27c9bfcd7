"""A map read from a file, and where it lies in the world."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Placement:
    """Where a map's cells lie.

    Attributes:
        transform: `(a, b, c, d, e, f)`, in rasterio's order. The top left corner of cell
            `(row, col)` is at `x = a * col + b * row + c`, `y = d * col + e * row + f`.
        crs: The coordinate reference system as WKT, where the file names one.
        unit: The unit of x and y, such as "metre" or "degree", where it is known.
    """

    transform: tuple[float, float, float, float, float, float]
    crs: str | None = None
    unit: str | None = None


@dataclass(frozen=True, eq=False)
class Map:
    """A grid with obstacles. Every solver takes one in place of an array.

    Attributes:
        blocked: True on every cell that is not open.
        locked: True on the blocked cells that may never be opened.
        placement: Where the cells lie, if the file says.
        no_data: True on the locked cells that the file has no value for; None if there are none.
    """

    blocked: NDArray[np.bool_]
    locked: NDArray[np.bool_]
    placement: Placement | None = None
    no_data: NDArray[np.bool_] | None = None
