"""The reference as another judge can run it.

Ours runs a source as it was in its author's editor. Another wants a Java file named for its class,
and gives the input on the standard streams only.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, product
from pathlib import Path

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._judge.external import ExternalProgram
from gridwright._judge.model.problem import Problem
from gridwright._judge.programs.languages import language_of_source
from gridwright._judge.programs.named_files import NamedFile, redirect_files
from gridwright._judge.programs.sources import JAVA_PACKAGE, bare_code, outer_types, strings_of
from gridwright._judge.texts import read_source

_MOST_TRIES = 8  # Each takes a build. These cover three files.
_SECONDS = 10

_NEEDS_FILES = Words(
    "{path} opens {names}, which another judge will not have; make it read standard input and "
    "print its answer",
    "{path}이(가) 여는 {names}은(는) 다른 채점기에 없습니다. 표준 입력을 읽고 답을 출력하도록 "
    "고치세요",
)


def portable_solution(problem: Problem, path: Path) -> tuple[str, str]:
    """The name and the text of a source that does what the one at `path` does here."""
    source = language_of_source(path).adapt(_on_standard_streams(problem, path))
    if path.suffix.lower() != ".java":
        return path.name, source
    code = bare_code(source, ".java")
    if package := JAVA_PACKAGE.search(code):
        source = source[: package.start()] + source[package.end() :]
    starters = [each.name for each in outer_types(code) if each.has_main]
    main_class = min(starters, key=lambda name: name not in ("Main", "Solution"), default=path.stem)
    return f"{main_class}.java", source


def _on_standard_streams(problem: Problem, path: Path) -> str:
    """A name does not tell whether its file is read or written, so each way is tried on a case."""
    source, suffix = read_source(path), language_of_source(path).suffixes[0]
    if not (files := redirect_files(source, suffix)[1]):
        return source
    data = next(problem.inputs.suite(seed=0)).data
    for streams in _assignments(files):
        text = _with_strings(source, suffix, streams)
        with suppress(GridError):
            if not problem.complaint(data, ExternalProgram(path, _SECONDS, text).run(data)):
                return text
    raise GridError(_NEEDS_FILES.fill(path=path, names=", ".join(file.name for file in files)))


def _assignments(files: Sequence[NamedFile]) -> Iterator[dict[str, str]]:
    """Each way to give every file's name a standard stream."""
    choices = (["/dev/stderr"] if file.is_log else ["/dev/stdin", "/dev/stdout"] for file in files)
    for streams in islice(product(*choices), _MOST_TRIES):
        yield {file.name: stream for file, stream in zip(files, streams, strict=True)}


def _with_strings(source: str, suffix: str, replacements: Mapping[str, str]) -> str:
    for string in reversed(list(strings_of(source, suffix))):
        if new := replacements.get(string[0][1:-1]):
            source = source[: string.start() + 1] + new + source[string.end() - 1 :]
    return source
