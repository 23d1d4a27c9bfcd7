"""A Kattis problem package, of the legacy format or of the one that followed it."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gridwright._base.errors import GridError, quoted
from gridwright._base.words import Words
from gridwright._judge.external import ExternalProgram
from gridwright._judge.limits import Limits, Runtime, stated
from gridwright._judge.loaders.checker_program import CheckerProgram
from gridwright._judge.loaders.formats import PACKAGE
from gridwright._judge.loaders.metadata import (
    UNSTATED_LIMIT,
    UNSTATED_SECONDS,
    Metadata,
    parse_limit,
    read_metadata,
)
from gridwright._judge.loaders.testset.inputs import Stored, TestSet
from gridwright._judge.loaders.testset.references import References
from gridwright._judge.loaders.testset.validators import VALIDATOR_SECONDS, Validator
from gridwright._judge.model.checker import ByTokens, Checker, by_lines
from gridwright._judge.model.problem import Listing, Problem
from gridwright._judge.programs.languages import SUFFIXES
from gridwright._judge.programs.program import Run
from gridwright._judge.texts import parse_file, read_source, read_text

_ACCEPTED, _REJECTED = 42, 43
_USUAL_MEGABYTES = 2048
_MOST_REFERENCES = 3  # Each is built before a counterexample is shrunk.
_STATEMENTS = tuple(
    f"{folder}/problem{language}.md"
    for language in (".{lang}", ".en", "")
    for folder in ("statement", "problem_statement")
)

_UNSUPPORTED = Words(
    "{path}: gridwright cannot judge a package with {feature}",
    "{path}: gridwright는 이런 패키지를 채점할 수 없습니다: {feature}",
)
_INCLUDED_FILES = Words("files that join each submission", "제출물에 덧붙는 파일이 있음")
_SEVERAL_CHECKERS = Words("more than one way to judge outputs", "출력을 채점하는 방법이 여럿임")
_ODD_CHECKER = Words(
    "an output validator that is not one source file, with its headers or modules",
    "출력 검증기가 소스 파일 하나(와 헤더나 모듈)가 아님",
)
_BAD_FLAG = Words(
    "{path}: the default output validator has no flag {flag}",
    "{path}: 기본 출력 검증기에 {flag} 플래그는 없습니다",
)


class _Source(NamedTuple):
    """A program of the package: a file, or a folder with one main file."""

    path: Path
    headers: dict[str, str]
    files: dict[str, bytes]  # What a script finds beside itself.


class _OutputValidator(CheckerProgram):
    """It is called as `validator INPUT ANSWER FEEDBACK_FOLDER FLAGS... < OUTPUT`."""

    accepts_with, rejects_with = _ACCEPTED, (_REJECTED,)

    def __init__(self, source: _Source, flags: Sequence[str]) -> None:
        super().__init__(source.path, source.headers)
        self._files, self._flags = source.files, flags

    def call(self, data: bytes, expected: bytes, actual: bytes) -> Run:
        arguments = ("input", "answer", "./", *self._flags)
        files = self._files | {"input": data, "answer": expected}
        return self.program.execute(actual, 0, arguments, files, output_file="judgemessage.txt")


def load_problem(listing: Listing) -> Problem:
    folder = listing.folder
    metadata = read_metadata(folder / PACKAGE)
    _refuse_unsupported(metadata)
    seconds = _time_limit(metadata)
    megabytes = int(metadata.within("limits").limit("memory")) or _USUAL_MEGABYTES
    limits = stated({Runtime.NATIVE: Limits(seconds or UNSTATED_SECONDS, megabytes)})
    stored = list(_stored(folder / "data"))
    groups = sorted({case.path.parent for case in stored})
    checker = _checker(metadata, groups)
    sources = filter(None, map(_source, _entries(folder, "submissions/accepted")))
    accepted = [each.path for each in sources if not (each.headers or each.files)]
    return TestSet(
        version="",  # Every case has its answer, so nothing is made.
        references=References(accepted[:_MOST_REFERENCES], limits, checker, {}, metadata.path),
        stored=stored,
        validators=_validators(folder, groups),
        notes=[] if seconds else [UNSTATED_LIMIT],
    ).as_problem(listing, _STATEMENTS)


def _refuse_unsupported(metadata: Metadata) -> None:
    kinds = {*metadata.words("type"), *metadata.words("validation")}
    features = list(map(Words.of, sorted(kinds & {"interactive", "multi-pass", "submit-answer"})))
    folder = metadata.path.parent
    if _entries(folder, "include") or any((folder / "data").rglob("*.files")):
        features.append(_INCLUDED_FILES)
    if features:
        raise GridError(_UNSUPPORTED.fill(path=metadata.path, feature=features[0]))


def _time_limit(metadata: Metadata) -> float:
    """The legacy format has no key for it, so its judges each use a file of their own."""
    if seconds := metadata.within("limits").limit("time_limit"):
        return seconds
    for name, start in ((".timelimit", r"\A"), ("domjudge-problem.ini", r"^\s*timelimit\s*=")):
        path = metadata.path.with_name(name)
        if path.is_file() and (
            found := re.search(rf"(?m){start}[\s'\"]*([^\s'\"]+)", read_text(path))
        ):
            return parse_limit(found[1], path, "timelimit")
    return 0


def _stored(data: Path) -> Iterator[Stored]:
    for group in ("sample", "secret"):
        for path in sorted((data / group).rglob("*.in")):
            if (answer := path.with_suffix(".ans")).is_file():
                name = "-".join(path.relative_to(data).with_suffix("").parts)
                yield Stored(name, path, answer, is_example=group == "sample")


def _flags(folder: Path, groups: Sequence[Path], role: str, name: str) -> set[tuple[str, ...]]:
    """Each list of arguments that some group of cases gives to the validator of that name."""

    def of_group(group: Path) -> tuple[str, ...]:
        for place in (each for each in (group, *group.parents) if folder in each.parents):
            for file, key in (("test_group.yaml", "args"), ("testdata.yaml", "flags")):
                settings, key_name = read_metadata(place / file), f"{role}_validator_{key}"
                if key_name in settings.table:
                    named = settings.within(key_name)
                    legacy = named.words("flags") if named.text("name") == name else []
                    return tuple(settings.words(key_name) or named.words(name) or legacy)
        return ()

    return set(map(of_group, groups)) or {()}


def _validators(folder: Path, groups: Sequence[Path]) -> list[Validator]:
    """None, if any cannot be run: the others alone might pass an illegal input."""
    validators = []
    for entry in _entries(folder, "input_validators", "input_format_validators"):
        if not (source := _source(entry)):
            return []
        program = ExternalProgram(source.path, VALIDATOR_SECONDS, headers=source.headers)
        flags = sorted(_flags(folder, groups, "input", entry.stem))
        validators.append(Validator(program, [_ACCEPTED], flags, source.files))
    return validators


def _checker(metadata: Metadata, groups: Sequence[Path]) -> Checker:
    folder = metadata.path.parent
    is_custom = "custom" in metadata.words("validation")
    is_legacy = (metadata.text("problem_format_version") or "legacy").startswith("legacy")
    entries = _entries(folder, "output_validators") if is_custom or not is_legacy else []
    if inner := _entries(folder, "output_validator"):
        entries = inner if inner[0].is_dir() and len(inner) == 1 else [inner[0].parent]
    group_flags, *others = _flags(folder, groups, "output", entries[0].stem if entries else "")
    if others or len(entries) > 1:
        raise GridError(_UNSUPPORTED.fill(path=metadata.path, feature=_SEVERAL_CHECKERS))
    flags = (*metadata.words("validator_flags"), *group_flags)
    if not (entries or is_custom):
        return _default_checker(flags, metadata.path)
    if not (entries and (source := _source(entries[0]))):
        raise GridError(_UNSUPPORTED.fill(path=metadata.path, feature=_ODD_CHECKER))
    return _OutputValidator(source, flags)


def _default_checker(flags: Sequence[str], path: Path) -> Checker:
    words, switches, tolerances = iter(flags), set(), {"absolute": 0.0, "relative": 0.0}
    for flag in words:
        if found := re.fullmatch(r"float_(?:(absolute|relative)_)?tolerance", flag):
            value = parse_limit(next(words, ""), path, flag)
            tolerances |= dict.fromkeys([found[1]] if found[1] else tolerances, value)
        elif flag in ("case_sensitive", "space_change_sensitive"):
            switches.add(flag)
        else:
            raise GridError(_BAD_FLAG.fill(path=path, flag=quoted(flag)))
    ignores_case = "case_sensitive" not in switches
    by_tokens = ByTokens(tolerances["absolute"], tolerances["relative"], ignores_case)
    if "space_change_sensitive" not in switches:
        return by_tokens

    def by_tokens_and_blanks(data: bytes, expected: str, actual: str) -> Words | None:
        is_spaced_alike = re.split(r"\S+", expected) == re.split(r"\S+", actual)
        return (by_tokens if is_spaced_alike else by_lines)(data, expected, actual)

    return by_tokens_and_blanks


def _entries(folder: Path, *names: str) -> list[Path]:
    paths = (path for name in names for path in (folder / name).glob("[!.]*"))
    return sorted(path for path in paths if path.suffix != ".md" and path.name != "__pycache__")


def _source(entry: Path) -> _Source | None:
    """None for a program that needs a build script, or is in a language that we do not run."""
    files = list(filter(Path.is_file, _entries(entry, ""))) if entry.is_dir() else [entry]
    sources = [path for path in files if path.suffix.lower() in SUFFIXES]
    mains = [path for path in sources if path.name in ("main.py", "__main__.py")] or sources
    if len(mains) != 1:
        return None
    others = [path for path in files if path != mains[0]]
    headers = {path.name: read_source(path) for path in others if path.suffix in (".h", ".hpp")}
    beside = {path.name: parse_file(path, bytes) for path in others if path.name not in headers}
    return _Source(mains[0], headers, beside)
