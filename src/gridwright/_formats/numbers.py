"""Numbers as spreadsheets and GIS programs write them."""

import math
import re
from array import array
from collections.abc import Iterable

import numpy as np

from gridwright._errors import GridError, quoted
from gridwright._formats.layer import Values

_WORDS = {"true": 1.0, "false": 0.0} | dict.fromkeys(
    ["", "na", "n/a", "#n/a", "null", "none", "nodata"], math.nan
)
_THOUSANDS_OR_DECIMAL = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_MOST_REMEMBERED = 4096
_MOST_AT_ONCE = 2**16


def parse_number(field: str) -> float | None:
    """The number in `field`, with a decimal point or comma; NaN for no data; None for neither."""
    word = field.strip().lower()
    try:
        return None if "_" in word else float(word.replace(",", ".").replace("\u2212", "-"))
    except ValueError:
        return _WORDS.get(word)


class Numbers:
    """Collects the numbers of a text, at 8 bytes each."""

    def __init__(self, *, commas_are_decimal: bool) -> None:
        self._numbers = array("d")
        self._known: dict[str, float] = {}  # Most maps repeat a few values.
        self._commas_are_decimal = commas_are_decimal
        self._doubt: str | None = None

    def __len__(self) -> int:
        return len(self._numbers)

    def add(self, fields: list[str], line: int) -> None:
        try:
            self._numbers.fromlist([self._known[field] for field in fields])
        except KeyError:
            self._numbers.extend(self._parse(fields, line))

    def to_array(self, rows: int, cols: int) -> Values:
        if self._doubt and not self._commas_are_decimal:
            raise GridError(self._doubt)
        return np.frombuffer(self._numbers).reshape(rows, cols)

    def _parse(self, fields: list[str], line: int) -> Iterable[float]:
        for column, field in enumerate(fields, 1):
            number = self._known.get(field)
            if number is None and (number := parse_number(field)) is None:
                raise GridError(f"line {line}, value {column}: {quoted(field)} is not a number")
            if "," in field and not _THOUSANDS_OR_DECIMAL.fullmatch(field.strip()):
                self._commas_are_decimal = True
            elif "," in field and not self._doubt:
                self._doubt = (
                    f"line {line}, value {column}: the comma in {quoted(field)} may mark "
                    "thousands or decimals; save the numbers with no comma"
                )
            if len(self._known) < _MOST_REMEMBERED:
                self._known[field] = number
            yield number


def narrowed(numbers: Values) -> Values:
    """Floats as masked integers, where all of them are whole."""
    no_data = np.isnan(numbers)
    known = np.where(no_data, 0, numbers)
    largest = max(known.max(), -known.min())
    if largest > 2**53 or (np.floor(known) != known).any():
        return numbers
    return np.ma.array(known.astype(np.int32 if largest < 2**31 else np.int64), mask=no_data)


def format_rows(values: Values, separator: str) -> Iterable[str]:
    """The text of `values` in pieces, a line per row; each number reads back exactly."""
    for row in values:
        for start in range(0, len(row), _MOST_AT_ONCE):
            piece = row[start : start + _MOST_AT_ONCE].tolist()
            yield separator.join("NaN" if value is None else str(value) for value in piece)
            yield separator if start + _MOST_AT_ONCE < len(row) else "\n"
