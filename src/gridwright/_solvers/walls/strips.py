"""Cutting a map's rows into strips, and working on them with threads."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    _Result = TypeVar("_Result")

_MOST_THREADS = 256
_STRIP_WORK = 2**20  # Cells per strip at most: Ctrl-C is answered between two strips.
_THREAD_WORK = 2**19  # A thread with fewer cells than this costs more than it saves.


def default_threads(cells: int) -> int:
    """The cores that this process may use, as far as the map can keep them busy."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, cells // _THREAD_WORK))


def cut_strips(rows: int, row_work: int, threads: int) -> list[range]:
    """Strips of about equal height, the same number for each thread."""
    if not row_work:
        return []
    count = min(rows, threads * -(-rows * row_work // (_STRIP_WORK * threads)))
    return [range(rows * k // count, rows * (k + 1) // count) for k in range(count)]


def run_strips(
    work: "Callable[[range], _Result]", strips: list[range], threads: int
) -> "list[_Result]":
    """The result of `work` for each strip, in order."""
    if threads == 1 or len(strips) <= 1:
        return [work(strip) for strip in strips]
    from concurrent.futures import ThreadPoolExecutor

    results: dict[int, _Result] = {}
    queue = list(enumerate(strips))
    unclaimed = iter(queue)

    def take_strips() -> None:
        try:
            for index, strip in unclaimed:
                results[index] = work(strip)
        finally:
            queue.clear()  # After an error or Ctrl-C, the other threads take no more.

    # This thread works too. Waking it after each strip would cost a tenth of the time.
    helpers = min(threads, len(strips), _MOST_THREADS) - 1
    with ThreadPoolExecutor(helpers) as pool:
        helping = [pool.submit(take_strips) for _ in range(helpers)]
        take_strips()
    for helper in helping:
        helper.result()
    return [results[index] for index in range(len(strips))]
