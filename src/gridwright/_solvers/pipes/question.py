"""The arguments of `route_pipes`, checked."""

from dataclasses import dataclass
from typing import Literal, cast

import numpy as np

from gridwright._errors import GridError
from gridwright._grid import (
    GridLike,
    Mask,
    Shape,
    first_cell,
    nowhere,
    read_marks,
    read_obstacles,
    shown,
    snapshot,
)

Moves = Literal["forward", 4, 8]

# A direction is an index into STEPS. Straight moves come first, so that they win ties.
STEPS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
DIRECTIONS: dict[Moves, tuple[int, ...]] = {
    "forward": (2, 1, 3),
    4: (2, 4, 6, 0),
    8: (2, 4, 6, 0, 1, 3, 5, 7),
}
SIDES = {"left": np.s_[:, :1], "right": np.s_[:, -1:], "top": np.s_[:1, :], "bottom": np.s_[-1:, :]}
OPPOSITE = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}


@dataclass(frozen=True, eq=False)
class PipesQuestion:
    """Private, read-only copies. `sides` names the two ends if they are two different sides."""

    blocked: Mask
    locked: Mask
    source: Mask
    sink: Mask
    sides: tuple[str, str] | None
    moves: Moves
    shared_ends: bool


def read_question(
    grid: GridLike,
    moves: object,
    source: str | GridLike,
    sink: str | GridLike,
    shared_ends: bool,
    locked: GridLike | None,
) -> PipesQuestion:
    if not isinstance(moves, str | int | np.integer) or moves not in DIRECTIONS:
        raise GridError(f"moves must be 'forward', 4 or 8, not {shown(moves)}")
    blocked, locks = read_obstacles(grid, "blocked", locked)
    ends = _read_end(source, "source", blocked.shape), _read_end(sink, "sink", blocked.shape)
    sides = None
    if isinstance(source, str) and isinstance(sink, str) and source != sink:
        sides = (source, sink)
    if moves == "forward" and (sides is None or OPPOSITE[sides[0]] != sides[1]):
        raise GridError("forward moves go between opposite sides only; use 4 or 8 moves")
    question = PipesQuestion(
        snapshot(blocked),
        nowhere(blocked.shape) if locks is None else locks,
        *ends,
        sides,
        cast(Moves, moves),
        bool(shared_ends),
    )
    if shared_ends:
        _refuse_touching_ends(question)
    return question


def next_to(cells: Mask, moves: Moves) -> Mask:
    """`cells` and all that are one step away, taking a forward step to be any of eight."""
    rows, cols = cells.shape
    padded = np.pad(cells, 1)
    grown = cells.copy()
    for row, col in STEPS[:: 2 if moves == 4 else 1]:
        grown |= padded[1 + row : 1 + row + rows, 1 + col : 1 + col + cols]
    return grown


def _read_end(end: str | GridLike, name: str, shape: Shape) -> Mask:
    if not isinstance(end, str):
        return read_marks(end, name, shape)[0]
    if end not in SIDES:
        raise GridError(f"{name} must be a mask or one of {', '.join(SIDES)}, not {shown(end)}")
    line = np.zeros((1, shape[1]) if end in ("left", "right") else (shape[0], 1), bool)
    line[SIDES[end]] = True
    return np.broadcast_to(line, shape)


def _refuse_touching_ends(question: PipesQuestion) -> None:
    free = ~question.blocked
    touching = next_to(question.source & free, question.moves) & question.sink & free
    if touching.any():
        raise GridError(
            f"the source and the sink touch at {first_cell(touching)}, "
            "so with shared ends no cut lies between them"
        )
