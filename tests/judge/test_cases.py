"""The generated cases are legal, repeatable and pointed; the shrinker keeps them legal."""

import numpy as np
import pytest

from gridwright._judge.problem import cell_count
from gridwright._judge.problems import PROBLEMS, find_problem
from gridwright._judge.shrink import OutOfTimeError, shrink
from gridwright._judge.suite import generated, suite
from gridwright._judge.validate import breaches

WORST = {"pipes": ["dead-end-10000x500"], "cores": ["spread-12x12", "diagonal-12x12"]}

each_problem = pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)


@each_problem
def test_the_suite_is_legal_and_reaches_every_limit(problem):
    shapes, counts, worst = set(), set(), []
    for test in suite(problem, 0):
        assert not list(breaches(problem, problem.text_of(test.case))), test.name
        shapes |= {grid.shape for grid in test.case}
        counts.add(len(test.case))
        worst += [test.name] if problem.is_worst(test.case) else []
    assert worst == WORST.get(problem.name, [])
    assert {(problem.rows[end], problem.cols[end]) for end in (0, -1)} <= shapes
    assert {1, (problem.boards or [1])[-1]} <= counts


@each_problem
def test_every_kind_is_legal_in_the_narrowest_shapes(problem):
    rows, cols = problem.rows[:3], problem.cols[:3]
    for shape in filter(problem.allows_shape, ((r, c) for r in rows for c in cols)):
        for kind in problem.kinds:
            assert problem.allows(generated(kind, shape, 3).case), (kind.name, shape)


@each_problem
def test_the_seed_alone_decides_a_case(problem):
    def text(seed):
        return problem.text_of(generated(problem.varied, problem.small, seed).case)

    assert text(4) == text(4) != text(5)


@each_problem
def test_the_examples_expose_every_modelled_mistake(problem):
    cases = [(grid,) for case in problem.examples for grid in case]
    for hint, models in problem.mistakes:
        for model in models:
            assert any(model(case) != problem.answer(case).rstrip() for case in cases), hint.en


@pytest.mark.parametrize(("name", "cells"), [("pipes", 5), ("walls", 3), ("cores", 49)])
def test_shrinking_reaches_the_least_legal_failure(name, cells):
    problem = find_problem(name)

    def has_three_marks(case):
        assert problem.allows(case)
        return any(grid.sum() >= 3 for grid in case)

    start = generated(problem.kinds[1], (12, 12), 0).case
    (grid,) = shrink(problem, start, has_three_marks, np.random.default_rng(0))
    assert (grid.size, grid.sum()) == (cells, 3)


def test_a_fresh_search_gets_past_a_dead_end():
    stuck = np.eye(5, dtype=bool)

    def fails(case):
        return np.array_equal(case[0], stuck) or case[0].shape == (3, 6)

    found = shrink(find_problem("walls"), (stuck,), fails, np.random.default_rng(0))
    assert found[0].shape == (3, 6)


def test_running_out_of_time_keeps_the_progress_made():
    def fails(case):
        if cell_count(case) < 100:
            raise OutOfTimeError
        return True

    start = (np.ones((40, 40), bool),)
    found = shrink(find_problem("walls"), start, fails, np.random.default_rng(0))
    assert 100 <= cell_count(found) <= 200
