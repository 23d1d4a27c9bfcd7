"""From a file, named at the start or sent by the page, to boards and the document behind them."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath, PureWindowsPath
from typing import NamedTuple, Self

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._contest.read import problem_of, read_contest
from gridwright._formats.core.blocks import WHOLE
from gridwright._formats.core.errors import collecting_warnings, errors_named
from gridwright._formats.core.layer import Layer
from gridwright._formats.core.source import Source
from gridwright._formats.detection import format_of
from gridwright._formats.registry import read_layer
from gridwright._maps.interpretation import Reading
from gridwright._maps.overlays import FileFinder
from gridwright._maps.rules import Rules
from gridwright._web.board import Board
from gridwright._web.limits import MAX_BOARDS, MAX_CELLS, check_shape

PASTED = "pasted.txt"  # What the page calls text that came from no file.

# The maps that name other files, in the order in which one is picked from several.
_NAMING_OTHERS = (".yaml", ".yml", ".ldtk", ".tmx", ".tmj", ".json", ".asc")

_TOO_MANY_BOARDS = Words(
    f"the page takes at most {MAX_BOARDS:,} boards, with {MAX_CELLS:,} cells in all",
    f"이 페이지에서는 테스트 케이스 {MAX_BOARDS:,}개, 모두 합쳐 {MAX_CELLS:,}칸까지만 다룹니다",
)
_ONE_AT_A_TIME = Words(
    "only a ROS, Tiled, LDtk or ESRI ASCII map can come with other files. Open one file, or run "
    "`gridwright explore FILE`, which finds those beside it",
    "다른 파일과 함께 열 수 있는 것은 ROS, Tiled, LDtk, ESRI ASCII 지도뿐입니다. 파일을 하나만 "
    "열거나, 옆에 있는 파일도 찾아 읽는 `gridwright explore 파일`을 실행하세요",
)


@dataclass(frozen=True, eq=False)
class Document:
    """A map's file, and how it is read."""

    source: Source
    format: str
    rules: Rules
    stored: Layer  # As its reader gave it, which its editor needs.
    reading: Reading  # With the values in memory.

    @classmethod
    def read(cls, source: Source, format: str, rules: Rules) -> Self:
        stored = read_layer(source, format)
        with errors_named(source.name):
            check_shape(*stored.shape)
            layer = replace(stored, cells=stored.cells[WHOLE])
        return cls(source, format, rules, stored, rules.read(source, layer))

    def reread(self) -> Self:
        """As the file is now. Its owner may have saved it since, from the page or an editor."""
        with collecting_warnings():  # Opening it gave them.
            return self.read(self.source.unread(), self.format, self.rules)

    @property
    def name(self) -> str:
        return PurePath(self.source.name).name

    def digest(self) -> str:
        """What the page calls it by. It is the same after a restart, however the file came."""
        source = self.source
        said = self.name, self.format, source.layer, self.rules.opens, self.rules.locks
        digest = hashlib.sha256(ascii(said).encode())
        digest.update(np.ma.getdata(self.reading.values_of(WHOLE)).tobytes())
        if not source.is_folder:
            with source.open() as stream:
                while piece := stream.read(2**20):
                    digest.update(piece)
        return digest.hexdigest()


class Opened(NamedTuple):
    name: str
    problem: str
    boards: list[Board]
    document: Document | None  # None for contest text, which the boards hold all of.
    contest: str | None  # The problem whose contest text it is.
    warnings: list[Words]


def open_source(
    source: Source,
    problem: str,
    format: str | None = None,
    open_values: str | None = None,
    locked_values: str | None = None,
) -> Opened:
    """Valid contest text selects its own problem. Any other map is read for `problem`.

    A plan can be made on any of them, so its tab stays.
    """
    tab, contest, document = problem, None, None
    source.max_cells = MAX_CELLS
    with collecting_warnings() as warnings:
        format = format_of(source, format)
        if format == "contest":
            problem = problem_of(source.data) or _problem_meant(source.data, tab)
            contest = source.problem = problem
        if contest and {open_values, locked_values, source.layer} == {None}:
            boards = _contest_boards(source, problem)
        else:
            document = Document.read(source, format, Rules(open_values, locked_values))
            grid = document.reading.whole_map()
            boards = [Board.from_map(problem, grid.blocked, grid.locked)]
    tab = "plan" if tab == "plan" else problem
    return Opened(
        PurePath(source.name).name, tab, boards, None if contest else document, contest, warnings
    )


def source_among(files: Mapping[str, bytes], layer: str | None) -> Source:
    """The map among files that were sent together. It can reach those, and nothing else."""
    name, *others = sorted(files, key=_precedence)
    if others and _precedence(name) == len(_NAMING_OTHERS):
        raise GridError(_ONE_AT_A_TIME)
    return Source(name, files[name], layer, elsewhere=finder_among(files))


def finder_among(files: Mapping[str, bytes], otherwise: FileFinder = lambda _: None) -> FileFinder:
    """It finds one of `files` by its name alone, whatever folder it is asked for in."""
    by_name = {base_name(path): content for path, content in files.items()}

    def find(path: str) -> Source | None:
        content = by_name.get(base_name(path))
        return otherwise(path) if content is None else Source(path, content, max_cells=MAX_CELLS)

    return find


def base_name(path: str) -> str:
    """The last part of a path of any system."""
    return PureWindowsPath(path).name


def _precedence(name: str) -> int:
    suffix = PurePath(name).suffix.lower()
    return (*_NAMING_OTHERS, suffix).index(suffix)


def _problem_meant(faulty: bytes, tab: str) -> str:
    """Whose input this was to be, so that the error names the line at fault."""
    if faulty.count(b".") + faulty.count(b"x") > faulty.count(b"0") + faulty.count(b"1"):
        return "pipes"
    return "cores" if tab == "cores" else "walls"


def _contest_boards(source: Source, problem: str) -> list[Board]:
    with errors_named(source.name):
        grids = read_contest(problem, source.data)
        if len(grids) > MAX_BOARDS or sum(grid.rows * grid.cols for grid in grids) > MAX_CELLS:
            raise GridError(_TOO_MANY_BOARDS)
        return [Board.from_map(problem, grid.to_array()) for grid in grids]
