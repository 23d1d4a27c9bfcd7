"""From a file or standard input to the contest answer, importing next to nothing on the way."""

import mmap
import os
import sys

from gridwright._errors import GridError, printable
from gridwright._formats.contest.answer import answer_text
from gridwright._formats.contest.read import (
    LETTERS,
    SNIFFED_BYTES,
    read_contest,
    starts_like_contest,
)
from gridwright._formats.text import read_limited
from gridwright._limits import MAX_TEXT_BYTES


def is_plain_call(words: list[str]) -> bool:
    """Whether the command line is `PROBLEM [FILE]`, and the file could be contest text."""
    if not 1 <= len(words) <= 2 or words[0] not in LETTERS:
        return False
    if words[1:] in ([], ["-"]):
        return True
    if words[1].startswith("-") or not os.path.isfile(words[1]):
        return False
    with open(words[1], "rb") as file:  # A raster may be far too large to read whole.
        return starts_like_contest(file.read(SNIFFED_BYTES))


def answer_contest_text(problem: str, data: bytes | mmap.mmap) -> bool:
    """Print the answer, unless `data` is some other kind of map."""
    if not starts_like_contest(data):
        return False
    sys.stdout.buffer.write(answer_text(problem, read_contest(problem, data, warn)))
    return True


def map_file(path: str) -> mmap.mmap | None:
    """A large file's bytes without a copy, where they can be had so. "-" is standard input."""
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            if (
                SNIFFED_BYTES < os.fstat(file.fileno()).st_size <= MAX_TEXT_BYTES
                and not file.tell()
            ):
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (AttributeError, OSError, ValueError):
        pass  # Reading it will work, or say why not.
    return None


def read_source(path: str, problem: str) -> bytes:
    """The bytes of a file, or of standard input if `path` is "-"."""
    if path != "-":
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_TEXT_BYTES:
                raise GridError(f"{path} is longer than the limit of {MAX_TEXT_BYTES >> 20} MiB")
            return read_limited(file, path)
    if sys.stdin is None:
        raise GridError("there is no standard input; name a file")
    if sys.stdin.isatty():
        from gridwright._cli.typed_input import read_typed

        return read_typed(problem)
    return read_limited(sys.stdin.buffer, "standard input")


def warn(message: str) -> None:
    print(f"gridwright: warning: {printable(message)}", file=sys.stderr)
