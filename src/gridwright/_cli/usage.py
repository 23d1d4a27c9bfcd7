"""An argument parser whose help and errors are in the user's language."""

import argparse
import re
import shutil
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from gridwright._base.errors import GridError, quoted
from gridwright._base.words import Words
from gridwright._cli import EXIT_BAD_INPUT, language
from gridwright._cli.streams import tell

# argparse has no hook for its messages, so they are recognised. Any other stays as it is.
_KOREAN = {
    r"the following arguments are required: (.*)": r"다음 인자가 필요합니다: \1",
    r"one of the arguments (.*) is required": r"다음 인자 중 하나가 필요합니다: \1",
    r"unrecognized arguments: (.*)": r"알 수 없는 인자입니다: \1",
    r"invalid choice: (.*) \(choose from (.*)\)": r"고를 수 없는 값입니다: \1 (가능한 값: \2)",
    r"invalid int value: (.*)": r"정수가 아닙니다: \1",
    r"invalid (?:float|number) value: (.*)": r"알맞은 수가 아닙니다: \1",
    r"invalid \S+ value: (.*)": r"잘못된 값입니다: \1",
    r"expected one argument": "값이 하나 필요합니다",
    r"expected at least one argument": "값이 하나 이상 필요합니다",
    r"not allowed with argument (.*)": r"\1 인자와 함께 쓸 수 없습니다",
    r"ignored explicit argument (.*)": r"값을 받지 않는 옵션입니다: \1",
}
# The unit of translation: a paragraph that is not indented, or the remark after an example.
PHRASE = re.compile(r"(?m)^\S.*(?:\n\S.*)*|(?<=   )\S.*")


@cache
def korean_help() -> dict[str, str]:
    """The Korean for each phrase of the help, by its English. A test keeps the two in step."""
    import tomllib

    return tomllib.loads(Path(__file__).with_name("help.ko.toml").read_text("utf-8"))


def in_korean(text: str) -> str:
    return PHRASE.sub(lambda found: korean_help().get(" ".join(found[0].split()), found[0]), text)


class _KoreanFormatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # argparse wraps by characters, and Hangul takes two columns each.
        super().__init__(prog, width=shutil.get_terminal_size().columns * 3 // 4)

    def add_usage(
        self, usage: str | None, actions: Iterable[Any], groups: Any, prefix: str | None = None
    ) -> None:
        super().add_usage(usage, actions, groups, "사용법: " if prefix is None else prefix)

    def start_section(self, heading: str | None) -> None:
        super().start_section(heading and in_korean(heading))

    def add_text(self, text: str | None) -> None:
        super().add_text(text and in_korean(text))

    def _get_help_string(self, action: argparse.Action) -> str:
        return in_korean(action.help or "")


class Parser(argparse.ArgumentParser):
    """An option's `type` may refuse a value with a `GridError`."""

    def __init__(self, **settings: Any) -> None:
        is_korean = language.for_encoding(sys.stdout.encoding) == "ko"
        super().__init__(
            formatter_class=_KoreanFormatter if is_korean else argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # An abbreviation that works today could clash with a later flag.
            **settings,
        )
        # As from Python 3.14, so that `--open -1,0` and `--costs -1=5` are values.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        tell(f"{self.prog}: " + Words("error: ", "오류: ") + argparse_words(message))
        self.exit(EXIT_BAD_INPUT)

    def print_help(self, file: Any = None) -> None:
        (file or sys.stdout).write(self.format_help())  # argparse would swallow a failure.

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        sys.stdout.flush()  # A failure can still be reported now.
        super().exit(status, message)


def whole_number(text: str) -> int:
    """An option's `type`, for a count."""
    if not (text.strip().isdecimal() and len(text) < 20):
        cause = Words("expected a whole number, not {text}", "0 이상의 정수가 아닙니다: {text}")
        raise GridError(cause.fill(text=quoted(text)))
    return int(text)


def argparse_words(message: str) -> Words:
    """The words for an error that argparse is reporting."""
    about_one = re.fullmatch(r"argument (\S+): (.*)", message, re.DOTALL)
    if not about_one:
        return _translated(message)
    refusal = getattr(sys.exception(), "__context__", None)
    cause = Words.of(refusal) if isinstance(refusal, GridError) else _translated(about_one[2])
    return Words("argument {name}: ", "{name} 인자: ").fill(name=about_one[1]) + cause


def _translated(message: str) -> Words:
    for english, korean in _KOREAN.items():
        if match := re.fullmatch(english, message, re.DOTALL):
            return Words(message, match.expand(korean))
    return Words.of(message)
