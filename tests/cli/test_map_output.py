"""What the three commands do alike with their results."""

import os
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

ROOMS = "..#..\n..#..\n.....\n"
COMMANDS = ["pipes", "walls", "cores"]


@pytest.mark.parametrize("name", COMMANDS)
def test_files_leave_standard_output_as_it_is(command, name):
    plain = command(name, ROOMS).out
    assert command(f"{name} --picture a.svg --output a.geojson", ROOMS).out == plain
    assert command(f"{name} --picture a.PNG --output a.asc", ROOMS).out == plain
    assert ElementTree.parse("a.svg").getroot().tag.endswith("svg")
    with Image.open("a.PNG") as picture:
        assert picture.format == "PNG"
    assert sorted(os.listdir()) == ["a.PNG", "a.asc", "a.geojson", "a.svg"]


@pytest.mark.parametrize("name", COMMANDS)
def test_show_adds_a_drawing_with_colour_on_a_terminal_only(command, monkeypatch, name):
    plain, shown = command(name, ROOMS).out, command(f"{name} --show", ROOMS).out
    assert shown.startswith(plain)
    assert len(shown) > len(plain)
    assert "\x1b" not in shown
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "")
    assert "\x1b" in command(f"{name} --show", ROOMS).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in command(f"{name} --show", ROOMS).out


def test_no_input_is_overwritten(command):
    files = {"map.csv": "0,1,0\n", "mask.csv": "0,1,0\n"}
    files["map.yaml"] = "image: map.png\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
    files["map.yaml"] += "occupied_thresh: 0.6\nfree_thresh: 0.1\n"
    command("walls map.csv --output folder.zarr", files=files)
    Image.new("L", (2, 2)).save("map.png")
    os.link("map.csv", "link.csv")
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    for line in [
        "walls map.csv --output ./map.csv",
        "walls map.csv --output link.csv",
        "pipes map.csv --locked mask.csv --output mask.csv",
        "cores map.csv --weights mask.csv --output mask.csv",
        "walls map.yaml --picture map.png",
        "walls folder.zarr --output folder.zarr",
        "walls folder.zarr --output folder.zarr/inner.zarr",
    ]:
        assert command(line).is_refusal("would overwrite the input"), line
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--output out.xlsx", "must end in one of .npy"),
        ("--picture out.jpg", "must end in one of .svg, .png"),
        ("--output absent/out.npy", "there is no folder absent"),
    ],
)
def test_a_bad_output_is_refused(command, options, cause):
    assert command(f"walls {options}", ROOMS).is_refusal(cause)


def test_a_file_s_text_never_controls_the_terminal(command):
    layer = '{"type": "tilelayer", "name": "\\u001b[2J", "width": 1, "height": 1, "data": [0]}'
    done = command("walls", f'{{"layers": [{layer}]}}')
    assert done.status == 0
    assert "[2J" in done.out
    assert "\x1b" not in done.out + command("walls --open \x1b", "0,1\n").err
