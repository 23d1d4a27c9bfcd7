"""One scene's map, as shapes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwright._draw.figure import Drawable, Figure, Lines, Points, Stamps, Text, Tiles, text_width
from gridwright._draw.model import Cells, Inks, Scene
from gridwright._draw.palette import Ink
from gridwright._draw.rulers import with_rulers
from gridwright._draw.symbols import LINE_WIDTH

# All in pixels. In cells narrower than SMALLEST_DRAWN_CELL, paths and marks only colour pixels.
SMALLEST_DRAWN_CELL = 4
SMALLEST_RULED_CELL = 12
SMALLEST_NUMBERED_CELL = 16
THINNEST_MAP = 12
TAG_SIZE = 11
TAG_HEIGHT = 15
RANK_SIZE = 16

MOST_RANKED = 99

# These marks are the point of a picture. Up to a count, they keep a size however small the cells.
PROMINENT = {
    Ink.BEST: (MOST_RANKED, 18),
    Ink.PINCH: (1, 22),
    Ink.SOURCE_PIN: (1, 22),
    Ink.SINK_PIN: (1, 22),
    Ink.MARKED: (200, 12),
    Ink.UNCONNECTED: (200, 10),
    Ink.CUT: (5000, 10),
    Ink.UNLOCK: (200, 8),
    Ink.CORE: (2000, 6),
    Ink.OPENED: (2000, 4),
}
UNDER_PATHS = Ink.OPENED  # It fills its cell, and would hide the route that it lets through.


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
    shapes: list[Drawable] = [
        _rectangle(Ink.FAINT, -1, -1, frame.width + 2, frame.height + 2),  # Its rim is the frame.
        Tiles(scene.ground if drawn else _flattened(scene, cell), 0, 0, frame.width, frame.height),
    ]
    if cell >= SMALLEST_RULED_CELL:
        shapes += _rules(frame)
    marks = list(_marks(scene, frame, detailed))
    shapes += [mark for mark in marks if mark.ink == UNDER_PATHS]
    if drawn:
        shapes += _paths(scene, frame)
    if detailed:
        shapes += _tags(scene, frame)
    shapes += [mark for mark in marks if mark.ink != UNDER_PATHS]
    if cell >= SMALLEST_NUMBERED_CELL:
        shapes += _numbers(scene, frame)
    if not detailed:
        return Figure(frame.width, frame.height, shapes)
    shapes += _ranks(scene, frame)
    return with_rulers(Figure(frame.width, frame.height, shapes), scene, cell)


def least_size(ink: Ink, count: int) -> int:
    """The size that `count` marks of `ink` keep, however small the cells are."""
    most, size = PROMINENT[ink]
    return size if count <= most else 0


def _flattened(scene: Scene, cell: int) -> Inks:
    """The map pixel by pixel. A path is one pixel wide, and a mark fills its cell."""
    pixels = np.pad(scene.ground, 1).repeat(cell, 0).repeat(cell, 1)  # Paths may end outside.
    middle = cell + cell // 2
    pixels[tuple((scene.paths.cells * cell + middle).T)] = scene.paths.cell_inks()
    before, after, inks = scene.paths.steps()
    for along in range(1, cell):
        pixels[tuple((before * cell + middle + (after - before) * along).T)] = inks
    blocks = pixels.reshape(len(pixels) // cell, cell, -1, cell)
    for ink, cells in scene.marks.items():
        blocks[cells[:, 0] + 1, :, cells[:, 1] + 1] = ink
    return pixels[cell:-cell, cell:-cell]


def _rectangle(ink: Ink, x: int, y: int, width: int, height: int) -> Drawable:
    return Tiles(np.full((1, 1), ink, np.uint8), x, y, width, height)


def _rules(frame: _Frame) -> Iterator[Drawable]:
    for row in range(1, frame.rows):
        yield _rectangle(Ink.GRID, 0, row * frame.cell, frame.width, 1)
    for col in range(1, frame.cols):
        yield _rectangle(Ink.GRID, col * frame.cell, 0, 1, frame.height)


def _paths(scene: Scene, frame: _Frame) -> Iterator[Drawable]:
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


def _marks(scene: Scene, frame: _Frame, detailed: bool) -> Iterator[Stamps]:
    for ink, cells in scene.marks.items():
        size = max(frame.cell, least_size(ink, len(cells))) if detailed else frame.cell
        if size >= SMALLEST_DRAWN_CELL:
            yield Stamps(frame.centres(cells), ink, size)


def _numbers(scene: Scene, frame: _Frame) -> Iterator[Drawable]:
    for row, col, text, ink in scene.numbers:
        size = frame.cell * min(0.44, 1.4 / len(text))
        yield Text(text, (col + 0.5) * frame.cell, (row + 0.5) * frame.cell, size, ink, "middle")


def _tags(scene: Scene, frame: _Frame) -> Iterator[Drawable]:
    """Each region's name on a plate, unless an earlier plate is in its way."""
    plates: list[tuple[float, float, float]] = []
    for row, col, text in scene.tags:
        ((x, y),) = frame.centres(np.array([(row, col)])).tolist()
        half = (text_width(text, TAG_SIZE) + 4) / 2
        if any(abs(x - u) < half + w and abs(y - v) < TAG_HEIGHT for u, v, w in plates):
            continue
        plates.append((x, y, half))
        reach = max(half - TAG_HEIGHT / 2, 0)
        plate = [np.array([(x - reach, y), (x + reach, y)])]
        yield Lines(plate, Ink.GRID, TAG_HEIGHT + 2)
        yield Lines(plate, Ink.PAPER, TAG_HEIGHT)
        yield Text(text, x, y, TAG_SIZE, Ink.TEXT, "middle")


def _ranks(scene: Scene, frame: _Frame) -> Iterator[Drawable]:
    """A numbered badge on the shoulder of each ranked cell."""
    best = scene.marks.get(Ink.BEST, scene.ranked)
    if best is None or len(best) > MOST_RANKED:
        return
    shoulder = max(frame.cell, least_size(Ink.BEST, len(best))) * 0.55
    badges = frame.centres(best) + np.array([shoulder, -shoulder])
    for rank, (x, y) in reversed(list(enumerate(badges.tolist(), 1))):
        dot = [np.array([(x, y)])]
        yield Lines(dot, Ink.WHITE, RANK_SIZE + 2)
        yield Lines(dot, Ink.BEST, RANK_SIZE)
        yield Text(str(rank), x, y, RANK_SIZE * 0.66, Ink.WHITE, "middle")
