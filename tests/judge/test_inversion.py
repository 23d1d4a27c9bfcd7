"""Validators run backwards. Each has a twin in Python, which plays the real one."""

import shutil
from itertools import pairwise

import pytest
from numpy.random import default_rng

from gridwright._judge.inversion import Inverse
from gridwright._judge.inversion.fields import Atom, atoms

needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")

TREE = """
    int n = inf.readInt(2, 3000, "n"); inf.readEoln();
    std::vector<int> up(n + 1);
    auto root = [&](int v) { while (up[v]) v = up[up[v]] ? up[v] = up[up[v]] : up[v]; return v; };
    for (int i = 1; i < n; i++) {
        int u = root(inf.readInt(1, n, "u")); inf.readSpace();
        int v = root(inf.readInt(1, n, "v")); inf.readEoln();
        ensuref(u != v, "a cycle");
        if (u != v) up[u] = v;
    }
"""
SORTED_CASES = """
    int sum = 0, cases = inf.readInt(1, 500, "t"); inf.readEoln();
    while (cases--) {
        int n = inf.readInt(1, 2000, "n"); inf.readEoln();
        ensuref((sum += n) <= 2000, "the sum of n");
        std::vector<int> a = inf.readInts(n, -1000000, 1000000, "a"); inf.readEoln();
        for (int i = 1; i < n; i++) ensuref(a[i - 1] < a[i], "not ascending");
    }
"""
MAZES = """
    for (;;) {
        int rows = inf.readInt(0, 40, "rows"); inf.readSpace();
        int cols = inf.readInt(0, 50, "cols"); inf.readEoln();
        if (!rows && !cols) break;
        int starts = 0;
        while (rows--) {
            std::string row = inf.readLine("[.#S]+", "row");
            ensuref(int(row.size()) == cols, "the width");
            for (char cell : row) starts += cell == 'S';
        }
        ensuref(starts == 1, "one start");
    }
"""
MAZE_EXAMPLES = [
    b"3 4\nS...\n.##.\n#..#\n2 6\n.#..#.\n#.S#.#\n0 0\n",
    b"4 5\n..#..\n.#.S.\n..##.\n#.#..\n0 0\n",
]


def rows_of(data):
    return [list(map(int, line.split())) for line in data.splitlines()]


def is_tree(data):
    (n,), *edges = rows_of(data)
    groups = {vertex: {vertex} for vertex in range(1, n + 1)}
    for u, v in edges:
        small, large = sorted((groups[u], groups[v]), key=len)
        large |= small
        groups.update(dict.fromkeys(small, large))
    return 2 <= n <= 3000 and len(edges) == n - 1 and len(groups[1]) == n


def are_sorted_cases(data):
    (cases,), *rest = rows_of(data)
    sizes, arrays = [n for (n,) in rest[::2]], rest[1::2]
    return (
        1 <= cases == len(sizes) <= 500
        and sum(sizes) <= 2000
        and sizes == list(map(len, arrays))
        and all(a and max(map(abs, a)) <= 10**6 and a == sorted(set(a)) for a in arrays)
    )


def are_mazes(data):
    lines = data.splitlines()
    while lines[0] != b"0 0":
        rows, cols = map(int, lines[0].split())
        grid, lines = lines[1 : rows + 1], lines[rows + 1 :]
        cells = b"".join(grid)
        if rows > 40 or cols > 50 or set(map(len, grid)) != {cols} or cells.strip(b".#") != b"S":
            return False
    return len(lines) == 1


def strictly(is_legal):
    def judged(data):
        try:
            return is_legal(data)
        except (ValueError, LookupError):
            return False

    return judged


@pytest.fixture
def inverse_of(tmp_path):
    def make(body, is_legal, examples):
        path = tmp_path / "validator.cpp"
        main = f"registerValidation(argc, argv);{body}inf.readEof();"
        path.write_text(f'#include "testlib.h"\nint main(int argc, char** argv) {{{main}}}\n')
        return Inverse(path, strictly(is_legal), lambda: examples)

    return make


def shrunk(inverse, data, fails):
    assert fails(data)
    return inverse.shrink(data, fails, default_rng(0), lambda: False)


def said(inverse):
    return " ".join(words.en for words in inverse.caveats())


@needs_compiler
def test_trees_come_at_full_size_as_paths_and_stars_and_shrink(inverse_of):
    inverse = inverse_of(TREE, is_tree, [b"4\n1 2\n3 1\n3 4\n", b"2\n2 1\n"])
    tests = list(inverse.extremes(1))
    assert len({test.name for test in tests}) == len(tests) <= inverse.most_extremes
    assert tests == list(inverse.extremes(1))
    assert not said(inverse)

    def degree(data):
        ends = sorted(data.split()[1:])
        starts = [0, *(i for i in range(1, len(ends)) if ends[i] != ends[i - 1]), len(ends)]
        return max(b - a for a, b in pairwise(starts))

    full = [test.data for test in tests if test.data.startswith(b"3000\n")]
    assert all(map(is_tree, full))
    assert {2, 2999} <= set(map(degree, full))
    assert rows_of(shrunk(inverse, full[0], lambda data: degree(data) >= 3))[0] == [4]


