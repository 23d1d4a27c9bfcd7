"""What `seconds` is spent on once the relaxation has no more to give."""

import warnings
from collections.abc import Iterator

from gridwright._base.errors import GridWarning
from gridwright._base.extras import MissingExtraError, require_extra
from gridwright._base.words import Words
from gridwright._solvers.plans.join.guidance import GuidedSearch
from gridwright._solvers.plans.join.remainder import Remainder
from gridwright._solvers.plans.steiner.effort import Effort
from gridwright._solvers.plans.steiner.network import Network
from gridwright._solvers.plans.steiner.relax.relaxation import Relaxation

_MOST_ARCS = 150_000  # With more, HiGHS needs many minutes to catch up with the relaxation.
_LEAST_USEFUL = 0.33  # With a smaller share of the edges left, a new start is worth the lost cuts.
_STEPS_AN_ARC = 200  # About what a round of HiGHS takes.
_STEPS_A_NODE = 30  # Of local search, in each round.


def cut(
    left: Remainder, network: Network, relaxation: Relaxation, effort: Effort
) -> Iterator[None]:
    """Branch and cut while there is time, or until few of the relaxation's arcs are useful."""
    if len(network.heads) > _MOST_ARCS:
        return
    try:
        require_extra("proofs", Words("closing this plan's gap", "이 계획의 격차 줄이기"))
    except MissingExtraError as error:
        warnings.warn(GridWarning(Words.of(error)), stacklevel=1)
        return
    from gridwright._solvers.plans.steiner.cuts.branch_and_cut import BranchAndCut

    solver = BranchAndCut(network, relaxation, left.most, effort.random)
    trees = GuidedSearch(left, network)
    while solver.can_go_on and effort.lasts(0):
        effort.spend(_STEPS_AN_ARC * len(network.heads))
        if solver.go_on(left.most):
            left.raise_bound(solver.bound)
            yield
            trees.follow(solver.shares, _STEPS_A_NODE * left.graph.size)
        yield
        if network.either_way(relaxation.is_useful).mean() < _LEAST_USEFUL:
            return
