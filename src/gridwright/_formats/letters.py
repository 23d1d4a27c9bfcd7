"""Text with a character per cell and no header: `#` and `.`, digits, or any other letters."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from gridwright._errors import GridError, GridWarning, counted, quoted
from gridwright._formats.layer import Layer, Values
from gridwright._formats.source import Source
from gridwright._formats.text import numbered_lines

Line = tuple[int, str]  # With its number.

_EMPTY_LETTERS = tuple(map(ord, ". 0"))
_MOST_TITLE_LINES = 20
_WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]")


def read(source: Source) -> Layer:
    text = source.text.replace("\xa0", " ")
    first = _first_row(source, text)

    def lines() -> Iterator[Line]:
        return ((n, line.rstrip()) for n, line in unfenced_lines(text) if n >= first)

    if not any(" " in line.lstrip() for _, line in lines()):
        rows: Iterable[Line] = ((n, line.lstrip()) for n, line in lines())
    elif _is_spaced_out(lines()):
        rows = ((n, "".join(line.split())) for n, line in lines())
    else:
        rows = _padded(source, lines)
    return layer_of(code_points(source, rows), "a text grid")


def layer_of(letters: Values, kind: str) -> Layer:
    """A layer of code points; of numbers, if all of them are digits."""
    if ord("0") <= letters.min() and letters.max() <= ord("9"):
        return Layer(letters - ord("0"), kind)
    present = [empty for empty in _EMPTY_LETTERS if (letters == empty).any()]
    return Layer(letters, kind, letters=True, empty_values=tuple(present or _EMPTY_LETTERS))


def code_points(source: Source, rows: Iterable[Line], width: int | None = None) -> Values:
    """Rows of equal length as an array. The first sets the width, unless that is given."""
    encoding, dtype = ("ascii", "u1") if source.text.isascii() else ("utf-32-le", "<u4")
    cells = bytearray()
    height = 0
    for height, (number, row) in enumerate(rows, 1):
        width = len(row) if width is None else width
        if len(row) != width:
            raise GridError(f"line {number} has {counted(len(row), 'cell')}; expected {width:,}")
        source.check_shape(height, width)
        cells += row.encode(encoding)
    if not height:
        raise GridError("there are no rows of cells")
    return np.frombuffer(cells, dtype).reshape(height, -1)


def unfenced_lines(text: str) -> Iterator[Line]:
    """The lines that are not blank, less any Markdown code fence that was copied along."""
    fenced = text.lstrip()[:3] == "```"
    for number, line in numbered_lines(text):
        if not (fenced and line.lstrip().startswith("```")):
            yield number, line


def warn_of_title(source: Source, title: list[Line]) -> None:
    if title:
        warnings.warn(
            f"{source.name}: skipped {counted(len(title), 'line')} above the map, "
            f"from {quoted(title[0][1].strip())}",
            GridWarning,
            stacklevel=2,
        )


def _first_row(source: Source, text: str) -> int:
    """The number of the first line after any title: words, not as wide as the last row."""
    width = len(text.rstrip().removesuffix("```").rstrip().rpartition("\n")[2].strip())
    title: list[Line] = []
    for number, line in unfenced_lines(text):
        if len(line.strip()) == width or not _WORD.search(line) or len(title) == _MOST_TITLE_LINES:
            if len(line.strip()) != width:
                return 0
            warn_of_title(source, title)
            return number
        title.append((number, line))
    return 0


def _is_spaced_out(lines: Iterable[Line]) -> bool:
    """Whether spaces part the cells, as in `# . #`, and are not cells themselves."""
    letters: set[str] = set()
    for _, line in lines:
        if re.search(r"\S\S", line):
            return False
        letters.update(line)
    return len(letters - {" "}) > 1


def _padded(source: Source, lines: Callable[[], Iterator[Line]]) -> Iterator[Line]:
    """The rows of a map drawn with spaces, which editors trim from the ends of lines."""
    indent = min(len(line) - len(line.lstrip()) for _, line in lines())
    width = max(len(line) for _, line in lines())
    previous = next(lines())[0] - 1
    source.check_shape(max(number for number, _ in lines()) - previous, width - indent)
    for number, line in lines():
        for blank in range(previous + 1, number):
            yield blank, " " * (width - indent)
        yield number, line.ljust(width)[indent:]
        previous = number
