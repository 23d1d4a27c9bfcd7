"""How a map was read, with which every summary begins."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from gridwright._base.errors import counted
from gridwright._base.words import Words
from gridwright._formats.core.coordinates import cell_size
from gridwright._formats.core.ground import cell_side
from gridwright._formats.core.layer import Layer
from gridwright._grid.map import Map
from gridwright._maps.interpretation import Reading
from gridwright._maps.wording.layout import joined

NOTHING_OPEN = Words("No cell is open", "열린 칸이 없습니다") + Words(
    ": check the rule, and set it with --open.",
    ". 규칙을 확인하고 --open으로 정하세요.",
    on_page=".",
)
_NO_DATA_TOO = Words("with the cells that have no data", "값 없는 칸 포함")
_OUTSIDE = Words("outside {place}", "{place}의 바깥")
_LENGTH_UNITS = {
    "metre": "m",
    "degree": Words("degrees", "도"),
    None: Words("map units", "지도 단위"),
}


@dataclass(frozen=True)
class Census:
    """How a map was read, and how many cells of each kind that gave."""

    reading: Reading
    blocked: int
    locked: int
    no_data: int
    radius: str | None = None
    notes: Sequence[Words] = ()

    @classmethod
    def of(
        cls, reading: Reading, grid: Map, radius: str | None = None, notes: Sequence[Words] = ()
    ) -> Self:
        blocked, locked, no_data = (
            0 if mask is None else int(np.count_nonzero(mask))
            for mask in (grid.blocked, grid.locked, grid.no_data)
        )
        return cls(reading, blocked, locked, no_data, radius, notes)

    @property
    def layer(self) -> Layer:
        return self.reading.layer

    @property
    def open(self) -> int:
        return math.prod(self.layer.shape) - self.blocked

    def lines(self) -> list[Words]:
        reading, rule = self.reading, Words("rule ", "규칙 ")
        why_open = _aside(
            rule + reading.opens.text if reading.opens else None,
            *(place.name for place in reading.regions),
            _NO_DATA_TOO if reading.no_data == "open" else None,
            self.radius and Words("radius ", "반지름 ") + self.radius,
        )
        why_blocked = _aside(_NO_DATA_TOO if reading.no_data == "wall" else None)
        kept_out = "; ".join(place.name for place in reading.keep_out)
        why_locked = _aside(
            rule + reading.locks.text if reading.locks else None,
            reading.lock_mask.name if reading.lock_mask else None,
            kept_out and Words(kept_out, kept_out, on_page=Words("painted", "칠한 칸")),
            *(_OUTSIDE.fill(place=place.name) for place in reading.within),
            with_no_data(self.no_data) if self.no_data else None,
        )
        counts = Words(
            "{open:,} open{why_open}, {blocked:,} blocked{why_blocked}, {locked:,} of them locked",
            "열린 칸 {open:,}개{why_open}, 벽 {blocked:,}개{why_blocked}, "
            "그중 잠긴 칸 {locked:,}개",
        ).fill(
            open=self.open,
            why_open=why_open,
            blocked=self.blocked,
            why_blocked=why_blocked,
            locked=self.locked,
        )
        return [heading(reading), counts + why_locked, *self.notes]

    def as_json(self) -> dict[str, Any]:
        rows, cols = self.layer.shape
        counts = {"open": self.open, "blocked": self.blocked, "locked": self.locked}
        return {"rows": rows, "cols": cols, **counts, "no_data": self.no_data}


def heading(reading: Reading) -> Words:
    rows, cols = reading.layer.shape
    size = Words(f"{counted(rows, 'row')} x {counted(cols, 'column')}", f"{rows:,}행 x {cols:,}열")
    if placement := reading.layer.placement:
        height, width = cell_size(placement)
        size += Words(", cells of ", ", 칸 크기 ") + f"{width:.6g} x {height:.6g} "
        size += Words.of(_LENGTH_UNITS.get(placement.unit, placement.unit))
        side = cell_side(placement, reading.layer.shape) if placement.unit == "metre" else None
        if side and not math.isclose(side, width, rel_tol=0.01):
            size += Words(f" ({side:.4g} m on the ground)", f"(지상 거리 {side:.4g} m)")
    return f"{reading.name}: " + reading.layer.kind + ", " + size


def with_no_data(count: int) -> Words:
    return Words(f"{count:,} with no data", f"값 없는 칸 {count:,}개")


def _aside(*remarks: Words | str | None) -> Words | str:
    given = [remark for remark in remarks if remark]
    return " (" + joined("; ", given) + ")" if given else ""
