"""From a file, named at the start or sent by the page, to boards."""

import threading
import warnings

from gridwright._errors import GridError, GridWarning, printable
from gridwright._explore.board import Board
from gridwright._explore.limits import MAX_BOARDS, MAX_CELLS, check_shape
from gridwright._explore.replies import Json
from gridwright._formats.catalog import format_of, read_layer
from gridwright._formats.contest.read import problem_of, read_contest
from gridwright._formats.reading import choose_rules
from gridwright._formats.source import Source, blaming

_catching_warnings = threading.Lock()  # Catching them changes the whole process.


def open_source(
    source: Source,
    problem: str,
    format: str | None = None,
    open_values: str | None = None,
    locked_values: str | None = None,
) -> Json:
    """The boards in `source`, as the page takes them.

    Contest text brings its own problem. Any other map is read for `problem`.
    """
    source.max_cells = MAX_CELLS
    with _catching_warnings, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", GridWarning)
        format = format_of(source, format)
        contest = format == "contest"
        if contest:
            problem = source.problem = problem_of(source.data) or problem
        if contest and {open_values, locked_values, source.layer} == {None}:
            boards = _contest_boards(source, problem)
        else:
            layer = read_layer(source, format)
            with blaming(source.name):
                check_shape(*layer.shape)
            read = choose_rules(source.name, layer, open_values, locked_values).whole_map()
            boards = [Board.from_map(problem, read.blocked, read.locked)]
    return {
        "problem": problem,
        "contest": contest,
        "boards": [board.to_json() for board in boards],
        "warnings": [
            printable(str(each.message)) for each in caught if each.category is GridWarning
        ],
    }


def _contest_boards(source: Source, problem: str) -> list[Board]:
    with blaming(source.name):
        grids = read_contest(problem, source.data)
        if len(grids) > MAX_BOARDS or sum(grid.rows * grid.cols for grid in grids) > MAX_CELLS:
            raise GridError(
                f"the page takes at most {MAX_BOARDS:,} boards, with {MAX_CELLS:,} cells in all"
            )
        return [Board.from_map(problem, grid.to_array()) for grid in grids]
