"""--blocked closes cells, and --locked says that it does not."""

import numpy as np
import pytest

HALL = ".....\n..#..\n.....\n"
FILES = {"band.txt": "..#..\n" * 3}


@pytest.mark.parametrize("place", ["band.txt", "0,2:2,2", "0,2 --blocked 2,2 --blocked 1,2"])
def test_blocked_cells_are_locked_walls(command, place):
    def answer(name):
        return command(f"{name} --blocked {place} --json", HALL, FILES).json()

    pipes, walls, plan = answer("pipes"), answer("walls"), answer("plan")
    assert (pipes["count"], pipes["unlocks"]) == (0, [])
    assert (walls["region_count"], walls["best"]) == (2, [])
    assert (plan["groups"], plan["cells"]) == (2, [])
    assert (walls["map"]["blocked"], walls["map"]["locked"]) == (3, 3)


def test_letters_that_are_blocked_need_no_rule(command):
    summary = command("walls --blocked @K", ".K.#\n").out
    assert "2 blocked, 1 of them locked (--blocked @K)" in summary


def test_a_body_keeps_clear_of_blocked_cells(command):
    line, field = "pipes --radius 1.5 --json", ".....\n" * 3
    assert command(line, field).json()["count"] == 1
    assert command(f"{line} --blocked 0,2", field).json()["count"] == 0


def test_a_bad_or_overwritten_place_is_refused(command):
    assert command("pipes --blocked 9,9", HALL).is_refusal("--blocked 9,9: this is off the map")
    np.save("band.npy", np.eye(3, 5))
    done = command("walls --blocked band.npy --output band.npy", HALL)
    assert done.is_refusal("would overwrite the input")


@pytest.mark.parametrize("name", ["pipes", "walls --json", "plan"])
def test_locked_counts_the_cells_that_it_leaves_open(command, name):
    done = command(f"{name} --locked band.txt", HALL, FILES)
    assert "leaves 2 open cells open; --blocked" in done.err
    assert command(f"{name} --locked band.txt", FILES["band.txt"]).err == ""


def test_both_work_in_chunks(command, monkeypatch):
    pytest.importorskip("dask")
    command("walls --layer labels --output field.zarr", ".....\n" * 3, FILES)
    line = "walls field.zarr --open 1 --locked band.txt --blocked 0,2:1,2 --json"
    whole = command(line)
    monkeypatch.setattr("gridwright._cli.maps.walls.CHUNKED_ABOVE", 0)
    monkeypatch.setattr("gridwright._cli.maps.walls.solve_in_memory", None)
    assert command(line) == whole
    assert "leaves 1 open cell open" in whole.err
