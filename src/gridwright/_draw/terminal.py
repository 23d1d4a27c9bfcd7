"""A scene as text for a terminal."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

import numpy as np
from rich.cells import cell_len
from rich.color import ColorSystem
from rich.style import Style

from gridwright._draw import words
from gridwright._draw.axes import ticks
from gridwright._draw.canvas import Canvas, Pitch
from gridwright._draw.glyphs import ASCII, BRACKETS, ON_LINES, UNICODE, Glyphs
from gridwright._draw.model import Scene
from gridwright._draw.palette import COLOURS, Ink, legible_on
from gridwright._draw.reduction import reduced

TIGHTEST = Pitch(down=1, across=2)  # A character is about twice as tall as it is wide.
LEGEND_WIDTH = 80  # Where no width is given.

Span = tuple[str, tuple[int, int] | None]  # Text, with its ink and the ink behind it, or plain.
Line = list[Span]


def draw_text(
    scene: Scene,
    *,
    colour: bool,
    max_width: int | None = None,
    ascii_only: bool = False,
    lang: str = "en",
) -> str:
    """The heading, the map and its legend, without a final line end.

    A map wider than `max_width` is reduced, and the legend says so. `ascii_only` binds the
    drawing, not the words.
    """
    glyphs = ASCII if ascii_only else UNICODE
    margin = len(str(len(scene.ground))) + 1
    scene, pitch = _fitted(scene, math.inf if max_width is None else max_width - margin)
    width = max_width or LEGEND_WIDTH
    shows_heat = colour or not scene.numbers
    lines = [
        *_wrapped(_each_word(scene.heading(lang)), " ", width),
        *_map_lines(scene, pitch, glyphs, margin),
        *_wrapped(_scale_keys(scene, glyphs, lang) if shows_heat else (), "  ", width),
        *_wrapped((_key(ink, scene, glyphs, lang) for ink in scene.legend), "   ", width),
        *(
            line
            for note in scene.notes
            for line in _wrapped(_each_word(note.say(lang)), " ", width)
        ),
    ]
    return "\n".join(
        "".join(_coloured(text, inks) if colour and inks else text for text, inks in line)
        for line in lines
    )


def _fitted(scene: Scene, room: float) -> tuple[Scene, Pitch]:
    """The roomiest way to draw `scene` in `room` characters."""
    cols: int = scene.ground.shape[1]

    def fits(pitch: Pitch) -> bool:
        return (cols + 1) * pitch.across + 1 <= room

    if scene.numbers:
        pitch = Pitch(1, max(len(number.text) for number in scene.numbers) + 2)
        if fits(pitch):
            return scene, pitch
        scene = scene.without_numbers()
    moves = np.diff(scene.paths.cells, axis=0)[scene.paths.goes_on()[:-1]]
    diagonal = moves.all(axis=1).any()
    for pitch in (Pitch(2, 4), Pitch(2, 2)) if diagonal else (TIGHTEST,):
        if fits(pitch):
            return scene, pitch
    most_cols = max(1, (room - 1) // TIGHTEST.across - 1)
    return reduced(scene, math.ceil(cols / most_cols)), TIGHTEST


def _map_lines(scene: Scene, pitch: Pitch, glyphs: Glyphs, margin: int) -> Iterator[Line]:
    canvas = Canvas(scene, pitch, glyphs)
    rows, cols = scene.ground.shape
    width = margin + canvas.chars.shape[1]

    ruler = ""
    label_room = len(str((cols - 1) * scene.step)) + 1
    for col, label in ticks(cols, scene.step, label_room / pitch.across):
        start = margin + (col + 1) * pitch.across - (len(label) - 1) // 2
        if start + len(label) <= width:
            ruler = ruler.ljust(start) + label
    yield [(ruler, None)]

    labels = {(row + 1) * pitch.down: label for row, label in ticks(rows, scene.step, 1)}
    for y, chars in enumerate(canvas.chars):
        text, start = "".join(chars.tolist()), 0
        line: Line = [(f"{labels.get(y, ''):>{margin - 1}} ", None)]
        for inks, run in groupby(
            zip(canvas.inks[y].tolist(), canvas.behind[y].tolist(), strict=True)
        ):
            end = start + len(list(run))
            line.append((text[start:end], inks))
            start = end
        yield line


def _scale_keys(scene: Scene, glyphs: Glyphs, lang: str) -> Iterator[Line]:
    if scene.scale:
        yield [(words.GAIN.say(lang), None)]
        for ink, _, label in scene.scale:
            yield [(glyphs.inks[ink] * 2, (ink, ink)), (f" {label}", None)]


def _key(ink: Ink, scene: Scene, glyphs: Glyphs, lang: str) -> Line:
    glyph = glyphs.inks[ink]
    if ink in scene.marks and scene.numbers:
        sample = (BRACKETS[ink], (legible_on(ink), ink))
    elif ink in (Ink.ROUTE, Ink.WIRE, *ON_LINES):
        sample = (glyph, (ink, Ink.OPEN))
    elif ink in (Ink.WALL, Ink.LOCKED):
        sample = (glyph * 2, (ink, ink))
    else:
        sample = (glyph, (legible_on(ink), ink))
    return [sample, (f" {words.MEANINGS[ink].say(lang)}", None)]


def _each_word(sentence: str) -> Iterator[Line]:
    return ([(word, None)] for word in sentence.split())


def _wrapped(pieces: Iterable[Line], separator: str, width: int) -> Iterator[Line]:
    """The pieces in lines of at most `width` columns, where Hangul takes two a character."""
    line: Line = []
    for piece in pieces:
        longer = [*line, (separator, None), *piece] if line else piece
        if line and sum(cell_len(text) for text, _ in longer) > width:
            yield line
            longer = piece
        line = longer
    if line:
        yield line


def _coloured(text: str, inks: tuple[int, int]) -> str:
    return _style(*inks).render(text, color_system=ColorSystem.EIGHT_BIT)


@cache
def _style(ink: int, behind: int) -> Style:
    return Style(color=COLOURS[ink], bgcolor=COLOURS[behind])
