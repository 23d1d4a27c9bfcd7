"""Contest text as a map like any other, so that rules and options apply to it."""

import warnings

import numpy as np

from gridwright._errors import GridError, GridWarning, quoted
from gridwright._formats.contest.read import problem_of, read_contest, starts_like_contest
from gridwright._formats.layer import Layer
from gridwright._formats.source import Source


def recognises(source: Source) -> bool:
    return starts_like_contest(source.data)


def read(source: Source) -> Layer:
    problem = source.problem or problem_of(source.data) or "walls"
    grids = read_contest(problem, source.data)
    numbers = map(str, range(1, len(grids) + 1))
    if source.layer is not None and source.layer not in numbers:
        raise GridError(f"there is no board {quoted(source.layer)}; there are {len(grids):,}")
    if source.layer is None and len(grids) > 1:
        message = f"{source.name}: only the first of {len(grids):,} boards is read"
        warnings.warn(message, GridWarning, stacklevel=2)
    blocked = grids[int(source.layer or 1) - 1].to_array()
    if problem == "pipes":
        letters = np.where(blocked, np.uint8(ord("x")), np.uint8(ord(".")))
        return Layer(letters, "contest text", letters=True, open_rule=".")
    return Layer(blocked, "contest text", open_rule="0")
