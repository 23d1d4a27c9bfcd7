"""Traits of an array that no rule can state, such as the words that it uses."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from gridwright._judge.layout.values import Array

Traits = Sequence[Hashable]
Plain = Callable[[], Any]  # Gives an array as `Part.plain` has it, line by line.

_TRIAL_DIVISORS = np.arange(2, 100)  # A larger number with none of them passes for a prime.


def _lines_of(cells: Array, plain: Plain) -> list[Any]:
    """Its runs, if it is those of several lines, end to end."""
    lines = plain() if cells.ndim == 1 else None
    return lines if isinstance(lines, list) and len(lines) < len(cells) else []


def _words(cells: Array, plain: Plain) -> Traits:
    lines = _lines_of(cells, plain) if cells.dtype.kind == "U" else []
    return [line for line in lines if isinstance(line, str)]


def _rises(cells: Array, plain: Plain) -> Traits:
    """For each two neighbours on a line: whether the second is greater."""
    lines = _lines_of(cells, plain) if cells.dtype.kind == "i" else []
    return [a < b for line in lines if isinstance(line, list) for a, b in pairwise(line)]


def _multiplicities(cells: Array, _plain: Plain) -> Traits:
    """How often each value occurs."""
    counts: list[int] = np.unique(cells, return_counts=True)[1].tolist()
    return counts


def _nesting(cells: Array, _plain: Plain) -> Traits:
    """For each bracket: whether none so far was closed too early, and all are closed at the end."""
    if cells.dtype.kind != "U":
        return []
    steps = np.isin(cells, [*"([{"]).astype(int) - np.isin(cells, [*")]}"])
    depths = steps[steps != 0].cumsum().tolist()
    return [(depth >= 0, depths[-1] == 0) for depth in depths]


def _neighbours(cells: Array, _plain: Plain) -> Traits:
    return list(pairwise(cells.tolist())) if cells.ndim == 1 else []


def _lone_marks(cells: Array, _plain: Plain) -> Traits:
    """For each cell with a grid's rarest symbol: whether its row has no other, and its column."""
    if cells.ndim != 2 or not cells.size:
        return []
    symbols, counts = np.unique(cells, return_counts=True)
    places = np.nonzero(cells == symbols[counts.argmin()])
    return list(zip(*((np.bincount(axis)[axis] == 1).tolist() for axis in places), strict=True))


def _primality(cells: Array, _plain: Plain) -> Traits:
    values = np.unique(cells)[:, None] if cells.dtype.kind == "i" else np.zeros((0, 1), int)
    has_factor = (values % _TRIAL_DIVISORS == 0) & (values > _TRIAL_DIVISORS)
    return [bool(each) for each in (values[:, 0] > 1) & ~has_factor.any(axis=1)]


TRAITS: Mapping[str, Callable[[Array, Plain], Traits]] = {
    "words": _words,
    "rises": _rises,
    "multiplicities": _multiplicities,
    "nesting": _nesting,
    "neighbours": _neighbours,
    "lone marks": _lone_marks,
    "primality": _primality,
}
