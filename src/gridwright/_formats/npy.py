"""NumPy's `.npy`. Only numbers are read, so a pickle is never loaded."""

import os
import warnings
from pathlib import Path

import numpy as np
from numpy.lib import format as npy_format

from gridwright._errors import GridError
from gridwright._formats.layer import Layer, Values, check_numbers, split_no_data
from gridwright._formats.source import Source, decoding
from gridwright._map import Placement

MAGIC = b"\x93NUMPY"


def read(source: Source) -> Layer:
    with source.open() as stream:
        with decoding(".npy header"), warnings.catch_warnings(action="ignore"):
            is_first_version = npy_format.read_magic(stream) == (1, 0)
            shape, is_fortran, dtype = (
                npy_format.read_array_header_1_0(stream)
                if is_first_version
                else npy_format.read_array_header_2_0(stream)
            )
        check_numbers(dtype, len(shape))
        source.check_shape(*shape)
        promised = shape[0] * shape[1] * dtype.itemsize
        start = stream.tell()
        if (held := stream.seek(0, os.SEEK_END) - start) != promised:
            raise GridError(f"the header promises {promised:,} bytes of cells, but {held:,} follow")
        stream.seek(start)
        cells = np.frombuffer(stream.read(), dtype)
    rows, cols = map(int, shape)
    return Layer(cells.reshape(rows, cols, order="F" if is_fortran else "C"), "a NumPy array")


def write(path: Path, values: Values, placement: Placement | None) -> None:
    plain, no_data = split_no_data(values)
    with path.open("wb") as file:
        np.save(file, np.where(no_data, np.nan, plain) if no_data.any() else plain)
