"""How long pictures take, and how soon the page answers: `python benchmarks/pictures.py`.

The page's part needs Playwright, and Chromium on PATH.
"""

import sys
import time
from pathlib import Path

import numpy as np

from gridwright import break_walls, route_pipes, wire_cores
from gridwright._draw.backends.terminal import draw_text
from gridwright._draw.pictures import picture_bytes
from gridwright._draw.scenes import scene_of

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from web.driving import Explorer, chromium, serving

REPEATS = 3
CLICKS = 40

# From the press of the button to the end of the frame that draws its answer.
STOPWATCH = """async () => {
    const { state, watch } = await import("/state.js");
    let pressed, stop;
    addEventListener("pointerdown", (event) => {
        pressed = event.timeStamp;
        window.latency = new Promise((resolve) => (stop = resolve));
    }, true);
    watch(["answer"], () => {
        if (!pressed || state.answer?.work !== state.work) return;
        requestAnimationFrame(() => setTimeout(() => stop(performance.now() - pressed)));
    });
}"""


def noise(side, share):
    return np.random.default_rng(0).random((side, side)) < share


def time_pictures():
    cases = {
        "pipes, 25% walls": route_pipes(noise(1000, 0.25)),
        "walls, 40% walls": break_walls(noise(1000, 0.4)),
        "cores, 1% cores": wire_cores(noise(1000, 0.01)),
    }
    outputs = {
        "SVG": lambda scene: picture_bytes([scene], "svg"),
        "PNG": lambda scene: picture_bytes([scene], "png"),
        "whole text": lambda scene: draw_text(scene, colour=False).encode(),
    }
    print(f"| 1000 x 1000 | {' | '.join(outputs)} |\n|---|--:|--:|--:|")
    for name, result in cases.items():
        scene_of(result)  # A result computes its parts on first use, and that is not drawing.
        columns = [name]
        for draw in outputs.values():
            seconds = []
            for _ in range(REPEATS):
                start = time.perf_counter()
                picture = draw(scene_of(result))
                seconds.append(time.perf_counter() - start)
            columns.append(f"{np.median(seconds):.2f} s, {len(picture) / 1e6:.2f} MB")
        print(f"| {' | '.join(columns)} |")


def time_clicks(explorer):
    explorer.page.evaluate(STOPWATCH)
    latencies = []
    for cell in np.random.default_rng(0).integers(1, 199, (CLICKS, 2)).tolist():
        explorer.page.mouse.click(*explorer.place_of(*cell))
        latencies.append(explorer.page.evaluate("latency"))
    return latencies


def time_page():
    cases = {
        "pipes, forward, 25% walls": ("Pipes", 0.25, {"moves": "forward"}),
        "pipes, 4 moves, 25% walls": ("Pipes", 0.25, {"moves": "4"}),
        "walls, 40% walls": ("Walls", 0.4, {}),
        "cores, straight, 0.5% cores": ("Cores", 0.005, {"wires": "straight"}),
        "cores, bending, 0.5% cores": ("Cores", 0.005, {"wires": "bending"}),
    }
    print("\n| 200 x 200, click to answer | median | 90th percentile |\n|---|--:|--:|")
    with serving() as address, chromium() as browser:
        for name, (problem, share, rules) in cases.items():
            with browser.new_context(viewport={"width": 1440, "height": 1000}) as context:
                explorer = Explorer(context.new_page(), address)
                explorer.choose(problem)
                explorer.paste(
                    "\n".join("".join(row) for row in np.where(noise(200, share), "#", "."))
                )
                for rule, value in rules.items():
                    explorer.set(rule, value)
                median, slow = np.percentile(time_clicks(explorer), [50, 90])
            print(f"| {name} | {median:.0f} ms | {slow:.0f} ms |")


if __name__ == "__main__":
    time_pictures()
    time_page()
