"""What the judge knows of a problem. A loader fills it in from the problem's files.

A case is the bytes that a program reads. Whatever else is known of it is its `Structure`.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from numpy.random import Generator

from gridwright._base.words import Words
from gridwright._judge.limits import Limits, Runtime
from gridwright._judge.model.checker import Checker, by_lines, tidy
from gridwright._judge.model.reference import Reference
from gridwright._judge.model.sketch import Sketch
from gridwright._judge.programs.drivers.signature import Signature
from gridwright._judge.texts import read_text

FILE_NAME = "problem.toml"
EXAMPLE = "example"  # The name of a test that the problem holds as a file.

_LEFT_OUT = Words(
    "Inputs that the reference could not answer were left out ({count:,}). The first: {first}.",
    "정답 프로그램이 답하지 못한 입력 {count:,}개는 제외했습니다. 첫 번째: {first}.",
)


class Test(NamedTuple):
    name: str
    about: Words
    data: bytes
    is_worst: bool = False  # Legal, but too harsh for ordinary right programs.


class Inputs(Protocol):
    """Which inputs are legal, and where legal ones come from.

    Each one that it makes is legal, and the reference can answer it.
    """

    @property
    def examples(self) -> Sequence[bytes]:
        """The statement shows the first."""

    @property
    def suite_size(self) -> int:
        """The most tests that the suite can have."""

    def suite(self, seed: int) -> Iterator[Test]:
        """The examples and other cases, from small to large. They are made when asked for."""

    def endless(self, seed: int) -> Iterator[Test]:
        """Further random cases, mostly small."""

    def fixed(self) -> Iterator[Test]:
        """The cases that are the same for every seed, whose answers are worth storing."""

    def random(self, rng: Generator) -> bytes | None:
        """A small case, if one is found."""

    def list_kinds(self) -> Mapping[str, Words]:
        """What `generate` can make, by name."""

    def generate(self, kind: str | None, size: str | None, seed: int) -> bytes:
        """One case, of the kind and size that a user typed."""

    def read(self, name: str, data: bytes) -> tuple[Test, Words | None]:
        """An input however it is spaced or saved, and the first rule that it breaks.

        It raises GridError for one that cannot be read at all.
        """

    def violations(self, data: bytes) -> Iterator[Words]:
        """Each way in which `data` differs from a legal input, byte for byte."""

    def describe(self) -> tuple[Sequence[Words], Sequence[Words]]:
        """The parts of an input, and its rules, in plain words."""

    @property
    def is_guessed(self) -> bool:
        """Whether every rule is only a guess."""

    def reach(self, largest: Words) -> Words | None:
        """How far an acceptance goes, if a user could doubt it. `largest` outlines that case."""

    def caveats(self, *, has_failed: bool) -> Iterator[Words]:
        """What a verdict rests on, if that is less than sure."""


class Structure(Protocol):
    """What an input is made of. Without it, a failure is neither shrunk nor drawn."""

    def shrink(
        self,
        data: bytes,
        fails: Callable[[bytes], bool],
        rng: Generator,
        is_out_of_time: Callable[[], bool],
    ) -> bytes:
        """The smallest legal input found that still fails before the time is out."""

    def pieces(self, data: bytes) -> Iterator[bytes]:
        """If the input holds several independent questions, each as a legal input of its own."""

    def sketches(self, data: bytes, expected: str, actual: str) -> Sequence[Sketch]:
        """Drawings of a small input and its right answer."""

    def outline(self, data: bytes) -> Words:
        """An input in a few words, for when it is too large to show."""


class Listing(NamedTuple):
    """How a problem is known. It is read without running anything in the folder."""

    name: str
    folder: Path
    title: Words
    site: str  # In small letters: "boj", "swea"; or "".
    numbers: tuple[str, ...]
    technique: str
    difficulty: int


@dataclass(frozen=True, kw_only=True)
class Problem:
    listing: Listing
    limits: Mapping[Runtime, Limits]
    reference: Reference
    inputs: Inputs
    checker: Checker = by_lines
    structure: Structure | None = None
    statement_files: Sequence[str] = ("statement.{lang}.md", "statement.md")  # The best first.
    signature: Signature | None = None  # With one, an input is a JSON list of the arguments.
    # If only the examples are sure to be legal: what to ask of whoever reads another input.
    doubt: Words | None = None

    @property
    def name(self) -> str:
        return self.listing.name

    @property
    def file_stem(self) -> str:
        """The name as a part of a file's name, on any system: boj_3055 for boj:3055."""
        return re.sub(r"\W", "_", self.name) if ":" in self.name else self.name

    def statement(self, lang: str) -> str:
        """Markdown, in English if there is none in `lang`. It may be empty."""
        paths = (self.listing.folder / name.format(lang=lang) for name in self.statement_files)
        return next((read_text(path) for path in paths if path.is_file()), "")

    def expected(self, data: bytes) -> str:
        """The right output, as `tidy` leaves it. A reference's is that, with a last line end."""
        return self.reference.answer(data).removesuffix("\n")

    def complaint(self, data: bytes, output: str) -> Words | None:
        """What is wrong with `output` as the answer to `data`, or None if it is right."""
        return self.checker(data, self.expected(data), tidy(output))

    def caveats(self, *, has_failed: bool) -> Iterator[Words]:
        yield from self.inputs.caveats(has_failed=has_failed)
        if failures := list(self.reference.failures.values()):
            yield _LEFT_OUT.fill(count=len(failures), first=Words.of(failures[0]))

    def store_answers(self) -> Path | None:
        """Of the fixed cases, and of any that were turned down on the way to them."""
        self.reference.stored = {}
        if not [self.reference.answer(test.data) for test in self.inputs.fixed()]:
            return None
        return self.reference.write_store(self.reference.worked_out)
