"""Time and memory limits, which depend on how a language is run."""

from enum import Enum, auto
from typing import NamedTuple


class Runtime(Enum):
    NATIVE = auto()
    JVM = auto()
    INTERPRETER = auto()
    PYPY = auto()


class Limits(NamedTuple):
    seconds: float
    megabytes: int


def with_allowances(seconds: float, megabytes: int) -> dict[Runtime, Limits]:
    """Base limits, and the extra that Baekjoon Online Judge gave to slower languages."""
    return {
        Runtime.NATIVE: Limits(seconds, megabytes),
        Runtime.JVM: Limits(2 * seconds + 1, 2 * megabytes + 16),
        Runtime.INTERPRETER: Limits(3 * seconds + 2, 2 * megabytes + 32),
        Runtime.PYPY: Limits(3 * seconds + 2, 2 * megabytes + 128),
    }
