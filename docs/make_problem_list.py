"""Writes docs/judge/problems.md from the catalogue: python docs/make_problem_list.py"""

from itertools import groupby
from pathlib import Path

from gridwright._judge.catalogue import PROBLEMS, TECHNIQUES

PAGE = Path(__file__).parent / "judge" / "problems.md"

_INTRODUCTION = """\
# Problems · 문제 목록

<!-- Written by docs/make_problem_list.py. -->

Each technique's problems go from easiest to hardest. 기법마다 쉬운 문제부터 나옵니다.

`gridwright problems NAME` shows a problem's limits. They are the original judge's, as public copies
of its pages state them: in BOJ 17070 and 1261, and in Programmers' 10 s, slower languages get no
extra time. Python's limit for SWEA 1249 is assumed from the rest of its course. We chose the limits
that are not published: all of LeetCode's, Programmers' memory, and its time for the problems with
efficiency tests (1844, 12905, 42898 and 250136).

| technique | name | number | 제목 |
|---|---|---|---|
"""


def page() -> str:
    rows = []
    for technique, listings in groupby(PROBLEMS, key=lambda each: each.technique):
        heading = TECHNIQUES[technique].say("en")
        for each in listings:
            number = f"{each.site.upper()} {', '.join(each.numbers)}"
            rows.append(f"| {heading} | `{each.name}` | {number} | {each.title.say('ko')} |\n")
            heading = ""
    return _INTRODUCTION + "".join(rows)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
