"""A second build of a C or C++ program, which stops or reports where it misuses memory.

An index just outside an array often does no harm here, and then fails at the real judge. This
build is many times as slow as the plain one, so it is never timed, and is given only some cases.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._judge.grading.trial import SMALL_BYTES, Grader, Trial, Verdict
from gridwright._judge.grading.undefined_behaviour import Finding, findings
from gridwright._judge.limits import Limits
from gridwright._judge.model.checker import tidy
from gridwright._judge.model.problem import Problem, Test
from gridwright._judge.programs.program import (
    BuildOptions,
    CompileError,
    Program,
    Run,
    Submission,
    unbuilt,
)
from gridwright._judge.programs.tools import Tool, installed_tools
from gridwright._judge.programs.workplace import Launch
from gridwright._judge.texts import clipped

_MOST_SMALL_CASES = 150
_LEAST_LARGE_CASES, _MOST_LARGE_BYTES = 3, 150_000  # More are kept while they total no more.
_SECONDS = 3  # A run that is cut short has still been checked so far.
_EXTRA_MEGABYTES = 1024  # The sanitizers keep books on every byte.

_ASAN = (
    "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:handle_abort=1:"
    "detect_stack_use_after_return=0:handle_sigill=1:handle_sigtrap=1:symbolize={symbolize}"
)
_CANNOT_START = re.compile(
    r"ASan cannot proceed|ASan runtime does not come first|ReserveShadowMemoryRange failed"
    r"|error while loading shared libraries|(?:AddressSanitizer:DEADLYSIGNAL\n){3}"
)
# With the library's assertions, an index outside a vector or a string stops the program too.
_ASSERTIONS = ("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST")

_NO_ADDRESSES = Words(
    "This compiler has no working AddressSanitizer. Indexes of arrays and containers were "
    "checked, but not pointers or what scanf and the like write.",
    "이 컴파일러에서는 AddressSanitizer를 쓸 수 없습니다. 배열과 컨테이너의 인덱스는 검사했지만, "
    "포인터와 scanf 같은 함수가 쓰는 메모리는 검사하지 못했습니다.",
)
_NO_CHECKS = Words(
    "The program could not be built with memory checks, so an access outside an array may have "
    "gone unseen.",
    "메모리 검사를 넣어 빌드하지 못했으므로, 배열 범위를 벗어난 접근을 놓쳤을 수 있습니다.",
)


class _Checks(NamedTuple):
    options: tuple[str, ...]
    left_out: Words | None


# The best first. The last needs no library of its own, and names no line.
_CHECKS = (
    _Checks(("-g1", "-O0", "-fsanitize=address,undefined"), None),
    _Checks(("-g1", "-O0", "-fsanitize=undefined"), _NO_ADDRESSES),
    _Checks(("-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"), _NO_ADDRESSES),
)


@dataclass
class Selection:
    """Of the tests that it is given, the small ones and the largest few."""

    small: list[Test] = field(default_factory=list)
    largest: list[Test] = field(default_factory=list)

    def add(self, test: Test) -> None:
        if len(test.data) <= SMALL_BYTES and len(self.small) < _MOST_SMALL_CASES:
            self.small.append(test)
            return
        self.largest = sorted([*self.largest, test], key=lambda each: -len(each.data))
        while (
            len(self.largest) > _LEAST_LARGE_CASES
            and sum(len(each.data) for each in self.largest) > _MOST_LARGE_BYTES
        ):
            self.largest.pop()


class SanitizedGrader(Grader):
    """A memory error is RE here. Whatever else happens is for the plain build to show."""

    def judge(self, data: bytes, expected: str, run: Run, limits: Limits) -> Trial:
        has_erred = any(each.is_memory_error for each in findings(run, self.program))
        actual = clipped(tidy(run.stdout.decode(errors="replace")), len(expected))
        verdict = Verdict.RE if has_erred else Verdict.AC
        return Trial(verdict, data, expected, actual, "", run.usage, printed=clipped(run.printed))

    def finding(self, data: bytes) -> Finding | None:
        """The first memory error on `data`, or else any undefined behaviour in the user's file."""
        run = self.program.run(data, self.limits, reporting(self.program.launch, lines=True))
        found = [each for each in findings(run, self.program) if each.line or each.is_memory_error]
        return min(found, key=lambda each: not each.is_memory_error, default=None)


Warn = Callable[[Words], None]


@contextmanager
def sanitizing(
    problem: Problem, submission: Submission, limits: Limits, *, is_wanted: bool
) -> Iterator[Callable[[Warn], SanitizedGrader | None]]:
    """Start the build in the background, and give a function that waits for it.

    That function warns of the checks that the compiler lacks.
    """
    language = submission.language
    if not (is_wanted and submission.source and language and language.has_sanitizers):
        yield lambda _warn: None
        return
    roomy = Limits(_SECONDS, limits.megabytes + _EXTRA_MEGABYTES)
    # The program is closed first, which ends a build that is no longer needed.
    with ThreadPoolExecutor(1) as pool, unbuilt(submission) as program:
        building = pool.submit(_build, program, roomy)

        def wait(warn: Warn) -> SanitizedGrader | None:
            checks = building.result()
            if left_out := checks.left_out if checks else _NO_CHECKS:
                warn(left_out)
            return SanitizedGrader(problem, program, roomy) if checks else None

        yield wait


def best_checks(submission: Submission) -> tuple[str, ...]:
    """The compiler's options for them; none for a language that has no sanitizers."""
    has_sanitizers = submission.language and submission.language.has_sanitizers
    return (*_usable_checks(submission)[0].options, *_ASSERTIONS) if has_sanitizers else ()


def _usable_checks(submission: Submission) -> Sequence[_Checks]:
    language, command = submission.language, submission.command
    assert language is not None
    tool = Tool(command, language) if command else next(installed_tools(language), None)
    # Without optimisation, such a tool would spend minutes on its library again.
    return _CHECKS[-1:] if tool and tool.builds_its_library else _CHECKS


def _build(program: Program, limits: Limits) -> _Checks | None:
    """Build with the best checks that work here."""
    for checks in _usable_checks(program.submission):
        try:
            with suppress(GridError):
                program.build(limits, BuildOptions((*checks.options, *_ASSERTIONS)))
                program.launch = reporting(program.launch, lines=False)
                if checks.left_out or _starts(program, limits):
                    return checks
        except CompileError:
            break
    return None


def _starts(program: Program, limits: Limits) -> bool:
    """AddressSanitizer may link and yet find no room for its shadow memory."""
    stderr = program.run(b"", limits._replace(seconds=0.2)).stderr
    return not _CANNOT_START.search(stderr)


def reporting(launch: Launch, *, lines: bool) -> Launch:
    """Finding the lines of a stack trace takes far longer than the run itself."""
    options = {
        "ASAN_OPTIONS": _ASAN.format(symbolize=int(lines)),
        "UBSAN_OPTIONS": f"print_stacktrace={int(lines)}",
    }
    return launch._replace(environment=launch.environment | options)
