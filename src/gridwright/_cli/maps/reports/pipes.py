"""The result of `gridwright pipes`."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_FLOOR
from typing import Any

import numpy as np

from gridwright._base.errors import counted
from gridwright._base.figures import limit
from gridwright._base.words import Words
from gridwright._cli.maps import flags
from gridwright._cli.maps.inputs.ends import Ends
from gridwright._cli.maps.reports.census import Census
from gridwright._cli.maps.reports.paths import save_paths
from gridwright._contest.write import pipes_output
from gridwright._draw.model import Scene
from gridwright._draw.scenes import scene_of
from gridwright._formats.core.coordinates import Coordinates
from gridwright._formats.core.ground import cell_side
from gridwright._grid.map import Map
from gridwright._maps.wording import layout
from gridwright._maps.wording.layout import SummaryLines
from gridwright._solvers.clearance.widest import Clearance
from gridwright._solvers.pipes.solve import Pipes, limiting_end

_FOUND = Words("{routes} {ends}.", "{ends}: {routes}.")
_NO_ROUTE = Words("No route", "경로 없음")
_BOTTLENECK = Words("The bottleneck, which every route must cross", "모든 경로가 지나야 하는 병목")
_SIDE_IS_FULL = Words(
    "The end itself is the limit: routes take every open cell of {end}.",
    "끝 자체가 한계입니다. {end}의 열린 칸을 경로가 모두 차지합니다.",
)
_PLACE_IS_FULL = Words(
    "The end itself is the limit: routes take every open cell beside {end}. "
    "A larger place shows the bottleneck beyond it.",
    "끝 자체가 한계입니다. {end} 옆의 열린 칸을 경로가 모두 차지합니다. "
    "장소를 더 넓게 잡으면 그 너머의 병목이 보입니다.",
)
_ALL_WALL = Words(
    "{end} is all wall: use {flag} to pick another{advice}.",
    "{end}: 모두 벽이니 {flag} 옵션으로 다른 곳을 고르세요{advice}.",
)
_NEAR_A_WALL = Words(
    "{end} is too near a wall: use {flag} to pick another{advice}.",
    "{end}: 벽에 너무 가까우니 {flag} 옵션으로 다른 곳을 고르세요{advice}.",
)
_NEVER_BACK = Words(
    "Forward moves never turn back: ", "forward 이동은 되돌아가지 못합니다. "
) + Words(
    "try --moves 4 or --moves 8.",
    "--moves 4나 --moves 8을 써 보세요.",
    on_page=Words("try 4 ways or 8 ways.", "4방향이나 8방향을 써 보세요."),
)
_TOO_NARROW = Words("Every way is too narrow for this body.", "이 크기로는 지나갈 길이 없습니다.")
_APART = Words(
    "The ends lie in different regions: {plan}, with the same ends, finds the cheapest way to "
    "join them.",
    "양 끝이 서로 다른 영역에 있습니다. 같은 끝을 주고 {plan}을 실행하면 가장 싸게 잇는 방법을 "
    "찾습니다.",
).fill(plan=flags.PLAN_A_ROUTE)
_LOCKED_APART = Words(
    "Locked cells keep the ends in different regions, whatever is opened.",
    "잠긴 칸이 양 끝을 갈라놓고 있어, 벽을 아무리 열어도 이어지지 않습니다.",
)
_FITS = Words("A body of radius {radius} gets through.", "반지름 {radius}의 몸체가 지나갑니다.")
_FITS_NOT = Words(
    "A body of radius {radius} does not get through.", "반지름 {radius}의 몸체는 지나가지 못합니다."
)
_BODY = Words("Any radius up to {radius} gets through. ", "반지름이 {radius} 이하이면 지나갑니다. ")
_NO_BODY = Words("Only a point gets through. ", "크기가 없는 점만 지나갑니다. ")
_PINCH = Words("The way pinches at {cell}.", "가장 좁은 곳은 {cell}입니다.")
_PINCH_AT_AN_END = Words(
    "The tightest spot is the end itself, at {cell}.", "가장 좁은 곳은 끝 자체인 {cell}입니다."
)
_UNLOCKS = Words(
    "Opening any one of these cells would add a route:", "다음 중 한 칸만 열어도 경로가 늘어납니다:"
)
_NO_UNLOCKS = Words(
    "No single cell would add a route if it were opened.",
    "한 칸만 열어서는 경로가 늘어나지 않습니다.",
)


@dataclass(frozen=True)
class PipesReport:
    pipes: Pipes
    grid: Map
    census: Census
    ends: Ends
    body: Clearance | None  # The largest that gets through, whatever --radius is.
    is_contest: bool
    is_locked_out: bool  # Whether no route would fit even with every unlocked wall open.

    def answer(self) -> Words | bytes:
        if self.is_contest:
            return pipes_output(self.pipes.count)
        return layout.paragraphs(*self.summary())

    def summary(self) -> list[SummaryLines]:
        routes = layout.routes(self.pipes.count) if self.pipes.count else _NO_ROUTE
        reason = self._bottleneck() if self.pipes.count else self._why_none()
        found = [_FOUND.fill(routes=routes, ends=self.ends.name), *reason]
        if radius := self.census.radius:
            verdict = (_FITS if self.pipes.count else _FITS_NOT).fill(radius=radius)
            return [self.census.lines(), [verdict, *self._body()], found]
        return [self.census.lines(), found, self._body(), self._unlocks()]

    def as_json(self) -> dict[str, Any]:
        pipes = self.pipes
        report = {name: getattr(pipes, name) for name in ("count", "routes", "cut", "unlocks")}
        report["passages"] = [{"cells": one.cells, "width": one.width} for one in pipes.passages]
        if self.ends.request.shared_ends or self.census.radius:
            report["clearance"] = self._clearance_as_json()
        return report | {"map": self.census.as_json()}

    def scenes(self) -> Sequence[Scene]:
        pinch = self.body.pinch if self.body else None
        return [scene_of(self.pipes, pinch=pinch, placement=self.grid.placement)]

    def save(self, path: str) -> None:
        pipes = self.pipes
        kinds = {"route": pipes.routes, "cut": pipes.cut, "unlock": pipes.unlocks}
        save_paths(path, self.grid, {1: kinds})

    def _bottleneck(self) -> SummaryLines:
        passages, layer = self.pipes.passages, self.census.layer
        if len(passages) == self.pipes.count:  # Each is one cell.
            lines = [_BOTTLENECK + ":", *layout.first_cells(self.pipes.cut, layer)]
        else:
            count, listed = len(passages), passages[: layout.MOST_LISTED]
            middles = np.array([each.cells[each.width // 2] for each in listed])
            # A body needs more room than its centre, so then the cut is narrower than the way.
            measure = "routes" if self.census.radius else "width"
            widths = {measure: [f"{each.width:,}" for each in listed]}
            lines = [
                _BOTTLENECK + Words(f", is {counted(count, 'passage')}:", f"은 통로 {count:,}개:"),
                layout.cell_table(middles, layer, [each.cells for each in listed], **widths),
                *layout.the_rest(count),
            ]
        if (limiting := limiting_end(self.pipes)) is None:
            return lines
        full = _PLACE_IS_FULL if self.ends.request.shared_ends else _SIDE_IS_FULL
        return [*lines, full.fill(end=getattr(self.ends, limiting).name)]

    def _why_none(self) -> SummaryLines:
        if self.ends.walled:
            line = _NEAR_A_WALL if self.census.radius else _ALL_WALL
            return [
                line.fill(end=_capitalised(end.name), flag=end.flag, advice=end.advice)
                for end in self.ends.walled
            ]
        if self.is_locked_out:
            return [_LOCKED_APART]
        if self.body:
            return [_TOO_NARROW]
        return [_NEVER_BACK if self.ends.moves == "forward" else _APART]

    def _body(self) -> SummaryLines:
        if self.body is None:
            return []
        pinch = self.body.pinch
        cells = limit(self.body.radius, ROUND_FLOOR, figures=3)
        radius = Words("1 cell" if cells == "1" else f"{cells} cells", f"{cells}칸")
        if metres := self._in_metres(self.body.radius):
            radius = f"{limit(metres, ROUND_FLOOR, figures=3)} m (" + radius + ")"
        is_an_end = self.ends.source.cells[pinch] or self.ends.sink.cells[pinch]
        cell = Coordinates(self.census.layer).spell(*pinch)
        fits = _BODY.fill(radius=radius) if self.body.radius else _NO_BODY
        return [fits + (_PINCH_AT_AN_END if is_an_end else _PINCH).fill(cell=cell)]

    def _clearance_as_json(self) -> dict[str, Any] | None:
        if self.body is None:
            return None
        radius, pinch = self.body
        return {"radius": radius, "radius_m": self._in_metres(radius), "pinch": pinch}

    def _in_metres(self, cells: float) -> float | None:
        """A length in metres, on a map whose cells are squares of a known size."""
        side = cell_side(self.grid.placement, self.grid.blocked.shape)
        return cells * side if side else None

    def _unlocks(self) -> SummaryLines:
        if not len(self.pipes.unlocks):
            return [_NO_UNLOCKS]
        return [_UNLOCKS, *layout.first_cells(self.pipes.unlocks, self.census.layer)]


def _capitalised(words: Words) -> Words:
    return Words(words.en[0].upper() + words.en[1:], words.ko)
