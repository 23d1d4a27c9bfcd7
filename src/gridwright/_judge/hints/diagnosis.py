"""Why a program failed: a fault in how it meets its machine, or else a mistake of method."""

import re
import unicodedata
from typing import NamedTuple

from numpy.random import Generator

from gridwright._base.words import Words
from gridwright._judge.confinement import sandbox
from gridwright._judge.confinement.denials import denial
from gridwright._judge.grading.sanitizers import SanitizedGrader
from gridwright._judge.grading.trial import SMALL_BYTES, Grader, Trial, Verdict
from gridwright._judge.grading.undefined_behaviour import Finding, may_lack_a_return, missing_return
from gridwright._judge.hints.common import seconds_when_edited
from gridwright._judge.hints.functions import nothing_returned, wrong_form
from gridwright._judge.hints.search import find_hint
from gridwright._judge.limits import Runtime
from gridwright._judge.process.job import MEGABYTE
from gridwright._judge.programs.program import Program
from gridwright._judge.programs.sources import bare_code, line_at

_GO_STACK_MEGABYTES = 1536  # What Go takes before it calls its stack full.
_STACK_FAULTS = (-11, -10, 0xC00000FD)  # SIGSEGV; SIGBUS, on macOS; and Windows' own.
_MISSING_MODULE = re.compile(r"(?:No module named|Cannot find (?:module|package)) '([^'\n]+)'")
_MISSING_FILE = re.compile(r"FileNotFound|NoSuchFile|No such file|ENOENT")
_UNSYNCED = re.compile(r"\bsync_with_stdio\s*\(\s*(false|0|NULL|nullptr)\s*\)")
_STREAM_PAIRS = (
    (r"\bcin\s*(>>|\.(?!tie))|\bgetline\b", r"\b(scanf|getchar|f?gets)\s*\("),
    (r"\bcout\s*<<", r"\b(printf|puts|putchar)\s*\("),
)

_NO_MODULE = Words(
    "An import is not in the standard library, and a real judge has nothing else. To use your own "
    "packages here, name your interpreter with --using.",
    "가져온 모듈이 표준 라이브러리에 없고, 실제 채점기에는 표준 라이브러리만 있습니다. 여기서 "
    "직접 설치한 패키지를 쓰려면 --using으로 인터프리터를 지정하세요.",
)
_MISSING = Words(" Missing: {module}.", " 없는 모듈: {module}.")
_NEVER_READ = Words(
    "The program never read its standard input, which is where the case is given. If it reads a "
    "file instead, take that line out.",
    "프로그램이 표준 입력을 전혀 읽지 않았습니다. 케이스는 표준 입력으로 주어집니다. 파일을 읽고 "
    "있다면 그 줄을 지우세요.",
)
_MIXED_STREAMS = Words(
    "after sync_with_stdio(false), cin and cout have buffers of their own and cannot be mixed "
    "with scanf and printf. Keep to one family, or take the call out",
    "sync_with_stdio(false)를 호출하면 cin과 cout이 별도의 버퍼를 쓰므로 scanf, printf와 섞어 쓸 "
    "수 없습니다. 한 가지만 쓰거나 이 호출을 지우세요",
)
_INVISIBLE = Words(
    "there is an invisible character, {character}. Type the line again.",
    "보이지 않는 문자({character})가 있습니다. 그 줄을 직접 다시 입력하세요.",
)
_PASTED = Words(
    "The source holds an invisible character, as text copied from a web page often does.",
    "소스에 보이지 않는 문자가 있습니다. 웹 페이지에서 복사한 코드에 흔합니다.",
)
_SHORT_STACK = Words(
    "The stack could not be raised above {megabytes} MB here, so a deep recursion may crash that a "
    "real judge would allow.",
    "여기서는 스택을 {megabytes} MB보다 크게 늘릴 수 없었습니다. 실제 채점기에서는 통과할 깊은 "
    "재귀가 비정상 종료될 수 있습니다.",
)


class Diagnosis(NamedTuple):
    """`mistake` is the hint less what is particular to one program, such as a line."""

    hint: Words | None = None
    mistake: Words | None = None


def diagnose_build(program: Program, compiler_output: str) -> Diagnosis:
    """Why a program did not build, where its compiler does not say so plainly."""
    denied = denial(compiler_output) if sandbox.is_active() else None
    return _invisible_character(program) or Diagnosis(wrong_form(program) or denied)


