"""The line that the page offers gives the page's result, and a saved map holds what was painted."""

import io
import os
import re
import shlex
import zipfile
from importlib import resources
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest
from formats.samples import ROS_YAML, SAMPLES, rule_for
from web.driving import serving
from web.maps import LEVEL, TILESET, as_text, picture, write_land, write_level

from gridwright import read_map
from gridwright._base.words import Words
from gridwright._cli import main
from gridwright._cli.maps import flags
from gridwright._formats.core.source import Source
from gridwright._web.documents import open_source

RULES = {
    "moves": 4,
    "source": "left",
    "sink": "right",
    "connectivity": 4,
    "width": 1,
    "best": 3,
    "layer": "gains",
    "wires": "straight",
    "goal": "join",
    "unit": "",
}
ROOMS = "..##.#...\n..#L.#...\n..##.#.#.\n..##.#...\n"
FLAG = re.compile(r"--[a-z]|'gridwright ")
# Where the command says the one, the page says the other. All else must be word for word.
ON_THE_PAGE = {
    "More --seconds may narrow it.": "",
    "; --json and --output give them all": "",
    ": check the rule, and set it with --open.": ".",
    "--bends may": "bending wires may",
    "--moves 4 or --moves 8": "4 ways or 8 ways",
    "use --from": "use From",
    "use --to": "use To",
    "try --width": "try Break width",
    "'gridwright plan'": "the Plan tab",
    "'gridwright plan --routes 1'": "Fit routes in the Plan tab",
}


class Page:
    """What the page's scripts send, in a folder that stands for the user's."""

    def __init__(self, client, capsys):
        self.client, self.capsys = client, capsys
        self.file = self.letters = None

    def post(self, route, **fields):
        reply = self.client.post(f"api/{route}", json={"tab": "one", **fields})
        assert reply.status_code == 200, reply.text
        assert route != "solve" or not FLAG.search(reply.text)
        return reply

    def open(self, files, **options):
        for name, content in files.items():
            Path(name).write_bytes(content)
        query = {"name": list(files), "size": list(map(len, files.values())), "problem": "plan"}
        query |= {name: text for name, text in options.items() if text}
        reply = self.client.post("api/open", params=query, content=b"".join(files.values()))
        assert reply.status_code == 200, reply.text
        self.take(reply.json())

    def take(self, opened):
        (board,) = opened["boards"]
        self.file = opened["file"] and opened["file"]["key"]
        self.letters = np.array(list(board["cells"])).reshape(-1, board["cols"])

    def draw(self, text):
        self.file, self.letters = None, np.array(list(map(list, text.split())))

    def ask(self, route, **fields):
        board = {"cols": self.letters.shape[1], "cells": "".join(self.letters.flat)}
        return self.post(route, **RULES | board | {"file": self.file} | fields)

    def unpack(self, reply):
        name = unquote(reply.headers["File-Name"])
        if not name.endswith(".zip"):
            Path(name).write_bytes(reply.content)
            return name
        with zipfile.ZipFile(io.BytesIO(reply.content)) as archive:
            archive.extractall()
            return archive.namelist()[0]

    def repeat(self, answer):
        """Run the offered line, which must print the answer's words and draw its picture."""
        offer = self.post("command", answer=answer["name"]).json()
        if offer["files"]:
            self.unpack(self.post("save", answer=answer["name"], kind="needed"))
        # PowerShell doubles a quote between quotes.
        line = offer["line"].replace("''", r"'\''") if os.name == "nt" else offer["line"]
        program, *words = shlex.split(line)
        assert (program, main([*words, "--lang", "en", "--picture", "its.svg"])) == (
            "gridwright",
            0,
        )
        _, printed = self.capsys.readouterr().out.split("\n\n", 1)
        shown = []
        for line in (line for paragraph in answer["findings"] for line in paragraph):
            shown += [heading["en"] for heading in line.get("headings", ())]
            shown += [" ".join(row) for row in line["rows"]] if "rows" in line else [line["en"]]
        for typed, labelled in ON_THE_PAGE.items():
            printed = printed.replace(typed, labelled)
        assert " ".join(shown).split() == printed.split()
        saved = self.post("save", answer=answer["name"], kind="svg")
        assert saved.content == Path("its.svg").read_bytes()
        return shlex.join([program, *words])

    def solve_and_repeat(self, problem="plan", **rules):
        return self.repeat(self.ask("solve", problem=problem, **rules).json())


