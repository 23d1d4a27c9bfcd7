"""The options that say which of the map's cells are open, and which are locked."""

import argparse
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self, get_args

import numpy as np

from gridwright._base.errors import counted
from gridwright._base.words import Words
from gridwright._cli.maps.inputs.files import MapFiles
from gridwright._formats.core.blocks import WHOLE
from gridwright._formats.core.errors import warn
from gridwright._grid.map import Map
from gridwright._maps.interpretation import NoData, Reading
from gridwright._maps.places import letters_named
from gridwright._maps.rules import Rules

_PLACES = {
    "blocked": "make these cells locked walls",
    "within": "open only the walls inside this place; repeatable",
    "regions": "the open cells, in place of --open; the map's values are then the walls' prices",
}


@dataclass(frozen=True)
class RuleOptions:
    rules: Rules
    lock_mask: str | None

    @staticmethod
    def declare(group: argparse._ArgumentGroup, *more_places: str) -> None:
        add = group.add_argument
        examples = "1, 2,5, '>=50', 10..20, or letters such as .GS"
        add("--open", metavar="RULE", help=f"the open cells, by value: {examples}")
        add("--lock", metavar="RULE", help="the walls that may not be opened, by value")
        add("--locked", metavar="FILE", help="the locked walls, as a mask or a vector file")
        for name in ("blocked", *more_places):
            add(f"--{name}", action="append", metavar="PLACE", help=_PLACES[name])
        meaning = "what a cell with no data is (locked)"
        add("--no-data", choices=get_args(NoData), default="locked", help=meaning)

    @classmethod
    def parse(cls, args: argparse.Namespace) -> Self:
        places = {name: tuple(vars(args).get(name) or ()) for name in _PLACES}
        return cls(Rules(args.open, args.lock, no_data=args.no_data, **places), args.locked)


def read_by(options: RuleOptions, files: MapFiles, places: Iterable[str] = ()) -> Reading:
    """Letters that name one of the `places` need no rule, and are open."""
    letters = letters_named(places)
    reading = options.rules.read(files.source, files.layer, files.find_beside, letters, "--")
    if options.lock_mask is None:
        return reading
    return replace(reading, lock_mask=files.mask("--locked", options.lock_mask))


def whole_map(reading: Reading) -> Map:
    grid = reading.whole_map()
    if reading.lock_mask:
        still_open = reading.lock_mask.marks_of(WHOLE) & ~grid.blocked
        warn_of_open_locks(reading, int(np.count_nonzero(still_open)))
    return grid


def warn_of_open_locks(reading: Reading, count: int) -> None:
    """Say that --locked marks `count` open cells, in case it was meant to close them."""
    if count and reading.lock_mask:
        warn(
            reading.lock_mask.name
            + Words(
                f" locks only walls, and leaves {counted(count, 'open cell')} open; "
                "--blocked closes open cells too",
                f" 옵션은 벽만 잠그므로 열린 칸 {count:,}개는 그대로 열려 있습니다. "
                "열린 칸도 막으려면 --blocked를 쓰세요",
            )
        )
