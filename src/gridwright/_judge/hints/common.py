"""The mistakes that are common to many problems, and the evidence that each one needs."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwright._base.words import Words
from gridwright._judge.generators.inputs import LayoutInputs
from gridwright._judge.grading.trial import SMALL_BYTES, Grader, Trial, Verdict
from gridwright._judge.hints.repairs import skipping_marked_cells, with_real_queues
from gridwright._judge.layout.values import cell_count
from gridwright._judge.process.job import MEGABYTE
from gridwright._judge.programs.program import CompileError, built

_STACK_OVERFLOW = re.compile("RecursionError|[Ss]tack ?[Oo]verflow|Maximum call stack size")
_WINDOWS_STACK_OVERFLOW = 0xC00000FD
_SHALLOW_CELLS = 150  # No sound recursion over this few cells fills a stack.
_RETRIED_CASES = 8

_ENDLESS_RECURSION = Words(
    "The stack overflowed on a small input, so a recursion probably never ends. Check its base "
    "case, and that a cell is marked before the call that visits it.",
    "작은 입력에서 스택이 넘쳤으므로 재귀가 끝나지 않는 것 같습니다. 종료 조건과, 재귀 호출 전에 "
    "방문 표시를 하는지 확인하세요.",
)
_DEEP_RECURSION = Words(
    "The recursion went deeper than the stack allows. Use a loop with a queue or a stack of your "
    "own; in Python, sys.setrecursionlimit also lifts the limit.",
    "재귀가 너무 깊어 스택이 넘쳤습니다. 큐나 스택을 쓰는 반복문으로 바꾸세요. Python에서는 "
    "sys.setrecursionlimit으로 한도를 올릴 수도 있습니다.",
)
_STALE_STATE = Words(
    "Each board is answered rightly alone, but not after another. Something is kept from the "
    "board before: reset every list, count and best result for each one.",
    "보드를 하나씩 넣으면 맞지만 이어서 넣으면 틀립니다. 이전 보드의 상태가 남아 있으니, 목록과 "
    "개수, 최적값을 보드마다 초기화하세요.",
)
_SWAPPED_AXES = Words(
    "Rows and columns seem to be mixed up, since square boards are answered rightly and others are "
    "not. Check which size the input gives first, and which one bounds each index.",
    "정사각형에서는 맞고 직사각형에서는 틀리므로, 행과 열이 뒤바뀐 것 같습니다. 입력에서 어느 "
    "크기가 먼저 나오는지, 각 인덱스를 어느 크기와 비교하는지 확인하세요.",
)
_MARKS_LATE = Words(
    "A cell is marked only when it leaves the queue, so it can be put in many times before that. "
    "Mark it when you put it in.",
    "큐에서 꺼낼 때에야 방문 표시를 해서, 그 전에 같은 칸이 큐에 여러 번 들어갑니다. 큐에 넣을 때 "
    "표시하세요.",
)
_LIST_AS_QUEUE = Words(
    "Taking the first element off a list moves all the others. With a real queue the program is "
    "fast enough here: use collections.deque, std::queue or ArrayDeque, or keep an index of the "
    "front.",
    "리스트의 첫 원소를 빼면 나머지를 모두 옮겨야 합니다. 큐를 쓰면 이 입력도 시간 안에 끝납니다. "
    "collections.deque, std::queue, ArrayDeque를 쓰거나 맨 앞의 인덱스를 따로 두세요.",
)
_PACKED_ROWS = Words(
    "The cells of a row have no blanks between them, but are read as if they had, so a whole row "
    "becomes one number. Read the row as a string, and take it a character at a time.",
    "한 행의 칸들이 공백 없이 붙어 있는데 공백으로 나뉜 것처럼 읽어서, 행 전체가 수 하나가 됩니다. "
    "행을 문자열로 읽고 한 글자씩 꺼내세요.",
)
_SPACED_ROWS = Words(
    "The cells of a row have blanks between them, but are read as if they had none. Split the row "
    "at its blanks.",
    "한 행의 칸들이 공백으로 나뉘어 있는데 붙어 있는 것처럼 읽습니다. 행을 공백에서 나누세요.",
)

# By the names that a problem's folder calls them.
COMMON = {
    "endless-recursion": _ENDLESS_RECURSION,
    "deep-recursion": _DEEP_RECURSION,
    "stale-state": _STALE_STATE,
    "swapped-axes": _SWAPPED_AXES,
    "packed-rows": _PACKED_ROWS,
    "spaced-rows": _SPACED_ROWS,
    "marks-late": _MARKS_LATE,
    "list-as-queue": _LIST_AS_QUEUE,
}
# Only the wording of these is common. A folder's own programs give the evidence.
MODELLED = {
    "wraps": Words(
        "A step past the top or left edge seems to come back on the far side. In Python, index -1 "
        "is the last one and raises no error, so check that each index is at least 0.",
        "위나 왼쪽 끝을 넘어가면 반대편으로 이어지는 것 같습니다. Python에서 인덱스 -1은 오류 없이 "
        "마지막 원소를 가리키므로, 각 인덱스가 0 이상인지 확인하세요.",
    ),
}


def recursion(grader: Grader, failure: Trial) -> Words | None:
    usage = failure.usage
    is_mostly_stack = usage.stack_bytes > grader.limits.megabytes * MEGABYTE / 2
    if not (
        _STACK_OVERFLOW.search(failure.stderr)
        or usage.status == _WINDOWS_STACK_OVERFLOW
        or (failure.verdict == Verdict.MLE and is_mostly_stack)
    ):
        return None
    # In an input of unknown form, one number may ask for any depth.
    inputs = grader.problem.inputs
    is_shallow = (
        isinstance(inputs, LayoutInputs)
        and len(failure.data) <= SMALL_BYTES
        and cell_count(inputs.case_of(failure.data)) <= _SHALLOW_CELLS
    )
    return _ENDLESS_RECURSION if is_shallow else _DEEP_RECURSION


def misused_queue(grader: Grader, failure: Trial) -> Words | None:
    if _is_mended_by(skipping_marked_cells, grader, failure):
        return _MARKS_LATE
    is_slow = failure.verdict == Verdict.TLE
    return _LIST_AS_QUEUE if is_slow and _is_mended_by(with_real_queues, grader, failure) else None


def _is_mended_by(repair: Callable[[str, str], str], grader: Grader, failure: Trial) -> bool:
    """Whether the repaired program passes this case and earlier ones, in half the time.

    It is compared with the program, not with the limit, so that a slow computer decides alike.
    """
    submission, source = grader.program.submission, grader.program.source
    if not submission.source:
        return False
    if (mended := repair(source, submission.source.suffix.lower())) == source:
        return False
    earlier = list(grader.history)
    cases = chain([failure.data], earlier[:: len(earlier) // _RETRIED_CASES + 1])
    seconds = seconds_when_edited(grader, mended, cases)
    return seconds is not None and grader.outlasts(failure.data, 2 * seconds)


def seconds_when_edited(grader: Grader, text: str, cases: Iterable[bytes]) -> float | None:
    """`Grader.seconds_to_pass`, with `text` in place of the program's source."""
    submission = grader.program.submission
    assert submission.source is not None
    with TemporaryDirectory(prefix="gridwright-") as folder, suppress(CompileError):
        path = Path(folder, submission.source.name)
        path.write_bytes(text.encode())
        with built(submission._replace(source=path), grader.limits) as program:
            return Grader(grader.problem, program, grader.limits).seconds_to_pass(cases)
    return None