@pytest.fixture
def page(client, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Page(client, capsys)


@pytest.mark.parametrize(
    ("marks", "rules", "options"),
    [
        ({}, {"problem": "pipes", "moves": "forward"}, "--moves forward"),
        (
            {"s": [(0, 0), (1, 1)], "t": [(3, 0)]},
            {"problem": "pipes", "source": "painted", "sink": "painted", "radius": 0.4},
            "--from map-from.npy --to 3,0 --radius 0.4",
        ),
        ({}, {"problem": "walls", "width": 3, "connectivity": 8, "layer": "sizes"}, "--width 3"),
        ({"o": [(1, 4), (2, 8)]}, {"problem": "cores", "wires": "bending"}, "--bends --blocked"),
        ({"7": [(0, 5), (1, 5)]}, {"square": 2}, "--costs map-costs.npy --width 2"),
        ({}, {"minSize": 5}, "--min-size 5"),
        ({"T": [(0, 4), (1, 4), (0, 8)]}, {}, "--targets 0,4:1,4 --targets 0,8"),
        ({"T": [(0, 0)]}, {"goal": "grow", "budget": 2}, "--targets 0,0 --budget 2"),
        ({}, {"goal": "routes", "count": 2, "moves": 8}, "--routes 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_offered_line_repeats_each_kind_of_question(page, marks, rules, options):
    page.draw(ROOMS)
    for letter, cells in marks.items():
        page.letters[*np.transpose(cells)] = letter
    assert options in page.solve_and_repeat(**rules)


@pytest.mark.parametrize(
    ("text", "rules", "advice"),
    [
        ("#.#", {"problem": "pipes"}, "use To to pick"),
        (".#.", {"problem": "pipes"}, "Fit routes in the Plan tab"),
        (
            "...##\n##.##\n##.##\n#..##\n#.###\n#....",
            {"problem": "pipes", "moves": "forward"},
            "4 ways",
        ),
        (".##.", {"problem": "walls"}, "try Break width 3, or the Plan tab"),
        (".#.###.", {"problem": "walls"}, "the Plan tab digs"),
        (".#" * 13, {"problem": "plan"}, "and 2 more'"),
        ("#.###\n#..##\n##o##\n#####", {"problem": "cores"}, "bending wires may"),
    ],
)
def test_advice_names_what_the_page_has(page, text, rules, advice):
    page.draw(text)
    answer = page.ask("solve", **rules).json()
    assert advice in str(answer["findings"])
    page.repeat(answer)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"square": "5m"}, "Corridor width: "),
        ({"goal": "routes", "radius": "5m"}, "Body radius: "),
        ({"goal": "grow", "budget": 1, "unit": "ha"}, "there can be no painted prices"),
    ],
)
def test_a_refusal_names_what_the_page_has(page, rules, cause):
    page.draw(".7.")
    with pytest.raises(AssertionError, match=cause) as refusal:
        page.ask("solve", problem="plan", **rules)
    assert not FLAG.search(str(refusal.value))


def test_a_flag_goes_by_the_label_of_its_field():
    phrases = (resources.files("gridwright._web") / "page/words.js").read_text("utf-8")
    named = [each for each in vars(flags).values() if isinstance(each, Words)]
    labels = [each.on_page for each in named if each.en.startswith("--")]
    assert labels
    assert not [each for each in labels if f'["{each.en}", "{each.ko}"]' not in phrases]


@pytest.mark.parametrize("text", [".", "#", "L", "#\n.\n#", "LLLL\n.#.L\n.#.L", "####\n####"])
def test_any_board_is_read_back_as_a_text_map(page, text):
    page.draw(text)
    page.solve_and_repeat("walls")


@pytest.mark.parametrize(
    "name",
    [
        *("letters.txt", "numbers.txt", "truth.csv", "arena.map", "zlib.tmx", "list.tmj"),
        *("cave.ldtk", "grid.asc", "bool.npy", "palette.png", "plain.tif", "map.yaml"),
    ],
)
def test_a_saved_map_holds_what_was_painted_and_opened(page, rng, name):
    ros = {"map.pgm": SAMPLES["binary.pgm"], name: ROS_YAML.encode()}
    page.open({name: SAMPLES[name]} if name in SAMPLES else ros, open=rule_for(name))
    assert name in page.solve_and_repeat().split()
    for cell, letter in [("#", "."), (".", "#"), (".", "L")]:
        page.letters[*rng.choice(np.argwhere(page.letters == cell))] = letter

    saved = page.unpack(page.ask("map"))
    assert saved == name.replace(".", "-edited.")
    grid = read_map(saved, open_values=rule_for(name))
    assert (grid.blocked == (page.letters != ".")).all()
    assert f"{saved} " in page.solve_and_repeat()


