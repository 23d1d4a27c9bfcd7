"""A guess never convicts, and what makes a rule firm."""

import json
import tomllib
from pathlib import Path

import pytest

from gridwright._judge.authoring.new import choice, refinement
from gridwright._judge.generators import default_suite, variations

RIGHT = "n = int(input())\na = list(map(int, input().split()))\nprint(max(a))\n"
SAMPLE = "4\n3 9 2 6\n"
SKIPS_FIRST = RIGHT.replace("max(a)", "max(a[1:] or a)")
CRASHES_ON_ONE = RIGHT.replace("max(a)", "max(a) + 0 * a[1]")
ONLY_EVEN = "import sys\nsys.exit(42 if int(input()) % 2 == 0 else 43)\n"
FOLDER = """format = {format}
input = "N\\ngrid: 1 row of N, spaced"
{key} = ["1 <= N <= 4", "1 <= grid <= 9"]
"""


@pytest.fixture(autouse=True)
def few_cases(monkeypatch):
    monkeypatch.setattr(choice, "_PROBES", 2)
    monkeypatch.setattr(refinement, "_PROBES", 4)
    monkeypatch.setattr(default_suite, "_SMALL_RANDOM_CASES", 6)
    monkeypatch.setattr(variations, "_GROUPS", ((2, 0, 1), (2, 4, 4)))


@pytest.fixture
def new(gridwright):
    def run(*options, source=RIGHT):
        Path("right.py").write_text(source)
        Path("a.in").write_text(SAMPLE)
        return gridwright("new", "mine", "--reference", "right.py", "--sample", "a.in", *options)

    return run


@pytest.fixture
def judged(gridwright):
    def run(source, *options):
        Path("mine.py").write_text(source)
        status, out, _ = gridwright("check", "mine", "mine.py", "--json", *options)
        report = json.loads(out)
        assert status == (report["verdict"] != "AC")
        return report

    return run


def written(key="guessed", version=1):
    Path("mine/cases").mkdir(parents=True)
    Path("mine/problem.toml").write_text(FOLDER.format(format=version, key=key))
    Path("mine/reference.py").write_text(RIGHT)
    Path("mine/cases/1.in").write_text(SAMPLE)


def settings():
    return tomllib.loads(Path("mine/problem.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("key", "source", "verdict"),
    [
        ("guessed", SKIPS_FIRST, "DIFF"),
        ("guessed", CRASHES_ON_ONE, "DIFF"),
        ("rules", CRASHES_ON_ONE, "RE"),
    ],
)
def test_only_a_firm_rule_convicts(key, source, verdict, judged):
    written(key)
    report = judged(source)
    assert report["verdict"] == verdict
    assert any("against the statement" in each for each in report["warnings"]) == (key == "guessed")


def test_a_sample_convicts_even_after_a_difference_was_saved(judged):
    written()
    assert judged(CRASHES_ON_ONE)["verdict"] == "DIFF"
    assert judged(RIGHT.replace("max(a)", "a[1] - 1"))["verdict"] == "WA"


def test_the_report_says_what_a_difference_would_be(gridwright):
    written()
    Path("mine.py").write_text(CRASHES_ON_ONE)
    _, out, _ = gridwright("check", "mine", "mine.py", "--report", "report.html")
    assert out.startswith("DIFF: ")
    assert "If the input is legal: runtime error" in out
    assert "badge diff" in Path("report.html").read_text("utf-8")


def test_an_acceptance_says_how_far_it_goes(judged):
    written()
    assert judged(RIGHT)["tried_up_to"] == "1 x 4 cells"


def test_a_rule_replaces_only_the_bounds_that_it_gives(new):
    assert new("--rule", "N <= 500", "--rule", "-5 <= a <= 9")[0] == 0
    assert settings()["rules"] == ["N <= 500", "-5 <= a <= 9"]
    assert settings()["guessed"] == ["1 <= N"]


def test_confirmed_guesses_are_rules(new):
    assert new("--confirm")[0] == 0
    assert (settings()["rules"], settings()["guessed"]) == (["1 <= N <= 12", "2 <= a <= 9"], [])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--rule", "1 <= Q <= 5"], "no value named Q. The input was read as: N / a[N]"),
        (["--rule", "1 <= N <= 3"], "a.in: line 1: N is 4"),
        (["--tolerance", "nan"], "--tolerance must be"),
        (["--validator", "missing.py"], "missing.py"),
    ],
)
def test_nothing_is_written_for_a_bad_option(options, cause, new):
    status, _, err = new(*options)
    assert (status, Path("mine").exists()) == (2, False)
    assert cause in err


def test_a_validator_decides_what_is_legal(new, judged, gridwright):
    Path("even.py").write_text(ONLY_EVEN)
    assert new("--validator", "even.py")[0] == 0
    report = judged(RIGHT.replace("max(a)", "max(a) + (n != 4)"))
    assert (report["verdict"], int(report["counterexample"]["input"].split()[0]) % 2) == ("WA", 0)
    for text, status in (("1\n5\n", 1), ("2\n500 1\n", 0)):
        Path("b.in").write_text(text)
        assert gridwright("validate", "mine", "b.in")[0] == status


def test_a_tolerance_admits_a_near_answer(new, judged):
    assert new("--tolerance", "1e-6")[0] == 0
    for error, verdict in (("1e-8", "AC"), ("1e-3", "WA")):
        near = RIGHT.replace("max(a)", f"max(a) + {error}")
        assert judged(near, "--input", "a.in")["verdict"] == verdict


def test_an_empty_answer_is_an_answer(new, gridwright):
    assert new(source=RIGHT.replace("max(a)", "*(x for x in a if x == 9)"))[0] == 0
    assert "1 <= N <= 12" in settings()["guessed"]
    Path("b.in").write_text("1\n2\n")
    assert gridwright("answer", "mine", "b.in")[:2] == (0, "\n")
