"""The values in a file, before any rule says which of them are open."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from gridwright._errors import GridError
from gridwright._map import Placement

Values = NDArray[Any]  # A masked or NaN cell has no data.
Window = tuple[slice, slice]
WHOLE = (slice(None), slice(None))

USUAL_NO_DATA = -9999

_WINDOW_COLS = 4096
_WINDOW_CELLS = 2**23


class Raster(Protocol):
    """A 2-D array, in memory or read from disk a window at a time."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def dtype(self) -> np.dtype[Any]: ...
    def __getitem__(self, window: Window, /) -> Values: ...


@dataclass(frozen=True)
class Layer:
    """What a reader returns."""

    cells: Raster
    kind: str  # What the file was read as, for a person: "a PNG image".
    placement: Placement | None = None
    letters: bool = False  # The values are code points.
    open_rule: str | None = None  # The format's own rule, if it has one. Failing that:
    empty_values: tuple[int, ...] = (0,)  # one of these is open, beside just one other value.
    block: tuple[int, int] = (1, 1)  # The shape of the pieces that the file is stored in.

    @property
    def shape(self) -> tuple[int, int]:
        rows, cols = self.cells.shape
        return rows, cols


def check_numbers(dtype: np.dtype[Any], dimensions: int) -> None:
    """Refuse an array that cannot be a map."""
    if dimensions != 2:
        raise GridError(f"a map has 2 dimensions, but this array has {dimensions}")
    if dtype.kind not in "biuf":
        raise GridError(f"a map holds real numbers or Booleans, but this array holds {dtype}")


def split_no_data(values: Values) -> tuple[Values, NDArray[np.bool_]]:
    """The plain values, and where there is no data."""
    plain, no_data = np.ma.getdata(values), np.ma.getmaskarray(values)
    return plain, (no_data | np.isnan(plain) if plain.dtype.kind == "f" else no_data)


def fill_no_data(values: Values, nan: bool = True) -> tuple[Values, float]:
    """`values` with the no-data cells set to a number that no other cell holds; and that number."""
    plain, no_data = split_no_data(values)
    fill: float = USUAL_NO_DATA
    if plain.dtype.kind == "f" and nan:
        fill = np.nan
    elif plain.dtype.kind == "b":
        plain, fill = plain.astype(np.uint8), 255
    else:
        if ((plain == fill) & ~no_data).any():
            fill = int(np.setdiff1d(np.arange(fill - plain.size, fill), plain)[-1])
        if plain.dtype == np.uint64 and plain.max() < 2**63:
            plain = plain.astype(np.int64)  # NumPy would promote it to float.
    filled = plain.astype(np.result_type(plain, np.min_scalar_type(fill)))
    filled[no_data] = fill
    return filled, fill


def window_shape(shape: tuple[int, ...], block: tuple[int, int] = (1, 1)) -> tuple[int, int]:
    """A piece small enough to work on, made of whole blocks of the file unless they are huge."""
    if block[0] * block[1] > 4 * _WINDOW_CELLS:
        block = (1, 1)
    cols = min(shape[1], _in_whole_steps(_WINDOW_COLS, block[1]), 4 * _WINDOW_COLS)
    return min(shape[0], _in_whole_steps(_WINDOW_CELLS // cols, block[0])), cols


def windows(shape: tuple[int, ...], block: tuple[int, int] = (1, 1)) -> Iterator[Window]:
    """Windows that cover `shape`, in reading order."""
    rows, cols = window_shape(shape, block)
    for top in range(0, shape[0], rows):
        for left in range(0, shape[1], cols):
            yield slice(top, min(top + rows, shape[0])), slice(left, min(left + cols, shape[1]))


def _in_whole_steps(length: int, step: int) -> int:
    return max(1, round(length / step)) * step
