"""All that a validator alone gives a problem: its largest inputs, and their structure."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.random import Generator

from gridwright._base.errors import counted
from gridwright._base.words import Words
from gridwright._judge.inversion.engine import Engine
from gridwright._judge.inversion.fields import study
from gridwright._judge.inversion.plans import Writer
from gridwright._judge.inversion.search import MOST_TESTS, Search
from gridwright._judge.inversion.shrink import Shrinker, lines_of, number_in
from gridwright._judge.model.problem import Test
from gridwright._judge.model.sketch import Sketch
from gridwright._judge.texts import read_source

_LONGEST_DRAWN, _LONGEST_HEADING = 4000, 40

_SHORT = Words(
    "Full size was not reached for {names}, so a slow program or a short array may pass.",
    "{names}은(는) 최대 크기까지 검사하지 못했습니다. 느린 프로그램이나 작은 배열도 통과할 수 "
    "있습니다.",
)
_NONE = Words(
    "Full size was not reached: no input could be made from the validator, so a slow program or a "
    "short array may pass.",
    "검증기로 입력을 만들지 못해 최대 크기까지 검사하지 못했습니다. 느린 프로그램이나 작은 배열도 "
    "통과할 수 있습니다.",
)
_OUTLINE = Words(
    "{size:,} bytes in {counted}, starting with '{heading}'",
    "{size:,}바이트, {lines:,}줄, 첫 줄은 '{heading}'",
)


class Inverse:
    """A `Structure`. `is_legal` runs the real validator, and `examples` gives legal inputs.

    Only a testlib validator can be run backwards. With any other, there are no extremes, and
    shrinking keeps those candidates that happen to be legal.
    """

    most_extremes = MOST_TESTS

    def __init__(
        self,
        validator: Path | None,
        is_legal: Callable[[bytes], bool],
        examples: Callable[[], Sequence[bytes]],
    ) -> None:
        self._validator, self._is_legal, self._examples = validator, is_legal, examples
        self._caveats: list[Words] = []

    def prepare(self) -> None:
        """Start to build, in the background."""
        if self._engine:
            self._engine.program.prepare()

    def extremes(self, seed: int) -> Iterator[Test]:
        """Legal inputs at the bounds, small ones first. The examples and seed decide them."""
        short = None
        if (engine := self._engine) and (known := study(engine, self._examples(), self._source)):
            writer = Writer(engine, known.fields, known.ending, seed)
            search = Search(writer, known, self._is_legal, seed)
            yield from search.tests()
            short = search.shortfalls()
        if short:
            names = sum((", " + name for name in short[1:]), short[0])
            self._caveats = [_SHORT.fill(names=names)]
        else:
            self._caveats = [_NONE] if short is None else []

    def caveats(self) -> Iterator[Words]:
        """How `extremes` fell short of full size, once it has run to its end."""
        return iter(self._caveats)

    def shrink(
        self,
        data: bytes,
        fails: Callable[[bytes], bool],
        rng: Generator,
        is_out_of_time: Callable[[], bool],
    ) -> bytes:
        mend = self._mended if self._mended(data) else bytes
        return Shrinker(data, mend, self._is_legal, fails, is_out_of_time).run(rng)

    def pieces(self, data: bytes) -> Iterator[bytes]:
        """None: a validator does not say whether the parts of an input are independent."""
        return iter(())

    def sketches(self, data: bytes, expected: str, actual: str) -> Sequence[Sketch]:
        """The first block of lines whose height and width stand on an earlier line."""
        lines = lines_of(data) if len(data) < _LONGEST_DRAWN else []
        for row, heading in enumerate(lines):
            sizes = [size for size in map(number_in, heading) if size and size > 1]
            for height in sizes if len(heading) <= 5 else ():
                block = lines[row + 1 : row + 1 + height]
                is_packed = all(len(line) == 1 for line in block)
                rows = [
                    [*line[0].decode(errors="replace")] if is_packed else line for line in block
                ]
                widths = [width for width, _ in groupby(rows, len)]
                # Two numbers a line are more often an edge or a point.
                least = 2 if is_packed else 3
                if len(rows) == height and len(widths) == 1 and least <= widths[0] in sizes:
                    cells = np.array(rows)
                    return [Sketch(cells if is_packed else np.char.decode(cells, errors="replace"))]
        return []

    def outline(self, data: bytes) -> Words:
        heading = data[: _LONGEST_HEADING + 1].partition(b"\n")[0].decode(errors="replace")
        if len(heading) > _LONGEST_HEADING:
            heading = heading[:_LONGEST_HEADING] + "..."
        lines = max(data.count(b"\n"), 1)
        return _OUTLINE.fill(
            size=len(data), lines=lines, counted=counted(lines, "line"), heading=heading
        )

    def _mended(self, text: bytes) -> bytes | None:
        draft = self._engine and self._engine.read(text)
        return draft.data if draft and draft.is_sound else None

    @cached_property
    def _source(self) -> str:
        path = self._validator
        return read_source(path) if path and path.suffix in (".cpp", ".cc", ".cxx") else ""

    @cached_property
    def _engine(self) -> Engine | None:
        return Engine(self._validator) if self._validator and "testlib.h" in self._source else None
