"""Arrays for the kernels, with or without NumPy."""

import mmap
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    _Code = Literal["B", "i", "q", "Q", "d"]

_ITEM_BYTES = {"B": 1, "i": 4, "q": 8, "Q": 8, "d": 8}
_SMALL_BYTES = 2**16


def empty(code: "_Code", *shape: int) -> "Any":
    """Like `zeros`, but memory that is used again is not cleared first."""
    if "numpy" in sys.modules:
        import numpy

        return numpy.empty(shape, code)
    return zeros(code, *shape)


def zeros(code: "_Code", *shape: int) -> "Any":
    """An array of the `struct` type `code`. Memory that is never touched costs nothing.

    NumPy's arrays use huge pages, which are faster, but importing it takes longer than the
    largest contest input does. So it serves only where something else has loaded it already;
    otherwise the result is a memoryview, and no length in `shape` may be 0.
    """
    if "numpy" in sys.modules:
        import numpy

        return numpy.zeros(shape, code)
    size = _ITEM_BYTES[code]
    for length in shape:
        size *= length
    if size <= _SMALL_BYTES:
        return memoryview(bytearray(size)).cast(code, shape)
    private = {} if sys.platform == "win32" else {"flags": mmap.MAP_PRIVATE}
    try:
        return memoryview(mmap.mmap(-1, size, **private)).cast(code, shape)
    except OSError as error:
        raise MemoryError from error
