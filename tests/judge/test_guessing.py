"""The layouts and rules that are guessed from samples alone. "/" stands for a line break."""

from pathlib import Path

import numpy as np
import pytest

from gridwright._base.errors import GridError
from gridwright._judge.authoring.new.draft import Draft
from gridwright._judge.authoring.new.relations import adopt_likely
from gridwright._judge.authoring.new.samples import sample_of
from gridwright._judge.authoring.new.structure import structures
from gridwright._judge.catalogue import PROBLEMS, built_in
from gridwright._judge.layout.parts.syntax import parse_parts
from gridwright._judge.layout.spelling import TextSpelling
from gridwright._judge.layout.values import codes_of


def guessed(*texts, answer="1"):
    samples = [sample_of(Path("a.in"), text.replace("/", "\n")) for text in texts]
    return structures(samples, [answer.replace("/", "\n")] * len(samples))


def drafted(structure):
    adopt_likely(draft := Draft(structure.text, structure.cases))
    return draft


LAYOUTS = {
    "2 3/.#./..#": "N M/grid: N rows of M, packed",
    "3 2/1 0 1/0 0 1": "M N/grid: N rows of M, spaced",
    "2 3/. # ./S . #": "N M/grid: N rows of M, spaced",
    "2/3/011/100": "N/M/grid: N rows of M, packed",
    "3/011/100/110": "N/grid: N rows of N, packed",
    "3/111/100/110": "N/grid: N rows of N, packed",
    "3 20 50/50 30 5/20 40 7/1 2 3": "N K L/grid: N rows of N, spaced",
    "4/3 2/0 0 1/1 0 0": "K/M N/grid: N rows of M, spaced",
    "1 5/.#..#": "N M/grid: N rows of M, packed",
    "2/..#.#/#...#": "N/grid: N rows of 5, packed",
    "2/1 2 3 4 5 6 7 8 9/9 8 7 6 5 4 3 2 1": "N/grid: N rows of 9, spaced",
    "5/..#../#...#": "N/s[N, packed]/t[N, packed]",
    "..../.RG./RRGG": "grid: 3 rows of 4, packed",
    "1 0 3/4 2 5/7 8 6": "grid: 3 rows of 3, spaced",
    "2/XO./.X./O.X/.../XXO/O..": "T/repeat T times/grid: 3 rows of 3, packed",
    "1 2/+-+-+/|.|.|/+-+-+": "N M/grid: 2 * N + 1 rows of 2 * M + 1, packed",
    "5/3 1 4 1 5": "N/a[N]",
    "2 3/.#./..#/LLRUD": "N M/grid: N rows of M, packed/s[len_s, packed]",
    "2 3 4/1 2 3/4 5 6/4 4 1 2": "N M K/grid: N rows of M, spaced/a[K]",
    "2 3/.#./..#/#../.#.": "N M/grid: N rows of M, packed/grid2: N rows of M, packed",
    "2 3/.#./..#//#../.#.": "N M/grid: N rows of M, packed/blank line/grid2: N rows of M, packed",
    "4 4/4 3/3 4/.#../..#./..../....": "N M/K L/P Q/grid: N rows of M, packed",
    "2 3/.#./..#/1 1 E": "N M/grid: N rows of M, packed/K L P",
    "3 2/.#./..#/#../1 1 2 2/2 1 3 3": "N K/grid: N rows of N, packed/K lines of x y z u",
    "2 3/1 2 3/4 5 6/2/1 1/2 3": "N M/grid: N rows of M, spaced/K/K lines of x y",
    "5 7 3/0 2 4 4/1 1 2 5/4 0 6 2": "N M K/K lines of x y z u",
    "6/2/3 4/2 5/3/3 D/15 L/17 D": "N/M/M lines of x y/K/K lines of z u",
    "3/8/0 0/7 0/10/0 0/3 5/9/1 1/1 1": "T/repeat T times/N/M K/L P",
    "3 2 2/0 0 1/0 0 0/1 0 0/0 0 0": "M N H/grid: H layers of N rows of M, spaced",
    "2/1 2/.#/2 1/./#": "T/repeat T times/N M/grid: N rows of M, packed",
    "2//1 2/.#//1 3/#..": "T/repeat T times/blank line/N M/grid: N rows of M, packed",
    "2/1 2/.#//1 3/#..": "T/repeat T times/N M/grid: N rows of M, packed/blank line",
    "2 1/0 1/1 2/1/0/0 0": "repeat until 0 0/M N/grid: N rows of M, spaced",
    "2/5 5/3 9/1/4/0": "repeat until 0/N/grid: N rows of N, spaced",
    "1 2/.#/2 3/#../...": "repeat until the end/N M/grid: N rows of M, packed",
    "2 3 4/S.#./..../.#..//..../#.../.#.E//1 1 2/SE//0 0 0": (
        "repeat until 0 0 0/H N M/grid: H layers of N rows of M, packed, with blank lines"
    ),
    "1 1/0/3 2/1 1 0/1 0 0/0 0": "repeat until 0 0/M N/grid: N rows of M, spaced",
    "HORSES/SHORES": "s[len_s, packed]/t[len_t, packed]",
    "3/pear/fig/banana": "N/N lines of s[len_s, packed]",
    "4/1 2/3 2/2 4": "N/N - 1 lines of x y",
    "3/2 7 5/1 4/3 9 8 1": "N/N lines of x a[x]",
    "4/push 3/pop/push 12/top": "N/N lines of op: pop | push x | top",
    "2/1.5 20/0.25 30": "N/N lines of x y",
    "2/5 6 7 8": "N/a[2 * N]",
    "1/11111/12011/10311/10011/11111/2/11111/12111/11311/10001/11111": (
        "repeat until the end/case number/grid: 5 rows of 5, packed"
    ),
}


