"""Judging each entry of a request in turn, in view of the user."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gridwright._base.errors import GridError, system_words
from gridwright._base.words import Words
from gridwright._cli import Terminated
from gridwright._cli.judge.check.command import CheckCommand
from gridwright._cli.judge.check.replay import with_replay_commands
from gridwright._cli.progress import stage_bar
from gridwright._cli.shell import joined
from gridwright._cli.streams import tell
from gridwright._judge.check import OnStage, Options, Outcome, check
from gridwright._judge.confinement import sandbox
from gridwright._judge.grading.trial import Verdict
from gridwright._judge.model.reference import digest
from gridwright._judge.programs.program import Submission
from gridwright._judge.reports.report import Report, legible
from gridwright._judge.texts import clipped
from gridwright._judge.workspace import passed
from gridwright._judge.workspace.classroom.collector import Gatherer
from gridwright._judge.workspace.classroom.roster import Entry, roster_by_path, roster_for
from gridwright._judge.workspace.saved import CLASS_FOLDER, FOLDER, save, saved_tests

_LACKING = Words(
    "sources skipped, as neither the catalogue nor a collection has their problems: {count:,}",
    "문제가 목록에 없어 건너뛴 소스: {count:,}개",
)
_UNPLACED = Words(
    "sources skipped, as their paths name no site and number, like BOJ/3109.py: {count:,}",
    "경로에 BOJ/3109.py처럼 사이트와 번호가 없어 건너뛴 소스: {count:,}개",
)
_NO_SOURCES = Words("{path} holds no source file", "{path}에 소스 파일이 없습니다")
_NO_PROBLEMS = Words(
    "no path in {path} names a known problem; to name one yourself: "
    "gridwright check PROBLEM {path}",
    "{path}의 경로에서 목록에 있는 문제를 찾지 못했습니다. 직접 지정하려면: "
    "gridwright check 문제 {path}",
)
_FAULT = Words("the judge itself failed on it: ", "채점기 자체에서 오류가 났습니다: ")
_INTERRUPTED = Words("the check was interrupted", "채점이 중단되었습니다")


class Unfinished(KeyboardInterrupt):
    """Ctrl-C in a class. Each entry has a report all the same, if only to say so."""

    def __init__(self, reports: list[Report]) -> None:
        self.reports = reports


def entries_of(request: CheckCommand, unpacked: Path) -> list[Entry]:
    """Zips are unpacked into the folder `unpacked`."""
    if request.problem and request.command:
        return [Entry(joined(request.command), request.problem, Submission(None, request.command))]
    gatherer = Gatherer(unpacked)
    ours = set(map(os.path.abspath, request.report_files))
    found = (file for path in request.paths for file in gatherer.gather(path))
    files = [file for file in found if os.path.abspath(file.name) not in ours]
    if request.problem:
        roster = roster_for(request.problem, files, request.choices)
    else:
        roster = roster_by_path(files, request.choices)
    for words, count in ((_LACKING, roster.lacking), (_UNPLACED, roster.unplaced)):
        if count:
            tell(words.fill(count=count))
    if all(entry.is_skipped for entry in roster.entries):
        has_sources = roster.lacking or roster.unplaced
        raise GridError((_NO_PROBLEMS if has_sources else _NO_SOURCES).fill(path=request.paths[0]))
    return roster.entries


def judge_all(
    request: CheckCommand,
    entries: Sequence[Entry],
    options_for: Callable[[Entry, Options], Options] = lambda _entry, options: options,
    at_each_step: Callable[[], None] = lambda: None,
) -> list[Report]:
    """In a class, each entry gets a report whatever happens. Alone, its error is raised."""
    reports: list[Report] = []
    try:
        for report in _reports(request, entries, options_for, at_each_step):
            reports.append(report)
    except KeyboardInterrupt as stop:
        if isinstance(stop, Terminated) or not any(report.outcome for report in reports):
            raise
        for entry in entries[len(reports) :]:
            trouble = _INTERRUPTED if entry.submission else entry.trouble
            reports.append(Report(entry._replace(trouble=trouble)))
        raise Unfinished(reports) from None
    return reports


def _reports(
    request: CheckCommand,
    entries: Sequence[Entry],
    options_for: Callable[[Entry, Options], Options],
    at_each_step: Callable[[], None],
) -> Iterator[Report]:
    is_class = request.is_class(len(entries))
    if is_class:
        sandbox.admit_others_code(request.paths[0])
    problems = {entry.problem.name: entry.problem for entry in entries}
    saved = {name: [] if request.options.replay else saved_tests(p) for name, p in problems.items()}
    keeper = _Keeper(request, CLASS_FOLDER if is_class else FOLDER)
    for number, entry in enumerate(entries, 1):
        options = options_for(entry, replace(request.options, first=saved[entry.problem.name]))
        label = f"[{number}/{len(entries)}] " * is_class + legible(entry.name)
        try:
            with stage_bar(label) as show:
                on_stage = _and_then(at_each_step, show)
                submission = entry.submission
                outcome = (
                    check(entry.problem, submission, options, on_stage) if submission else None
                )
            report = keeper.report(entry, outcome)
        except Exception as error:
            if not is_class:
                raise
            report = Report(entry._replace(trouble=_cause(error, entry)))
        yield report
        is_users_own = not (is_class and request.problem)
        if is_users_own and options.is_official and report.verdict == Verdict.AC:
            passed.record(entry.problem)
        if is_class:
            tell(f"{label}: " + report.standing)


class _Keeper:
    """Saves counterexamples in `folder`, and keeps as little of each outcome as reports need.

    So a class takes no memory for floods of output, or for many failures on one large case.
    """

    def __init__(self, request: CheckCommand, folder: Path) -> None:
        self._request, self._folder = request, folder
        self._shared: dict[tuple[str, str], tuple[bytes, str]] = {}  # Each with its right output.

    def report(self, entry: Entry, outcome: Outcome | None) -> Report:
        if outcome is None:
            return Report(entry)
        outcome.compiler_output = clipped(outcome.compiler_output)
        failure, found_on = outcome.failure, outcome.found_on
        if not (failure and found_on):
            return Report(entry, outcome)
        problem = entry.problem
        key = problem.name, digest(failure.data)
        data, expected = self._shared.setdefault(key, (failure.data, failure.expected))
        outcome.failure = failure._replace(data=data, expected=expected)
        outcome.found_on = found_on._replace(data=b"")  # Only its name is told.
        is_given = bool(self._request.options.replay)
        file = Path(found_on.name) if is_given else save(problem, data, self._folder)
        return with_replay_commands(self._request, Report(entry, outcome, file))


def _and_then(first: Callable[[], None], show: OnStage) -> OnStage:
    def both(stage: Words, share: float | None) -> None:
        first()
        show(stage, share)

    return both


def _cause(error: Exception, entry: Entry) -> Words:
    """Without the file's path, which its row gives, and which for a zip's is a temporary one."""
    if isinstance(error, GridError):
        words, path = Words.of(error), f"{entry.submission and entry.submission.source}: "
        return Words(words.en.removeprefix(path), words.ko.removeprefix(path))
    return system_words(error) if isinstance(error, OSError) else _FAULT + repr(error)