@needs_compiler
def test_a_sum_over_cases_is_filled_by_one_case_and_by_many(inverse_of):
    inverse = inverse_of(SORTED_CASES, are_sorted_cases, [b"2\n3\n1 5 7\n2\n-4 0\n"])
    inputs = [rows_of(test.data) for test in inverse.extremes(0)]
    assert any(rows[:2] == [[1], [2000]] for rows in inputs)
    assert any(rows[0] == [500] and rows[1] == [4] for rows in inputs)
    assert {-(10**6), 10**6} <= {value for rows in inputs for value in rows[2]}

    def has_two_negatives(data):
        return any(len(a) > 1 and a[1] < 0 for a in rows_of(data)[2::2])

    failure = b"3\n2\n4 90\n4\n-700 -31 8 55\n1\n6\n"
    assert shrunk(inverse, failure, has_two_negatives) == b"1\n2\n-2 -1\n"


@needs_compiler
def test_grids_keep_their_width_their_one_start_and_their_last_line(inverse_of):
    inverse = inverse_of(MAZES, are_mazes, MAZE_EXAMPLES)
    full = [test.data for test in inverse.extremes(0) if test.data.startswith(b"40 50\n")]
    assert all(map(are_mazes, full))
    assert {b"#" in data for data in full} == {True, False}
    assert shrunk(inverse, full[0], lambda data: b"##" in data) in (
        b"1 3\n##S\n0 0\n",
        b"1 3\nS##\n0 0\n",
    )


@needs_compiler
@pytest.mark.parametrize(
    ("goes_on", "stop", "last_line"),
    [("true", "if (!n) { inf.readEoln(); break; }", b"0\n"), ("!inf.eof()", "", b"")],
)
def test_an_input_with_no_count_gets_several_cases(inverse_of, goes_on, stop, last_line):
    body = f"""
        while ({goes_on}) {{
            int n = inf.readInt(0, 90, "n"); {stop} inf.readEoln();
            inf.readInts(n, 1, 999, "a"); inf.readEoln();
        }}
    """

    def arrays(data):
        return rows_of(data.removesuffix(last_line))[1::2]

    def is_legal(data):
        sizes = [n for (n,) in rows_of(data)[::2]]
        return sizes == [*map(len, arrays(data)), *map(int, last_line.split())]

    inverse = inverse_of(body, is_legal, [b"2\n5 6\n3\n7 8 9\n" + last_line])
    inputs = [arrays(test.data) for test in inverse.extremes(0)]
    assert max(len(set(map(tuple, each))) for each in inputs) == 10
    assert any(len(array) == 90 for each in inputs for array in each)


@needs_compiler
def test_a_polygon_that_no_shape_makes_is_stretched_to_its_bounds(inverse_of):
    body = """
        int n = inf.readInt(3, 1000, "n"); inf.readEoln();
        std::vector<long long> x(n), y(n);
        for (int i = 0; i < n; i++) {
            x[i] = inf.readInt(-1000003, 1000003, "x"); inf.readSpace();
            y[i] = inf.readInt(-1000003, 1000003, "y"); inf.readEoln();
        }
        for (int a = 0, b = n - 1; a < n; b = a++)
            for (int c = 0; c < n; c++)
                ensure(c == a || c == b ||
                       (x[a] - x[b]) * (y[c] - y[b]) > (y[a] - y[b]) * (x[c] - x[b]));
    """

    def is_convex(data):
        (n,), *rows = rows_of(data)
        points = [complex(*row) for row in rows]
        sides = pairwise([*points, points[0]])
        lefts = [sum(((c - a) * (b - a).conjugate()).imag > 0 for c in points) for a, b in sides]
        return lefts == [n - 2] * n and all(abs(v) <= 1000003 for row in rows for v in row)

    octagon = b"8\n1 0\n2 0\n3 1\n3 2\n2 3\n1 3\n0 2\n0 1\n"
    inverse = inverse_of(body, is_convex, [octagon])
    polygons = [rows_of(test.data)[1:] for test in inverse.extremes(0)]
    for axis in (0, 1):
        ranges = [sorted(point[axis] for point in polygon) for polygon in polygons]
        assert any(each[0] < 10 and each[-1] == 1000003 for each in ranges)
    assert "not reached for n," in said(inverse)