@pytest.mark.parametrize("sample", LAYOUTS)
def test_the_layout_of_a_sample(sample):
    boards = 1 if "repeat" not in LAYOUTS[sample] else 3 if sample.startswith("3/") else 2
    structure = guessed(sample, answer="1/" * boards)[0]
    assert (structure.text.replace("\n", "/"), structure.is_whole) == (LAYOUTS[sample], True)
    spelling = TextSpelling(drafted(structure).layout())
    case, broken = spelling.read(sample.replace("/", "\n").encode())
    assert (len(case), broken) == (len(structure.cases[0]), None)


@pytest.mark.parametrize("listing", PROBLEMS, ids=lambda listing: listing.name)
def test_the_catalogues_layouts_are_among_the_guesses(listing):
    def shape(repeat, parts, boards):
        arrays = [(type(part), len(part.names)) for part in parts]
        grids = [codes_of(v).tolist() for b in boards for v in b.values() if getattr(v, "ndim", 0)]
        return bool(repeat), arrays, grids

    if (problem := built_in(listing)).signature:
        pytest.skip("JSON shows its own layout")
    example, layout = problem.inputs.example_cases[0], problem.inputs.layout
    found = guessed(problem.inputs.text_of(example).decode(), answer="1/" * len(example))
    shapes = [shape(*parse_parts(each.text), each.cases[0]) for each in found]
    assert shape(layout.repeat, layout.parts, example) in shapes


@pytest.mark.slow
def test_a_long_sample_is_understood():
    assert guessed("20000" + "/7 35" * 20_000)[0].text == "N\nN lines of x y"


def test_a_second_sample_settles_what_a_square_leaves_open():
    assert guessed("2 2/.#/..")[0].text.startswith("N M")
    assert guessed("2 2/.#/..", "3 1/.#.")[0].text.startswith("M N")


@pytest.mark.parametrize(
    ("sample", "rules"),
    [
        ("2 3/S#./..E", ["grid in '.#SE'", "count(grid == 'S') == 1", "1 <= N <= 10"]),
        ("3 4/####/#.G#/####", ["border(grid) == '#'", "3 <= N <= 10"]),
        ("3/0 0 9/1 0 2/0 3 4", ["grid in (0, 1, 9, 2, 3, 4)", "count(grid == 9) == 1"]),
        ("2 4/ABCD/EFGH", ["'A' <= grid <= 'Z'"]),
        ("3 4/2 3/..../.#../....", ["1 <= K <= N", "L <= M"]),
        ("6/3/3 D/15 L/17 D", ["y in 'DL'"]),
        ("5/1 2/3 2/2 4/5 4", ["1 <= x <= N", "tree(N, x, y)"]),
        ("5 3/0 1/4 1/2 3", ["0 <= x <= N - 1", "simple(N, x, y)"]),
        ("3/0 4 7/4 0 9/7 9 0", ["symmetric(grid)", "diagonal(grid) == 0"]),
        ("5/3 1 5 2 4", ["1 <= a <= N", "permutation(a)"]),
        ("6/2 3 5 8 13 21", ["increasing(a)"]),
        ("2/1.5 20/0.25 30", ["0.25 <= x <= 1.5", "decimals(x, 2)"]),
        ("4/red 5/blue 7/red 9/blue 2", ["x in ('red', 'blue')"]),
        ("6/0 1/1 1/1 0/0 0/1 1/0 1", ["0 <= x <= 1", "0 <= y <= 1"]),
        ("20 4/3 19 0/20 2 7/11 8 2/5 16 2", ["1 <= x <= N", "0 <= z <= 7"]),
    ],
)
def test_the_rules_of_a_sample(sample, rules):
    assert set(rules) <= set(drafted(guessed(sample)[0]).guesses())


@pytest.mark.parametrize(
    ("sample", "coincidence"),
    [
        ("6 4/1 2/2 5/3 4/5 6", "increasing(x)"),
        ("5/1 2/1 3/2 4/2 5", "x < y"),
        ("3/4 7 9", "increasing(a)"),
        ("3/4 9 7", "distinct(a)"),
        ("4 9", "N <= M"),
    ],
)
def test_a_coincidence_is_no_rule(sample, coincidence):
    draft = drafted(guessed(sample)[0])
    assert draft.holds(coincidence)
    assert coincidence not in draft.guesses()


def test_a_lone_digit_of_a_string_stays_a_digit():
    draft = Draft("s[1, packed]", [[{"s": np.array([9])}]])
    assert draft.layout().alphabets["s"].characters == "9"


@pytest.mark.parametrize(("character", "code"), [("\u200b", "200B"), ("\x7f", "007F")])
def test_an_invisible_character_is_named(character, code):
    with pytest.raises(GridError, match=rf"line 2 has the invisible character U\+{code}"):
        guessed(f"1 2/.{character}")


@pytest.mark.parametrize("sample", ["4 1/|/0/0/0", "3/0.001/-999999999999999999/2.5"])
def test_every_guess_can_be_declared(sample):
    for structure in guessed(sample):
        assert all(map(drafted(structure).layout().allows, structure.cases))
