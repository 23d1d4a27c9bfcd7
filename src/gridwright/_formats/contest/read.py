"""Reading contest text as people save and paste it."""

from gridwright._errors import GridError, GridWarning, counted, quoted
from gridwright._formats.contest.lines import (
    Line,
    clean_lines,
    from_header,
    is_wrapping,
    labels_output,
    whole_numbers,
)
from gridwright._formats.text import decode_text
from gridwright._limits import MAX_BOARDS, check_cells
from gridwright._solvers.bits import BitGrid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from mmap import mmap

LETTERS = {"pipes": ".x", "walls": "01", "cores": "01"}  # Open, then blocked.

SNIFFED_BYTES = 2**16


def read_contest(
    problem: str, data: "bytes | mmap", warn: "Callable[[str], None] | None" = None
) -> list[BitGrid]:
    """The map of a pipes or walls input, or the boards of a cores input."""
    try:
        grids, skipped_from = _read(problem, data)
    except GridError as error:
        if other := next(_fitting_problems(data, without=problem), None):
            hint = f"this is input for {other}, so try: gridwright {other}"
            raise GridError(f"{error}; {hint}") from None
        raise
    if skipped_from:
        (warn or _warn)(f"line {skipped_from}: skipped the sample output from here on")
    return grids


def problem_of(data: "bytes | mmap") -> str | None:
    """The problem that this is a whole input of, if any."""
    return next(_fitting_problems(data), None)


def starts_like_contest(data: "bytes | mmap") -> bool:
    """Whether the first line that is not wrapping is the header of one of the problems."""
    head = data[:SNIFFED_BYTES]
    for cut in range(4):  # The head may end in the middle of a character.
        try:
            text = decode_text(head[: len(head) - cut])
        except GridError:
            continue
        is_raster = "ncols" in text[:1000].lower()  # Its cells may look like a header.
        return not is_raster and _has_header(from_header(clean_lines(text)))
    return False


def take_grids(problem: str, lines: "Iterator[Line]") -> list[BitGrid]:
    """Read as many lines as the headers announce, and not one more."""
    if (header := next(from_header(lines), None)) is None:
        raise GridError("the input is empty; expected a header with the size of the map")
    if problem != "cores":
        rows, cols = _numbers(header, 2, "the number of rows and of columns")
        return [_take_rows(lines, header, rows, cols, LETTERS[problem])]
    (count,) = _numbers(header, 1, "the number of boards")
    if count > MAX_BOARDS:
        raise GridError(f"line {header[0]}: {count:,} boards; the limit is {MAX_BOARDS:,}")
    boards: list[BitGrid] = []
    while len(boards) < count:
        line = next(lines, None)
        if line is None or labels_output(line[1]):
            promise = f"line {header[0]} announces {counted(count, 'board')}"
            raise GridError(f"{promise}, but the input ends after {len(boards):,}")
        (side,) = _numbers(line, 1, f"the size of board {len(boards) + 1}")
        boards.append(_take_rows(lines, line, side, side, LETTERS[problem]))
    return boards


def _fitting_problems(data: "bytes | mmap", without: str = "") -> "Iterator[str]":
    for problem in LETTERS:
        if problem != without:
            try:
                _read(problem, data)
            except GridError:
                continue
            yield problem


def _read(problem: str, data: "bytes | mmap") -> tuple[list[BitGrid], int | None]:
    """The grids, and the line where a sample output starts, if one follows."""
    if problem != "cores" and (grid := _read_clean(data, LETTERS[problem])):
        return [grid], None
    lines = clean_lines(decode_text(bytes(data)))
    grids = take_grids(problem, lines)
    for number, line in lines:
        if labels_output(line):
            return grids, number
        if not is_wrapping(line):
            done = (
                counted(len(grids), "board")
                if problem == "cores"
                else counted(grids[0].rows, "row")
            )
            raise GridError(
                f"line {number}: expected the end of the input after the {done} announced, "
                f"but found {quoted(line.strip())}"
            )
    return grids, None


