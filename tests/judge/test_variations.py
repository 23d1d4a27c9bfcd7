"""Under guessed rules, cases stay near the samples, and so does a shrunken difference."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from gridwright._judge.generators import variations
from gridwright._judge.layout.habits import PROMISE, habits_of
from gridwright._judge.loaders.folder.loader import load_problem
from gridwright._judge.model.reference import NoAnswerError
from gridwright._judge.programs.scripts import Script

ARRAY = "N\na[N]"
BOUNDS = ["1 <= N <= 30", "0 <= a <= 50"]
# Its statement promises at least three values, which are distinct and in order.
SAMPLE = "5\n2 9 14 30 47\n"


@pytest.fixture
def loaded(tmp_path, monkeypatch):
    def load(layout=ARRAY, guessed=BOUNDS, sample=SAMPLE, rules=(), source="print(1)", more=""):
        (tmp_path / "cases").mkdir(exist_ok=True)
        settings = f'format = 2\ninput = """{layout}"""\nguessed = {guessed}\nrules = {list(rules)}'
        (tmp_path / "problem.toml").write_text(f"{settings}\n{more}")
        (tmp_path / "reference.py").write_text(source)
        (tmp_path / "cases/1.in").write_text(sample)
        problem, script = load_problem(tmp_path, "mine"), Script(source, "reference.py")
        monkeypatch.setattr(type(problem.reference), "answer", lambda _, data: script.run(data))
        return problem

    return load


def varied(problem):
    """The boards of the variations, in their order."""
    tests = [test for test in problem.inputs.suite(0) if test.name == "variation"]
    return [problem.inputs.case_of(test.data)[0] for test in tests]


def is_rising(values):
    return all(low < high for low, high in pairwise(values))


def is_promised(values):
    return len(values) >= 3 and is_rising(values)


def test_the_first_cases_keep_what_no_rule_says_and_later_ones_go_beyond(loaded):
    problem = loaded()
    arrays = [tuple(board["a"].tolist()) for board in varied(problem)]
    assert all(map(is_promised, arrays[:30]))
    assert len(set(arrays)) > 40
    assert not all(map(is_promised, arrays))
    sizes = [int(test.data.split()[0]) for test in problem.inputs.suite(0)]
    assert (min(sizes), max(sizes)) == (1, 30)


def has_no_two_in_line(board):
    return all((board["grid"] == "R").sum(axis).max() <= 1 for axis in (0, 1))


def are_primes(board):
    return all(n > 1 and all(n % k for k in range(2, n)) for n in board["a"].tolist())


def runs_of(board, name):
    return np.split(board[name], board["L"].cumsum()[:-1])


def are_known_words(board):
    return {"".join(word) for word in runs_of(board, "s")} <= {"left", "up"}


def is_balanced(board):
    text = "".join(board["s"])
    while "()" in text:
        text = text.replace("()", "")
    return not text


@pytest.mark.parametrize(
    ("layout", "guessed", "sample", "is_kept"),
    [
        (ARRAY, BOUNDS, "4\n7 2 43 13\n", are_primes),
        (
            "N\ngrid: N rows of N, packed",
            ["1 <= N <= 9", "grid in '.R'"],
            "5\n.R...\n...R.\nR....\n.....\n....R\n",
            has_no_two_in_line,
        ),
        (
            "N\nN lines of s[L, packed] k",
            ["1 <= N, L, k <= 9", "'a' <= s <= 'z'"],
            "5\nleft 3\nup 1\nup 8\nleft 2\nup 3\n",
            are_known_words,
        ),
        (
            "N\nN lines of a[L]",
            ["1 <= N, L, a <= 9"],
            "3\n4 1 6\n2\n9 3\n",
            lambda board: board["L"].tolist() == [3, 1, 2],
        ),
        ("N\ns[N, packed]", ["1 <= N <= 20", "s in '()'"], "10\n(()(()))()\n", is_balanced),
        (
            ARRAY,
            BOUNDS,
            "8\n30 4 4 30 17 9 17 9\n",
            lambda board: set(Counter(board["a"].tolist()).values()) == {2},
        ),
        (
            "N\nN lines of L a[L]",
            ["1 <= N, L <= 9", "1 <= a <= 90"],
            "3\n3 15 30 55\n2 8 65\n3 20 41 90\n",
            lambda board: all(is_rising(run) for run in runs_of(board, "a")),
        ),
        (
            "N\nN lines of x y z u",
            ["1 <= N, x, y, z, u <= 20"],
            "3\n4 5 10 5\n6 2 6 12\n8 3 8 5\n",
            lambda board: all((board["x"] == board["z"]) | (board["y"] == board["u"])),
        ),
    ],
)
def test_a_trait_that_the_samples_repeat_is_kept_at_first(layout, guessed, sample, is_kept, loaded):
    problem = loaded(layout, guessed, sample)
    assert sum(map(is_kept, varied(problem)[:20])) == 20
    assert not all(is_kept(problem.inputs.case_of(t.data)[0]) for t in problem.inputs.suite(0))


@pytest.mark.parametrize(("odd", "comes"), [("0", True), ("-1", False), ("2**31 - 1", False)])
def test_an_answer_unlike_the_samples_comes_late_or_never(odd, comes, loaded):
    source = f"input()\nprint({odd} if '14' not in input().split() else 7)"
    is_usual = [14 in board["a"] for board in varied(loaded(source=source))]
    assert all(is_usual[:25])
    assert (False in is_usual) == comes


def test_a_reference_that_keeps_failing_ends_the_variations(loaded, monkeypatch):
    def answer(_, data):
        if sum(map(int, data.split())) % 2 == 0:
            raise NoAnswerError("it crashed")
        return "1"

    problem = loaded()
    usual = len(varied(problem))
    monkeypatch.setattr(type(problem.reference), "answer", answer)
    assert 0 < len(varied(problem)) == len(varied(problem)) < usual / 2


def test_a_difference_is_not_shrunk_out_of_the_samples_habits(loaded):
    def shrunk(problem, data):
        rng = np.random.default_rng(0)
        smallest = problem.structure.shrink(data, lambda _: True, rng, lambda: False)
        return list(map(int, smallest.split()))[1:]

    assert shrunk(loaded(), b"6\n1 5 8 20 21 40\n") == [1, 2, 3]
    assert shrunk(loaded(), b"2\n8 8\n") == [1, 1]
    assert shrunk(loaded(guessed=[], rules=BOUNDS), b"6\n1 5 8 20 21 40\n") == [0]


def test_a_firm_rule_keeps_the_whole_suite_and_ends_the_habits_of_its_values(loaded):
    firm = [step.name for step in loaded(guessed=[], rules=BOUNDS).inputs.plan]
    inputs = loaded(guessed=BOUNDS[1:], rules=BOUNDS[:1]).inputs
    assert "variation" not in firm
    assert [step.name for step in inputs.plan if step.name != "variation"] == firm
    assert all("a" in habit.names for habit in habits_of(inputs.layout, inputs.example_cases))


def test_a_case_that_the_folder_names_is_kept(loaded):
    names = [f"ascending-{size}" for size in range(11, 21)]
    plan = loaded(more=f"cases = {[name.replace('-', ' ') for name in names]}").inputs.plan
    assert set(names) <= {step.name for step in plan}


def test_a_sample_too_large_to_edit_leaves_the_whole_suite(loaded, monkeypatch):
    monkeypatch.setattr(variations, "_MOST_CELLS", 4)
    assert len(loaded().inputs.plan) == len(loaded(guessed=[], rules=BOUNDS).inputs.plan)


@pytest.mark.parametrize(
    ("layout", "guessed", "sample", "habit"),
    [
        ("N\nN lines of l r", ["1 <= N, l, r <= 9"], "2\n1 4\n3 8\n", "l <= r"),
        ("N K\na[N]", ["0 <= N, K, a <= 20"], "3 9\n2 5 1\n", "sum(a) <= K"),
        (
            "r c\ngrid: 2 rows of 3, packed",
            ["1 <= r, c <= 3", "grid in '.#'"],
            "1 2\n#.#\n.##\n",
            "grid[r - 1, c - 1] == '.'",
        ),
        (
            "Q\nQ lines of op: add x | top",
            ["0 <= Q, x <= 9"],
            "4\nadd 3\ntop\nadd 5\ntop\n",
            "count(op == 'top') >= 1",
        ),
        (
            "T\nrepeat T times\nN\nN lines of s[L, packed] w",
            ["1 <= T, N, L <= 6", "'a' <= s <= 'z'", "0.5 <= w <= 9.5", "decimals(w, 1)"],
            "2\n2\nab 1.5\nxyz 2.0\n1\nq 4.5\n",
            "distinct(w)",
        ),
    ],
)
def test_every_part_is_varied_within_its_rules(layout, guessed, sample, habit, loaded):
    inputs = loaded(layout, guessed, sample).inputs
    found = habits_of(inputs.layout, inputs.example_cases)
    assert (habit, PROMISE) in [(each.text, each.weight) for each in found]
    texts = {test.data for test in inputs.suite(0) if test.name == "variation"}
    assert len(texts) > 10
    assert not any(inputs.spelling.read(text)[1] for text in texts)
