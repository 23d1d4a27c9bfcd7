"""What pictures say, in English and Korean. The English is ASCII, which every output can show."""

from decimal import ROUND_CEILING, ROUND_FLOOR
from typing import NamedTuple

from gridwright._base.errors import counted, printable
from gridwright._base.figures import PLAIN, Unit, amount
from gridwright._base.words import Words
from gridwright._draw.palette import Ink

# The inks that a legend explains, in its order.
MEANINGS = {
    Ink.OPENED: Words("wall to open", "열 벽"),
    Ink.TARGET: Words("target", "이을 영역"),
    Ink.GROWN: Words("grown region", "넓힌 영역"),
    Ink.ROUTE: Words("route", "경로"),
    Ink.CUT: Words("cut: every route must cross one", "병목: 모든 경로가 이 중 하나를 지남"),
    Ink.UNLOCK: Words("unlock: open it for one more route", "열면 경로가 하나 늘어나는 벽"),
    Ink.PINCH: Words("pinch of the widest way", "가장 넓은 길의 가장 좁은 곳"),
    **dict.fromkeys((Ink.SOURCE, Ink.SOURCE_PIN), Words("source", "출발")),
    **dict.fromkeys((Ink.SINK, Ink.SINK_PIN), Words("sink", "도착")),
    Ink.CORE: Words("connected core", "연결된 코어"),
    Ink.UNCONNECTED: Words("unconnected core", "연결되지 않은 코어"),
    Ink.WIRE: Words("wire", "전선"),
    Ink.REGION_1: Words("open region", "빈 영역"),
    Ink.BEST: Words("best break", "부수기 가장 좋은 벽"),
    Ink.WALL: Words("wall", "벽"),
    Ink.LOCKED: Words("locked", "잠긴 칸"),
    Ink.MARKED: Words("differs", "답이 다른 칸"),
}

GAIN = Words("gain", "이득")
SIZE = Words("size", "크기")
PRICE = Words("price", "비용")
PRICES = Words("Numbers: the price of opening that wall.", "숫자: 그 벽을 여는 비용")
GAINS = Words(
    "Numbers: what that break adds to the largest region that it joins.",
    "숫자: 그 벽을 부술 때 이어지는 가장 큰 영역이 늘어나는 양",
)
TAGS = Words("R: a region's number.", "R: 영역 번호")
SIZES = Words(
    "Numbers: the region's size once that wall breaks.", "숫자: 그 벽을 부순 뒤의 영역 크기"
)
AT_THE_CENTRE = Words(", along the rows at the centre", " (가운데에서 가로 방향)")
RANKS = Words(
    "Badges: the corridors with the best benefit for their cost, by rank.",
    "배지: 비용 대비 효과가 큰 통로의 순위",
)
END_IS_THE_LIMIT = Words(
    "The end itself is the limit: the cut lies right beside it.",
    "끝 자체가 한계입니다. 병목이 끝 바로 옆에 있습니다.",
)
NO_PLAN_FITS = Words("no plan makes room for a route", "어떤 계획으로도 경로를 낼 수 없음")
_COST = Words("cost {cost}", "비용 {cost}")
_OPTIMAL = Words("proved optimal", "최적임이 증명됨")
NO_CELLS = Words("The map has no cells.", "지도에 칸이 없음")
WEIGHTS = Words("Numbers: each core's weight.", "숫자: 코어의 가중치")


class Units(NamedTuple):
    """What a result's sizes and costs are shown in."""

    size: Unit = PLAIN
    cost: Unit = PLAIN


PLAIN_UNITS = Units()


def pipes_caption(count: int) -> Words:
    return Words(counted(count, "route"), f"경로 {count:,}개")


def walls_caption(regions: int, top_gain: float | None, unit: Unit = PLAIN) -> Words:
    en, ko = counted(regions, "region"), f"영역 {regions:,}개"
    if top_gain is None:
        return Words(en, ko)
    gain = unit.say(top_gain)
    return Words(f"{en}, highest gain {gain}", f"{ko}, 최대 이득 {gain}")


def cores_caption(connected: int, cores: int, length: int, weight: int | None) -> Words:
    en = f"{connected:,} of {counted(cores, 'core')}, length {length:,}"
    ko = f"코어 {cores:,}개 중 {connected:,}개 연결, 길이 {length:,}"
    if weight is None:
        return Words(en, ko)
    return Words(f"{en}, weight {weight:,}", f"{ko}, 가중치 합 {weight:,}")


def join_caption(targets: int, groups: int) -> Words:
    en, ko = counted(targets, "region"), f"영역 {targets:,}개"
    if groups > 1:
        return Words(f"{en} joined into {groups:,}", f"{ko}를 {groups:,}개로 이음")
    return Words(f"{en} joined", f"{ko}를 이음") if targets > 1 else Words(en, ko)


def apart_caption(targets: int) -> Words:
    return Words(
        f"no plan joins any of the {targets:,} regions", f"영역 {targets:,}개를 이을 수 없음"
    )


def routes_caption(count: int, wanted: int) -> Words:
    if count == wanted:
        return pipes_caption(count)
    return Words(f"only {count:,} of {wanted:,} routes", f"경로 {wanted:,}개 중 {count:,}개만 가능")


def cost_caption(cost: float, bound: float) -> Words:
    """What a plan costs, and the least that any can."""
    least = PLAIN.say(bound, ROUND_FLOOR)
    proof = Words(f"no plan costs less than {least}", f"어떤 계획도 {least}보다 적게 들지 않음")
    return _COST.fill(cost=amount(cost)) + "; " + (_OPTIMAL if cost == bound else proof)


def growth_caption(
    size: float, bound: float, cost: float, budget: float, units: Units = PLAIN_UNITS
) -> Words:
    most = units.size.say(bound, ROUND_CEILING)
    proof = Words(f"no plan passes size {most}", f"어떤 계획도 크기 {most} 이하")
    figures = Words("size {size}, {cost} of {budget}; ", "크기 {size}, 예산 {budget} 중 {cost}; ")
    spent = _COST.fill(cost=units.cost.say(cost))
    figures = figures.fill(size=units.size.say(size), cost=spent, budget=units.cost.say(budget))
    return figures + (_OPTIMAL if size == bound else proof)


def area_caption(area: str) -> Words:
    return Words(f"{area} opened", f"{area} 개방")


def in_unit(title: Words, unit: Unit) -> Words:
    return Words(unit.title(title.en), unit.title(title.ko))


def axes_note(unit: str | None) -> Words:
    return Words(
        "Top and left: column and row. Bottom and right: x and y{unit}.",
        "위와 왼쪽: 열과 행. 아래와 오른쪽: x와 y{unit}",
    ).fill(unit=f" ({printable(unit)})" if unit else "")


def reduction_note(rows: int, cols: int, step: int) -> Words:
    whole, block = f"{rows:,} x {cols:,}", f"{min(step, rows):,} x {min(step, cols):,}"
    return Words(
        f"Reduced from {whole}: each cell stands for {block}.",
        f"{whole} 지도를 축소함: 한 칸이 {block}칸에 해당",
    )
