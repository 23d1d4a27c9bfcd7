"""CSV, TSV and numbers between spaces, as spreadsheets, NumPy, pandas, R and Tiled save them."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import numpy as np

from gridwright._errors import GridError, GridWarning, counted
from gridwright._formats import letters
from gridwright._formats.layer import Layer, Values, split_no_data
from gridwright._formats.numbers import Numbers, format_rows, narrowed, parse_number
from gridwright._formats.source import Source
from gridwright._map import Placement

_Row = tuple[int, list[str]]  # The fields of a line, with its number.

MAX_LINE_LETTERS = 4_000_000  # Split into fields, a line takes 20 times its length.

_SAMPLE_LINES = 30
_SAMPLE_LETTERS = 2**16
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?\s*', re.IGNORECASE)
_KINDS = {";": "CSV with semicolons", "\t": "TSV", " ": "a table of numbers"}


@dataclass
class _Survey:
    """What a first pass over the rows shows."""

    first: int = 0  # The first and last lines that hold a value,
    last: int = 0
    used: int = 0  # and how many columns do.
    has_gaps: bool = False
    values: set[str] = field(default_factory=set)  # Only the first few.
    longest: int = 0
    has_letters: bool = False

    @property
    def is_lettered(self) -> bool:
        return self.has_letters and self.longest == 1

    @property
    def is_marked_sheet(self) -> bool:
        """Whether someone marked the walls in a sheet and left the rest blank."""
        return self.has_gaps and len(self.values) == 1 and parse_number(*self.values) != 0


def recognises(source: Source) -> bool:
    """Whether the text has fields, not a character per cell."""
    separator = _separator(source)
    line = next((line for line in reversed(_sample(source)) if line.strip(";, \t")), "")
    cells = [cell.strip('" ') for cell in line.split(separator if separator != " " else None)]
    numbers = sum(parse_number(cell) is not None for cell in cells if cell)
    is_lettered = separator != " " and all(len(cell) <= 1 for cell in cells)
    return len(cells) > 1 and (is_lettered or 2 * numbers >= len(cells) - cells.count(""))


def read(source: Source) -> Layer:
    separator = _separator(source)
    kind = _KINDS.get(separator, "CSV")
    title = _title(list(islice(_rows(source, separator), _SAMPLE_LINES)))
    letters.warn_of_title(source, [(number, " ".join(row)) for number, row in title])
    survey = _survey(islice(_rows(source, separator), len(title), None))
    if not survey.values:
        raise GridError("the table has no values")

    rows = _rectangle(source, islice(_rows(source, separator), len(title), None), survey)
    if survey.is_lettered:
        lines = ((number, "".join(cell.strip() or " " for cell in row)) for number, row in rows)
        return letters.layer_of(letters.code_points(source, lines), kind)
    numbers = Numbers(commas_may_be_decimal=separator == ";")
    width = 0
    for number, row in rows:
        numbers.add(
            [cell.strip() or "0" for cell in row] if survey.is_marked_sheet else row, number
        )
        width = len(row)
    table = numbers.to_array(-1, width)
    if survey.is_marked_sheet:
        return Layer(narrowed(table), f"{kind} (empty cells as 0)")
    header = title[-1][1] if title else []
    return _layer_of(source, narrowed(_less_labels(source, table, header)), kind)


def write(path: Path, values: Values, placement: Placement | None) -> None:
    plain, no_data = split_no_data(values)
    numbers = plain.astype(np.uint8) if plain.dtype.kind == "b" else plain
    separator = "\t" if path.suffix.lower() == ".tsv" else ","
    with path.open("w", encoding="ascii", newline="") as file:
        file.writelines(format_rows(np.ma.array(numbers, mask=no_data), separator))


def _sample(source: Source) -> list[str]:
    lines = islice(letters.unfenced_lines(source.text), _SAMPLE_LINES)
    return [line[:_SAMPLE_LETTERS] for _, line in lines] or [""]


def _separator(source: Source) -> str:
    """What parts the fields. A comma counts last, as it may be a decimal comma."""
    sample = _sample(source)
    if declared := _SEPARATOR_LINE.fullmatch(sample[0]):
        return declared[1]
    below_title = [line.strip() for line in sample[len(sample) // 2 :]]
    found = (separator for separator in ";\t," if any(separator in line for line in below_title))
    return next(found, "\t" if source.suffix == ".tsv" else " ")


def _rows(source: Source, separator: str) -> Iterator[_Row]:
    text = source.text
    if separator == "\t":  # A line of bare tabs is a row of empty cells, not a blank line.
        text, separator = text.replace("\t", ";"), ";"
    for number, line in letters.unfenced_lines(text):
        if len(line) > MAX_LINE_LETTERS:
            raise GridError(f"line {number} passes the limit of {MAX_LINE_LETTERS:,} characters")
        if _SEPARATOR_LINE.fullmatch(line):
            continue
        if '"' not in line or separator == " ":
            yield number, line.split(separator if separator != " " else None)
            continue
        try:
            yield number, next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise GridError(f"line {number}: {error}") from error


def _survey(rows: Iterable[_Row]) -> _Survey:
    survey = _Survey()
    for number, row in rows:
        values = {cell.strip() for cell in set(row)}
        # A separator that ends every line makes no gap.
        survey.has_gaps |= "" in values and not all(map(str.strip, row[:-1]))
        if not (values := values - {""}):
            continue
        survey.first, survey.last = survey.first or number, number
        ends = range(len(row), survey.used, -1)
        survey.used = next((end for end in ends if row[end - 1].strip()), survey.used)
        survey.longest = max(survey.longest, *map(len, values))
        survey.has_letters |= not all(map(str.isdecimal, values))
        if len(survey.values) < 2:
            survey.values |= values
    return survey


def _title(rows: list[_Row]) -> list[_Row]:
    """The first rows, which hold a title or column names, with the empty rows below them."""
    foot = _survey(rows[len(rows) // 2 :])
    title: list[_Row] = []
    for index, (_, row) in enumerate(rows[:-1]):
        cells = [cell.strip() for cell in row if cell.strip()]
        words = [cell for cell in cells if parse_number(cell) is None]
        if foot.is_lettered:
            words = [word for word in words if len(word) > 1]
        # One word in a full row of numbers is a slip to report, not a title to skip.
        is_title = words and (len(words) == len(cells) or len(cells) < foot.used)
        if is_title or (title and not cells):
            title = rows[: index + 1]
        elif cells:
            break
    return title


def _rectangle(source: Source, rows: Iterable[_Row], survey: _Survey) -> Iterator[_Row]:
    """Rows of one length, less the empty rows and columns that a spreadsheet leaves around them."""
    width = height = 0
    for number, row in rows:
        if not (survey.is_marked_sheet or survey.first <= number <= survey.last):
            continue
        cells = row if survey.is_marked_sheet else row[: survey.used]
        width, height = width or len(cells), height + 1
        if len(cells) != width:
            raise GridError(f"line {number} has {counted(len(cells), 'value')}; expected {width:,}")
        source.check_shape(height, width)
        yield number, cells


def _less_labels(source: Source, table: Values, header: list[str]) -> Values:
    """`table` less the row and column numbers that pandas and R put around it."""

    def counts_up(line: Values) -> bool:
        return len(line) > 1 and line[0] in (0, 1) and bool((line[1:] == line[:-1] + 1).all())

    if np.isnan(table[0, 0]) and counts_up(table[0, 1:]) and counts_up(table[1:, 0]):
        labels, table = "row and column", table[1:, 1:]
    elif len(header) == table.shape[1] > 1 and not header[0] and counts_up(table[:, 0]):
        labels, table = "column", table[:, 1:]
    else:
        return table
    message = f"{source.name}: skipped the first {labels}, as they only number the cells"
    warnings.warn(message, GridWarning, stacklevel=2)
    return table


def _layer_of(source: Source, table: Values, kind: str) -> Layer:
    """Tiled's export holds tile numbers from 0, and -1 for an empty cell."""
    is_whole = table.dtype.kind == "i" and not np.ma.is_masked(table)
    if not is_whole or table.min() != -1:
        return Layer(table, kind)
    if table.max() == 0:
        message = f"{source.name}: -1 is taken for an empty cell, as Tiled writes it, 0 for a tile"
        warnings.warn(message, GridWarning, stacklevel=2)
    return Layer(table, f"{kind} (-1 is empty, as from Tiled)", empty_values=(-1,))