def test_a_lock_is_written_as_the_value_that_is_locked(page):
    page.open({"level.tmx": LEVEL.encode(), "stone.tsx": TILESET.encode()}, open="0", lock="2")
    page.letters[1, 1], page.letters[0, 0] = "L", "#"
    reply = page.ask("map")
    wanted = LEVEL.replace("\n2,0,0,1", "\n2,2,0,1", 1).replace("\n2,2,2", "\n1,2,2", 1)
    assert (reply.text, reply.headers["Keeps-Locks"]) == (wanted, "yes")
    line = page.solve_and_repeat(goal="routes", source="@Start", sink="@Exit")
    assert line.endswith("level-edited.tmx --open 0 --lock 2 --routes 1 --from @Start --to @Exit")


def test_a_named_file_is_saved_as_it_is_now_with_its_paths_kept(page, tmp_path):
    (tmp_path / "game").mkdir()
    level, _ = write_level(tmp_path / "game")
    with serving(open_source(Source.at("game/level.tmx"), "plan", None, "0")) as address:
        page.client.base_url = address
        page.take(page.post("setup").json()["opened"])
        assert page.solve_and_repeat() == "gridwright plan game/level.tmx --open 0"
        level.write_text(later := LEVEL.replace("drip", "drums"), newline="")
        page.letters[1, 3], page.letters[3, 1] = ".", "#"
        rows = later.split("\n")
        rows[7], rows[9] = "2,0,0,0,0,1,1,0,2,", "2,2,0,1,0,1,1,0,2,"
        assert page.ask("map").text == "\n".join(rows)


def test_pasted_text_is_among_the_files_that_the_line_needs(page):
    page.open({"pasted.txt": b"0\t1\t0\n0\t1\t0\n"})
    Path("pasted.txt").unlink()
    assert page.solve_and_repeat() == "gridwright plan pasted.txt"


def test_a_map_that_cannot_be_edited_still_has_its_line(page):
    page.open({"scan.jpg": picture(np.kron([[255, 0, 255]], np.ones((8, 8))), "JPEG")})
    page.solve_and_repeat()
    page.letters[0, 0] = "#"
    with pytest.raises(AssertionError, match=r"cannot write scan\.jpg"):
        page.ask("map")


def test_land_is_planned_in_hectares_and_metres(page, tmp_path):
    pytest.importorskip("rasterio")
    land = write_land(tmp_path / "land.tif", [[41, 41, 52, 52, 42, 52, 41, 41]] * 4)
    page.open({"land.tif": land.read_bytes()}, open="41..43")
    page.letters[0, 0] = "#"
    assert page.solve_and_repeat(goal="grow", budget=0.5, unit="ha").endswith("--budget 0.5ha")
    assert page.solve_and_repeat(square="100m").endswith("--width 100m")


@pytest.mark.parametrize("name", ["-a b;$(touch x)'.txt", "../up.txt", "two\nlines.txt"])
def test_a_files_name_stays_one_word_of_the_line(page, client, name):
    query = {"name": name, "size": len(ROOMS), "problem": "plan", "open": ".", "lock": "L"}
    page.take(opened := client.post("api/open", params=query, content=ROOMS).json())
    assert not {"/", "\n"} & set(opened["source"])
    Path(opened["source"]).write_text(ROOMS)
    page.solve_and_repeat()


@pytest.mark.usefixtures("poor_search")
def test_a_larger_budget_never_buys_less_and_the_line_still_repeats(page):
    page.draw(as_text([[0, 0, 1, 0, 0, 1, 1, 1, 1, 0]]))
    assert page.solve_and_repeat(goal="grow", budget=1).endswith("--budget 1")
    answer = page.ask("solve", problem="plan", goal="grow", budget=3).json()
    assert answer["scene"]["caption"]["en"].startswith("size 4,")
    assert page.repeat(answer).endswith("--budget 3 --start map-start.npy")


def test_only_the_answer_on_show_is_saved(page, client):
    page.draw(ROOMS)
    earlier = page.ask("solve", problem="plan").json()
    page.ask("solve", problem="walls")
    reply = client.post("api/save", json={"tab": "one", "answer": earlier["name"], "kind": "svg"})
    assert reply.json()["forgotten"] == "answer"
