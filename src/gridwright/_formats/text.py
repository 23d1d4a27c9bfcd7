"""Bytes to text, however they were saved. Every text format is read through here."""

from gridwright._errors import GridError
from gridwright._limits import MAX_TEXT_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

_MARKS = (
    (b"\xff\xfe\0\0", "utf-32"),
    (b"\0\0\xfe\xff", "utf-32"),
    (b"\xff\xfe", "utf-16"),
    (b"\xfe\xff", "utf-16"),
)
# Characters with no width, which web pages and editors leave behind, and the DOS end mark.
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a"
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029")
_READ_STEP = 16 * 2**20


def read_limited(stream: "BinaryIO", name: str, limit: int = MAX_TEXT_BYTES) -> bytes:
    """All of `stream`, refused as soon as it passes `limit` bytes."""
    pieces = []
    size = 0
    while piece := stream.read(_READ_STEP):
        size += len(piece)
        if size > limit:
            raise GridError(f"{name} is longer than the limit of {limit // 2**20} MiB")
        pieces.append(piece)
    return b"".join(pieces)


def decode_text(data: bytes) -> str:
    """Text with "\\n" line ends and no invisible marks, from UTF-8, -16, -32, CP949 or CP1252."""
    text = _decode(data)
    if "\0" in text:
        raise GridError("this is binary data, not text")
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    return text


def numbered_lines(text: str) -> "Iterator[tuple[int, str]]":
    """The lines that are not blank, numbered from 1, without ever holding a list of them."""
    number = 0
    start = 0
    while start < len(text):
        end = text.find("\n", start + 2**16)
        end = len(text) if end < 0 else end
        piece = text[start:end]
        if piece.isspace():
            number += piece.count("\n") + 1
        else:
            for line in piece.split("\n"):
                number += 1
                if line and not line.isspace():
                    yield number, line
        start = end + 1


def _decode(data: bytes) -> str:
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise GridError("this is not text in UTF-8, UTF-16 or CP949; is the file cut short or binary?")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Without a mark, UTF-16 shows in the zero half of its ASCII characters.
    head = data[:4096]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4 > 2 * min(even, odd):
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8", "cp949", "cp1252")
