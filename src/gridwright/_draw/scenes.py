"""From a result to its scene."""

from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from gridwright._base.figures import PLAIN, Unit
from gridwright._draw import words
from gridwright._draw.ground import add_heat, add_walls, numbers_of
from gridwright._draw.model import Cells, Paths, Scene
from gridwright._draw.palette import HEATS, Ink
from gridwright._draw.plan_scene import plan_scene
from gridwright._draw.regions import joins_regions, tags_for, tinted
from gridwright._draw.routes import add_ends, route_paths
from gridwright._grid.map import Placement
from gridwright._solvers.core.result import question_of
from gridwright._solvers.cores.solve import Wiring
from gridwright._solvers.pipes.solve import Pipes, limiting_end
from gridwright._solvers.plans.plan import Plan
from gridwright._solvers.walls.solve import Walls

WallsLayer = Literal["gains", "sizes"]

DEFAULT_BEST = 3
LISTED_BREAKS = 10  # As many as the command's table has, so that the regions it names are tagged.


def scene_of(
    result: Pipes | Walls | Wiring | Plan,
    *,
    marked: ArrayLike | None = None,
    best: int | None = None,
    layer: WallsLayer | None = None,
    pinch: tuple[int, int] | None = None,
    title: str | None = None,
    placement: Placement | None = None,
    units: words.Units = words.PLAIN_UNITS,
) -> Scene:
    """The scene that shows `result`.

    `marked` is an (n, 2) array of cells to flag. `best` is how many of the best breaks to mark:
    by default a few, or none beside flagged cells. Of a plan, it is how many corridors to rank.
    `layer` is what the walls' numbers and colours show: by default gains, or sizes beside
    flagged cells. `pinch` is where the widest way is narrowest.
    `placement` adds axes in map units, and a scale bar.
    """
    if isinstance(result, Pipes):
        scene = _pipes_scene(result)
    elif isinstance(result, Walls):
        if best is None:
            best = DEFAULT_BEST if marked is None else 0
        layer = layer or ("gains" if marked is None else "sizes")
        scene = _walls_scene(result, best, layer, units.size)
    elif isinstance(result, Plan):
        scene = plan_scene(result, best or 0, placement, units)
    else:
        scene = _cores_scene(result)
    if not scene.ground.size:
        scene = replace(
            scene, ground=np.full((1, 1), Ink.PAPER, np.uint8), size_note=words.NO_CELLS
        )
    marks = {Ink.PINCH: _as_cells(pinch or ()), **scene.marks}
    marks[Ink.MARKED] = _as_cells(() if marked is None else marked)
    marks = {ink: cells for ink, cells in marks.items() if len(cells)}
    drawn = {*marks, *scene.paths.inks.tolist()}
    drawn |= {ink for ink in words.MEANINGS if ink <= Ink.WALL and ink.value in scene.ground}
    # A pin stands for its end in the legend, in place of the tint.
    legend = list(
        {meaning: ink for ink, meaning in words.MEANINGS.items() if ink in drawn}.values()
    )
    return replace(scene, marks=marks, legend=legend, title=title or "", placement=placement)


def _pipes_scene(pipes: Pipes) -> Scene:
    question = question_of(pipes)
    ground = np.full(question.blocked.shape, Ink.OPEN, np.uint8)
    pins = add_ends(ground, question)
    add_walls(ground, question.blocked, question.locked)
    return Scene(
        "pipes",
        ground,
        words.pipes_caption(pipes.count),
        paths=route_paths(pipes.routes, ground.shape),
        # Later marks lie on top. On a large map, a pin covers many cells around its end.
        marks={**pins, Ink.UNLOCK: pipes.unlocks, Ink.CUT: pipes.cut},
        remark=words.END_IS_THE_LIMIT if pins and limiting_end(pipes) else None,
    )


def _walls_scene(walls: Walls, best: int, layer: WallsLayer, unit: Unit) -> Scene:
    question = question_of(walls)
    ground = tinted(walls.labels, walls.region_count)
    add_walls(ground, question.blocked, question.locked)
    values = walls.sizes if layer == "sizes" else walls.gains
    values = values if unit == PLAIN else values / unit.size
    # Any break gains its own cells. Only one that joins regions is worth a colour.
    joining = values * joins_regions(walls.labels, question.width, question.connectivity)
    scale = add_heat(ground, joining, HEATS)
    listed = walls.best(max(best, LISTED_BREAKS))
    joined = [each.regions for each in listed]
    numbers = numbers_of(values if layer == "sizes" else joining, ground)
    title, note = (words.SIZE, words.SIZES) if layer == "sizes" else (words.GAIN, words.GAINS)
    return Scene(
        "walls",
        ground,
        words.walls_caption(walls.region_count, listed[0].gain if listed else None, unit),
        marks={Ink.BEST: _as_cells([(each.row, each.col) for each in listed[:best]])},
        numbers=numbers,
        numbers_note=note if numbers else None,
        tags=tags_for(walls.labels, walls.region_count, joined) if best else (),
        scale=scale,
        scale_title=words.in_unit(title, unit),
    )


def _cores_scene(wiring: Wiring) -> Scene:
    question = question_of(wiring)
    ground = np.full(question.cores.shape, Ink.OPEN, np.uint8)
    ground[question.blocked & ~question.cores] = Ink.WALL
    # A wire reaches the border head-on, so one more step the same way leaves the board.
    wires = [np.vstack([wire, 2 * wire[-1] - wire[-2]]) for wire in wiring.wires if len(wire) > 1]
    numbers, weight = [], None
    if question.weights is not None:
        numbers = numbers_of(question.weights, np.full_like(ground, Ink.CORE))
        weight = wiring.weight
    cores = wiring.connected + len(wiring.unconnected)
    return Scene(
        "cores",
        ground,
        words.cores_caption(wiring.connected, cores, wiring.length, weight),
        paths=Paths.of(wires, (Ink.WIRE,)),
        marks={
            Ink.CORE: _as_cells([wire[0] for wire in wiring.wires]),
            Ink.UNCONNECTED: wiring.unconnected,
        },
        numbers=numbers,
        numbers_note=words.WEIGHTS if numbers else None,
    )


def _as_cells(cells: ArrayLike) -> Cells:
    return np.asarray(cells, np.int32).reshape(-1, 2)
