"""A scene's map as a rectangle of characters."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright._draw.glyphs import BRACKETS, DOWN, LEFT, RIGHT, UP, Glyphs
from gridwright._draw.model import Cells, Inks, Paths, Scene
from gridwright._draw.palette import Ink, legible_on

Places = tuple[NDArray[np.integer], NDArray[np.integer]]  # Lines and characters, as an index.


class Pitch(NamedTuple):
    """How many lines and characters lie between the centres of neighbouring cells.

    With two lines to a row, cells stand apart, and diagonal steps are drawn in the gaps.
    """

    down: int
    across: int

    @property
    def span(self) -> range:
        """The characters that a cell covers, counted from its centre."""
        first = -((self.across - 1) // 2)
        return range(first, first + self.across - (self.down > 1))

    def centres(self, cells: Cells) -> Places:
        return (cells[:, 0] + 1) * self.down, (cells[:, 1] + 1) * self.across


class Canvas:
    """Characters, each with an ink and an ink behind it.

    The frame runs through the centres of the cells just outside the map, so a path that ends in
    one of them joins it.
    """

    def __init__(self, scene: Scene, pitch: Pitch, glyphs: Glyphs) -> None:
        self._pitch = pitch
        self._glyphs = glyphs
        self._draw_ground(scene.ground)
        self._draw_paths(scene.paths)
        self._draw_numbers(scene)
        self._draw_marks(scene)

    def _draw_ground(self, ground: Inks) -> None:
        (rows, cols), (down, across), span = ground.shape, self._pitch, self._pitch.span
        row, line = np.divmod(np.arange((rows + 1) * down + 1), down)
        col, offset = np.divmod(np.arange((cols + 1) * across + 1) - span.start, across)
        self.behind = np.pad(ground, 1, constant_values=Ink.PAPER)[np.ix_(row, col)]
        self.behind[line > 0] = self.behind[:, offset >= len(span)] = Ink.PAPER
        blocked = self.behind >= Ink.LOCKED.value
        self.inks = np.where(blocked, self.behind, np.uint8(Ink.FAINT))
        self.chars = np.array([self._glyphs.inks.get(ink, " ") for ink in Ink])[self.behind]
        self.chars[~blocked & (offset != -span.start)] = " "  # An open cell shows at its centre.

    def _draw_paths(self, paths: Paths) -> None:
        """Draw the frame and the paths, each character showing the ways that lines leave it."""
        ways = np.zeros(self.chars.shape, np.uint8)
        ways[[0, -1], :-1] |= RIGHT
        ways[[0, -1], 1:] |= LEFT
        ways[:-1, [0, -1]] |= DOWN
        ways[1:, [0, -1]] |= UP
        frame = ways > 0

        first = np.flatnonzero(paths.goes_on())
        inks, moves = paths.cell_inks(), paths.cells[first + 1] - paths.cells[first]
        y, x = self._pitch.centres(np.minimum(paths.cells[first], paths.cells[first + 1]))
        for axis, onward, back in ((0, DOWN, UP), (1, RIGHT, LEFT)):
            along = (moves[:, axis] != 0) & (moves[:, 1 - axis] == 0)
            for offset in range(self._pitch[axis] + 1):
                places = y[along] + offset * (1 - axis), x[along] + offset * axis
                ways[places] |= onward * (offset < self._pitch[axis]) | back * (offset > 0)
                self.inks[places] = inks[first[along]]
        self.chars[ways > 0] = np.array(list(self._glyphs.lines))[ways[ways > 0]]

        slopes = moves[:, 0] * moves[:, 1]
        if self._pitch.down > 1:
            for slope, glyph in ((-1, self._glyphs.rising), (1, self._glyphs.falling)):
                chosen = slopes == slope
                gaps = y[chosen] + 1, x[chosen] + self._pitch.across // 2
                self.chars[gaps], self.inks[gaps] = glyph, inks[first[chosen]]

        # A joint shows where no line runs through: at ends, and at both ends of a diagonal step.
        centres = self._pitch.centres(paths.cells)
        joined = np.bitwise_count(ways[centres]) < 2
        joints = centres[0][joined], centres[1][joined]
        self.chars[joints], self.inks[joints] = self._glyphs.joint, inks[joined]
        self.inks[frame] = Ink.FAINT

    def _draw_numbers(self, scene: Scene) -> None:
        for row, col, text, _ in scene.numbers:
            y, x = self._pitch.centres(np.array([(row, col)]))
            cell = y, x + self._pitch.span
            self.chars[cell] = list(f"{text:^{len(self._pitch.span)}}")
            self.inks[cell] = legible_on(scene.ground[row, col])

    def _draw_marks(self, scene: Scene) -> None:
        span = self._pitch.span
        for ink, cells in scene.marks.items():
            y, x = self._pitch.centres(cells)
            if scene.numbers:
                self.chars[y, x + span[0]], self.chars[y, x + span[-1]] = BRACKETS[ink]
            else:
                for offset in span:  # Take away a wall's fill, but not a line.
                    blocked = scene.ground[cells[:, 0], cells[:, 1]] >= Ink.LOCKED.value
                    self.chars[y[blocked], x[blocked] + offset] = " "
                self.chars[y, x] = self._glyphs.inks[ink]
            for offset in span if scene.numbers or ink in _BOXED else (0,):
                self.inks[y, x + offset], self.behind[y, x + offset] = mark_inks(ink)


# These are drawn on a patch of their own colour, to stand out from any ground.
_BOXED = (Ink.UNLOCK, Ink.UNCONNECTED, Ink.BEST, Ink.MARKED)


def mark_inks(ink: Ink) -> tuple[Ink, Ink]:
    """The ink of a mark's characters, and the ink behind them."""
    return (legible_on(ink), ink) if ink in _BOXED else (ink, Ink.OPEN)
