"""The result of `gridwright walls`."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

import numpy as np

from gridwright._base.errors import GridError
from gridwright._base.figures import amount
from gridwright._base.files import suffix_of
from gridwright._base.words import Words
from gridwright._cli.maps.flags import BREAK_WIDTH, PLAN
from gridwright._cli.maps.inputs.weights import WeightOptions
from gridwright._cli.maps.reports.census import NOTHING_OPEN, Census
from gridwright._contest.write import walls_output
from gridwright._draw.model import Scene
from gridwright._draw.scenes import scene_of
from gridwright._draw.words import Units
from gridwright._formats.core.coordinates import Coordinates
from gridwright._formats.core.errors import warn
from gridwright._formats.core.ground import cell_areas, unit_of
from gridwright._formats.vector import areas, geometries
from gridwright._formats.vector.features import Feature, Features, write_features
from gridwright._grid.arrays import Cells
from gridwright._grid.map import Placement
from gridwright._maps.requests.walls import WallsRequest, WayOut
from gridwright._maps.wording.layout import (
    MOST_REGIONS_LISTED,
    SummaryLines,
    Table,
    area_columns,
    cell_table,
    paragraphs,
    region_list,
    regions,
)
from gridwright._solvers.walls.best import Break
from gridwright._solvers.walls.solve import Walls

if TYPE_CHECKING:
    from gridwright._solvers.walls.chunked.solve import ChunkedWalls

_DEFAULT_BEST = 10

_FRACTIONS = Words(
    "the contest answer is the last digit of whole sizes, but these weights are fractions; "
    "add --json or --best",
    "대회 출력은 정수 크기의 끝자리인데 가중치가 소수입니다. --json이나 --best를 더하세요",
)
_LAYER_IS_A_RASTER = Words(
    "{path} holds the best breaks; for every wall's {layer}, write a raster such as .tif",
    "{path}에는 가장 좋은 벽들만 담습니다. 모든 벽의 {layer} 값은 .tif 같은 래스터로 저장하세요",
)
_TOO_MANY = Words(
    "--require {most} is not met: the map has {regions}",
    "--require {most} 조건을 만족하지 못합니다. {regions}입니다",
)
_CUT_OFF = Words(". Cut off, the largest first: ", ". 끊긴 곳(큰 순서): ")
_REGIONS = Words("{regions}, {connectivity}-connected. ", "{regions} ({connectivity}방향 연결). ")
_BEST = Words(
    "The best breaks of {opening}, each judged alone{by}:",
    "{opening}씩 부술 때 가장 좋은 벽 (하나씩 따로 계산{by}):",
)
_UNEQUAL_CELLS = Words("The cells differ in area", "칸의 넓이가 서로 다릅니다") + Words(
    ": --by-area ranks by it.",
    ". --by-area를 쓰면 넓이로 순위를 매깁니다.",
    on_page=Words(", but each counts as one here.", ". 여기서는 칸 수로 순위를 매깁니다."),
)
_LEFT_OUT = Words(
    "These leave {regions} out; {plan} digs through walls of any thickness.",
    "{regions}는 이 벽들로 이어지지 않습니다. 두꺼운 벽은 {plan}으로 뚫을 수 있습니다.",
)
_NO_ROOM = Words(
    "No cell is that far from every wall: check --radius and --open.",
    "벽에서 그만큼 떨어진 칸이 없습니다. --radius와 --open을 확인하세요.",
)
_ONE_REGION = Words(
    "The open cells are already one region, so no break joins two.",
    "열린 칸이 이미 한 영역이어서 이을 것이 없습니다.",
)
_ALL_LOCKED = Words(
    "Every wall is locked, so none can be broken.", "모든 벽이 잠겨 있어 부술 수 없습니다."
)
_LOCKED_APART = Words(
    "Locked cells keep the regions apart, so no break of any width joins two.",
    "잠긴 칸이 영역을 갈라놓고 있어, 어떤 너비로 부수어도 이어지지 않습니다.",
)
_TOO_NARROW = Words(
    "No way between them is wide enough for this body.",
    "이 크기의 몸체가 영역 사이를 지나갈 길은 없습니다.",
)
_TOO_THICK = Words(
    "No wall is thin enough to break through", "뚫을 수 있을 만큼 얇은 벽이 없습니다"
)
_MEETS_LOCKS = Words(
    "No break of this width joins two regions and misses every lock",
    "이 너비로는 잠긴 칸을 피하면서 두 영역을 이을 수 없습니다",
)
_TRY_PLAN = Words(
    ": try {width}{plan}, which digs through walls of any thickness.",
    ". {width}두꺼운 벽도 뚫는 {plan}을 써 보세요.",
)


@dataclass(frozen=True)
class WallsView:
    """Which parts of the answer are wanted, and in what measure."""

    best: int | None
    layer: Literal["sizes", "gains", "labels"] | None
    weights: WeightOptions

    @property
    def listed(self) -> int:
        return self.best or _DEFAULT_BEST

    def lists_breaks(self, suffix: str) -> bool:
        """Whether an output of this kind is to hold the best breaks, and not a layer."""
        if suffix in geometries.SUFFIXES:
            return self.layer != "labels"
        return suffix == ".csv" and self.best is not None and self.layer is None


class BreakAreas(NamedTuple):
    """The listed breaks' sizes and gains as areas."""

    area: list[float]
    area_gain: list[float]

    @classmethod
    def of(cls, breaks: Sequence[Break], scale: float = 1.0) -> Self:
        return cls([each.size * scale for each in breaks], [each.gain * scale for each in breaks])


