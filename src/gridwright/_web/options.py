"""The options of the command that asks what the page asks."""

import io

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._formats.core.blocks import WHOLE
from gridwright._formats.core.ground import SQUARE_METRES_IN
from gridwright._formats.core.layer import Values
from gridwright._grid.arrays import Mask
from gridwright._maps.interpretation import Reading
from gridwright._maps.requests.walls import WallsRequest
from gridwright._solvers.pipes.question import SIDES
from gridwright._solvers.walls.solve import break_walls
from gridwright._web.board import LOCKED, SINK, SOURCE, TARGET, WALLS
from gridwright._web.painting import Files
from gridwright._web.question import Question

_MOST_RECTANGLES = 8  # More are given as a mask.
_WIDTHS = range(1, 100, 2)
_BEST_COUNTS = range(1, 61)

_UNPAINTED = {
    SOURCE: Words("no source cell is painted yet", "출발 칸을 아직 칠하지 않았습니다"),
    SINK: Words("no sink cell is painted yet", "도착 칸을 아직 칠하지 않았습니다"),
}


def walls_request(question: Question) -> WallsRequest:
    return WallsRequest(question.choice("connectivity", (4, 8)), question.choice("width", _WIDTHS))


class Options:
    """The `words` that follow the map's name, and the `files` that they name.

    They say whatever the board and its rules hold that the map's file does not.
    """

    def __init__(self, question: Question, reading: Reading, stem: str, start: Mask | None) -> None:
        """The files' names begin with `stem`. A plan for a budget improves on `start`."""
        self.words: list[str] = []
        self.files: Files = {}
        self._question, self._board = question, question.board
        self._reading, self._stem = reading, stem
        if question.problem == "cores":
            self._add_wires()
            return
        if (locked := self._board.where(LOCKED)).any():
            self._add_places("--blocked", locked & ~reading.map_of(WHOLE).locked)
        if question.problem == "pipes":
            self._add_ends()
        elif question.problem == "walls":
            self._add_breaks()
        else:
            self._add_goal(start)

    def _add_wires(self) -> None:
        if self._question.choice("wires", ("straight", "bending")) == "bending":
            self.words.append("--bends")
        if (obstacles := self._board.where(*WALLS, LOCKED)).any():
            self._add_file("--blocked", obstacles)

    def _add_breaks(self) -> None:
        request = walls_request(self._question)
        self._add("--connectivity", request.connectivity, usual=4)
        self._add("--width", request.width, usual=1)
        self._add("--best", self._question.choice("best", _BEST_COUNTS))
        self._add("--layer", self._question.choice("layer", ("gains", "sizes")), usual="gains")

    def _add_ends(self) -> None:
        question = self._question
        named = [f"@{name}" for name in self._reading.layer.places]
        for flag, name, letter in (("--from", "source", SOURCE), ("--to", "sink", SINK)):
            if (end := question.choice(name, (*SIDES, *named, "painted"))) != "painted":
                self._add(flag, end)
            elif (cells := self._board.where(letter)).any():
                self._add_places(flag, cells, most=1)
            else:
                raise GridError(_UNPAINTED[letter])
        self._add("--moves", question.choice("moves", ("forward", 4, 8)), usual=4)
        self._add("--radius", question.text("radius"))

    def _add_goal(self, start: Mask | None) -> None:
        question = self._question
        if (prices := self._board.prices()) is not None:
            self._add_file("--costs", prices)
        if (goal := question.choice("goal", ("join", "grow", "routes"))) == "routes":
            self._add("--routes", question.text("count") or 1)
            self._add_ends()
            return
        self._add_places("--targets", targets := self._board.where(TARGET))
        if goal == "grow":
            unit = question.choice("unit", ("", *SQUARE_METRES_IN))
            self._add("--budget", (question.text("budget") or "0") + unit)
            if start is not None:
                self._add_file("--start", start)
        else:
            self._add("--width", question.text("square"), usual=1)
            if not targets.any():
                self._add("--min-size", question.text("minSize"), usual=1)
        self._add("--connectivity", question.choice("connectivity", (4, 8)), usual=4)
        self._add("--seconds", question.text("seconds"), usual=0)

    def _add(self, flag: str, value: object, usual: object = "") -> None:
        if str(value) != str(usual):
            self.words += option(flag, str(value))

    def _add_places(self, flag: str, cells: Mask, most: int = _MOST_RECTANGLES) -> None:
        if (rectangles := _rectangles(cells, most)) is None:
            self._add_file(flag, cells)
        for rectangle in rectangles or ():
            self._add(flag, rectangle)

    def _add_file(self, flag: str, values: Values) -> None:
        name, content = f"{self._stem}-{flag.removeprefix('--')}.npy", io.BytesIO()
        np.save(content, values)
        self.files[name] = content.getvalue()
        self._add(flag, name)


def option(flag: str, value: str | None) -> list[str]:
    """No words if there is no value. One that starts with a dash must not pass for a flag."""
    if not value:
        return []
    return [f"{flag}={value}"] if value.startswith("-") else [flag, value]


def _rectangles(cells: Mask, most: int) -> list[str] | None:
    """The pieces of `cells` as places, if they are all rectangles and there are few of them."""
    if not cells.any():
        return []
    pieces = break_walls(~cells)
    if pieces.region_count > most:
        return None
    places = []
    for label in range(1, pieces.region_count + 1):
        piece = np.argwhere(pieces.labels == label)
        first, last = piece.min(axis=0), piece.max(axis=0)
        if (last - first + 1).prod() != len(piece):
            return None
        corners = dict.fromkeys(f"{row},{col}" for row, col in (first, last))
        places.append(":".join(corners))
    return places
