"""What breaking one wall does, in words."""

from gridwright._base.figures import amount
from gridwright._base.words import Words
from gridwright._solvers.walls.best import Break

_TOUCHING = (
    Words("Touches no region", "맞닿은 영역 없음"),
    Words("Extends a region", "영역 하나를 넓힘"),
    Words("Joins {count:,} regions", "영역 {count:,}개를 이음"),
)
_GAIN = Words("; gain {gain}", ", 이득 {gain}")


def effect_of(found: Break) -> Words:
    count = len(found.regions)
    return (_TOUCHING[min(count, 2)] + _GAIN).fill(count=count, gain=amount(found.gain))
