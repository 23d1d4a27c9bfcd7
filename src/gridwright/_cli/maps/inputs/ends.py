"""Where routes start and end, and how they move: --from, --to and --moves."""

import argparse
from dataclasses import dataclass
from typing import Self

from gridwright._base.errors import GridError
from gridwright._base.words import Words
from gridwright._cli.maps import flags
from gridwright._cli.maps.inputs.places import GivenPlace, PlaceFinder
from gridwright._maps.requests.pipes import PipesRequest
from gridwright._solvers.core.lattice import Moves
from gridwright._solvers.pipes.question import OPPOSITE

_MOVES: dict[str, Moves] = {"forward": "forward", "4": 4, "8": 8}

_BETWEEN = Words(
    "from {source} to {sink}, with {moves} moves", "{source}에서 {sink}까지 (이동: {moves})"
)
_NOT_FORWARD = Words(
    "forward moves go between opposite sides only; add --moves 4 or --moves 8",
    "forward 이동은 마주 보는 두 변 사이에서만 됩니다. --moves 4 또는 --moves 8을 더하세요",
)
_ONE_SIDE = Words(
    "routes cannot both start and end at {side}; choose another side for one end",
    "출발과 도착이 모두 {side}일 수는 없습니다. 한쪽은 다른 변을 고르세요",
)


@dataclass(frozen=True)
class Ends:
    source: GivenPlace
    sink: GivenPlace
    moves: Moves

    @property
    def request(self) -> PipesRequest:
        source, sink = (end.side or end.cells for end in (self.source, self.sink))
        return PipesRequest(self.moves, source, sink)

    @property
    def name(self) -> Words:
        return _BETWEEN.fill(source=self.source.name, sink=self.sink.name, moves=self.moves)

    @property
    def walled(self) -> list[GivenPlace]:
        return [end for end in (self.source, self.sink) if end.advice]


@dataclass(frozen=True)
class EndOptions:
    source: str
    sink: str
    moves: Moves | None

    @staticmethod
    def declare(group: argparse._ArgumentGroup) -> None:
        add = group.add_argument
        add("--from", dest="source", metavar="PLACE", help="where routes start (left)")
        add("--to", dest="sink", metavar="PLACE", help="where routes end (the far side)")
        add("--moves", choices=_MOVES, help="how routes step (forward for contest text, else 4)")

    @classmethod
    def parse(cls, args: argparse.Namespace) -> Self:
        source = args.source or OPPOSITE.get((args.sink or "").lower(), "left")
        sink = args.sink or OPPOSITE.get(source.lower(), "right")
        return cls(source, sink, _MOVES.get(args.moves))

    @property
    def places(self) -> tuple[str, str]:
        return self.source, self.sink

    def find(self, finder: PlaceFinder, is_contest: bool) -> Ends:
        source, sink = finder.find(flags.FROM, self.source), finder.find(flags.TO, self.sink)
        if source.side and source.side == sink.side:
            raise GridError(_ONE_SIDE.fill(side=source.name))
        moves = self.moves or ("forward" if is_contest else 4)
        if moves == "forward" and (source.side is None or OPPOSITE[source.side] != sink.side):
            raise GridError(_NOT_FORWARD)
        return Ends(source, sink, moves)
