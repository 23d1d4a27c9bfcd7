"""Where a map's bytes come from, and how a reader's errors come to name it."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath
from typing import BinaryIO

from gridwright._errors import GridError
from gridwright._files import StrPath, as_path
from gridwright._formats.text import decode_text, read_limited
from gridwright._limits import MAX_CELLS, check_cells

_HEAD_BYTES = 4096


@dataclass
class Source:
    """A file, a folder or bytes in memory, and what is wanted from it.

    Bytes in memory have no path, so no reader can be led from them to a file.
    """

    name: str
    origin: Path | bytes
    layer: str | None = None  # Which layer, band, array or board, where there are several.
    problem: str | None = None  # Whose contest text is expected.
    max_cells: int = MAX_CELLS
    companions: list[Path] = field(default_factory=list)  # Other files that reading it took.

    @classmethod
    def at(cls, path: StrPath, layer: str | None = None, problem: str | None = None) -> "Source":
        """The source at `path`. A pipe or device is read now, as it can be read only once."""
        place = as_path(path)
        with blaming(str(path)):
            if place.is_file() or place.is_dir():
                return cls(str(path), place.absolute(), layer, problem)
            with place.open("rb") as stream:
                return cls(str(path), read_limited(stream, "it"), layer, problem)

    @property
    def path(self) -> Path | None:
        return self.origin if isinstance(self.origin, Path) else None

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def head(self) -> bytes:
        """Enough bytes to tell a binary format by."""
        with self.open() as stream:
            return stream.read(_HEAD_BYTES)

    @cached_property
    def data(self) -> bytes:
        """All the bytes, up to the limit for text."""
        with self.open() as stream:
            return read_limited(stream, "the text")

    @cached_property
    def text(self) -> str:
        return decode_text(self.data)

    def open(self) -> BinaryIO:
        return io.BytesIO(self.origin) if isinstance(self.origin, bytes) else self.origin.open("rb")

    def companion(self, name: str) -> "Source | None":
        """The regular file `name`, looked for from this file's folder."""
        if self.path is None or not (path := self.path.parent / name).is_file():
            return None
        self.companions.append(path)
        return Source(name, path, max_cells=self.max_cells)

    def check_shape(self, rows: int, cols: int) -> None:
        """Refuse an empty or oversized shape. Call it before allocating the cells."""
        if rows < 1 or cols < 1:
            raise GridError(f"the map has no cells: it is {rows} x {cols}")
        check_cells(rows, cols, limit=self.max_cells)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put `name` in front of whatever goes wrong with a file in the block."""
    try:
        yield
    except GridError as error:
        raise type(error)(f"{name}: {error}") from error.__cause__
    except OSError as error:
        raise GridError(f"{name}: {error.strerror or error}") from error


@contextmanager
def decoding(what: str) -> Iterator[None]:
    """Report a library's failure to decode `what` as bad input.

    Decoders raise every kind of exception on a damaged file, and none documents them all.
    """
    try:
        yield
    except (GridError, MemoryError):
        raise
    except Exception as error:
        cause = " ".join(str(error.__cause__ or error).split())[:200]
        raise GridError(f"the {what} is damaged or cut short ({cause})") from error
