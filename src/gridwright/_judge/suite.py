"""The cases that a program is tried on."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from gridwright._grid import Shape
from gridwright._judge.problem import Case, Kind, Problem
from gridwright._words import Words


class Test(NamedTuple):
    name: str
    about: Words
    case: Case


def generated(kind: Kind, shape: Shape, *seeds: int) -> Test:
    case = kind.make(np.random.default_rng(seeds), shape)
    return Test(f"{kind.name}-{shape[0]}x{shape[1]}", kind.about, case)


def suite(problem: Problem, seed: int) -> Iterator[Test]:
    """The problem's cases, from small to large. Each is made when it is asked for."""
    for case in problem.examples:
        yield Test("example", Words("an example", "예제"), case)
    for number, (kind, shape) in enumerate(problem.plan):
        yield generated(kind, shape, seed, number)


def suite_size(problem: Problem) -> int:
    return len(problem.examples) + len(problem.plan)


def endless(problem: Problem, seed: int) -> Iterator[Test]:
    """Further random cases: mostly small ones, which are quick, and now and then a larger one."""
    rng = np.random.default_rng(seed)
    for number in count(len(problem.plan)):
        scale = int(rng.choice((1, 2, 4, 16), p=(0.55, 0.3, 0.14, 0.01)))
        rows = min(scale * problem.small[0], problem.rows[-1])
        cols = min(scale * problem.small[1], problem.cols[-1])
        yield generated(problem.varied, problem.random_shape(rng, (rows, cols)), seed, number)