def diagnose(
    grader: Grader,
    sanitized: SanitizedGrader | None,
    failure: Trial,
    rng: Generator,
    *,
    is_first: bool,
) -> Diagnosis:
    """`is_first` says that the program passed no case before this failure."""

    def undefined() -> Finding | None:
        return sanitized.finding(failure.data) if sanitized else missing_return(grader.program)

    if grader.program.launch.policy and (denied := denial(failure.stderr)):
        return Diagnosis(denied)
    if is_first and (form := wrong_form(grader.program, failure.actual)):
        return Diagnosis(form, form)
    if plain := _missing_module(grader, failure) or _mixed_streams(grader, failure):
        return plain
    if nothing := nothing_returned(grader.program, failure.actual):
        return Diagnosis(nothing, nothing)
    # A missing `return` explains any symptom, so another hint would mislead.
    is_suspect = may_lack_a_return(grader.program)
    finding = undefined() if is_suspect else None
    if finding and finding.is_root_cause:
        return Diagnosis(finding.hint, finding.cause)
    hint = _never_read(grader, failure) or find_hint(grader, _with_overflow(grader, failure), rng)
    if hint and failure.verdict != Verdict.RE:
        return Diagnosis(hint, hint)
    if finding := finding if is_suspect else undefined():
        return Diagnosis(hint + " " + finding.hint if hint else finding.hint, hint or finding.cause)
    if short_stack := _short_stack(grader, failure):
        return Diagnosis(hint + " " + short_stack if hint else short_stack, hint or short_stack)
    return Diagnosis(hint, hint)


def _invisible_character(program: Program) -> Diagnosis | None:
    path = program.submission.source
    code = bare_code(program.source, path.suffix.lower() if path else "")
    for stray in re.finditer(r"[^\0-\x7f]", code):
        if not stray[0].isprintable():
            name = f"U+{ord(stray[0]):04X} {unicodedata.name(stray[0], '')}".rstrip()
            finding = Finding(line_at(code, stray.start()), _INVISIBLE.fill(character=name))
            return Diagnosis(finding.hint, _PASTED)
    return None


def _missing_module(grader: Grader, failure: Trial) -> Diagnosis | None:
    missing = _MISSING_MODULE.search(failure.stderr)
    if failure.verdict != Verdict.RE or not missing or grader.program.submission.command:
        return None
    return Diagnosis(_NO_MODULE + _MISSING.fill(module=missing[1]), _NO_MODULE)


def _never_read(grader: Grader, failure: Trial) -> Words | None:
    if failure.usage.has_read_input:
        return None
    if failure.verdict == Verdict.RE:
        return _NEVER_READ if _MISSING_FILE.search(failure.stderr) else None
    may_read_a_file = bool(grader.program.launch.named_files)  # That would hold the case too.
    return _NEVER_READ if failure.verdict == Verdict.WA and not may_read_a_file else None


def _mixed_streams(grader: Grader, failure: Trial) -> Diagnosis | None:
    """It is named only if the same source passes with the call undone."""
    program = grader.program
    code = bare_code(program.source, ".cpp")
    is_mixed = any(all(re.search(each, code) for each in pair) for pair in _STREAM_PAIRS)
    if not (is_mixed and (call := _UNSYNCED.search(code))):
        return None
    synced = _UNSYNCED.sub("sync_with_stdio(true)", program.source)
    if seconds_when_edited(grader, synced, [failure.data]) is None:
        return None
    finding = Finding(line_at(code, call.start()), _MIXED_STREAMS + ".")
    return Diagnosis(finding.hint, finding.cause)


def _with_overflow(grader: Grader, failure: Trial) -> Trial:
    """The failure, with what its runtime would have said had the memory not run out first.

    An endless recursion fills the memory before a JVM or Go has reported it.
    """
    program, limits = grader.program, grader.limits
    is_late_to_tell = program.submission.runtime in (Runtime.JVM, Runtime.GO)
    if failure.verdict != Verdict.MLE or not is_late_to_tell or len(failure.data) > SMALL_BYTES:
        return failure
    command = [re.sub(r"^-Xss.*", "-Xss16m", word) for word in program.launch.command]
    roomy = limits._replace(megabytes=max(limits.megabytes, _GO_STACK_MEGABYTES))
    run = program.run_as(command, failure.data, roomy)
    return failure._replace(stderr=run.stderr)


def _short_stack(grader: Grader, failure: Trial) -> Words | None:
    stack = grader.program.launch.short_stack
    if stack and (failure.usage.status in _STACK_FAULTS or "overflow" in failure.stderr.lower()):
        return _SHORT_STACK.fill(megabytes=round(stack / MEGABYTE))
    return None
