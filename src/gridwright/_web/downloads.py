"""What the user takes away: the map, a picture, a file for a GIS, a command line."""

import io
import tempfile
import zipfile
from pathlib import Path, PurePath
from typing import NamedTuple

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._cli.maps.reports.delivery import OutputOptions
from gridwright._cli.maps.reports.plan import PlanReport
from gridwright._contest.write import input_text
from gridwright._draw.pictures import picture_bytes
from gridwright._formats.core.blocks import WHOLE
from gridwright._formats.core.errors import collecting_warnings
from gridwright._judge.lookup import find_problem
from gridwright._web.answers import Answer
from gridwright._web.board import CORE, LOCKED, OPEN, WALL, Board
from gridwright._web.documents import Document
from gridwright._web.painting import Files, Painting
from gridwright._web.question import CONTEST_PROBLEMS, Question
from gridwright._web.replies import Json, in_both_languages

KINDS = ("svg", "png", "geojson", "gpkg", "needed")

_NOT_SQUARE = Words(
    "contest text for cores needs as many rows as columns, and board {number} is not square",
    "코어 연결 입력은 행과 열의 수가 같아야 하는데 {number}번 테스트 케이스는 그렇지 않습니다",
)


class Download(NamedTuple):
    name: str
    content: bytes
    keeps_locks: bool = True


def map_download(board: Board, file: Document | None) -> Download:
    if file is None:
        return Download("map.txt", board.to_text())
    painting = Painting(file.reread(), board)
    files, reading = painting.written()
    keeps_locks = np.array_equal(reading.map_of(WHOLE).locked, board.where(LOCKED))
    return _as_one(files, PurePath(painting.edited_name).stem)._replace(keeps_locks=keeps_locks)


def answer_download(answer: Answer, kind: str) -> Download:
    """The answer as one of `KINDS`. The last is the files that its command line needs."""
    stem = f"{answer.job.stem}-{answer.job.question.problem}"
    name = f"{stem}.{kind}"
    if kind == "needed":
        return _as_one(answer.job.recipe().files, stem)
    if kind in ("svg", "png"):
        scenes = answer.report.scenes()
        return Download(name, picture_bytes(scenes, "svg" if kind == "svg" else "png"))
    with collecting_warnings(), tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, name)
        OutputOptions(json=False, show=False, picture=None, file=str(path)).check([])
        answer.report.save(str(path))
        return Download(name, path.read_bytes())


def command_reply(answer: Answer) -> Json:
    """The line, the names of the files that it needs, and why its plan may differ, if it may."""
    recipe, report, doubt = answer.job.recipe(), answer.report, None
    if isinstance(report, PlanReport) and report.is_interrupted:
        doubt = "stopped"
    elif answer.plan and answer.job.question.text("seconds") not in ("", "0"):
        doubt = "timed"
    return {"line": recipe.line, "files": list(recipe.files), "doubt": doubt}


def text_reply(question: Question) -> Json:
    """Contest input: the `text`, and how many `boards` it holds.

    It is `whole` if it keeps every kind of cell. `violation` is the first official limit it breaks.
    """
    problem = question.choice("problem", CONTEST_PROBLEMS)
    is_cores = problem == "cores"
    boards = question.all_boards() if is_cores else [question.board]
    grids = [board.where(CORE) if is_cores else board.blocked for board in boards]
    for number, grid in enumerate(grids, 1):
        if is_cores and grid.shape[0] != grid.shape[1]:
            raise GridError(_NOT_SQUARE.fill(number=number))
    text = input_text(problem, grids)
    violation = next(find_problem(problem).inputs.violations(text), None)
    kept = (OPEN, CORE) if is_cores else (OPEN, CORE, WALL)
    return {
        "text": text.decode(),
        "boards": len(boards),
        "whole": all(board.where(*kept).all() for board in boards),
        "violation": violation and in_both_languages(violation),
    }


def _as_one(files: Files, stem: str) -> Download:
    """A zip, unless there is just one file."""
    if len(files) == 1 and "/" not in (name := next(iter(files))):
        return Download(name, files[name])
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return Download(f"{stem}.zip", content.getvalue())