@dataclass(frozen=True)
class WallsReport:
    request: WallsRequest
    view: WallsView
    census: Census
    is_contest: bool
    walls: "Walls | ChunkedWalls"
    region_count: int
    best: list[Break]
    areas: BreakAreas | None
    write: Callable[[str, Any], None]  # Writes a layer to a path.
    way_out: WayOut | None = None

    def answer(self) -> Words | bytes:
        if not self.is_contest:
            return paragraphs(*self.summary())
        if self.view.best:
            return paragraphs([self._table() if self.best else self._why_none()])
        if self.walls.sizes.dtype.kind == "f":
            raise GridError(_FRACTIONS)
        return walls_output(np.asarray(self.walls.sizes))

    def summary(self) -> list[SummaryLines]:
        return [self.census.lines(), self._findings()]

    def as_json(self) -> dict[str, Any]:
        columns = self.areas._asdict() if self.areas else {}
        if (coordinates := Coordinates(self.census.layer)).are_its_own:
            columns["x"], columns["y"] = coordinates.of(self._cells).T.tolist()
        best = [asdict(each) | _row_of(columns, index) for index, each in enumerate(self.best)]
        report = {"region_count": self.region_count, "best": best}
        if self.areas and self._placement:
            report["area_unit"] = unit_of(self._placement)
        if layer := self.view.layer or ("sizes" if self.is_contest else None):
            report[layer] = np.asarray(getattr(self.walls, layer))
        return report | {"map": self.census.as_json()}

    def scenes(self) -> Sequence[Scene]:
        assert isinstance(self.walls, Walls), "a map in chunks is never drawn"
        shows_sizes = self.view.layer == "sizes" or (self.is_contest and self.view.layer != "gains")
        layer: Literal["sizes", "gains"] = "sizes" if shows_sizes else "gains"
        gain = self.best[0].gain if self.best else 0
        units, best = Units(self.view.weights.sizing.unit(self.census.layer, gain)), self.view.best
        return [
            scene_of(self.walls, best=best, layer=layer, placement=self._placement, units=units)
        ]

    def save(self, path: str) -> None:
        if self.view.lists_breaks(suffix_of(path)):
            self._save_breaks(path)
        elif suffix_of(path) in geometries.SUFFIXES:
            self._save_regions(path)
        else:
            self.write(path, getattr(self.walls, self.view.layer or "gains"))

    def too_many(self, most: int) -> Words:
        """That there are over `most` regions, and where to find those that are cut off."""
        unmet = _TOO_MANY.fill(most=most, regions=regions(self.region_count))
        if not isinstance(self.walls, Walls) or not most:
            return unmet
        labels, coordinates = self.walls.labels, Coordinates(self.census.layer)
        cut_off = np.argsort(-self.walls.region_sizes[1:], kind="stable")[most:] + 1
        firsts = (np.argmax(labels == label).item() for label in cut_off[:MOST_REGIONS_LISTED])
        cells = "; ".join(coordinates.spell(*divmod(each, labels.shape[1])) for each in firsts)
        return unmet + _CUT_OFF + cells + "; ..." * (len(cut_off) > MOST_REGIONS_LISTED)

    @property
    def _placement(self) -> Placement | None:
        return self.census.layer.placement

    @property
    def _cells(self) -> Cells:
        return np.array([(each.row, each.col) for each in self.best], np.intp).reshape(-1, 2)

    def _save_breaks(self, path: str) -> None:
        if self.view.layer:
            warn(_LAYER_IS_A_RASTER.fill(path=path, layer=self.view.layer))
        columns: dict[str, Sequence[Any]] = {"rank": range(1, len(self.best) + 1)}
        for key in ("size", "gain", "regions"):
            columns[key] = [getattr(each, key) for each in self.best]
        if self.areas and self._placement:
            columns |= self.areas._asdict()
            if suffix_of(path) != ".csv":  # A CSV's columns keep their released places.
                columns["area_unit"] = [unit_of(self._placement)] * len(self.best)
        items = [Feature(cell[None], _row_of(columns, at)) for at, cell in enumerate(self._cells)]
        write_features(path, Features(list(columns), items), self._placement)

    def _save_regions(self, path: str) -> None:
        assert isinstance(self.walls, Walls), "a map in chunks has no labels"
        sizes = {"size": self.walls.region_sizes[1:].tolist()} if self.view.weights.file else {}
        areas.write_areas(path, self.walls.labels, self._placement, sizes, name="region")

    def _findings(self) -> SummaryLines:
        width, weights = self.request.width, self.view.weights
        found = _REGIONS.fill(
            regions=regions(self.region_count), connectivity=self.request.connectivity
        )
        if not self.best:
            return [found + self._why_none()]
        square = Words(f"{width} x {width} cells", f"{width} x {width}칸")
        opening = Words("one cell", "한 칸") if width == 1 else square
        by = Words(", by ", ", 기준: ") + measure if (measure := weights.sizing.measure) else ""
        lines: list[Words | Table] = [found + _BEST.fill(opening=opening, by=by), self._table()]
        placement, shape = self._placement, self.census.layer.shape
        if placement and not (weights.by_area or cell_areas(placement, shape).uniform):
            lines.append(_UNEQUAL_CELLS)
        left_out = self.region_count - len({label for each in self.best for label in each.regions})
        if left_out and len(self.best) < self.view.listed:
            lines.append(_LEFT_OUT.fill(regions=regions(left_out), plan=PLAN))
        return lines

    def _table(self) -> Table:
        columns = {}
        if not self.view.weights.sizing.is_area:
            columns["size"] = [amount(each.size) for each in self.best]
            columns["gain"] = [amount(each.gain) for each in self.best]
        if self.areas and self._placement:
            columns |= area_columns(
                self.census.layer, size=self.areas.area, gain=self.areas.area_gain
            )
        columns["joins"] = [region_list(each.regions) for each in self.best]
        return cell_table(self._cells, self.census.layer, **columns)

    def _why_none(self) -> Words:
        census, way_out = self.census, self.way_out
        if not self.region_count:
            return _NO_ROOM if census.radius else NOTHING_OPEN
        if self.region_count == 1:
            return _ONE_REGION
        if census.radius:
            return _TOO_NARROW
        if census.locked == census.blocked:
            return _ALL_LOCKED
        if way_out and not way_out.can_be_joined:
            return _LOCKED_APART
        width = way_out and way_out.width
        wider = BREAK_WIDTH + Words(f" {width}, or ", f" {width} 또는 ") if width else ""
        cause = _MEETS_LOCKS if census.locked else _TOO_THICK
        return cause + _TRY_PLAN.fill(width=wider, plan=PLAN)


def _row_of(columns: dict[str, Any], index: int) -> dict[str, Any]:
    return {name: column[index] for name, column in columns.items()}
