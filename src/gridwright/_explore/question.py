"""What the page asks: a board, a problem and its rules. The library gives the answer."""

import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from gridwright._draw.model import Scene
from gridwright._draw.scenes import scene_of
from gridwright._errors import GridError
from gridwright._explore.board import CORE, LOCKED, SINK, SOURCE, WALL, Board
from gridwright._explore.limits import MAX_SIDE
from gridwright._grid import Mask, shown
from gridwright._solvers.cores.solve import Wiring, wire_cores
from gridwright._solvers.pipes.question import Moves
from gridwright._solvers.pipes.solve import Pipes, route_pipes
from gridwright._solvers.walls.solve import Walls, break_walls

PROBLEMS = ("pipes", "walls", "cores")
MOVES: tuple[Moves, ...] = ("forward", 4, 8)
ENDS = ("left", "right", "top", "bottom", "painted")
WIDTHS = range(1, 100, 2)
BEST_COUNTS = range(61)

_Choice = TypeVar("_Choice")


class Question:
    """A request's JSON. Each field is checked when it is used."""

    def __init__(self, body: bytes, check_in: Callable[[], None] = lambda: None) -> None:
        """A long search calls `check_in` now and then, which may stop it by raising."""
        try:
            self._fields: dict[str, Any] = json.loads(body)
        except (ValueError, RecursionError) as error:
            raise GridError("the request is not JSON") from error
        if not (isinstance(self._fields, dict) and isinstance(self._fields.get("cells"), str)):
            raise GridError("the request holds no board")
        self._check_in = check_in
        self.problem = self.field("problem", PROBLEMS)
        self.board = Board.from_text(
            self._fields["cells"], self.field("cols", range(1, MAX_SIDE + 1))
        )

    def field(self, name: str, choices: Sequence[_Choice]) -> _Choice:
        value = self._fields.get(name)
        if value not in choices:
            raise GridError(f"{name} cannot be {shown(value)}")
        return choices[choices.index(value)]

    def scene(self) -> Scene:
        if self.problem == "walls":
            return scene_of(self.walls(), best=self.field("best", BEST_COUNTS))
        return scene_of(self._pipes() if self.problem == "pipes" else self._wiring())

    def walls(self) -> Walls:
        return break_walls(
            self.board.blocked,
            connectivity=self.field("connectivity", (4, 8)),
            width=self.field("width", WIDTHS),
            locked=self.board.where(LOCKED),
        )

    def _pipes(self) -> Pipes:
        source, sink = self._end("source", SOURCE), self._end("sink", SINK)
        return route_pipes(
            self.board.blocked,
            moves=self.field("moves", MOVES),
            source=source,
            sink=sink,
            shared_ends=not (isinstance(source, str) and isinstance(sink, str)),
            locked=self.board.where(LOCKED),
        )

    def _end(self, name: str, letter: int) -> str | Mask:
        side = self.field(name, ENDS)
        if side != "painted":
            return side
        painted = self.board.where(letter)
        if not painted.any():
            raise GridError(f"no {name} cell is painted yet")
        return painted

    def _wiring(self) -> Wiring:
        return wire_cores(
            self.board.where(CORE),
            blocked=self.board.where(WALL, LOCKED),
            bends=self.field("wires", ("straight", "bending")) == "bending",
            progress=lambda *_: self._check_in(),
        )
