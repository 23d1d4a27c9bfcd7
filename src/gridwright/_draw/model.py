"""The scene: what there is to see in a result, in cells and inks, whatever it is drawn on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gridwright._base.errors import printable
from gridwright._base.words import Words
from gridwright._draw import words
from gridwright._draw.palette import Ink
from gridwright._grid.map import Placement

LONGEST_TITLE = 60

Cells = NDArray[np.integer]  # (n, 2): row, column, in any width of integer.
Inks = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Paths:
    """Many paths end to end in one array, so that drawing them needs no loop over paths.

    A path that ends one cell outside the map runs up to its frame.
    """

    cells: Cells
    lengths: NDArray[np.intp]
    inks: Inks  # One per path.

    @classmethod
    def of(cls, paths: Sequence[Cells] = (), inks: Sequence[Ink] = (Ink.ROUTE,)) -> Self:
        """Join `paths`, which take `inks` in turn."""
        cells = np.concatenate([np.empty((0, 2), np.int32), *paths], dtype=np.int32)
        lengths = np.array([len(path) for path in paths], np.intp)
        return cls(cells, lengths, np.resize(np.array(inks, np.uint8), len(paths)))

    def cell_inks(self) -> Inks:
        return np.repeat(self.inks, self.lengths)

    def steps(self) -> tuple[Cells, Cells, Inks]:
        """Every step of every path: the cell before it, the cell after it, and its ink."""
        starts = np.flatnonzero(self.goes_on())
        return self.cells[starts], self.cells[starts + 1], self.cell_inks()[starts]

    def goes_on(self) -> NDArray[np.bool_]:
        """For each cell, whether the next one belongs to the same path."""
        goes_on = np.ones(len(self.cells), bool)
        goes_on[np.cumsum(self.lengths) - 1] = False
        return goes_on


class Number(NamedTuple):
    """A number written in a cell."""

    row: int
    col: int
    text: str
    ink: Ink


class Tag(NamedTuple):
    """A region's name, written at one of its cells."""

    row: int
    col: int
    text: str


class HeatClass(NamedTuple):
    """One step of the heat scale: the values from `floor` up to the next step's."""

    ink: Ink
    floor: float
    label: str


@dataclass(frozen=True, eq=False)
class Scene:
    """A ground of cells, then paths, marks and numbers on top, and the words that explain them."""

    problem: str
    ground: Inks
    caption: Words
    paths: Paths = field(default_factory=Paths.of)
    marks: Mapping[Ink, Cells] = field(default_factory=dict)  # Best breaks are in order of rank.
    numbers: Sequence[Number] = ()
    numbers_note: Words | None = None
    tags: Sequence[Tag] = ()  # Where two would overlap, the earlier is drawn.
    ranked: Cells | None = None  # Cells that get a badge with their rank, in a picture.
    scale: Sequence[HeatClass] = ()
    scale_title: Words = words.GAIN
    legend: Sequence[Ink] = ()
    title: str = ""
    step: int = 1  # How many of the map's rows and columns one cell of `ground` stands for.
    size_note: Words | None = None
    remark: Words | None = None  # On what the marks alone would not make plain.
    placement: Placement | None = None  # Of the unreduced map.

    @property
    def notes(self) -> list[Words]:
        """The sentences that go under the legend."""
        tags_note = words.TAGS if self.tags else None
        notes = self.remark, self.numbers_note, tags_note, self.size_note
        return [note for note in notes if note]

    @property
    def short_title(self) -> str:
        """The title, which may be a user's text, as one harmless line."""
        line = printable(self.title.replace("\n", " "))
        return line if len(line) <= LONGEST_TITLE else "..." + line[-LONGEST_TITLE:]

    def heading(self, lang: str = "en") -> str:
        """The title and the answer."""
        return ": ".join(filter(None, [self.short_title, self.caption.say(lang)]))

    def without_numbers(self) -> Self:
        return replace(self, numbers=(), numbers_note=None)
