"""The search for the heaviest tree within a budget."""

from collections.abc import Iterator

from gridwright._solvers.plans.grow.branch_and_bound import BranchAndBound, Incumbent
from gridwright._solvers.plans.grow.instance import Instance
from gridwright._solvers.plans.grow.sketch import Sketch, sketch_of
from gridwright._solvers.plans.join.search import search_joins
from gridwright._solvers.plans.steiner.effort import Effort
from gridwright._solvers.plans.steiner.graph import Counts, Nodes, places_in

_LEAST_STEPS, _STEPS_A_NODE = 12_000_000, 6
_STEPS_A_TERMINAL = 400  # More, where regions are too close together for a sketch.
_SMALLER_GAP = 0.005
_WIDE_GAP, _OVERTIME = 0.025, 0.3  # A wider gap earns any budget this share of the steps more.
_SETTLED_GAP, _DEAR_SIZE = 0.0025, 200_000  # Among more nodes, a smaller gap is left as it is.
_FEW_TERMINALS = 14  # With no more, the exact search is tried first.
_EXACT_STEPS = 20_000_000
_NEARLY_ALL = 0.97
_VARIATIONS = 6  # In one neighbourhood.


def search_growth(
    instance: Instance, ceilings: Counts, budgets: list[int], starts: list[Nodes]
) -> Iterator[tuple[list[Nodes | None], int]]:
    """Ever better trees, one for each of the rising budgets, and a limit for the last budget.

    A terminal's ceiling is the weight of all that it can be joined to. One of the trees `starts`
    must be allowed under the last budget. A smaller budget may be left with no tree.
    """
    effort, size = instance.effort, instance.graph.size
    *smaller_budgets, budget = budgets
    main = _Search(instance, ceilings, budget, starts)
    smaller = [_best_cut(instance, [*starts, main.best.tree], each) for each in smaller_budgets]

    def found() -> tuple[list[Nodes | None], int]:
        return [*smaller, main.best.tree], main.limit

    yield found()
    is_few = instance.graph.terminals <= _FEW_TERMINALS
    if is_few and (trees := instance.exactly(budgets, _EXACT_STEPS)):
        main.best.offer(trees[-1])
        yield trees, main.best.worth.weight
        return
    for _ in main.join_everything():
        yield found()
    sketch = sketch_of(instance, budget) if main.gap else None
    steps = _LEAST_STEPS + _STEPS_A_NODE * size
    steps += 0 if sketch else _STEPS_A_TERMINAL * instance.graph.terminals
    overtime = _OVERTIME * steps
    # With a sketch, a smaller budget gets no bound, so its gap says nothing.
    smaller_steps, smaller_overtime = (steps // 10, 0) if sketch else (steps // 5, overtime)
    for _ in main.run(steps, _SETTLED_GAP if size > _DEAR_SIZE else 0, sketch, overtime):
        yield found()
    for index, each in enumerate(smaller_budgets):
        known = [tree for tree in (*smaller[: index + 1], main.best.tree) if tree is not None]
        if (tree := _best_cut(instance, known, each)) is not None:
            search = _Search(instance, ceilings, each, [tree], is_proving=not sketch)
            if each:
                for _ in search.run(smaller_steps, _SMALLER_GAP, sketch, smaller_overtime):
                    yield found()
            smaller[index] = search.best.tree
            main.best.offer(search.best.tree)
    yield found()
    while main.gap and effort.lasts(0):
        main.step()
        yield found()


def _best_cut(instance: Instance, trees: list[Nodes], budget: int) -> Nodes | None:
    """The best that cutting one of these trees back to the budget gives."""
    cuts = (instance.trim(tree, budget) for tree in trees)
    allowed = (cut for cut in cuts if instance.allows(cut, budget))
    return max(allowed, key=instance.worth, default=None)


class _Search:
    """For one budget: branch and bound takes turns with local search.

    Unless it `is_proving`, branch and bound only ever runs on a sketch.
    """

    def __init__(
        self,
        instance: Instance,
        ceilings: Counts,
        budget: int,
        starts: list[Nodes],
        is_proving: bool = True,
    ) -> None:
        self._instance, self._ceilings, self._budget = instance, ceilings, budget
        start = _best_cut(instance, starts, budget)
        assert start is not None
        self.best = Incumbent(instance, budget, instance.extend(start, budget))
        ceiling = int(ceilings[0] if instance.required else ceilings.max())
        self._prover = BranchAndBound(self.best, ceiling, self._guess_rate(ceiling))
        self._proving = self._prover.steps() if is_proving else iter(())
        self._sketch_share = 0.4 if is_proving else 0.8  # Of the steps.
        self._varying = self._vary()
        self._failures = 0  # Of the local search, in a row.
        self._lead = 0  # How many more steps the limit has had than the tree.

    @property
    def limit(self) -> int:
        return self._prover.limit

    @property
    def gap(self) -> float:
        return (self.limit - self.best.worth.weight) / max(self.limit, 1)

    def join_everything(self) -> Iterator[None]:
        """If the budget buys nearly all, start from the tree that `join_regions` would find."""
        instance, budget, best = self._instance, self._budget, self.best
        held = instance.terminals_of(best.tree)
        if len(held) < 2 or best.worth.weight < _NEARLY_ALL * self._ceilings[held[0]]:
            return
        reachable = instance.part(instance.around(best.tree, int(instance.graph.prices.sum())))
        last_cost = 0
        for tree, bound in search_joins(reachable.graph, Effort()):
            cost = reachable.graph.cost_of(tree)
            if bound > budget and cost < last_cost:
                break  # Some of it will be cut off, so it need not be any better.
            last_cost = cost
            yield
        best.offer(reachable.fit(tree, budget), reachable)
        yield

    def run(
        self, steps: float, gap: float, sketch: Sketch | None = None, overtime: float = 0
    ) -> Iterator[None]:
        """Search for so many steps, and the `overtime` while the gap is wide, or down to `gap`."""
        effort = self._instance.effort
        if sketch and self.gap > gap:
            yield from self._draft(sketch, self._sketch_share * steps)
            steps *= 1 - self._sketch_share
        allowance = effort.steps + steps
        while self.gap > gap and effort.steps < allowance + overtime * (self.gap > _WIDE_GAP):
            self.step()
            yield

    def step(self) -> None:
        """Work on the limit or on the tree. The tree's share falls while it gains nothing."""
        effort = self._instance.effort
        before = effort.steps
        if self._lead <= 0 and next(self._proving, True) is None:
            self._lead += effort.steps - before
        else:
            weight = self.best.worth.weight
            next(self._varying)
            self._failures = 0 if self.best.worth.weight > weight else self._failures + 1
            self._lead -= (effort.steps - before) * (1 + self._failures // _VARIATIONS)

    def _draft(self, sketch: Sketch, steps: float) -> Iterator[None]:
        """Take the tree and the rate from a search of the sketch."""
        instance, budget = self._instance, self._budget
        start = sketch.instance.joining_required()
        if sketch.instance.allows(start, budget):
            rough = _Search(sketch.instance, self._ceilings, budget, [start])
            yield from rough.run(steps, _SETTLED_GAP)
            tree = instance.shortened(sketch.in_whole(rough.best.tree))
            self.best.offer(instance.extend(tree, budget))
            self._prover.rate = rough._prover.rate
            yield

    def _vary(self) -> Iterator[None]:
        """Local search without end, a few corridors' lengths around a good tree."""
        instance, best = self._instance, self.best
        while True:
            start = best.next_start()
            corridor = self._budget / len(instance.terminals_of(start))
            reach = min(corridor * 2 ** instance.effort.random.uniform(1, 4), self._budget)
            nodes = instance.around(start, int(reach))
            nearby, tree = instance.part(nodes), places_in(nodes, start)
            for _ in range(_VARIATIONS):
                varied = nearby.vary(tree, self._budget)
                if nearby.allows(varied, self._budget):
                    tree = max(varied, tree, key=nearby.worth)
                    best.offer(tree, nearby)
                yield

    def _guess_rate(self, ceiling: int) -> float:
        """What the last unit of the budget buys: less than the average, the less is left to buy."""
        weights, (weight, _) = self._instance.weights, self.best.worth
        gain = max(weight - int(weights[self._instance.terminals_of(self.best.tree)].max()), 1)
        return float(gain / max(self._budget, 1) * (1.02 - weight / max(ceiling, 1)) ** 0.7)
