"""A user's program, built in a temporary folder and ready to be given input."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gridwright._errors import GridError
from gridwright._formats.text import decode_text, read_limited
from gridwright._judge.languages import Language, language_of_command, language_of_source
from gridwright._judge.limits import Limits, Runtime
from gridwright._judge.running.job import MEGABYTE, Job, Usage
from gridwright._judge.running.runner import Runner, open_runner
from gridwright._judge.sources import INPUT_FILE, OUTPUT_FILE, redirect_files

OUTPUT_LIMIT = 16 * MEGABYTE
_SOURCE_LIMIT = MEGABYTE
_BUILD_LIMITS = Limits(seconds=60, megabytes=4096)
_RUNTIME_MEGABYTES = 48  # What a JVM or Node needs beside its heap.
_HEADERS = Path(__file__).with_name("include")


class CompileError(Exception):
    """The source did not build. The message is the compiler's."""


class Submission(NamedTuple):
    """A source file, with the `command` that replaces its usual tool; or a command alone."""

    source: Path | None
    command: tuple[str, ...] = ()

    @property
    def language(self) -> Language | None:
        tool = self.command[0] if self.command else ""
        return language_of_source(self.source, tool) if self.source else language_of_command(tool)

    @property
    def runtime(self) -> Runtime:
        return self.language.runtime if self.language else Runtime.NATIVE


class Run(NamedTuple):
    usage: Usage
    stdout: bytes  # Cut just past OUTPUT_LIMIT.
    stderr: str


@dataclass(frozen=True)
class Program:
    """A command. `folder` holds its streams; it runs in `home`."""

    runner: Runner
    command: tuple[str, ...]
    folder: Path
    home: Path
    aliases: Mapping[str, str]  # The judge's paths, and what the user calls them.

    def run(self, data: bytes, limits: Limits) -> Run:
        """Run on `data`, stopping soon after either limit is passed."""
        stdin, written, stdout, stderr = (
            self.folder / name for name in (INPUT_FILE, OUTPUT_FILE, "stdout", "stderr")
        )
        stdin.write_bytes(data)
        written.write_bytes(b"")
        paths = (str(self.home), str(stdin), str(stdout), str(stderr))
        memory_bytes = limits.megabytes * MEGABYTE
        usage = self.runner(Job(self.command, *paths, limits.seconds, memory_bytes, OUTPUT_LIMIT))
        errors = _read_output(stderr).decode(errors="replace")
        for path, alias in self.aliases.items():
            errors = errors.replace(path, alias)
        return Run(usage, _read_output(stdout) or _read_output(written), errors)


@contextmanager
def built(submission: Submission, limits: Limits) -> Iterator[Program]:
    """The submission as a program, which lasts until the block ends."""
    with (
        tempfile.TemporaryDirectory(prefix="gridwright-", ignore_cleanup_errors=True) as name,
        open_runner() as runner,
    ):
        folder = Path(name).resolve()
        if submission.source:
            yield _build(submission.source, submission, limits, runner, folder)
        else:
            # A command's own paths are relative to where it was typed, so it runs there.
            tool, *arguments = submission.command
            yield Program(runner, (_find_tool([tool]), *arguments), folder, Path.cwd(), {})


def _build(
    source: Path, submission: Submission, limits: Limits, runner: Runner, folder: Path
) -> Program:
    language = submission.language
    assert language is not None
    tool = _find_tool(submission.command[:1] or language.tools)
    copy = folder / f"Main{source.suffix.lower()}"
    copy.write_text(language.adapt(redirect_files(_read_source(source))), "utf-8", newline="\n")
    fields = {
        "tool": tool,
        "beside_tool": os.path.join(os.path.dirname(os.path.realpath(tool)), ""),
        "source": copy,
        "binary": folder / "main.exe",
        "headers": _HEADERS,
        "heap_mb": max(limits.megabytes - _RUNTIME_MEGABYTES, 16),
        "stack_mb": min(limits.megabytes // 2 + 1, 512),
        "stack_kb": min(limits.megabytes // 2 + 1, 512) * 1024,
    }

    def program(template: str) -> Program:
        command: list[str] = []
        for word in template.split():
            command += submission.command[1:] if word == "{options}" else [word.format_map(fields)]
        aliases = {os.path.join(folder, ""): "", copy.name: source.name}
        return Program(runner, tuple(command), folder, folder, aliases)

    complaints = []
    for template in language.builds:
        run = program(template).run(b"", _BUILD_LIMITS)
        if run.usage.status == 0:
            fields["entry"] = language.entry(folder)
            return program(language.run)
        complaints.append(run.stderr or run.stdout.decode(errors="replace"))
    # macOS has a `javac` and a `g++` that only ask to be installed. That is not the source's fault.
    copy.write_text(language.least)
    if program(language.builds[0]).run(b"", _BUILD_LIMITS).usage.status != 0:
        raise GridError(f"{tool} cannot build even an empty program: {complaints[0].strip()[:500]}")
    raise CompileError(complaints[0])


def _find_tool(names: Sequence[str]) -> str:
    for name in names:
        if path := shutil.which(name):
            return os.path.abspath(path)
    raise GridError(f"cannot find {' or '.join(names)}: is it installed, executable and on PATH?")


def _read_source(source: Path) -> str:
    with source.open("rb") as file:
        data = read_limited(file, str(source), _SOURCE_LIMIT)
    try:
        return decode_text(data)
    except GridError as error:
        raise GridError(f"{source}: {error}") from None


def _read_output(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size, OUTPUT_LIMIT + 1))
    except FileNotFoundError:  # The program removed it.
        return b""
