"""Holding an input to the official format and limits, byte for byte."""

import codecs
import re
from collections.abc import Generator, Iterator

import numpy as np

from gridwright._errors import counted, quoted
from gridwright._judge.problem import Problem

_Lines = Iterator[tuple[int, str]]


def breaches(problem: Problem, data: bytes) -> Iterator[str]:
    """Each way in which `data` differs from a legal input, with its place."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data:
        yield "the file is UTF-16 or binary; it must be plain ASCII"
        return
    if data.startswith(codecs.BOM_UTF8):
        yield "line 1: the file starts with a byte-order mark"
    text = data.decode("utf-8-sig", errors="replace")
    if "\r" in text:
        number = text.count("\n", 0, text.index("\r")) + 1
        yield f"line {number}: a carriage return; every line must end with a line feed alone"
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = enumerate((line[0].removesuffix("\n") for line in re.finditer(".*\n|.+", text)), 1)
    if (yield from _case(problem, lines)) and (extra := next(lines, None)):
        yield f"line {extra[0]}: the input is complete, but the file goes on"
    if text and not text.endswith("\n"):
        yield "the last line does not end with a line feed"


def _case(problem: Problem, lines: _Lines) -> Generator[str, None, bool]:
    """The result says whether the layout could be followed to its end."""
    if not problem.boards:
        shape = yield from _header(lines, {"rows": problem.rows, "columns": problem.cols})
        return bool(shape) and (yield from _grid(problem, lines, *shape))
    boards = yield from _header(lines, {"boards": problem.boards})
    for _ in range(sum(boards)):
        side = yield from _header(lines, {"rows of a board": problem.rows})
        if not side or not (yield from _grid(problem, lines, side[0], side[0])):
            return False
    return bool(boards)


def _header(lines: _Lines, limits: dict[str, range]) -> Generator[str, None, list[int]]:
    """The numbers on the next line, or none if it does not hold them."""
    wanted = "the number of " + " and of ".join(limits)
    number, line = next(lines, (0, ""))
    words = line.split()
    if len(words) != len(limits) or not all(re.fullmatch("[0-9]{1,18}", word) for word in words):
        place = f"line {number}: found {quoted(line)}" if number else "the file ends"
        yield f"{place} where {wanted} should be"
        return []
    values = list(map(int, words))
    if line != (plain := " ".join(map(str, values))):
        yield f"line {number}: {quoted(line)} must be written {quoted(plain)}"
    for value, (name, allowed) in zip(values, limits.items(), strict=True):
        if value not in allowed:
            limit = f"{allowed[0]:,} to {allowed[-1]:,}"
            yield f"line {number}: the number of {name} is {value:,}; the limit is {limit}"
    return values


def _grid(problem: Problem, lines: _Lines, rows: int, cols: int) -> Generator[str, None, bool]:
    spelled = []
    number = 0
    for row in range(rows):
        number, line = next(lines, (0, ""))
        if not number:
            yield f"the file ends after {row:,} of {counted(rows, 'row')}"
            return False
        cells = "".join(line.split())
        if foreign := re.search(rf"[^{re.escape(problem.symbols)}\s]", line):
            place, symbols = (
                f"column {foreign.start() + 1}",
                " or ".join(map(repr, problem.symbols)),
            )
            yield f"line {number}, {place}: found {quoted(foreign[0])} where {symbols} should be"
        elif len(cells) != cols:
            yield f"line {number}: the row has {counted(len(cells), 'cell')}, not {cols:,}"
        else:
            spelled.append(cells)
            if line != problem.separator.join(cells):
                gaps = "one blank between cells, and no other" if problem.separator else "no blank"
                yield f"line {number}: a row must have {gaps}"
    if len(spelled) == rows and rows * cols:
        letters = np.frombuffer("".join(spelled).encode(), np.uint8).reshape(rows, cols)
        for message, cell in problem.breaches(letters == ord(problem.symbols[1])):
            top, width = number - rows + 1, 1 + len(problem.separator)
            place = f"{top + cell[0]}, column {cell[1] * width + 1}" if cell else f"{top - 1}"
            yield f"line {place}: {message}"
    return True
