"""The JSON that the page sends, checked."""

import hashlib
import json
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeVar

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._grid.arrays import shown
from gridwright._web.board import Board
from gridwright._web.limits import MAX_BOARDS, MAX_SIDE

CONTEST_PROBLEMS = ("pipes", "walls", "cores")
PROBLEMS = (*CONTEST_PROBLEMS, "plan")

_SHORT_TEXT = re.compile(r"[\w .,+-]{0,64}")

_NO_BOARD = Words("the request holds no board", "요청에 지도가 없습니다")
_CANNOT_BE = Words("{name} cannot be {given}", "{name}에 쓸 수 없는 값입니다: {given}")

_Choice = TypeVar("_Choice")


class Question:
    """Each field is checked when it is used."""

    def __init__(self, body: bytes) -> None:
        try:
            self._fields: dict[str, Any] = json.loads(body)
        except (ValueError, RecursionError) as error:
            raise GridError(Words("the request is not JSON", "요청이 JSON이 아닙니다")) from error
        if not isinstance(self._fields, dict):
            raise GridError(_NO_BOARD)

    @cached_property
    def board(self) -> Board:
        return _board_of(self._fields)

    @property
    def problem(self) -> str:
        return self.choice("problem", PROBLEMS)

    def choice(self, name: str, choices: Sequence[_Choice]) -> _Choice:
        return _chosen(self._fields, name, choices)

    def text(self, name: str) -> str:
        """A number or a short word, which whoever takes it checks further. Empty if not given."""
        value = self._fields.get(name)
        if not _SHORT_TEXT.fullmatch(text := "" if value is None else str(value)):
            raise GridError(_CANNOT_BE.fill(name=name, given=shown(value)))
        return text.strip()

    def all_boards(self) -> list[Board]:
        """Every board of the file that `board` came in."""
        boards = self._fields.get("boards", [self._fields])
        if not (isinstance(boards, list) and 1 <= len(boards) <= MAX_BOARDS):
            raise GridError(_NO_BOARD)
        return list(map(_board_of, boards))

    def digest(self, *, ignoring: Sequence[str]) -> bytes:
        """The same for questions that differ in those fields alone."""
        kept = {name: value for name, value in self._fields.items() if name not in ignoring}
        return hashlib.sha256(json.dumps(kept, sort_keys=True).encode()).digest()


def _board_of(fields: object) -> Board:
    if not (isinstance(fields, dict) and isinstance(fields.get("cells"), str)):
        raise GridError(_NO_BOARD)
    return Board.from_text(fields["cells"], _chosen(fields, "cols", range(1, MAX_SIDE + 1)))


def _chosen(fields: dict[str, Any], name: str, choices: Sequence[_Choice]) -> _Choice:
    value = fields.get(name)
    if value not in choices:
        raise GridError(_CANNOT_BE.fill(name=name, given=shown(value)))
    return choices[choices.index(value)]
