"""A map read from a file, and where it lies in the world."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Placement:
    """Where a map's cells lie."""

    transform: tuple[float, float, float, float, float, float]
    crs: str | None = None


@dataclass(frozen=True, eq=False)
class Map:
    """Which cells are blocked, and which of those may never be opened."""

    blocked: NDArray[np.bool_]
    locked: NDArray[np.bool_]
    placement: Placement | None = None
