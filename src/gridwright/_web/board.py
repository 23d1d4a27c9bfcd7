"""A board as the page paints it: one letter for each cell. page/board.js has the same letters."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._grid.arrays import Mask
from gridwright._grid.map import Map
from gridwright._web.limits import check_shape

OPEN, WALL, LOCKED, CORE, SOURCE, SINK, TARGET = _KINDS = b".#LostT"
PRICED = b"23456789"  # Walls that cost that much to open. Any other costs 1.
WALLS = (WALL, *PRICED)
LETTERS = _KINDS + PRICED


@dataclass(frozen=True, eq=False)
class Board:
    """One board serves every problem: outside `cores`, a core is a wall."""

    letters: NDArray[np.uint8]

    @classmethod
    def from_text(cls, cells: str, cols: int) -> Self:
        """The board whose rows stand end to end in `cells`."""
        letters = cells.encode("ascii", "replace")
        if not letters or len(letters) % cols or letters.translate(None, LETTERS):
            raise GridError(
                Words(
                    f"cells must be whole rows of the letters {LETTERS.decode()}",
                    f"cells는 {LETTERS.decode()} 글자로 된 온전한 행이어야 합니다",
                )
            )
        check_shape(len(letters) // cols, cols)
        return cls(np.frombuffer(letters, np.uint8).reshape(-1, cols))

    @classmethod
    def from_map(cls, problem: str, blocked: Mask, locked: Mask | None = None) -> Self:
        """The board that `problem` sees in a map."""
        check_shape(*blocked.shape)
        letters = np.where(blocked, np.uint8(CORE if problem == "cores" else WALL), np.uint8(OPEN))
        if locked is not None:
            letters[locked] = LOCKED
        return cls(letters)

    def prices(self) -> NDArray[np.uint8] | None:
        """What each wall costs to open, or None if no price is painted."""
        priced = self.where(*PRICED)
        return np.where(priced, self.letters - ord("0"), 1) if priced.any() else None

    def to_map(self) -> Map:
        return Map(self.blocked, self.where(LOCKED))

    def to_text(self, only: int | None = None) -> bytes:
        """A text map of the open cells, walls and locked walls; or of `only` one kind."""
        rows, cols = self.letters.shape
        text = np.full((rows, cols + 1), OPEN, np.uint8)
        text[:, -1], cells = ord("\n"), text[:, :-1]
        if only is None:
            cells[self.blocked], cells[self.where(LOCKED)] = WALL, LOCKED
        else:
            cells[self.where(only)] = only
        return text.tobytes()

    def to_json(self) -> dict[str, object]:
        return {"cols": self.letters.shape[1], "cells": self.letters.tobytes().decode()}

    def where(self, *letters: int) -> Mask:
        found: Mask = np.isin(np.arange(256), letters)[self.letters]
        return found

    @property
    def blocked(self) -> Mask:
        return self.where(*WALLS, LOCKED, CORE)
