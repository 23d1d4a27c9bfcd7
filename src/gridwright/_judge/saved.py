"""Counterexamples on disk, as the NAME.in and NAME.out pairs that other tools read too."""

import warnings
from itertools import count
from pathlib import Path

from gridwright._errors import GridError, GridWarning
from gridwright._files import write_whole
from gridwright._formats.text import read_limited
from gridwright._judge.problem import Case, Problem, cell_count
from gridwright._judge.suite import Test
from gridwright._words import Words

FOLDER = Path("counterexamples")


def write_pair(problem: Problem, case: Case, path: Path) -> None:
    """Write the input to `path`, and its answer beside it."""
    write_whole(path.with_suffix(".out"), problem.answer(case).encode())
    write_whole(path, problem.text_of(case))


def save(problem: Problem, case: Case) -> Path | None:
    """Where the case now lies: under a new name, unless it was saved before."""
    try:
        for path in _saved_paths(problem):
            if path.read_bytes() == problem.text_of(case):
                return path
        FOLDER.mkdir(exist_ok=True)
        paths = (FOLDER / f"{problem.name}-{number}.in" for number in count(1))
        path = next(each for each in paths if not any(FOLDER.glob(f"{each.stem}.*")))
        write_pair(problem, case, path)
    except (OSError, GridError) as error:
        warnings.warn(f"the counterexample was not saved: {error}", GridWarning, stacklevel=2)
        return None
    return path


def read_test(problem: Problem, path: Path) -> Test:
    """The case in a file. Its answer is worked out afresh."""
    with path.open("rb") as file:
        data = read_limited(file, str(path))
    try:
        case = problem.case_of(data)
    except GridError as error:
        raise GridError(f"{path}: {error}") from None
    if not problem.allows(case):
        raise GridError(
            f"{path} breaks the official limits; see: gridwright validate {problem.name} {path}"
        )
    return Test(path.name, Words("from a file", "파일에서 읽음"), case)


def saved_tests(problem: Problem) -> list[Test]:
    """The problem's saved cases, smallest first."""
    tests = []
    for path in _saved_paths(problem):
        try:
            tests.append(read_test(problem, path))
        except (OSError, GridError) as error:
            warnings.warn(f"skipped a saved case: {error}", GridWarning, stacklevel=2)
    return sorted(tests, key=lambda test: cell_count(test.case))


def _saved_paths(problem: Problem) -> list[Path]:
    return sorted(filter(Path.is_file, FOLDER.glob(f"{problem.name}-*.in")))
