"""A file goes in, is planned on, and comes out."""

import json
import shlex

import numpy as np
import pytest
from formats.samples import ROS_YAML, tmx, tmx_layer
from playwright.sync_api import expect
from web.maps import picture, write_land, write_level

from gridwright import read_map
from gridwright._cli import main

pytestmark = pytest.mark.slow


def test_a_level_goes_through_the_page_and_another_reader_reads_it(
    explorer, tmp_path, monkeypatch, capsys
):
    pytmx, page = pytest.importorskip("pytmx"), explorer.page
    explorer.choose("Plan")
    explorer.open_files(*write_level(tmp_path), open="0", lock="2")
    explorer.drag((1, 1))
    explorer.choose("Locked")
    explorer.drag((1, 3), (2, 3))
    explorer.drag((2, 5), (3, 5))
    expect(explorer.caption).to_have_text("3 regions joined, cost 3; proved optimal")

    explorer.click("Command line…")
    explorer.save("save-needed", tmp_path)
    monkeypatch.chdir(tmp_path)
    assert main([*shlex.split(page.inner_text("#command-line"))[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["cells"] == [[1, 5], [1, 6], [3, 3]]
    explorer.click("Close")

    explorer.save("save-map", tmp_path)
    expect(explorer.message).to_contain_text("The plan's walls are still shut")
    explorer.click("Open these walls")
    level = pytmx.TiledMap(str(explorer.save("save-map", tmp_path)))
    numbers = {0: 0, **level.tiledgidmap}
    assert ["".join(str(numbers[gid]) for gid in row) for row in level.layers[0].data] == [
        "222222222",
        "210200002",
        "200202102",
        "200002102",
        "222222222",
    ]
    assert level.properties["music"] == "drip"
    assert [(each.name, each.x) for each in level.objects] == [("Start", 8), ("Exit", 56)]
    assert level.tilesets[0].name == "stone"


def test_a_robots_map_comes_and_goes_as_two_files(explorer, tmp_path):
    (tmp_path / "map.yaml").write_text(ROS_YAML)
    (tmp_path / "map.pgm").write_bytes(picture([[254, 254, 254, 0, 254, 254, 254]] * 5, "PPM"))
    explorer.choose("Plan")
    explorer.set("goal", "routes")
    explorer.open_files(tmp_path / "map.pgm", tmp_path / "map.yaml")
    explorer.set("radius", "0.7m")  # The cells are of 0.5 m.
    expect(explorer.findings).to_contain_text("makes room for a body of radius 0.7m")
    explorer.click("Open these walls")
    assert explorer.save("save-map", tmp_path).name == "map-edited.zip"
    before, after = (read_map(tmp_path / name) for name in ("map.yaml", "map-edited.yaml"))
    assert (after.blocked.sum(), after.placement) == (2, before.placement)


def test_land_is_planned_in_hectares_and_its_corridors_go_to_a_gis(explorer, tmp_path):
    pytest.importorskip("shapely")
    land = write_land(tmp_path / "land.tif", [[41, 41, 52, 52, 42, 52, 41, 41]] * 4)
    explorer.choose("Plan")
    explorer.open_files(land, open="41..43")
    explorer.set("square", "100m")
    expect(explorer.findings).to_contain_text("a square of 2 x 2 cells")
    explorer.set("goal", "grow")
    explorer.set("unit", "ha")
    expect(explorer.field("budget")).to_have_value("2")
    explorer.set("budget", 0.8)
    expect(explorer.findings).to_contain_text("Opening 3 cells (0.75")
    features = json.loads(explorer.save("save-geojson", tmp_path).read_text())["features"]
    assert [each["properties"]["corridor"] for each in features] == [1, 2]
    assert np.ravel(features[0]["geometry"]["coordinates"])[0] == pytest.approx(-111, abs=0.1)


def test_a_map_with_no_rule_is_asked_about_also_after_a_reload(explorer):
    page = explorer.page
    explorer.drop("level.tmx", tmx(tmx_layer('encoding="csv"', ",".join("01200" * 3))).encode())
    for _ in range(2):
        expect(page.locator("#refusal")).to_contain_text("holds 0, 1, 2.")
        expect(page.locator("#asking")).to_contain_text("Which values are open ground?")
        explorer.reload()
    explorer.click("0 is open, and the rest are walls")
    expect(page.locator("#opener")).to_be_hidden()
    assert explorer.rows() == [".##.."] * 3

    explorer.paste("#####\n# a #\n#  b#\n#####\n")
    expect(page.locator("#choices")).to_have_text("Spaces are open, and the rest are walls")


def test_a_spreadsheets_text_is_taken_and_not_its_picture(explorer):
    explorer.page.evaluate(
        """(picture) => {
            const data = new DataTransfer();
            data.setData("text/plain", "0\\t1\\t0\\r\\n0\\t0\\t1\\r\\n");
            data.items.add(new File([new Uint8Array(picture)], "image.png", { type: "image/png" }));
            document.dispatchEvent(new ClipboardEvent("paste", { clipboardData: data }));
        }""",
        list(picture([[0, 255]])),
    )
    expect(explorer.page.locator("#source")).to_have_text("pasted.txt")
    assert explorer.rows() == [".#.", "..#"]


def test_contest_text_is_saved_as_contest_text(explorer, tmp_path):
    explorer.drop("input.txt", b"2 3\n010\n010\n")
    explorer.drag((0, 1))
    saved = explorer.save("save-map", tmp_path)
    assert (saved.name, saved.read_text()) == ("input-edited.txt", "2 3\n000\n010\n")
