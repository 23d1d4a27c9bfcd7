"""A sample input, as lines of words."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._judge.texts import read_text

INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}|-?10{18}")
NUMBER = re.compile(rf"{INTEGER.pattern}|-?(?:0|[1-9][0-9]{{0,5}})\.[0-9]{{1,9}}")
_ANSWER_SUFFIXES = (".out", ".ans")

_INVISIBLE = Words(
    "{path}: line {number} has the invisible character U+{code}; delete it",
    "{path}: {number}번째 줄에 보이지 않는 문자 U+{code}이(가) 있습니다. 지우세요",
)


class Line(NamedTuple):
    number: int
    words: tuple[str, ...]
    follows_blank: bool


class Sample(NamedTuple):
    path: Path
    lines: Sequence[Line]  # Without the blank ones.
    answer: Path | None = None

    @property
    def text(self) -> bytes:
        """As a judge would have saved it."""
        rows = ("\n" * line.follows_blank + " ".join(line.words) + "\n" for line in self.lines)
        return "".join(rows).encode()


def sample_of(path: Path, text: str) -> Sample:
    lines: list[Line] = []
    for number, line in enumerate(text.split("\n"), 1):
        if words := tuple(line.split()):
            if unseen := [each for each in "".join(words) if not each.isprintable()]:
                raise GridError(
                    _INVISIBLE.fill(path=path, number=number, code=f"{ord(unseen[0]):04X}")
                )
            follows_blank = bool(lines) and lines[-1].number < number - 1
            lines.append(Line(number, words, follows_blank))
    if not lines:
        raise GridError(f"{path}: " + Words("the sample is empty", "예제가 비어 있습니다"))
    return Sample(path, lines)


def read_samples(paths: Sequence[Path]) -> list[Sample]:
    """NAME.out or NAME.ans beside a sample is its answer, whether it is named too or not."""
    answers = {
        path: answer
        for path in paths
        for answer in map(path.with_suffix, _ANSWER_SUFFIXES if path.name else ())
        if answer != path and answer.is_file()
    }
    return [
        sample_of(path, read_text(path))._replace(answer=answers.get(path))
        for path in dict.fromkeys(paths)
        if path not in answers.values()
    ]
