"""Traits of an array that no rule can state, such as the words that it uses."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from gridwright._judge.layout.values import Array

Traits = Sequence[Hashable]

_TRIAL_DIVISORS = np.arange(2, 100)  # A larger number with none of them passes for a prime.


def _words(cells: Array, lines: Any) -> Traits:
    is_listed = cells.ndim == 1 and isinstance(lines, list) and len(lines) < len(cells)
    return [line for line in lines if isinstance(line, str)] if is_listed else []


def _neighbours(cells: Array, _lines: Any) -> Traits:
    return list(pairwise(cells.tolist())) if cells.ndim == 1 else []


def _lone_marks(cells: Array, _lines: Any) -> Traits:
    """For each cell with a grid's rarest symbol: whether its row has no other, and its column."""
    if cells.ndim != 2 or not cells.size:
        return []
    symbols, counts = np.unique(cells, return_counts=True)
    places = np.nonzero(cells == symbols[counts.argmin()])
    return list(zip(*((np.bincount(axis)[axis] == 1).tolist() for axis in places), strict=True))


def _primality(cells: Array, _lines: Any) -> Traits:
    values = np.unique(cells)[:, None] if cells.dtype.kind == "i" else np.zeros((0, 1), int)
    has_factor = (values % _TRIAL_DIVISORS == 0) & (values > _TRIAL_DIVISORS)
    return [bool(each) for each in (values[:, 0] > 1) & ~has_factor.any(axis=1)]


# Each is given the array, and the same as `Part.plain` has it, line by line.
TRAITS: Mapping[str, Callable[[Array, Any], Traits]] = {
    "words": _words,
    "neighbours": _neighbours,
    "lone marks": _lone_marks,
    "primality": _primality,
}
