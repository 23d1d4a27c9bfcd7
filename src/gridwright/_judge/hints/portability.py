"""What this judge forgives and a real one would refuse."""

import re
import signal
import sys
from collections.abc import Iterator, Sequence

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._judge.grading.trial import Grader, Trial, Verdict
from gridwright._judge.limits import Limits
from gridwright._judge.model.checker import tidy
from gridwright._judge.programs.program import CompileError, Program, built
from gridwright._judge.programs.sources import JAVA_PACKAGE, bare_code, line_at, outer_types

_MAIN_CLASSES = {"boj": "Main", "swea": "Solution"}  # The only name that each site runs.
_SYS = re.compile(r"\bfrom\s+sys\b|(?:^|(?<=[;:]))[ \t]*import\s[\w., ]*?\bsys\b", re.MULTILINE)

_NAMED_FILE = Words(
    "Before you submit, take out the use of {files}. A real judge has only standard input and "
    "output, and the program fails without its files.",
    "제출하기 전에 {files} 사용을 지우세요. 실제 채점기에는 표준 입출력만 있고, 이 프로그램은 "
    "파일이 없으면 실패합니다.",
)
_FILE_AT = Words("{name} (line {line})", "{name}({line}번째 줄)")
_PACKAGE = Words(
    "Before you submit, take out the package line (line {line}) and any import from that package. "
    "A real judge will not find a class inside one.",
    "제출하기 전에 package 선언({line}번째 줄)과 그 패키지에서 가져오는 import를 지우세요. "
    "실제 채점기는 패키지 안의 클래스를 찾지 못합니다.",
)
_CLASS_NAME = Words(
    "Before you submit, rename the class {name} (line {line}) to {wanted}, the only name that "
    "the real judge runs.",
    "제출하기 전에 {name} 클래스({line}번째 줄)의 이름을 {wanted}(으)로 바꾸세요. 실제 채점기는 "
    "그 이름의 클래스만 실행합니다.",
)
_PUBLIC_CLASS = Words(
    "Before you submit, take `public` off the class {name} (line {line}); only {wanted} has it.",
    "제출하기 전에 {name} 클래스({line}번째 줄)에서 `public`을 지우세요. {wanted}에만 붙일 수 "
    "있습니다.",
)
_IMPORTS_SYS = Words(
    "Before you submit, take out `import sys` (line {line}) and read with input(). SWEA refuses "
    "a source that imports it.",
    "제출하기 전에 `import sys`({line}번째 줄)를 지우고 input()으로 읽으세요. SWEA는 sys를 "
    "가져오는 소스를 받지 않습니다.",
)
_PAST_JAVA_8 = Words(
    "SWEA has Java 8, under which this source does not compile: {error}",
    "SWEA는 Java 8을 쓰는데, 이 소스는 Java 8에서 컴파일되지 않습니다: {error}",
)
_LARGE_STACK = Words(
    "SWEA allows 1 MB of stack, and this program needs more. Make large arrays global or static, "
    "and turn a deep recursion into a loop.",
    "SWEA의 스택 메모리 제한은 1 MB인데, 이 프로그램은 그보다 많이 씁니다. 큰 배열은 전역이나 "
    "static으로 선언하고, 깊은 재귀는 반복문으로 바꾸세요.",
)


def submission_warnings(grader: Grader, first: Trial, largest: Sequence[bytes]) -> Iterator[Words]:
    """`first` is the program's first trial, and `largest` are the largest cases that it passed."""
    problem, program = grader.problem, grader.program
    if program.language and program.language.name == "Java":
        yield from java_warnings(program.source, _MAIN_CLASSES.get(problem.listing.site))
    if problem.listing.site == "swea" and program.submission.source:
        yield from _swea_warnings(grader, largest)
    if first.verdict in (Verdict.AC, Verdict.WA) and (
        warning := file_warning(program, first.data, first.actual, grader.limits)
    ):
        yield warning


def _swea_warnings(grader: Grader, largest: Sequence[bytes]) -> Iterator[Words]:
    program = grader.program
    match program.language and program.language.name:
        case "Python" | "PyPy":
            code = bare_code(program.source, ".py")
            if imported := _SYS.search(code):
                yield _IMPORTS_SYS.fill(line=line_at(code, imported.start()))
        case "Java":
            try:
                with built(program.submission, grader.limits, ("--release", "8")):
                    pass
            except CompileError as error:
                errors = re.findall(".*: error: .*", str(error)) or [str(error)]
                yield _PAST_JAVA_8.fill(error=errors[0])
            except GridError:  # Java 8 itself has no such option, and has built the source.
                pass
        case "C" | "C++" if _needs_a_large_stack(grader, largest):
            yield _LARGE_STACK


def _needs_a_large_stack(grader: Grader, cases: Sequence[bytes]) -> bool:
    """The compiler tells of one large frame. Only on Linux can a run's stack be made small."""
    program = grader.program
    command = ("/bin/sh", "-c", 'ulimit -s 1024 && exec "$@"', "sh", *program.launch.command)
    runs = (program.run_as(command, data, grader.limits) for data in cases)
    return "-Wframe-larger-than" in program.launch.compiler_output or (
        sys.platform == "linux" and any(run.usage.status == -signal.SIGSEGV for run in runs)
    )


def java_warnings(source: str, main_class: str | None) -> Iterator[Words]:
    """`main_class` is the name that the problem's own judge demands, if that is known."""
    code = bare_code(source, ".java")
    if package := JAVA_PACKAGE.search(code):
        yield _PACKAGE.fill(line=line_at(code, package.start()))
    if main_class is None:
        return
    types = outer_types(code)
    starters = [each for each in types if each.has_main]
    misnamed = starters[:1] if all(each.name != main_class for each in starters) else []
    for declared in types:
        facts = {"name": declared.name, "line": line_at(code, declared.offset)}
        if declared in misnamed:
            yield _CLASS_NAME.fill(**facts, wanted=main_class)
        elif declared.is_public and declared.name != main_class:
            yield _PUBLIC_CLASS.fill(**facts, wanted=main_class)


def file_warning(program: Program, data: bytes, output: str, limits: Limits) -> Words | None:
    """Run again without the files that the source names. `output` is what it gave with them.

    So no warning is given for code inside `#ifndef ONLINE_JUDGE`, or behind a test for the file.
    """
    files = program.launch.named_files
    # A script that chooses between /dev/stdin and a file takes the first on a real judge.
    if not files or "/dev/stdin" in program.source:
        return None
    run = program.run(data, limits, program.launch._replace(named_files=()))
    if run.usage.status == 0 and output == tidy(run.stdout.decode(errors="replace")):
        return None
    places = [_FILE_AT.fill(name=file.name, line=file.line) for file in files]
    listed = Words(", ".join(each.en for each in places), ", ".join(each.ko for each in places))
    return _NAMED_FILE.fill(files=listed)
