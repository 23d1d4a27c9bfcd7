"""The result of `gridwright cores`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gridwright._base.errors import counted
from gridwright._base.words import Words
from gridwright._cli.maps.reports.census import heading, with_no_data
from gridwright._cli.maps.reports.paths import save_paths
from gridwright._contest.write import cores_output
from gridwright._draw.model import Scene
from gridwright._draw.scenes import scene_of
from gridwright._grid.arrays import Mask
from gridwright._grid.map import Map
from gridwright._maps.interpretation import Reading
from gridwright._maps.wording.layout import SummaryLines, first_cells, paragraphs
from gridwright._solvers.cores.solve import Wiring

_JSON_KEYS = ("connected", "weight", "length", "wires", "unconnected")

_CENSUS = Words(
    "{empty:,} empty (rule {rule}), {cores}, {no_data}",
    "빈칸 {empty:,}개 (규칙 {rule}), {cores}, {no_data}",
)
_CONNECTED = Words(
    "{count:,} of {cores}{weight} connected, with {shape} wires of total length {length:,}.",
    "{cores} 중 {count:,}개{weight}를 {shape} 전선으로 연결했고, 전체 길이는 {length:,}입니다.",
)
_WEIGHT = Words(", of weight {weight:,},", "(가중치 합 {weight:,})")
_BENDING, _STRAIGHT = Words("bending", "꺾이는"), Words("straight", "곧은")
_NO_CORE = Words("The board has no core.", "보드에 코어가 없습니다.")
_LEFT_OUT = Words("Left out", "연결하지 못한 코어")
_TRY_BENDS = Words(
    " (--bends may connect more)",
    " (--bends로 더 연결할 수도 있습니다)",
    on_page=Words(" (bending wires may connect more)", " (전선을 꺾으면 더 연결할 수도 있습니다)"),
)


@dataclass(frozen=True)
class CoresReport:
    wirings: Mapping[int, Wiring]  # By the board's number.
    first_board: Map
    reading: Reading | None  # None for contest text.
    bends: bool
    is_weighted: bool
    obstacles: Mask | None
    obstacles_file: str | None

    def answer(self) -> Words | bytes:
        if self.reading is None:
            lengths = [wiring.length for wiring in self.wirings.values()]
            return cores_output(lengths, first=min(self.wirings))
        return paragraphs(*self.summary())

    def summary(self) -> list[SummaryLines]:
        assert self.reading, "contest text has the contest's answer"
        (wiring,) = self.wirings.values()
        return [self._census(self.reading), self._findings(self.reading, wiring)]

    def as_json(self) -> dict[str, Any]:
        wirings = self.wirings.values()
        return {"boards": [{key: getattr(one, key) for key in _JSON_KEYS} for one in wirings]}

    def scenes(self) -> Sequence[Scene]:
        placement = self.first_board.placement
        return [
            scene_of(wiring, title=None if self.reading else f"#{number}", placement=placement)
            for number, wiring in self.wirings.items()
        ]

    def save(self, path: str) -> None:
        boards = {
            number: {"wire": wiring.wires, "unconnected": wiring.unconnected}
            for number, wiring in self.wirings.items()
        }
        save_paths(path, self.first_board, boards)

    def _census(self, reading: Reading) -> SummaryLines:
        board = self.first_board
        empty, no_data = int((~board.blocked).sum()), int(board.locked.sum())
        counts = _CENSUS.fill(
            empty=empty,
            rule=reading.opens and reading.opens.text,
            cores=_cores(board.blocked.size - empty - no_data),
            no_data=with_no_data(no_data),
        )
        if self.obstacles is None:
            return [heading(reading), counts]
        count = int(self.obstacles.sum())
        obstacles = Words(counted(count, "obstacle"), f"장애물 {count:,}개")
        given = f" (--blocked {self.obstacles_file})"
        return [heading(reading), counts, obstacles + Words(given, given, on_page="")]

    def _findings(self, reading: Reading, wiring: Wiring) -> SummaryLines:
        if not (cores := wiring.connected + len(wiring.unconnected)):
            return [_NO_CORE]
        connected = _CONNECTED.fill(
            count=wiring.connected,
            cores=_cores(cores),
            weight=_WEIGHT.fill(weight=wiring.weight) if self.is_weighted else "",
            shape=_BENDING if self.bends else _STRAIGHT,
            length=wiring.length,
        )
        if not len(wiring.unconnected):
            return [connected]
        left_out = _LEFT_OUT + ("" if self.bends else _TRY_BENDS) + ":"
        return [connected, left_out, *first_cells(wiring.unconnected, reading.layer)]


def _cores(count: int) -> Words:
    return Words(counted(count, "core"), f"코어 {count:,}개")
