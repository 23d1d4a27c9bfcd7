"""What the server keeps between requests. The page can send all of it again, but a named file."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._web import limits
from gridwright._web.answers import Answer, Solver
from gridwright._web.documents import Document
from gridwright._web.jobs import Job
from gridwright._web.question import Question
from gridwright._web.recent import Recent
from gridwright._web.search import Watch

_FORGOTTEN = {
    "file": Words("the server does not have this map's file", "서버에 이 지도의 파일이 없습니다"),
    "answer": Words(
        "the server no longer has this answer, and is finding it again. Try once more then",
        "서버에 이 답이 남아 있지 않아 다시 구합니다. 끝나면 다시 해 주세요",
    ),
}


class ForgottenError(GridError):
    """The server has been restarted, or has made room, since the page got `what` from it."""

    what: str

    @classmethod
    def of(cls, what: Literal["file", "answer"]) -> "ForgottenError":
        error = cls(_FORGOTTEN[what])
        error.what = what
        return error


@dataclass
class Tab:
    """One open page."""

    number: str = ""  # Of its latest question,
    watch: Watch | None = None  # and the search for that, while it runs.
    answer: Answer | None = None


class Desk:
    def __init__(self, named: Document | None) -> None:
        self._named = {named.digest(): named} if named else {}
        self._sent: Recent[str, Document] = Recent(limits.MAX_DOCUMENTS)
        self._tabs: Recent[str, Tab] = Recent(limits.MAX_TABS)
        self._solver = Solver()

    def keep(self, document: Document) -> str:
        """Returns what the page is to call it."""
        if (key := document.digest()) not in self._named:
            self._sent.get_or_add(key, lambda: document)
        return key

    def file_of(self, question: Question) -> Document | None:
        """The file that the board came from, unless the board has been resized."""
        if not (key := question.text("file")):
            return None
        if not (document := self._named.get(key) or self._sent.get(key)):
            raise ForgottenError.of("file")
        return document if document.reading.layer.shape == question.board.letters.shape else None

    def solve(self, question: Question, check_in: Callable[[], None]) -> Answer:
        tab, job = self._tab_of(question), Job(question, self.file_of(question))
        watch = Watch(check_in)
        tab.number, tab.watch = question.text("number"), watch
        answer = self._solver.answer(job, watch, tab.answer)
        if tab.watch is watch:
            tab.watch, tab.answer = None, answer
        return answer

    def watch_of(self, question: Question) -> Watch | None:
        tab = self._tab_of(question)
        return tab.watch if tab.number == question.text("number") else None

    def answer_shown(self, question: Question) -> Answer:
        """What is saved is never solved again, as a search need not end the same way twice."""
        answer = self._tab_of(question).answer
        if not answer or answer.name != question.text("answer"):
            raise ForgottenError.of("answer")
        return answer

    def _tab_of(self, question: Question) -> Tab:
        return self._tabs.get_or_add(question.text("tab"), Tab)
