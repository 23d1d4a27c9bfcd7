"""What an input holds."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
# One question, by the layout's names: a number, a letter or a word, or an array of such.
Board = dict[str, Any]
# One input: a single board, or several if the layout repeats.
Case = tuple[Board, ...]
# The extent of a board: the lengths of its grid, or else the sizes of its lists.
Size = tuple[int, ...]

_MOST_LISTED = 20_001
_INTEGER = re.compile(r"[-+]?[0-9]{1,19}")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]{1,19}\.?[0-9]{0,30}|\.[0-9]{1,30})")


class Alphabet(NamedTuple):
    """The values that a name may take, the plainest first. Each has an integer as its code.

    A letter's is its code point, a word's is `code_of` it, and a decimal's is its digits.
    """

    codes: Sequence[int]
    is_letters: bool = False
    places: int = 0  # After the decimal point.
    words: Mapping[int, str] | None = None  # By their codes.

    @property
    def is_integers(self) -> bool:
        return not (self.is_letters or self.places or self.words)

    @property
    def dtype(self) -> str:
        """Of an array of its values."""
        return "U1" if self.is_letters else "O" if self.words else "f8" if self.places else "i8"

    @property
    def extent(self) -> range:
        """From the least code to the greatest."""
        codes = self.codes
        return codes if isinstance(codes, range) else range(min(codes), max(codes) + 1)

    @property
    def is_range(self) -> bool:
        return isinstance(self.codes, range)

    @property
    def characters(self) -> str | None:
        """The values as text, if each is written with one character."""
        if self.is_letters:
            return "".join(map(chr, self.codes))
        is_digits = len(self.codes) <= 10 and all(0 <= code <= 9 for code in self.codes)
        return "".join(map(str, self.codes)) if is_digits and self.is_integers else None

    def near_zero(self, count: int) -> "Alphabet":
        """Of a range, the `count` values that are nearest to zero."""
        if not isinstance(codes := self.codes, range):
            return self
        first = max(min(-(count // 2), codes.stop - count), codes.start)
        return self._replace(codes=range(first, min(first + count, codes.stop)))

    def at(self, indexes: Array) -> Array:
        """The codes at these places in the alphabet."""
        if isinstance(self.codes, range):
            return np.asarray(indexes, np.int64) + self.codes.start
        return np.array(self.codes, np.int64)[indexes]

    def spread(self) -> Array:
        """Every code; of a very long range, an even sample with both ends."""
        last = len(self.codes) - 1
        return self.at(np.append(np.arange(0, last, last // _MOST_LISTED + 1), last))

    def spelled(self, codes: Any) -> Any:
        """Codes as a board holds them."""
        if self.places:
            return codes / 10**self.places
        if self.words:
            return np.frompyfunc(self.words.__getitem__, 1, 1)(codes)
        if not isinstance(codes, np.ndarray):
            return chr(codes) if self.is_letters else int(codes)
        return codes.astype(np.int32).view("U1") if self.is_letters else codes.astype(np.int64)

    def coded(self, values: Any) -> Array:
        """The reverse of `spelled`."""
        codes = np.rint(np.multiply(values, 10**self.places)) if self.places else codes_of(values)
        return np.asarray(codes, np.int64)

    def texts(self, values: Array) -> list[str]:
        spell = f"{{:.{self.places}f}}".format if self.places else str
        return list(map(spell, values.tolist()))

    def parse(self, text: str) -> int | float | str | None:
        """The value, if the text is of the right type. It need not be in the alphabet."""
        if self.is_letters or self.words:
            return text if self.words or len(text) == 1 else None
        if self.places:
            return float(text) + 0.0 if _DECIMAL.fullmatch(text) else None  # Never -0.0.
        return int(text) if _INTEGER.fullmatch(text) and abs(int(text)) < 2**63 else None

    def array(self, values: Any) -> Array:
        """A list of plain values as a board holds it. Any of a wrong type raises ValueError."""
        items = values.tolist() if isinstance(values, np.ndarray) else values
        numbers = (int, np.integer, np.bool_, *([float] if self.places else []))
        types = str if self.is_letters or self.words else numbers
        if not isinstance(items, list | tuple) or not all(
            isinstance(item, types) and (not self.is_letters or len(str(item)) == 1)
            for item in items
        ):
            raise ValueError(values)
        try:
            return np.array(items, self.dtype)
        except OverflowError:
            raise ValueError(values) from None


@lru_cache(maxsize=4096)
def code_of(word: str) -> int:
    """A letter's code point. A longer word gets a hash, which is beyond every code point."""
    if len(word) == 1:
        return ord(word)
    digest = blake2b(word.encode(errors="surrogatepass"), digest_size=7).digest()
    return 2**56 + int.from_bytes(digest)


def codes_of(value: Any) -> Any:
    """A board's value with its letters and words as codes. An array of letters shares memory."""
    if not isinstance(value, np.ndarray):
        return code_of(value) if isinstance(value, str) else value
    if value.dtype.kind == "O":
        return np.array(list(map(code_of, value.flat)), np.int64).reshape(value.shape)
    return value.view(np.int32) if value.dtype.kind == "U" else value


def values_of(name: str, boards: Sequence[Board]) -> Array:
    """Those of all the boards, end to end."""
    return np.concatenate([np.ravel(board[name]) for board in boards])


def cell_count(case: Case) -> int:
    """How many values the grids and lists of a case hold."""
    return sum(v.size for board in case for v in board.values() if isinstance(v, np.ndarray))


def size_text(size: Size) -> str:
    return "x".join(map(str, size))
