"""One scene's map, as shapes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwright._draw.axes import ticks
from gridwright._draw.model import Cells, Inks, Scene
from gridwright._draw.palette import Ink
from gridwright._draw.shapes import Figure, Lines, Points, Shape, Stamps, Text, Tiles, text_width
from gridwright._draw.symbols import LINE_WIDTH

# All in pixels. In cells narrower than SMALLEST_DRAWN_CELL, paths and marks only colour cells.
SMALLEST_DRAWN_CELL = 4
SMALLEST_RULED_CELL = 12
SMALLEST_NUMBERED_CELL = 16
THINNEST_MAP = 12
TICK_SIZE = 10
RANK_SIZE = 16
TICK_GAP = 60
SMALLEST_TICKED_CELL = 20  # From here up, every row and column has its number.

MOST_RANKED = 99

# These marks are the point of a picture. Up to a count, they keep a size however small the cells.
PROMINENT = {
    Ink.BEST: (MOST_RANKED, 18),
    Ink.MARKED: (200, 12),
    Ink.UNCONNECTED: (200, 10),
    Ink.CUT: (5000, 10),
    Ink.UNLOCK: (200, 8),
    Ink.CORE: (2000, 6),
}


class _Frame(NamedTuple):
    """A map's size in cells and in pixels."""

    rows: int
    cols: int
    cell: int

    @property
    def width(self) -> int:
        return max(self.cols * self.cell, THINNEST_MAP)

    @property
    def height(self) -> int:
        return max(self.rows * self.cell, THINNEST_MAP)

    def centres(self, cells: Cells) -> Points:
        """The centres of `cells`. One outside the map is moved onto the frame."""
        size = np.array([self.width, self.height])
        points: Points = (cells[:, ::-1] + 0.5) * size / (self.cols, self.rows)
        return points.clip(0, size)


def map_figure(scene: Scene, cell: int, *, detailed: bool) -> Figure:
    """The map in cells `cell` pixels wide. If `detailed`, it has axes and enlarged marks."""
    frame = _Frame(len(scene.ground), scene.ground.shape[1], cell)
    drawn = cell >= SMALLEST_DRAWN_CELL
    shapes: list[Shape] = [
        _rectangle(Ink.FAINT, -1, -1, frame.width + 2, frame.height + 2),  # Its rim is the frame.
        Tiles(scene.ground if drawn else _flattened(scene), 0, 0, frame.width, frame.height),
    ]
    if cell >= SMALLEST_RULED_CELL:
        shapes += _rules(frame)
    if drawn:
        shapes += _paths(scene, frame)
    shapes += _marks(scene, frame, detailed)
    if cell >= SMALLEST_NUMBERED_CELL:
        shapes += _numbers(scene, frame)
    if not detailed:
        return Figure(frame.width, frame.height, shapes)
    shapes += _ranks(scene, frame)
    return _with_axes(shapes, frame, scene.step)


def least_size(ink: Ink, count: int) -> int:
    """The size that `count` marks of `ink` keep, however small the cells are."""
    most, size = PROMINENT[ink]
    return size if count <= most else 0


def _flattened(scene: Scene) -> Inks:
    """The ground, with the cells of paths and marks coloured in."""
    padded = np.pad(scene.ground, 1)  # Paths may end outside.
    for cells, inks in [
        (scene.paths.cells, scene.paths.cell_inks()),
        *((cells, np.uint8(ink)) for ink, cells in scene.marks.items()),
    ]:
        padded[cells[:, 0] + 1, cells[:, 1] + 1] = inks
    return padded[1:-1, 1:-1]


def _rectangle(ink: Ink, x: int, y: int, width: int, height: int) -> Shape:
    return Tiles(np.full((1, 1), ink, np.uint8), x, y, width, height)


def _rules(frame: _Frame) -> Iterator[Shape]:
    for row in range(1, frame.rows):
        yield _rectangle(Ink.GRID, 0, row * frame.cell, frame.width, 1)
    for col in range(1, frame.cols):
        yield _rectangle(Ink.GRID, col * frame.cell, 0, 1, frame.height)


def _paths(scene: Scene, frame: _Frame) -> Iterator[Shape]:
    paths = scene.paths
    if not len(paths.cells):
        return
    # Only ends and corners are kept: a cell on a straight stretch adds nothing to a polyline.
    goes_on = paths.goes_on()
    kept = ~goes_on | ~np.roll(goes_on, 1)
    kept[1:-1] |= np.diff(paths.cells, 2, axis=0).any(axis=1)
    lines = np.split(frame.centres(paths.cells[kept]), np.flatnonzero(~goes_on[kept])[:-1] + 1)
    for ink in np.unique(paths.inks):
        chosen = [lines[index] for index in np.flatnonzero(paths.inks == ink)]
        yield Lines(chosen, Ink(ink), max(LINE_WIDTH * frame.cell, 2))


def _marks(scene: Scene, frame: _Frame, detailed: bool) -> Iterator[Shape]:
    for ink, cells in scene.marks.items():
        size = max(frame.cell, least_size(ink, len(cells))) if detailed else frame.cell
        if size >= SMALLEST_DRAWN_CELL:
            yield Stamps(frame.centres(cells), ink, size)


def _numbers(scene: Scene, frame: _Frame) -> Iterator[Shape]:
    for row, col, text, ink in scene.numbers:
        size = frame.cell * min(0.44, 1.4 / len(text))
        yield Text(text, (col + 0.5) * frame.cell, (row + 0.5) * frame.cell, size, ink, "middle")


def _ranks(scene: Scene, frame: _Frame) -> Iterator[Shape]:
    """A numbered badge on the shoulder of each best break."""
    best = scene.marks.get(Ink.BEST)
    if best is None or len(best) > MOST_RANKED:
        return
    shoulder = max(frame.cell, least_size(Ink.BEST, len(best))) * 0.55
    badges = frame.centres(best) + np.array([shoulder, -shoulder])
    for rank, (x, y) in reversed(list(enumerate(badges.tolist(), 1))):
        dot = [np.array([(x, y)])]
        yield Lines(dot, Ink.WHITE, RANK_SIZE + 2)
        yield Lines(dot, Ink.BEST, RANK_SIZE)
        yield Text(str(rank), x, y, RANK_SIZE * 0.66, Ink.WHITE, "middle")


def _with_axes(shapes: list[Shape], frame: _Frame, step: int) -> Figure:
    gap = 1 if frame.cell >= SMALLEST_TICKED_CELL else TICK_GAP / frame.cell
    row_ticks, col_ticks = ticks(frame.rows, step, gap), ticks(frame.cols, step, gap)
    left, top = text_width(row_ticks[-1][1], TICK_SIZE) + 6, 2 * TICK_SIZE
    figure = Figure()
    for row, label in row_ticks:
        y = top + (row + 0.5) * frame.height / frame.rows
        figure.shapes.append(Text(label, left - 6, y, TICK_SIZE, Ink.FAINT, "end"))
    for col, label in col_ticks:
        x = left + (col + 0.5) * frame.width / frame.cols
        figure.shapes.append(Text(label, x, top / 2, TICK_SIZE, Ink.FAINT, "middle"))
    figure.place(Figure(frame.width, frame.height, shapes), left, top)
    return figure
