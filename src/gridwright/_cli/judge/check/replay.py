"""The command that runs a counterexample again, written so that it can be pasted."""

from pathlib import Path

from gridwright._cli.judge.check.command import CheckCommand
from gridwright._cli.shell import as_argument, joined
from gridwright._judge.confinement import sandbox
from gridwright._judge.lookup import goes_by_its_name
from gridwright._judge.reports.report import Report, legible
from gridwright._judge.workspace.classroom.roster import Entry


def with_replay_commands(request: CheckCommand, report: Report) -> Report:
    """The report of a failure, with the command for here and the one for another folder."""
    entry, problem = report.entry, report.entry.problem
    here = (request.problem_as_typed or problem.name, entry.name, str(report.file))
    portable = problem.name if goes_by_its_name(problem) else f"./{problem.name}"
    elsewhere = (portable, legible(Path(entry.name).name), report.input_name)
    return report._replace(
        replay=_command(request, entry, *here) if report.file else "",
        portable_replay=_command(request, entry, *elsewhere),
    )


def _command(request: CheckCommand, entry: Entry, problem: str, source: str, case: str) -> str:
    options = request.options
    words = ["gridwright", "check", problem]
    words += [] if request.command else [as_argument(source)]
    words += ["--input", as_argument(case)]
    given = {
        "--using": entry.using,
        "--time-limit": options.seconds,
        "--memory-limit": options.megabytes,
    }
    words += (word for flag, value in given.items() if value for word in (flag, str(value)))
    words += ["--strict"] if options.strict else []
    words += [] if options.sanitize else ["--no-sanitize"]
    words += ["--no-sandbox"] if sandbox.is_waived() else []
    return joined([*words, "--", *request.command] if request.command else words)
