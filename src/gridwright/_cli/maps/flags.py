"""The flags and commands that messages name, and what the page calls each of them."""

from gridwright._base.words import Words


def _labelled(typed: str, en: str, ko: str) -> Words:
    return Words(typed, typed, on_page=Words(en, ko))


FROM = _labelled("--from", "From", "출발")
TO = _labelled("--to", "To", "도착")
TARGETS = _labelled("--targets", "Target", "목표")
RADIUS = _labelled("--radius", "Body radius", "몸체 반지름")
BUDGET = _labelled("--budget", "Budget", "예산")
CORRIDOR_WIDTH = _labelled("--width", "Corridor width", "통로 폭")
BREAK_WIDTH = _labelled("--width", "Break width", "부수는 너비")
PLAN = _labelled("'gridwright plan'", "the Plan tab", "계획 탭")
PLAN_A_ROUTE = _labelled(
    "'gridwright plan --routes 1'", "Fit routes in the Plan tab", "계획 탭의 경로 늘리기 기능"
)
