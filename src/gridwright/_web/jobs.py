"""A question as a run of a map command: here and now in memory, or later in a shell."""

import argparse
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import PurePath
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

from gridwright._base.errors import GridError
from gridwright._cli import shell
from gridwright._cli.maps import cores, pipes, plan, walls
from gridwright._cli.maps.inputs.files import MapFiles
from gridwright._cli.usage import Parser, argparse_words
from gridwright._formats.core.layer import Layer
from gridwright._formats.core.source import Source
from gridwright._formats.detection import format_of
from gridwright._grid.arrays import Mask
from gridwright._maps.interpretation import Reading
from gridwright._maps.rules import Rules
from gridwright._web.board import CORE, LOCKED, Board
from gridwright._web.documents import PASTED, Document
from gridwright._web.options import Options, option
from gridwright._web.painting import Files, Painting
from gridwright._web.question import Question

_COMMANDS = {"pipes": pipes, "walls": walls, "cores": cores, "plan": plan}


class Recipe(NamedTuple):
    """A command line, and the files that it needs which the user does not have yet."""

    line: str
    files: Files


@dataclass(frozen=True, eq=False)
class Job:
    question: Question
    file: Document | None  # What the board came from, if it still has that file's shape.
    start: Mask | None = None

    @property
    def stem(self) -> str:
        """What the names of files for this map begin with."""
        return PurePath(self._document.name).stem

    @cached_property
    def command(self) -> Any:
        """The options, as the command has parsed them."""
        module = _COMMANDS[self.question.problem]
        words = [*self._reading_words(), *self._options.words]
        return module.parse(_parser(module).parse_args(words, argparse.Namespace(preread=None)))

    def files(self) -> MapFiles:
        return _FilesInMemory(self._reading, self._document.format, self._options.files)

    def recipe(self) -> Recipe:
        document, board = self._document, self.question.board
        name, reading = document.source.name, document.reading
        if document is not self.file:
            files = {name: document.source.data}
        elif (painting := Painting(current := document.reread(), board)).changes:
            name, (files, reading) = painting.edited_name, painting.written()
        else:
            files = {name: document.source.data} if name == PASTED else {}
            reading = current.reading
        options = Options(self.question, reading, self.stem, self.start)
        words = [shell.as_argument(name), *self._format_words(), *self._reading_words()]
        line = shell.joined(["gridwright", self.question.problem, *words, *options.words])
        return Recipe(line, files | options.files)

    @cached_property
    def _document(self) -> Document:
        """The file, or the board as a text map. No file's rule tells cores from walls."""
        board = self.question.board
        if self.question.problem == "cores":
            text = Source("cores.txt", board.to_text(CORE))
            return Document.read(text, "text", Rules("."))
        return self.file or plain_document(board)

    @cached_property
    def _reading(self) -> Reading:
        document, board = self._document, self.question.board
        return Painting(document, board).reading() if document is self.file else document.reading

    @cached_property
    def _options(self) -> Options:
        return Options(self.question, self._reading, self.stem, self.start)

    def _reading_words(self) -> list[str]:
        if self.question.problem == "cores":
            return []
        source, rules = self._document.source, self._document.rules
        given = {"--input-layer": source.layer, "--open": rules.opens, "--lock": rules.locks}
        return [word for flag, value in given.items() for word in option(flag, value)]

    def _format_words(self) -> list[str]:
        document = self._document
        try:
            is_evident = format_of(document.source.unread()) == document.format
        except GridError:
            is_evident = False
        return [] if is_evident else ["--input-format", document.format]


def plain_document(board: Board) -> Document:
    """The board as a text map: `.` is open, `#` a wall and `L` a locked one."""
    locks = chr(LOCKED) if board.where(LOCKED).any() else None
    return Document.read(Source("map.txt", board.to_text()), "text", Rules(".", locks))


class _FilesInMemory(MapFiles):
    """No option that the page sends can lead to a file of this machine."""

    def __init__(self, reading: Reading, format: str, files: Files) -> None:
        super().__init__(Source(reading.name, b""), format)
        self._layer, self._files = reading.layer, files

    @cached_property
    def layer(self) -> Layer:
        return self._layer

    def find_beside(self, text: str) -> Source | None:
        return self.open_beside(text) if text in self._files else None

    def open_beside(self, file: str) -> Source:
        return Source(file, self._files[file])


class _RefusingParser(Parser):
    def error(self, message: str) -> NoReturn:
        raise GridError(argparse_words(message))


@cache
def _parser(command: ModuleType) -> Parser:
    parser = _RefusingParser()
    command.configure(parser)
    return parser
