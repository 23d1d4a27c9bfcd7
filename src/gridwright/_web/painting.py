"""A board put back into the document that it came from: in memory, or as that file again."""

import tempfile
from dataclasses import replace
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
from gridwright._web.documents import Document, base_name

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


def edited_name(document: Document) -> str:
    path = PurePath(document.name)
    return f"{path.stem}-edited{path.suffix}"


def differs(document: Document, board: Board) -> bool:
    return bool(_changes(document.reading, board))


def painted(document: Document, board: Board) -> Reading:
    """The reading that `written` would give, without the files. It is quick enough for a stroke."""
    reading = document.reading
    if not (changes := _changes(reading, board)):
        return reading
    values, covered = reading.values_of(WHOLE).copy(), reading.layer.covered
    for cells, value in changes:
        values[cells] = value
        covered = None if covered is None else covered & ~cells
    layer = replace(reading.layer, cells=values, covered=covered)
    return replace(reading, name=edited_name(document), layer=layer)


def written(document: Document, board: Board) -> Written:
    """The file with the board's walls and all else kept, to lie beside the original."""
    with collecting_warnings(), tempfile.TemporaryDirectory() as scratch:
        name, changes = edited_name(document), _changes(document.reading, board)
        # An editor writes one value at a time. With no change, it still renames a map's parts.
        steps = changes or [Change(np.zeros_like(board.blocked), _any_value(document.reading))]
        for number, step in enumerate(steps, 1):
            folder = Path(scratch, str(number))
            folder.mkdir()
            # A map's parts take its name, which must be free for the last step.
            path = folder / (name if number == len(steps) else f"{number}-{name}")
            document, files = _edited(document, step, path)
        grid, locked = document.reading.map_of(WHOLE), board.where(LOCKED)
    if len(wrong := np.argwhere(~locked & ((grid.blocked != board.blocked) | grid.locked))):
        raise GridError(_READS_OTHERWISE.fill(name=name, cell=wrong[0]))
    return Written(files, document.reading)


def _edited(document: Document, change: Change, path: Path) -> tuple[Document, Files]:
    source, reading = document.source, replace(document.reading, layer=document.stored)
    fill = chr(int(change.value)) if reading.layer.letters else change.value
    cells, home = np.argwhere(change.cells), source.path and source.path.parent
    try:
        write_edited(path, source, document.format, reading, cells, fill, home)
    except GridError as error:  # The scratch folder means nothing to the user.
        words = Words.of(error)
        en, ko = (each.replace(str(path), document.name) for each in (words.en, words.ko))
        raise GridError(Words(en, ko)) from error
    paths = sorted(filter(Path.is_file, path.parent.rglob("*")), key=lambda each: each != path)
    files = {each.relative_to(path.parent).as_posix(): each.read_bytes() for each in paths}
    parts = {base_name(name): content for name, content in files.items()}

    def find(name: str) -> Source | None:
        content = parts.get(base_name(name))
        return source.companion(name) if content is None else Source(name, content)

    # What came as bytes stays so, and can lead to no file of this machine.
    origin = path if source.path else files[path.name]
    again = Source(path.name, origin, source.layer, elsewhere=find)
    return Document.read(again, document.format, document.rules), files


def _changes(reading: Reading, board: Board) -> list[Change]:
    """Each kind of cell gets the value that is commonest for it in the file.

    If no value is locked, a locked cell is written as a wall.
    """
    if reading.layer.shape != board.letters.shape:
        raise GridError(_RESIZED.fill(name=reading.name))
    grid, blocked, locked = reading.map_of(WHOLE), board.blocked, board.where(LOCKED)
    wanted = {
        OPEN: grid.blocked & ~blocked,
        WALL: blocked & ~locked & (~grid.blocked | grid.locked),
        LOCKED: locked & ~grid.locked,
    }
    if wanted[LOCKED].any() and _value_for(LOCKED, reading) is None:
        wanted[WALL] |= wanted.pop(LOCKED) & ~grid.blocked
    changes = []
    for kind, cells in wanted.items():
        if cells.any():
            if (value := _value_for(kind, reading)) is None:
                raise GridError(_NO_VALUE.fill(name=reading.name))
            changes.append(Change(cells, value))
    return changes


def _value_for(kind: int, reading: Reading) -> float | None:
    values, no_data = split_no_data(reading.values_of(WHOLE))
    found, counts = np.unique(values[~no_data], return_counts=True)
    usual = _USUAL_LETTERS if reading.layer.letters else _USUAL_NUMBERS
    for candidates in (found[np.argsort(-counts, kind="stable")], usual):
        if len(fitting := candidates[_kinds_of(candidates, reading) == kind]):
            value: float = +fitting[0].item()  # A Boolean becomes a number.
            return value
    return None


def _kinds_of(values: Values, reading: Reading) -> Values:
    assert reading.opens, "the page's maps are read by a rule"
    is_locked = reading.locks.picks(values) if reading.locks else False
    return np.where(reading.opens.picks(values), OPEN, np.where(is_locked, LOCKED, WALL))


def _any_value(reading: Reading) -> float:
    values = (_value_for(kind, reading) for kind in (OPEN, WALL, LOCKED))
    return next(value for value in values if value is not None)
