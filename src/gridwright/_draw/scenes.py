"""From a result to its scene."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright._draw import words
from gridwright._draw.heat import heat_scale, short_number
from gridwright._draw.model import Cells, Inks, Number, Paths, Scene
from gridwright._draw.palette import REGIONS, Ink, legible_on
from gridwright._solvers.cores.solve import Wiring
from gridwright._solvers.pipes.solve import Pipes
from gridwright._solvers.walls.solve import Walls

DEFAULT_BEST = 3
LARGEST_NUMBERED_SIDE = 32


def scene_of(
    result: Pipes | Walls | Wiring,
    *,
    marked: ArrayLike | None = None,
    best: int | None = None,
    title: str | None = None,
) -> Scene:
    """The scene that shows `result`.

    `marked` is an (n, 2) array of cells to flag. `best` is how many of the best breaks to mark:
    by default a few, or none beside flagged cells.
    """
    if isinstance(result, Pipes):
        scene = _pipes_scene(result)
    elif isinstance(result, Walls):
        default_best = DEFAULT_BEST if marked is None else 0
        scene = _walls_scene(result, default_best if best is None else best)
    else:
        scene = _cores_scene(result)
    if not scene.ground.size:
        scene = replace(
            scene, ground=np.full((1, 1), Ink.PAPER, np.uint8), size_note=words.NO_CELLS
        )
    marks = {**scene.marks, Ink.MARKED: _as_cells(() if marked is None else marked)}
    marks = {ink: cells for ink, cells in marks.items() if len(cells)}
    drawn = {*marks, *scene.paths.inks.tolist()}
    drawn |= {ink for ink in words.MEANINGS if ink <= Ink.WALL and ink.value in scene.ground}
    legend = [ink for ink in words.MEANINGS if ink in drawn]
    return replace(scene, marks=marks, legend=legend, title=title or "")


def _pipes_scene(pipes: Pipes) -> Scene:
    question = pipes._question
    ground = np.full(question.blocked.shape, Ink.OPEN, np.uint8)
    ground[question.source] = Ink.SOURCE
    ground[question.sink] = Ink.SINK
    _add_walls(ground, question.blocked, question.locked)
    return Scene(
        "pipes",
        ground,
        words.pipes_caption(pipes.count),
        paths=Paths.of(pipes.routes, (Ink.ROUTE, Ink.NEXT_ROUTE)),
        marks={Ink.UNLOCK: pipes.unlocks, Ink.CUT: pipes.cut},
    )


def _walls_scene(walls: Walls, best: int) -> Scene:
    question = walls._question
    tints = np.roll(np.array(REGIONS, np.uint8), 1)  # Labels count from 1.
    ground = np.resize(tints, walls.region_count + 1)[walls.labels]
    _add_walls(ground, question.blocked, question.locked)
    scale = heat_scale(walls.gains)
    for heat in scale:
        ground[walls.gains >= heat.floor] = heat.ink
    top_gain = _long_number(walls.gains.max().item()) if scale else None
    breaks = walls.best(best) if best else []
    numbers = _numbers(walls.sizes, ground)
    return Scene(
        "walls",
        ground,
        words.walls_caption(walls.region_count, top_gain),
        marks={Ink.BEST: _as_cells([(each.row, each.col) for each in breaks])},
        numbers=numbers,
        numbers_note=words.SIZES if numbers else None,
        scale=scale,
    )


def _cores_scene(wiring: Wiring) -> Scene:
    question = wiring._question
    ground = np.full(question.cores.shape, Ink.OPEN, np.uint8)
    ground[question.blocked & ~question.cores] = Ink.WALL
    # A wire reaches the border head-on, so one more step the same way leaves the board.
    wires = [np.vstack([wire, 2 * wire[-1] - wire[-2]]) for wire in wiring.wires if len(wire) > 1]
    numbers, weight = [], None
    if question.weights is not None:
        numbers = _numbers(question.weights, np.full_like(ground, Ink.CORE))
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


def _add_walls(ground: Inks, blocked: NDArray[np.bool_], locked: NDArray[np.bool_]) -> None:
    ground[blocked] = Ink.WALL
    ground[blocked & locked] = Ink.LOCKED


def _numbers(values: NDArray[np.number], behind: Inks) -> list[Number]:
    """The non-zero `values`, on a map small enough to read them."""
    if max(values.shape) > LARGEST_NUMBERED_SIDE:
        return []
    return [
        Number(row, col, short_number(values[row, col].item()), legible_on(behind[row, col]))
        for row, col in np.argwhere(values).tolist()
    ]


def _long_number(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:,.6g}"


def _as_cells(cells: ArrayLike) -> Cells:
    return np.asarray(cells, np.int32).reshape(-1, 2)
