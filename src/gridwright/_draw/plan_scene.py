"""From a plan to its scene: the walls to open, on the map as it is before."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridwright._base.figures import PLAIN
from gridwright._draw import words
from gridwright._draw.ground import add_heat, add_walls, numbers_of
from gridwright._draw.heat import short_number
from gridwright._draw.model import Cells, HeatClass, Paths, Scene
from gridwright._draw.palette import PRICES, Ink
from gridwright._draw.regions import tags_for
from gridwright._draw.routes import add_ends, route_paths
from gridwright._formats.core.ground import cell_areas, square_metres, unit_for
from gridwright._grid.map import Placement
from gridwright._solvers.core.result import question_of
from gridwright._solvers.plans.plan import (
    GrowthPlan,
    JoinPlan,
    Plan,
    network_of,
    region_of,
    targets_of,
)
from gridwright._solvers.plans.ranking.network import Network
from gridwright._solvers.plans.routes.solve import RoutesPlan


def plan_scene(plan: Plan, ranked: int, placement: Placement | None, units: words.Units) -> Scene:
    terrain = question_of(plan)
    ground = np.full(terrain.shape, Ink.OPEN, np.uint8)
    paths, caption = Paths.of(), words.cost_caption(plan.cost, plan.bound)
    if placement and square_metres(placement) and len(plan.cells):
        area = cell_areas(placement, terrain.shape).at(*plan.cells.T).sum()
        caption = (
            words.area_caption(unit_for(placement, terrain.shape, area).say(area)) + ", " + caption
        )
    marks: dict[Ink, Cells] = {Ink.OPENED: plan.cells}
    if isinstance(plan, JoinPlan):
        targets, count = targets_of(plan)
        ground[targets] = Ink.TARGET
        caption = words.join_caption(count, plan.groups) + ", " + caption
        if plan.groups == count > 1:
            caption = words.apart_caption(count)
    elif isinstance(plan, GrowthPlan):
        ground[region_of(plan)] = Ink.GROWN
        if (held := question_of(plan).targets) is not None:
            ground[held] = Ink.TARGET
        budget = question_of(plan).budget
        caption = words.growth_caption(plan.size, plan.bound, plan.cost, budget, units)
    elif isinstance(plan, RoutesPlan):
        marks |= add_ends(ground, question_of(plan).pipes)
        paths = route_paths(plan.routes, ground.shape)
        wanted = question_of(plan).wanted
        caption = words.routes_caption(plan.count, wanted) + ", " + caption
        if wanted and not plan.count:
            caption = words.NO_PLAN_FITS
    add_walls(ground, terrain.blocked, terrain.locked)
    scene = Scene("plan", ground, caption, paths, marks)
    if ranked and len(plan.cells):
        scene = _with_ranks(scene, network_of(plan), ranked)
    is_priced_by_area = units.cost != PLAIN
    return (
        scene
        if terrain.costs is None or is_priced_by_area
        else _with_prices(scene, terrain.costs, bool(placement))
    )


def _with_ranks(scene: Scene, network: Network, most: int) -> Scene:
    """The best corridors get their ranks, and the regions that they join their numbers."""
    best, count = network.corridors(most), len(network.region_sizes) - 1
    middles = np.array([each.cells[len(each.cells) // 2] for each in best])
    tags = tags_for(network.labels, count, [each.regions for each in best])
    return replace(scene, ranked=middles, tags=tags)


def _with_prices(scene: Scene, costs: NDArray[np.number], is_land: bool) -> Scene:
    """Dearer walls are shaded, and have their price written in.

    In a level the cheapest stay plain. On land they are shaded too, or they would be the darkest.
    """
    ground, walls = scene.ground.copy(), scene.ground == Ink.WALL
    cheapest = costs.min(where=walls, initial=costs.max(initial=0))
    dearer = costs * (costs > cheapest)
    if is_land and cheapest and dearer.any():
        dearer = costs
    scale = add_heat(ground, dearer, PRICES)
    behind = ground.copy()
    behind[tuple(scene.marks[Ink.OPENED].T)] = Ink.OPENED
    numbers = numbers_of(dearer, behind)
    if scale and dearer is not costs:
        scale.insert(0, HeatClass(Ink.WALL, cheapest.item(), short_number(cheapest.item())))
    note = words.PRICES if numbers else None
    return replace(
        scene,
        ground=ground,
        scale=scale,
        scale_title=words.PRICE,
        numbers=numbers,
        numbers_note=note,
    )
