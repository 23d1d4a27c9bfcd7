"""Errors and warnings about a file: how they come to name it, and what they ask of the user."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from gridwright._base.errors import GridError, GridWarning, quoted, system_words
from gridwright._base.words import Words

_MOST_NAMES_LISTED = 30

_collected: ContextVar[list[Words] | None] = ContextVar("warnings", default=None)


class UndecidedError(GridError):
    """The file leaves a choice to the user. Its text ends in advice on how to make it.

    A caller with another way to ask, such as a dialog, shows `cause` and offers `choices`.
    """

    option: Literal["open", "layer"]
    cause: Words
    choices: list[str]

    @classmethod
    def of_rule(cls, cause: Words, likely: str) -> "UndecidedError":
        advice = Words(
            f". Say which are open, as in --open {likely} (open_values in Python)",
            f". 어느 값이 빈칸인지 --open {likely}처럼 알려 주세요(Python에서는 open_values)",
        )
        error = cls(cause + advice)
        error.option, error.cause, error.choices = "open", cause, [likely.strip("'")]
        return error

    @classmethod
    def of_layer(cls, what: Words, names: Sequence[str]) -> "UndecidedError":
        listed = listing(names)
        cause = what + Words(f" are {listed.en}", f": {listed.ko}")
        advice = Words(
            "; name just one with --input-layer (layer in Python)",
            "; 그중 하나를 --input-layer로 지정하세요(Python에서는 layer)",
        )
        error = cls(cause + advice if names else cause)
        error.option, error.cause, error.choices = "layer", cause, list(names)
        return error


def warn(message: Words) -> None:
    if (collected := _collected.get()) is None:
        warnings.warn(GridWarning(message), stacklevel=3)
    elif message not in collected:
        collected.append(message)


@contextmanager
def collecting_warnings() -> Iterator[list[Words]]:
    """Gather what this thread passes to `warn`. `catch_warnings` would gather every thread's."""
    collected: list[Words] = []
    token = _collected.set(collected)
    try:
        yield collected
    finally:
        _collected.reset(token)


def listing(names: Sequence[str]) -> Words:
    """Names from a file, for a message."""
    if not names:
        return Words("none", "없음")
    listed = Words.of(", ".join(quoted(name, 80) for name in names[:_MOST_NAMES_LISTED]))
    rest = len(names) - _MOST_NAMES_LISTED
    return listed + Words(f" and {rest:,} more", f" 외 {rest:,}개") if rest > 0 else listed


@contextmanager
def errors_named(name: Words | str) -> Iterator[None]:
    """Put `name` in front of whatever goes wrong with a file in the block."""
    try:
        yield
    except GridError as error:
        named = type(error)(Words.of(name) + ": " + Words.of(error))
        named.__dict__ = vars(error) | vars(named)
        raise named from error.__cause__
    except OSError as error:
        raise GridError(Words.of(name) + ": " + system_words(error)) from error


@contextmanager
def decoding(what: str, korean: str | None = None) -> Iterator[None]:
    """Report a library's failure to decode `what` as bad input.

    Decoders raise every kind of exception on a damaged file, and none documents them all.
    """
    try:
        yield
    except (GridError, MemoryError):
        raise
    except Exception as error:
        cause = " ".join(str(error.__cause__ or error).split())[:200]
        raise GridError(
            Words(
                f"the {what} is damaged or cut short ({cause})",
                f"{korean or what} 데이터가 손상되었거나 중간에 잘렸습니다({cause})",
            )
        ) from error
