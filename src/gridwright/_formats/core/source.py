"""Where a map's bytes come from."""

import io
import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePath
from typing import BinaryIO

from gridwright._base.errors import GridError
from gridwright._base.files import StrPath, as_path
from gridwright._base.limits import MAX_CELLS, check_cells
from gridwright._base.text import decode_text, normalize_text, read_limited, without_fence
from gridwright._base.words import Words
from gridwright._formats.core.errors import errors_named, warn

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
    map_shape: tuple[int, int] | None = None  # Of the map that it is laid over, if any.
    holds_costs: bool = False  # Then a blank cell has no cost, and is never 0.
    elsewhere: "Callable[[str], Source | None] | None" = None  # Finds what is not beside it.

    @classmethod
    def at(cls, path: StrPath, layer: str | None = None, problem: str | None = None) -> "Source":
        """The source at `path`. A pipe or device is read now, as it can be read only once."""
        place = as_path(path)
        with errors_named(str(path)):
            if place.is_file() or place.is_dir():
                return cls(str(path), place.absolute(), layer, problem)
            with place.open("rb") as stream:
                return cls(str(path), read_limited(stream, Words("it", "파일")), layer, problem)

    @property
    def path(self) -> Path | None:
        return self.origin if isinstance(self.origin, Path) else None

    @property
    def paths(self) -> list[Path]:
        """Every file that reading it has taken so far."""
        return [self.path, *self.companions] if self.path else []

    @property
    def is_folder(self) -> bool:
        return bool(self.path and self.path.is_dir())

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
            return read_limited(stream, Words("the text", "텍스트"))

    @cached_property
    def text(self) -> str:
        return without_fence(normalize_text(decode_text(self.data)))

    def open(self) -> BinaryIO:
        return io.BytesIO(self.origin) if isinstance(self.origin, bytes) else self.origin.open("rb")

    def companion(self, name: str) -> "Source | None":
        """The regular file `name`, looked for from this file's folder, and then `elsewhere`."""
        if self.path is None or not os.path.isfile(path := self.path.parent / name):
            return self.elsewhere(name) if self.elsewhere else None
        self.companions.append(path)
        return Source(name, path, max_cells=self.max_cells)

    def sidecar(self, *suffixes: str) -> "Source | None":
        return next(iter(self.sidecars(*suffixes)), None)

    def sidecars(self, *suffixes: str) -> list["Source"]:
        """The files that have this one's name but for one of `suffixes`, in either case."""
        stem = PurePath(self.name).stem
        names = (stem + end for suffix in suffixes for end in (suffix, suffix.upper()))
        return list(filter(None, map(self.companion, names)))

    def unread(self) -> "Source":
        """The same source, holding nothing that was read from it."""
        return replace(self, companions=list(self.companions))

    def warn(self, message: Words) -> None:
        warn(f"{self.name}: " + message)

    def check_shape(self, rows: int, cols: int) -> None:
        """Refuse an empty or oversized shape. Call it before allocating the cells."""
        if rows < 1 or cols < 1:
            raise GridError(
                Words(
                    f"the map has no cells: it is {rows} x {cols}",
                    f"지도에 칸이 없습니다: 크기가 {rows} x {cols}입니다",
                )
            )
        check_cells(rows, cols, limit=self.max_cells)
