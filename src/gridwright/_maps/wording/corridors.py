"""What to fund first: a plan's corridors by rank, and what it does for the mesh size."""

import numpy as np

from gridwright._base.figures import PLAIN, amount
from gridwright._base.words import Words
from gridwright._maps.corridors import benefit_areas
from gridwright._maps.wording import layout
from gridwright._maps.wording.terms import Terms
from gridwright._solvers.core.result import question_of
from gridwright._solvers.plans.plan import Plan, network_of

_ONE = Words("1 corridor, and where it starts:", "통로 1개와 그 첫 칸:")
_MANY = Words("{count:,} corridors, and where they start:", "통로 {count:,}개와 그 첫 칸:")
_RANKED = Words(
    "{count:,} corridors, the best benefit for the cost first, and where they start:",
    "통로 {count:,}개와 그 첫 칸 (비용 대비 효과가 큰 순):",
)
_BENEFIT = Words(
    "A corridor's benefit is what would be cut off if it alone were left out.",
    "효과(benefit)는 그 통로 하나만 뺐을 때 끊겨 나가는 양입니다.",
)
_MESH = Words(
    "The effective mesh size goes from {before} to {after}.",
    "유효 망 크기: {before}에서 {after}(으)로 바뀝니다.",
)
_CELLS = Words("{count} cells", "{count}칸")


def corridor_table(plan: Plan, terms: Terms) -> layout.SummaryLines:
    """The first corridors by rank."""
    if not len(plan.cells):
        return []
    count, listed = network_of(plan).count, network_of(plan).corridors(layout.MOST_LISTED)
    if areas := terms.areas:
        own = [areas.at(*each.cells.T).sum() for each in listed]
        columns = layout.area_columns(terms.layer, area=own)
    else:
        columns = {"cells": [amount(len(each.cells)) for each in listed]}
    if question_of(plan).costs is not None and terms.cost_unit == PLAIN:
        columns["cost"] = [amount(each.cost) for each in listed]
    if is_ranked := listed[0].benefit > 0:  # A plan may only add ways within one region.
        if areas:
            columns |= layout.area_columns(terms.layer, benefit=benefit_areas(plan, listed, areas))
        else:
            columns["benefit"] = [amount(each.benefit) for each in listed]
        columns["joins"] = [layout.region_list(each.regions) for each in listed]
    title = _ONE if count == 1 else (_RANKED if is_ranked else _MANY).fill(count=count)
    places = [each.cells for each in listed]
    table = layout.cell_table(
        np.array([each[0] for each in places]), terms.layer, places, **columns
    )
    return [title, table, *layout.the_rest(count), *[_BENEFIT] * is_ranked]


def mesh_size(plan: Plan, terms: Terms) -> layout.SummaryLines:
    if not len(plan.cells):
        return []
    if not (areas := terms.areas):
        before, after = map(_rounded, plan.mesh_size)
        return [_MESH.fill(before=amount(before), after=_CELLS.fill(count=amount(after)))]
    if areas.uniform:
        before, after = (each * areas.uniform for each in plan.mesh_size)
    else:
        before, after = network_of(plan).mesh_size(areas.of_all(terms.layer.shape))
    unit = terms.area_unit(after)
    first, last = (amount(_rounded(unit.convert(each))) for each in (before, after))
    return [_MESH.fill(before=first, after=f"{last} {unit.name}")]


def _rounded(number: float) -> float:
    return round(number) if number >= 1000 else float(f"{number:.3g}")
