"""Making a failing case small. It knows layouts and legality, but no problem and no program."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress

from numpy.random import Generator

from gridwright._judge.generators.inputs import LayoutInputs
from gridwright._judge.generators.steps import NoCaseError
from gridwright._judge.layout.habits import PROMISE, habits_of
from gridwright._judge.layout.layout import Layout
from gridwright._judge.layout.reductions import nudged, reductions, weight, without_a_line
from gridwright._judge.layout.values import Case

_FRESH_GRIDS = 300  # A fresh search gives up after this many.


class _OutOfTimeError(Exception):
    """It ends the search."""


def shrink(
    inputs: LayoutInputs,
    case: Case,
    fails: Callable[[Case], bool],
    rng: Generator,
    is_out_of_time: Callable[[], bool] = lambda: False,
) -> Case:
    """The smallest legal case found that still fails before the time is out.

    Under guessed rules it also keeps the samples' weightier habits, if `case` does.
    """
    layout, best = inputs.layout, case
    habits = habits_of(layout, () if inputs.objection else inputs.example_cases)
    habits = [habit for habit in habits if habit.weight == PROMISE and habit.holds(case)]

    def is_counterexample(case: Case) -> bool:
        if is_out_of_time():
            raise _OutOfTimeError
        return all(habit.holds(case) for habit in habits) and inputs.allows(case) and fails(case)

    def descend(case: Case) -> None:
        nonlocal best
        for smaller in descent(layout, case, is_counterexample):
            best = min(best, smaller, key=lambda each: weight(layout, each))

    with suppress(_OutOfTimeError):
        descend(case)
        # No single step helps now, but a failure of another shape may be smaller still.
        grids_left = _FRESH_GRIDS
        while grids_left > 0:
            fresh = _fresh_case(inputs, best, rng)
            grids_left -= len(fresh) or 1
            if is_counterexample(fresh):
                descend(fresh)
    return best


def descent(layout: Layout, case: Case, fails: Callable[[Case], bool]) -> Iterator[Case]:
    """Ever smaller failing cases, from `case` to one that no single step keeps failing."""
    step: Case | None = case
    while step:
        yield step
        step = next(filter(fails, reductions(layout, step)), None)


def _fresh_case(inputs: LayoutInputs, best: Case, rng: Generator) -> Case:
    """Boards smaller than the best case's: its own, cut and nudged, or random ones.

    It may be illegal, or empty.
    """
    layout = inputs.layout
    if not layout.axes:
        fresh = inputs.random_case(rng)
        return fresh if weight(layout, fresh) < weight(layout, best) else ()
    if not layout.repeat and rng.random() < 0.5:
        cut = without_a_line(layout, best[0], rng)
        return nudged(layout, (cut,), rng) if cut else ()
    area = max(math.prod(layout.size_of(board)) for board in best)
    sizes = [inputs.random_size(rng, inputs.small) for _ in range(4)]
    smaller = [size for size in sizes if math.prod(size) < area]
    with suppress(NoCaseError):
        return inputs.varied.make(rng, max(smaller, key=math.prod)) if smaller else ()
    return ()
