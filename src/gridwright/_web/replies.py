"""The answers to the page's questions, as JSON values. Long arrays travel as Base64."""

import base64

import numpy as np
from numpy.typing import NDArray

from gridwright._base.errors import printable
from gridwright._base.words import Words
from gridwright._cli.maps.reports.delivery import MapReport
from gridwright._cli.maps.reports.plan import PlanReport
from gridwright._draw import figure, palette, panel, symbols
from gridwright._draw.model import Cells, Scene
from gridwright._draw.palette import Ink, legible_on
from gridwright._draw.words import MEANINGS, RANKS
from gridwright._formats.core.ground import SQUARE_METRES_IN, cell_areas, cell_side, square_metres
from gridwright._maps.wording.breaks import effect_of
from gridwright._maps.wording.layout import Table
from gridwright._maps.wording.outcome import gap_of
from gridwright._solvers.walls.solve import break_at
from gridwright._web.documents import Document, Opened
from gridwright._web.options import walls_request
from gridwright._web.question import Question

Json = dict[str, object]

# The page draws with the pictures' own colours, symbols and measures.
STYLE: Json = {
    "inks": {ink.name.lower(): ink for ink in Ink},
    "colours": {"light": palette.COLOURS, "dark": palette.DARK_COLOURS},
    "symbols": symbols.SYMBOLS,
    "reach": symbols.REACH,
    "lineWidth": symbols.LINE_WIDTH,
    "baseline": figure.BASELINE,
    "smallestRuledCell": panel.SMALLEST_RULED_CELL,
    "smallestNumberedCell": panel.SMALLEST_NUMBERED_CELL,
    "underPaths": panel.UNDER_PATHS,
    "rankedSize": panel.least_size(Ink.BEST, 1),
    "tagSize": panel.TAG_SIZE,
    "tagHeight": panel.TAG_HEIGHT,
}


def opened_reply(opened: Opened, key: str | None) -> Json:
    return {
        "problem": opened.problem,
        "source": opened.name,
        "contest": opened.contest,
        "file": opened.document and _file(opened.document, key),
        "boards": [board.to_json() for board in opened.boards],
        "warnings": list(map(in_both_languages, opened.warnings)),
    }


def report_reply(report: MapReport) -> Json:
    """The command's picture, and the paragraphs of its summary.

    A plan that is not proved optimal has its gap, as `progress`.
    """
    progress = None
    if isinstance(report, PlanReport) and not report.plan.optimal:
        progress = in_both_languages(gap_of(report.plan))
    census, *findings = ([_line(line) for line in lines if line] for lines in report.summary())
    return {
        "scene": _scene(report.scenes()[0]),
        "findings": list(filter(None, findings)),
        "census": census,
        "progress": progress,
    }


def probe_reply(question: Question) -> Json | None:
    """What breaking one wall does, or None if it cannot be broken.

    `parts` gives each cell of the regions that it joins their rank by size, from 1 up to 255.
    """
    rows, cols = question.board.letters.shape
    row, col = question.choice("row", range(rows)), question.choice("col", range(cols))
    walls = walls_request(question).solve(question.board.to_map())
    found = break_at(walls, row, col)
    if found is None:
        return None
    labels = list(found.regions)
    ranks = np.zeros(walls.region_count + 1, np.uint8)
    ranks[labels] = np.arange(1, len(labels) + 1).clip(max=255)
    sizes = walls.region_sizes[labels].tolist()
    return {
        "size": found.size,
        "effect": in_both_languages(effect_of(found)),
        "regions": sizes,
        "opened": found.size - sum(sizes),
        "parts": _base64(ranks[walls.labels]),
    }


def in_both_languages(message: object) -> Json:
    """The page has every text in both, so that changing its language asks for nothing again."""
    words = Words.of(message).on_page
    return {"en": printable(words.en), "ko": printable(words.ko)}


def _file(document: Document, key: str | None) -> Json:
    """`cellAreas` is a typical cell's area in each unit, if the map gives one."""
    layer, areas = document.reading.layer, {}
    if layer.placement and (scale := square_metres(layer.placement)):
        area = float(cell_areas(layer.placement, layer.shape).samples.mean()) * scale
        areas = {unit: area / size for unit, size in SQUARE_METRES_IN.items()}
    return {
        "key": key,
        "name": document.name,
        "rows": layer.shape[0],
        "cols": layer.shape[1],
        "places": list(layer.places),
        "cellAreas": areas,
        "hasMetres": bool(cell_side(layer.placement, layer.shape)),
    }


def _line(line: Words | str | Table) -> Json:
    if not isinstance(line, Table):
        return in_both_languages(line)
    return {
        "headings": list(map(in_both_languages, line.headings)),
        "rows": line.rows,
        "places": list(map(_cells, line.places)),
    }


def _scene(scene: Scene) -> Json:
    ranked = scene.marks.get(Ink.BEST, scene.ranked)
    notes = scene.notes if scene.ranked is None else [RANKS, *scene.notes]
    return {
        "caption": in_both_languages(scene.caption),
        "ground": _base64(scene.ground),
        "paths": {
            "cells": _cells(scene.paths.cells),
            "lengths": scene.paths.lengths.tolist(),
            "inks": scene.paths.inks.tolist(),
        },
        "marks": [
            {"ink": ink, "cells": _cells(cells), "leastSize": panel.least_size(ink, len(cells))}
            for ink, cells in scene.marks.items()
        ],
        "ranked": "" if ranked is None else _cells(ranked),
        "numbers": scene.numbers,
        "tags": scene.tags,
        "scaleTitle": in_both_languages(scene.scale_title),
        "scale": [(heat.ink, legible_on(heat.ink), heat.label) for heat in scene.scale],
        "legend": [(ink, in_both_languages(MEANINGS[ink])) for ink in scene.legend],
        "notes": list(map(in_both_languages, notes)),
    }


def _cells(cells: Cells) -> str:
    return _base64(cells.astype(np.int16))


def _base64(array: NDArray[np.integer]) -> str:
    return base64.b64encode(array.tobytes()).decode()