def _read_clean(data: "bytes | mmap", letters: str) -> BitGrid | None:
    """The map of an input that is just as a program writes it, read in place; else None."""
    start = data.find(b"\n", 0, 32) + 1
    numbers = data[:start].rstrip().split(b" ")
    if len(numbers) != 2 or not all(number.isdigit() for number in numbers):
        return None
    rows, cols = map(int, numbers)
    line_end = b"\r\n" if data[:start].endswith(b"\r\n") else b"\n"
    stride = cols + len(line_end)
    if not rows * cols or len(data) - start not in (rows * stride, rows * stride - len(line_end)):
        return None
    for offset in range(len(line_end)):
        if data[start + cols + offset :: stride].strip(line_end[offset : offset + 1]):
            return None
    return BitGrid.from_text(memoryview(data)[start:], rows, cols, stride, letters.encode())


def _numbers(line: Line, count: int, meaning: str) -> list[int]:
    numbers = whole_numbers(line[1])
    if numbers is None or len(numbers) != count or 0 in numbers:
        raise GridError(
            f"line {line[0]}: expected {meaning} (1 or more), but found {quoted(line[1].strip())}"
        )
    return numbers


def _take_rows(
    lines: "Iterator[Line]", header: Line, rows: int, cols: int, letters: str
) -> BitGrid:
    check_cells(rows, cols, what=f"line {header[0]}: the map")
    allowed = letters.encode()
    cells = bytearray()
    for row in range(rows):
        line = next(lines, None)
        packed = _without_blanks(line[1]).encode(errors="replace").lower() if line else b""
        if len(packed) != cols or packed.translate(None, allowed):
            if line and not labels_output(line[1]):
                raise _bad_row(line, row, rows, cols, letters)
            promise = f"line {header[0]} announces {counted(rows, 'row')}"
            raise GridError(f"{promise}, but the input ends after {row:,}")
        cells += packed
    grid = BitGrid.from_text(memoryview(cells), rows, cols, cols, allowed)
    assert grid is not None
    return grid


def _without_blanks(line: str) -> str:
    return "".join(line.replace(" ", "").replace("\t", "").split())


def _bad_row(line: Line, row: int, rows: int, cols: int, letters: str) -> GridError:
    number, text = line
    cells = _without_blanks(text)
    if foreign := cells.lstrip(letters + letters.upper())[:1]:
        return GridError(
            f"line {number}, column {text.index(foreign) + 1}: expected {letters[0]!r} or "
            f"{letters[1]!r} in row {row + 1:,} of {rows:,}, but found {foreign!r}"
        )
    return GridError(
        f"line {number}: expected {counted(cols, 'cell')} in row {row + 1:,} of {rows:,}, "
        f"but found {len(cells):,}"
    )


def _has_header(lines: "Iterator[Line]") -> bool:
    first = [line.strip() for _, (_, line) in zip(range(3), lines, strict=False)]
    numbers = whole_numbers(first[0]) if first else None
    if numbers is None:
        return _is_broken_header(first)
    if len(numbers) == 2:
        return max(numbers) > 1 or min(numbers) == 1  # "0 1" can only be a row of cells.
    # One number is a count of boards, unless it is the first row of a map of digits.
    alike = all(len(line) == len(first[0]) and line.isdigit() for line in first)
    if len(first[0]) == 1:
        return "0" not in first[:2]
    return first[0][0] != "0" and not (alike and (len(first) == 3 or not first[0].strip("01")))


def _is_broken_header(first: list[str]) -> bool:
    """Whether some numbers such as "3, 5" or "3 -5" stand over a row of a contest's letters."""
    row = first[1] if len(first) > 1 else ""
    if len(row) < 3 or all(row.strip(letters + letters.upper()) for letters in LETTERS.values()):
        return False
    words = first[0].replace(",", " ").split()
    return len(words) > 1 and all(word.lstrip("+-").isdigit() for word in words)


def _warn(message: str) -> None:
    import warnings

    warnings.warn(message, GridWarning, stacklevel=4)
