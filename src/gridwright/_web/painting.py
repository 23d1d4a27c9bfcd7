"""A board put back into the document that it came from: in memory, or as that file again."""

import tempfile
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePath
from typing import NamedTuple

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._formats.core.blocks import WHOLE
from gridwright._formats.core.errors import collecting_warnings
from gridwright._formats.core.layer import Values, split_no_data
from gridwright._formats.core.source import Source
from gridwright._grid.arrays import Mask
from gridwright._maps.editor import write_edited
from gridwright._maps.interpretation import Reading
from gridwright._web.board import LOCKED, OPEN, WALL, Board
from gridwright._web.documents import Document, finder_among

Files = dict[str, bytes]  # By their paths from one folder. The map's own file is the first.

# For a kind of cell that the map has none of yet.
_USUAL_LETTERS = np.array([ord(letter) for letter in ".#@"])
_USUAL_NUMBERS = np.array([0, 1, 100, 255])

_NO_VALUE = Words(
    "by the rule that it was opened with, {name} has no value for the cells that were painted",
    "{name} 파일을 열 때 쓴 규칙으로는 칠한 칸에 넣을 값이 없습니다",
)
_RESIZED = Words(
    "{name} is no longer of this map's size", "{name} 파일의 크기가 이제 이 지도와 다릅니다"
)
_READS_OTHERWISE = Words(
    "{name} would not read back as this map: the cell {cell[0]},{cell[1]} would differ",
    "{name} 파일을 다시 읽으면 이 지도와 다릅니다. {cell[0]},{cell[1]} 칸이 달라집니다",
)


class Change(NamedTuple):
    cells: Mask
    value: float


class Written(NamedTuple):
    files: Files
    reading: Reading  # Of those files.


class Painting:
    """How a board differs from its document."""

    def __init__(self, document: Document, board: Board) -> None:
        self._document, self._board = document, board
        path = PurePath(document.name)
        self.edited_name = f"{path.stem}-edited{path.suffix}"

    @cached_property
    def changes(self) -> list[Change]:
        """If no value is locked, a locked cell is written as a wall."""
        reading, board = self._document.reading, self._board
        if reading.layer.shape != board.letters.shape:
            raise GridError(_RESIZED.fill(name=reading.name))
        grid, blocked, locked = reading.map_of(WHOLE), board.blocked, board.where(LOCKED)
        wanted = {
            OPEN: grid.blocked & ~blocked,
            WALL: blocked & ~locked & (~grid.blocked | grid.locked),
            LOCKED: locked & ~grid.locked,
        }
        if wanted[LOCKED].any() and LOCKED not in self._values:
            wanted[WALL] |= wanted.pop(LOCKED) & ~grid.blocked
        kinds = [kind for kind, cells in wanted.items() if cells.any()]
        if any(kind not in self._values for kind in kinds):
            raise GridError(_NO_VALUE.fill(name=reading.name))
        return [Change(wanted[kind], self._values[kind]) for kind in kinds]

    def reading(self) -> Reading:
        """The one that `written` would give, without the files. It is quick enough for a stroke."""
        reading = self._document.reading
        if not self.changes:
            return reading
        values, covered = reading.values_of(WHOLE).copy(), reading.layer.covered
        for cells, value in self.changes:
            values[cells] = value
            covered = None if covered is None else covered & ~cells
        layer = replace(reading.layer, cells=values, covered=covered)
        return replace(reading, name=self.edited_name, layer=layer)

    def written(self) -> Written:
        """The file with the board's walls and all else kept, to lie beside the original."""
        document, board, name = self._document, self._board, self.edited_name
        with collecting_warnings(), tempfile.TemporaryDirectory() as scratch:
            # An editor writes one value at a time. With no change, it still renames a map's parts.
            no_cell = np.zeros_like(board.blocked)
            steps = self.changes or [Change(no_cell, next(iter(self._values.values())))]
            for number, step in enumerate(steps, 1):
                folder = Path(scratch, str(number))
                folder.mkdir()
                # A map's parts take its name, which must be free for the last step.
                path = folder / (name if number == len(steps) else f"{number}-{name}")
                document, files = _edited(document, step, path, self._document.name)
            grid, locked = document.reading.map_of(WHOLE), board.where(LOCKED)
        if len(wrong := np.argwhere(~locked & ((grid.blocked != board.blocked) | grid.locked))):
            raise GridError(_READS_OTHERWISE.fill(name=name, cell=wrong[0]))
        return Written(files, document.reading)

    @cached_property
    def _values(self) -> dict[int, float]:
        """For each kind of cell that can have one, the value that is commonest in the file."""
        reading = self._document.reading
        values, no_data = split_no_data(reading.values_of(WHOLE))
        found, counts = np.unique(values[~no_data], return_counts=True)
        usual = _USUAL_LETTERS if reading.layer.letters else _USUAL_NUMBERS
        chosen: dict[int, float] = {}
        for candidates in (found[np.argsort(-counts, kind="stable")], usual):
            kinds = _kinds_of(candidates, reading)
            for kind in (OPEN, WALL, LOCKED):
                if len(fitting := candidates[kinds == kind]):
                    chosen.setdefault(kind, +fitting[0].item())  # A Boolean becomes a number.
        return chosen


def _edited(document: Document, change: Change, path: Path, name: str) -> tuple[Document, Files]:
    source, reading = document.source, replace(document.reading, layer=document.stored)
    fill = chr(int(change.value)) if reading.layer.letters else change.value
    cells, home = np.argwhere(change.cells), source.path and source.path.parent
    write_edited(path, source, document.format, reading, cells, fill, home, name)
    paths = sorted(filter(Path.is_file, path.parent.rglob("*")), key=lambda each: each != path)
    files = {each.relative_to(path.parent).as_posix(): each.read_bytes() for each in paths}
    # What came as bytes stays so, and can lead to no file of this machine.
    origin = path if source.path else files[path.name]
    again = Source(path.name, origin, source.layer, elsewhere=finder_among(files, source.companion))
    return Document.read(again, document.format, document.rules), files


def _kinds_of(values: Values, reading: Reading) -> Values:
    assert reading.opens, "the page's maps are read by a rule"
    is_locked = reading.locks.picks(values) if reading.locks else False
    return np.where(reading.opens.picks(values), OPEN, np.where(is_locked, LOCKED, WALL))
