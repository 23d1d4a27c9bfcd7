"""Make the pictures in docs/images: `python docs/make_images.py`.

The screenshot of the page needs Playwright, and Chromium on PATH.
"""

import sys
from pathlib import Path

from gridwright import break_walls, grow_region, join_regions, open_routes, route_pipes, wire_cores
from gridwright._draw.pictures import picture_bytes
from gridwright._draw.scenes import scene_of
from gridwright._web.examples import EXAMPLES

IMAGES = Path(__file__).parent / "images"
sys.path.append(str(Path(__file__).parents[1] / "tests"))

from web.driving import Explorer, chromium, serving  # noqa: E402


def three_problems() -> bytes:
    solvers = {"pipes": route_pipes, "walls": break_walls, "cores": wire_cores}
    scenes = [
        scene_of(solve(EXAMPLES[name].blocked), title=name) for name, solve in solvers.items()
    ]
    return picture_bytes(scenes, "png")


def plans() -> bytes:
    grid, costs = EXAMPLES["plan"].to_map(), EXAMPLES["plan"].prices()
    made = [
        join_regions(grid, costs=costs),
        grow_region(grid, 8, costs=costs),
        open_routes(grid, 2, costs=costs),
    ]
    return picture_bytes(list(map(scene_of, made)), "png")


def page() -> bytes:
    with serving() as address, chromium() as browser:
        window = browser.new_page(viewport={"width": 1360, "height": 680}, device_scale_factor=1.25)
        explorer = Explorer(window, address)
        explorer.choose("Plan")
        explorer.open_files(IMAGES.parents[1] / "examples/maps/dungeon.tmx", open="0", lock="2")
        explorer.findings.locator("tbody tr").nth(1).hover()
        return explorer.screenshot()


if __name__ == "__main__":
    (IMAGES / "three-problems.png").write_bytes(three_problems())
    (IMAGES / "plans.png").write_bytes(plans())
    (IMAGES / "explore.png").write_bytes(page())
