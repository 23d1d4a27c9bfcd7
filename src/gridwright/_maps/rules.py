"""All that a user may say of which cells are open and which are locked, put into a `Reading`."""

from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._formats.core.blocks import WHOLE, Window
from gridwright._formats.core.errors import errors_named
from gridwright._formats.core.layer import Layer
from gridwright._formats.core.rules import parse_rule
from gridwright._formats.core.source import Source
from gridwright._grid.arrays import Mask, shown
from gridwright._maps import overlays
from gridwright._maps.interpretation import Marks, NoData, Reading, choose_rules
from gridwright._maps.places import MapPlaces, letters_named
from gridwright._solvers.pipes.question import SIDES

_OPEN_TWICE = Words(
    "{dashes}regions says which cells are open, so no rule can say it too",
    "{dashes}regions 옵션이 열린 칸을 정하므로 열린 칸의 규칙은 함께 줄 수 없습니다",
)
_NO_SUCH_KIND = Words(
    'no_data must be "open", "wall" or "locked", not {given}',
    'no_data는 "open", "wall", "locked" 중 하나여야 합니다 (받은 값: {given})',
)


@dataclass(frozen=True, eq=False)
class _MarksInMemory:
    name: str
    cells: Mask

    def marks_of(self, window: Window) -> Mask:
        return self.cells[window]


@dataclass(frozen=True)
class Rules:
    """Rules on values, and places as users name them."""

    opens: str | None = None
    locks: str | None = None
    blocked: tuple[str, ...] = ()
    regions: tuple[str, ...] = ()
    within: tuple[str, ...] = ()
    no_data: NoData = "locked"

    def read(
        self,
        source: Source,
        layer: Layer,
        find_file: overlays.FileFinder = overlays.find_file,
        also_open: str = "",
        dashes: str = "",
    ) -> Reading:
        """The letters in `also_open` mark places. `dashes` go before an option's name."""
        if self.no_data not in get_args(NoData):
            raise GridError(_NO_SUCH_KIND.fill(given=shown(self.no_data)))

        finder = _Finder(source, layer, find_file, dashes)
        if not self.regions:
            letters = also_open + letters_named(self.blocked)
            plain = choose_rules(source.name, layer, self.opens, self.locks, letters)
        elif self.opens is None:
            with errors_named(source.name):
                locks = None if self.locks is None else parse_rule(self.locks, layer.letters)
            regions = tuple(finder.whole("regions", text) for text in self.regions)
            plain = Reading(source.name, layer, None, locks, regions=regions)
        else:
            raise GridError(_OPEN_TWICE.fill(dashes=dashes))
        return replace(
            plain,
            keep_out=tuple(finder.any_part("blocked", text, plain) for text in self.blocked),
            within=tuple(finder.any_part("within", text, plain) for text in self.within),
            no_data=self.no_data,
        )


@dataclass(frozen=True)
class _Finder:
    source: Source
    layer: Layer
    find_file: overlays.FileFinder
    dashes: str

    def any_part(self, option: str, text: str, reading: Reading) -> Marks:
        """A file may reach beyond the map, and is read a window at a time."""
        with overlays.blaming_option(self.dashes + option, text):
            if text.lower() not in SIDES and (file := self.find_file(text)):
                mask = overlays.read_mask(file, self.layer)
                return replace(mask, name=f"{self.dashes}{option} {text}")
        return self.whole(option, text, reading)

    def whole(self, option: str, text: str, reading: Reading | None = None) -> Marks:
        """A place of which no shape may miss the map. An error names an open cell of `reading`."""
        with overlays.blaming_option(self.dashes + option, text):
            self.source.check_shape(*self.layer.shape)
            blocked = reading.map_of(WHOLE).blocked if reading else np.ones(self.layer.shape, bool)
            place = MapPlaces(self.layer, blocked, self.find_file).find_some(text)
        return _MarksInMemory(f"{self.dashes}{option} {text}", place.cells)