@needs_compiler
def test_a_count_of_words_within_a_count_of_cases_reaches_its_bound(inverse_of):
    body = """
        int cases = inf.readInt(1, 50000, "t"); inf.readEoln();
        while (cases--) {
            int n = inf.readInt(1, 7000, "n"); inf.readEoln();
            inf.readTokens(n, "[a-z]{1,5}", "word"); inf.readEoln();
        }
    """

    def is_legal(data):
        cases, *rest = data.splitlines()
        counts = [len(line.split()) for line in rest[1::2]]
        return int(cases) == len(counts) and list(map(int, rest[::2])) == counts

    inverse = inverse_of(body, is_legal, [b"2\n3\nab c def\n2\nx yz\n"])
    assert any(test.data.startswith(b"1\n7000\n") for test in inverse.extremes(0))


@needs_compiler
def test_a_directed_graph_gets_every_edge_and_a_moving_bound_counts_as_reached(inverse_of):
    body = """
        int n = inf.readInt(2, 30, "n"); inf.readSpace();
        int m = inf.readInt(1, n * (n - 1), "m"); inf.readEoln();
        std::set<int> seen;
        while (m--) {
            int u = inf.readInt(1, n, "u"); inf.readSpace();
            int v = inf.readInt(1, n, "v"); inf.readEoln();
            ensure(u != v && seen.insert(u * 99 + v).second);
        }
        int low = inf.readInt(1, 500, "low"); inf.readSpace();
        inf.readInt(low, 500, "high"); inf.readEoln();
    """

    def is_legal(data):
        (n, m), *edges, (low, high) = rows_of(data)
        return low <= high and m == len({(u, v) for u, v in edges if n >= u != v <= n})

    inverse = inverse_of(body, is_legal, [b"4 3\n1 2\n3 1\n3 4\n7 9\n"])
    assert any(test.data.startswith(b"30 870\n") for test in list(inverse.extremes(0)))
    assert not said(inverse)


@needs_compiler
def test_the_real_validator_has_the_last_word_and_a_shortfall_is_named(inverse_of):
    def is_small_tree(data):
        return len(data) < 1000 and is_tree(data)

    inverse = inverse_of(TREE, is_small_tree, [b"3\n1 2\n3 1\n"])
    tests = list(inverse.extremes(0))
    assert tests
    assert all(is_small_tree(test.data) for test in tests)
    assert "not reached for n," in said(inverse)


@needs_compiler
def test_a_validator_that_cannot_be_inverted_gives_no_inputs_but_still_shrinks(inverse_of):
    inverse = inverse_of("std::abort();", is_tree, [b"2\n1 2\n"])
    assert list(inverse.extremes(0)) == []
    assert "no input could be made" in said(inverse)
    assert shrunk(inverse, b"4\n1 2\n3 1\n3 4\n", lambda _: True) == b"2\n1 2\n"


@pytest.mark.parametrize(
    ("is_legal", "data", "fails", "expected"),
    [
        (are_sorted_cases, b"2\n2\n1 3\n3\n5 70 800\n", lambda d: b"70" in d, b"1\n1\n70\n"),
        (are_mazes, MAZE_EXAMPLES[1], lambda d: b"#" in d, b"1 2\n#S\n0 0\n"),
        (lambda d: d.strip().isalpha(), b"abracadabra\n", lambda d: b"cad" in d, b"cad\n"),
    ],
)
def test_words_and_lines_shrink_without_a_validators_source(is_legal, data, fails, expected):
    def checked(candidate):
        assert is_legal(candidate)
        return fails(candidate)

    assert shrunk(Inverse(None, strictly(is_legal), list), data, checked) == expected


def test_shrinking_stops_when_the_time_is_out():
    inverse = Inverse(None, bool, list)
    assert inverse.shrink(b"5 6\n", bool, default_rng(0), lambda: True) == b"5 6\n"


@pytest.mark.parametrize(
    ("data", "cells"),
    [
        (b"2 3\n.#.\nS..\n", [[".", "#", "."], ["S", ".", "."]]),
        (b"1\n3 2 9\n1 20 3\n4 5 6\n", [["1", "20", "3"], ["4", "5", "6"]]),
        (b"2 2\n1 2\n2 1\n", None),
        (b"3\n1 2 3\n", None),
    ],
)
def test_only_a_grid_is_sketched(data, cells):
    sketches = Inverse(None, bool, list).sketches(data, "", "")
    assert [sketch.cells.tolist() for sketch in sketches] == ([cells] if cells else [])


def test_an_outline_stays_short():
    outline = Inverse(None, bool, list).outline(b"7" * 5000 + b"\n1\n").en
    assert outline == f"5,003 bytes in 2 lines, starting with '{'7' * 40}...'"
    assert "in 1 line," in Inverse(None, bool, list).outline(b"7\n").en


def test_patterns_are_split_into_atoms():
    assert atoms(r"-?[a-c\.]{2,5} x") == [Atom(b"-", 0, 1), Atom(b".abc", 2, 5), Atom(b"x", 1, 1)]
    assert not atoms("push|pop")
