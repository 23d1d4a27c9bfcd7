"""A search that the page can watch and stop while it runs in another thread."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._cli.maps.plan import Search
from gridwright._cli.maps.reports.plan import PlanReport
from gridwright._solvers.plans.plan import Interrupted, Plan
from gridwright._solvers.plans.solve import Spectator
from gridwright._web import replies
from gridwright._web.replies import Json

_SECONDS_BETWEEN_PREVIEWS = 0.3
_MOST_SHARE_FOR_PREVIEWS = 0.2  # Of the search's time.

_STOPPED = Words(
    "the search was stopped before it had an answer", "답을 찾기 전에 탐색을 멈췄습니다"
)
_DECIDED = Words("{decided:,} of {total:,} cores decided", "코어 {total:,}개 중 {decided:,}개 결정")


class Watch(Spectator):
    """`check_in` raises if no one is waiting for the answer any more."""

    def __init__(self, check_in: Callable[[], None]) -> None:
        self.stop = threading.Event()
        self.is_worth_showing: Callable[[Plan], bool] = lambda _: True
        self._check_in = check_in
        self._news: list[Json] = []  # The latest, until it is taken.
        self._next_preview = time.monotonic() + _SECONDS_BETWEEN_PREVIEWS
        self._figures: tuple[float, float] | None = None
        self._shown: tuple[float, float] | None = None

    def take_news(self) -> Json | None:
        """What has come of the search since this was last called."""
        return self._news.pop() if self._news else None

    def run(self, search: Search, report_of: Callable[[Plan], PlanReport]) -> PlanReport:
        self._report_of = report_of
        try:
            return report_of(search(progress=self))
        except Interrupted as stop:
            return replace(report_of(stop.plan), is_interrupted=True)

    def count_cores(self, decided: int, total: int) -> None:
        self._check_in()
        if self.stop.is_set() and decided < total:
            raise GridError(_STOPPED)
        words = _DECIDED.fill(decided=decided, total=total)
        self._news[:] = [{"progress": replies.in_both_languages(words)}]

    def __call__(self, best: float, bound: float) -> None:
        self._check_in()
        self._figures = best, bound
        if self.stop.is_set():
            raise KeyboardInterrupt  # As with Ctrl-C, the search ends with its best plan.

    def offer(self, build_plan: Callable[[], Plan]) -> None:
        started = time.monotonic()
        if started < self._next_preview or self._figures == self._shown:
            return
        self._shown = self._figures
        if self.is_worth_showing(plan := build_plan()):
            self._news[:] = [replies.report_reply(self._report_of(plan))]
        pause = (time.monotonic() - started) / _MOST_SHARE_FOR_PREVIEWS
        self._next_preview = started + max(pause, _SECONDS_BETWEEN_PREVIEWS)
