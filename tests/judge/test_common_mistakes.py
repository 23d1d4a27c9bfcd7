"""Mistakes that are recognised in any problem, and only on evidence."""

from pathlib import Path

import pytest
from judge.catalogue import with_inputs

from gridwright._judge.check import Options, check
from gridwright._judge.generators import shrink
from gridwright._judge.hints.common import COMMON
from gridwright._judge.hints.repairs import skipping_marked_cells, with_real_queues
from gridwright._judge.lookup import find_problem
from gridwright._judge.programs.program import Program, Submission

WALLS = """\
n, m = map(int, input().split())
grid = [input() for _ in range(n)]
def size(start):
    seen, queue, count = set(), [start], 0
    while queue:
        r, c = queue.pop(0)
        count += 1
        seen.add((r, c))
        for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= y < n and 0 <= x < m and grid[y][x] == "0" and (y, x) not in seen:
                queue.append((y, x))
    return count
for r in range(n):
    print("".join(str(size((r, c)) % 10 * int(grid[r][c])) for c in range(m)))
"""
MAZE = find_problem("maze").reference.path.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "source", "mistake"),
    [
        ("walls", WALLS, "marks-late"),
        ("walls", WALLS.replace("count += 1", "count += 3"), None),  # Marking early is no cure.
        ("maze", MAZE.replace("0 <= c < cols", "0 <= c < min(rows, cols)"), "swapped-axes"),
        ("maze", MAZE.replace("[-1][-1]", "[-1][-1] + (rows == 2 != cols)"), None),
    ],
    ids=["late", "late and worse", "axes", "thin boards only"],
)
def test_a_common_mistake(name, source, mistake, monkeypatch):
    monkeypatch.setattr(shrink, "_FRESH_GRIDS", 1)
    Path("a.py").write_text(source, "utf-8")
    problem = with_inputs(find_problem(name), mistakes=[])
    outcome = check(problem, Submission(Path("a.py")), Options())
    assert (outcome.verdict, outcome.hint) == ("WA", COMMON.get(mistake))


def hint_with_clock(monkeypatch, problem, source, case, share_of_limit):
    """The hint for a right program, if each run took `share_of_limit(source, data)`."""

    def run(program, data, limits, real_run=Program.run):
        done = real_run(program, data, limits)
        seconds = 100 * share_of_limit(program.source, data)
        return done._replace(usage=done.usage._replace(cpu_seconds=seconds))

    monkeypatch.setattr(Program, "run", run)
    Path("a.py").write_text(source, "utf-8")
    test = next(problem.inputs.suite(0))._replace(data=case)
    outcome = check(problem, Submission(Path("a.py")), Options(seconds=100, replay=test))
    assert outcome.verdict == "TLE"
    return outcome.hint


@pytest.mark.parametrize(
    ("slow", "quick", "is_named"),
    [(1.1, 0.4, True), (1.9, 0.9, True), (1.7, 0.9, False), (9, 1.1, False)],
)
def test_a_real_queue_must_be_in_time_and_twice_as_quick(monkeypatch, slow, quick, is_named):
    def share(source, _):
        return quick if "popleft" in source else slow

    source = "queue = [1]\nqueue.pop(0)\nprint(3)"
    hint = hint_with_clock(monkeypatch, find_problem("maze"), source, b"2 2\n11\n11\n", share)
    assert hint == (COMMON["list-as-queue"] if is_named else None)


@pytest.mark.parametrize(
    ("slow", "quick", "is_named"),
    [(1.1, 0.2, True), (1.7, 0.4, True), (1.5, 0.4, False), (9, 0.6, False)],
)
def test_like_cases_must_be_four_times_as_quick(monkeypatch, slow, quick, is_named):
    maze = with_inputs(find_problem("maze"), mistakes=[])
    (stress,) = maze.inputs.stress_cases
    hard = maze.inputs.text_of(stress.fails_on.case())
    hint = hint_with_clock(monkeypatch, maze, MAZE, hard, lambda _, x: slow if x == hard else quick)
    assert hint == (stress.hint if is_named else None)


def test_a_late_mark_in_braces():
    before = "seen[0][0] = true; while (n) { P p = q.poll(); cnt++; seen[p.y][p.x] = true; for"
    after = "; while (n) { P p = q.poll(); if (seen[p.y][p.x] == (true)) continue; cnt++; seen["
    assert skipping_marked_cells(before, ".java").startswith(after)


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        (".py", "q, n = [1], 0\nq.pop(0)", "deque([1]), 0)\nq.popleft()"),
        (".cpp", "vector<pair<int, int>> q; q.erase(q.begin());", "deque<pair<int, int>> q;"),
        (".java", "ArrayList<P> q = new ArrayList<>(); q.remove(0);", "new java.util.LinkedList<>"),
        (".js", "while (q.length) q.shift()", "q[(q.head = (q.head ?? 0) + 1) - 1]"),
    ],
)
def test_a_list_becomes_a_queue(suffix, before, after):
    assert after in with_real_queues(before, suffix)
