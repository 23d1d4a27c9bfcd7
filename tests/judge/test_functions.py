"""Function problems: their inputs as JSON, their folders, and what is reported of them."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from gridwright._base.errors import GridError
from gridwright._judge.loaders.folder.loader import load_problem

GAME_MAP = Path(__file__).parents[2] / "examples/functions/game_map.py"
SETTINGS = '''\
format = 2
input = """
N M K on x
maps: N rows of M, packed
r c
name[L, packed]
K lines of u v
K lines of row[W]
"""
rules = [
    "1 <= N, M <= 3", "0 <= K, L, W <= 3", "on in (0, 1)", "0 <= x <= 1", "decimals(x, 2)",
    "maps in '.#'", "0 <= r, c, u, v, row <= 9", "name in 'a\\"가'",
]

[function]
parameters = [
    "string[] maps", "int[] start = r c", "string name", "int[][] roads = u v", "long[][] row",
    "bool on", "double x",
]
result = "double"
'''
REFERENCE = "def solution(maps, start, name, roads, row, on, x):\n    return x / 3\n"
LINE = '[[".#","##"],[1,2],"a\\"가",[[3,4],[5,6]],[[],[7,8]],true,0.25]\n'


def own_problem(old="", new=""):
    assert old in SETTINGS
    Path("own").mkdir()
    Path("own/problem.toml").write_text(SETTINGS.replace(old, new, 1), "utf-8")
    Path("own/reference.py").write_text(REFERENCE)
    return load_problem(Path("own"), "own")


def test_every_case_is_legal_and_reads_back():
    inputs, rng = own_problem().inputs, np.random.default_rng(0)
    for data in [LINE.encode(), *(inputs.random(rng) for _ in range(8))]:
        assert not list(inputs.violations(data))
        assert inputs.read("", data)[0].data == data
    empty = b'[["."],[0,0],"",[],[],false,0.0]\n'
    assert inputs.read("", empty)[0].data == empty


@pytest.mark.parametrize(
    "typed",
    [
        json.dumps(json.loads(LINE), indent=2).replace("\n", "\r\n").encode("utf-16"),
        "\n".join(map(json.dumps, json.loads(LINE))).encode(),
        ", ".join(f"name = {json.dumps(value)}" for value in json.loads(LINE)).encode(),
    ],
    ids=["indented", "a line each", "named"],
)
def test_arguments_are_read_as_people_paste_them(typed):
    inputs = own_problem().inputs
    test, broken = inputs.read("", typed)
    assert (test.data, broken) == (LINE.encode(), None)
    assert "one line" in next(inputs.violations(typed)).en


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('".#"', "'.#'", "line 1, column 3: this is not JSON"),
        (",0.25", "", "the JSON list of the arguments: [maps, start,"),
        ("true", "1", "on must be of type bool, but is '1'"),
        ("[1,2]", "[1,2.5]", "start must be of type int[]"),
        ("[3,4]", "[3]", "roads must hold lists of 2 values"),
        ('"##"', '"#"', "maps"),
        ("[],[7,8]", "[7,8]", "K"),
        ("[1,2]", "[1,10]", "c"),
        ("[1,2]", f"[1,{2**70}]", "do not fit"),
        ("0.25", "NaN", "x"),
        ("가", "\\ud800", "name must be of type string"),
        ("[1,2]", "[" * 100_000, "too deep"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_input_is_told_its_fault(old, new, cause):
    complaint = next(own_problem().inputs.violations(LINE.replace(old, new).encode()))
    assert cause in complaint.en
    complaint.en.encode()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"bool on", ', "", "function.parameters: no parameter holds on"),
        ("bool on", "bool off", "has no value named off"),
        ("bool on", "boolean on", "'boolean' is no type"),
        ("bool on", "on", "must be a type and a name"),
        ("string[] maps", "char[][] maps", r"gives maps the type char\[\]\[\]"),
        ("[function]", '[function]\nname = "a b"', "function.name"),
        ("[function]", '[function]\nsite = "boj"', "function.site"),
    ],
)
def test_a_bad_table_is_told_its_fault(old, new, cause):
    with pytest.raises(GridError, match=cause):
        own_problem(old, new).inputs.generate(None, None, 0)


def test_a_fraction_is_right_within_the_tolerance():
    problem = own_problem()
    assert problem.complaint(LINE.encode(), "0.083333") is None
    assert problem.complaint(LINE.encode(), "0.0833")


def report(gridwright, problem, name, source, *options):
    Path(name).write_text(source)
    return json.loads(gridwright("check", problem, name, "--json", *options)[1])


@pytest.mark.usefixtures("quick")
@pytest.mark.parametrize(
    ("problem", "source", "verdict", "hint"),
    [
        ("programmers:1844", "print(input())", "CE", "`int solution(int[][] maps)`"),
        ("programmers:1844", "def solution():\n  input()\nsolution()", "RE", "reads standard"),
        ("programmers:1844", "def solution(maps):\n  print(8)", "WA", "returned nothing"),
        ("maze", "def solution(maps):\n  return 1", "WA", "only a function"),
    ],
)
def test_a_source_of_the_wrong_form_is_told_so(problem, source, verdict, hint, gridwright):
    given = report(gridwright, problem, "mine.py", source)
    assert given["verdict"] == verdict
    assert hint in given["hint"]


def test_what_is_printed_is_reported_apart(gridwright):
    Path("up.in").write_text("[[1,0,1,1,1],[1,1,1,0,1]]")
    given = report(gridwright, "game-map", "mine.py", GAME_MAP.read_text(), "--input", "up.in")
    found = given["counterexample"]
    assert (found["expected"], found["actual"], found["printed"]) == ("8\n", "-1\n", "size 2 5\n")


@pytest.mark.skipif(not shutil.which("g++"), reason="it needs a C++ compiler")
def test_the_sanitizers_name_the_sources_line(gridwright):
    Path("wall.in").write_text("[[[1,0,1]]]")
    source = """\
#include <iostream>
#include <vector>
int solution(std::vector<std::vector<int>> maps) {
    std::cout << "here" << std::endl;
    volatile int beyond = maps[0].data()[3];
    return -1;
}"""
    given = report(gridwright, "game-map", "mine.cpp", source, "--input", "wall.in")
    assert given["verdict"] == "RE"
    assert given["hint"].startswith("At line 5,")
    assert given["counterexample"]["printed"] == "here\n"


@pytest.mark.usefixtures("quick")
def test_a_repository_is_judged_by_its_paths(gridwright):
    (folder := Path("repo/프로그래머스/2/1844.\u2005게임")).mkdir(parents=True)
    right = GAME_MAP.read_text().replace("(row, col - 1)", "(row, col - 1), (row - 1, col)")
    (folder / "게임.py").write_text(right)
    (given,) = json.loads(gridwright("check", "repo", "--json")[1])
    assert (given["problem"], given["verdict"]) == ("game-map", "AC")


def test_only_a_function_may_be_given_a_blank_as_a_symbol():
    inputs = own_problem("name in 'a", "name in ' a").inputs
    assert not list(inputs.violations(LINE.replace("가", " ").encode()))
    Path("own/problem.toml").write_text(
        """format = 2\ninput = "s[3, packed]"\nrules = ["s in 'a '"]"""
    )
    with pytest.raises(GridError, match="s may be a blank"):
        load_problem(Path("own"), "own")
