"""What programs may rely on in every later release. Add to these lists; never take away."""

import argparse
import dataclasses
import inspect
import json
import pkgutil
from pathlib import Path

import pytest

import gridwright
from gridwright._cli import main
from gridwright._cli.parser import build_parser

EXAMPLES = Path(__file__).parents[1] / "examples"

FUNCTIONS = {
    "route_pipes": (
        "(blocked, *, moves='forward', source='left', sink='right', shared_ends=False, "
        "locked=None, radius=0)"
    ),
    "break_walls": "(blocked, *, connectivity=4, width=1, weights=None, locked=None, threads=None)",
    "break_walls_chunked": "(blocked, *, connectivity=4, width=1, weights=None, locked=None)",
    "wire_cores": "(cores, *, blocked=None, weights=None, bends=False, progress=None)",
    "join_regions": (
        "(blocked, *, targets=None, min_size=1, width=1, connectivity=4, costs=None, "
        "locked=None, seconds=None, progress=None)"
    ),
    "grow_region": (
        "(blocked, budget, *, targets=None, connectivity=4, costs=None, weights=None, "
        "locked=None, start=None, seconds=None, progress=None)"
    ),
    "open_routes": (
        "(blocked, count, *, moves=4, source='left', sink='right', shared_ends=False, costs=None, "
        "locked=None, radius=0)"
    ),
    "inflate_walls": "(blocked, radius, *, cell_size=1)",
    "read_map": (
        "(path, *, format=None, open_values=None, locked_values=None, layer=None, regions=(), "
        "within=(), blocked=(), no_data='locked')"
    ),
    "write_map": "(path, values, *, like=None, costs=None)",
}
RESULTS = {
    "Pipes": "clearance count cut passages routes unlocks",
    "Walls": "best gains labels region_count region_sizes sizes",
    "ChunkedWalls": "best gains region_count sizes",
    "Wiring": "connected length unconnected weight wires",
    "Plan": "blocked bound cells corridors cost mesh_size optimal",
}
RECORDS = {
    "Break": "row col size gain regions",
    "Map": "blocked locked placement no_data",
    "Placement": "transform crs unit period",
}
ERRORS = {"GridError": ValueError, "GridWarning": UserWarning}

MAP_METHODS = {
    "mask": "(self, where)",
    "costs": "(self, table)",
    "values": "(self, path=None)",
    "areas": "(self)",
    "write_edited": "(self, path, cells, *, fill=None)",
}

_MAP_FLAGS = "--input-format --input-layer --json --show --picture --output"
_RULE_FLAGS = "--open --lock --locked --blocked --no-data"
FLAGS = {
    "pipes": f"{_MAP_FLAGS} {_RULE_FLAGS} --moves --from --to --radius --require",
    "walls": (
        f"{_MAP_FLAGS} {_RULE_FLAGS} --connectivity --width --weights --by-area --best "
        "--layer --threads --scheduler --radius --require --within"
    ),
    "cores": f"{_MAP_FLAGS} --bends --blocked --weights",
    "plan": (
        f"{_MAP_FLAGS} {_RULE_FLAGS} --regions --within "
        "--costs --targets --min-size --budget --weights "
        "--by-area --routes --from --to --moves --connectivity --seconds --edited --fill "
        "--width --radius --start"
    ),
    "problems": "--json --search --no-sandbox",
    "collections": "--name --json",
    "check": (
        "--json --time-limit --memory-limit --strict --seed --stress --using --input --watch "
        "--report --no-sandbox --no-sanitize"
    ),
    "answer": "--store --no-sandbox",
    "new": "--reference --sample --rule --confirm --validator --checker --tolerance --no-sandbox",
    "generate": "--kind --size --seed --list --suite --package --no-sandbox",
    "validate": "--no-sandbox",
    "explore": "--port --no-browser --input-format --input-layer --open --lock",
    "doctor": "",
    "completion": "",
}


def inside(key, keys):
    return " ".join([key, *(f"{key}.{each}" for each in keys.split())])


_MAP_KEYS = inside("map", "rows cols open blocked locked no_data")
_PIPES_KEYS = f"{_MAP_KEYS} count routes cut unlocks {inside('passages', 'cells width')}"
_WALLS_KEYS = f"{_MAP_KEYS} region_count {inside('best', 'row col size gain regions')}"
_PLAN_KEYS = (
    f"{_MAP_KEYS} map.no_cost cells cost bound optimal interrupted "
    f"{inside('corridors', 'cells cost regions benefit')} {inside('mesh_size', 'before after')}"
)
_PROBLEM_KEYS = "name numbers title site technique passed"
_LIMIT_KEYS = " ".join(inside(each, "seconds megabytes") for each in ("C++", "Java", "Python"))
_DUNGEON = "maps/dungeon.txt --lock X"
JSON_KEYS = {
    "pipes inputs/pipes.txt": _PIPES_KEYS,
    f"pipes {_DUNGEON} --from 1,1 --to 7,3": (
        f"{_PIPES_KEYS} {inside('clearance', 'radius radius_m pinch')}"
    ),
    "walls inputs/walls.txt": f"{_WALLS_KEYS} sizes",
    "walls inputs/walls.txt --layer labels": f"{_WALLS_KEYS} labels",
    "walls maps/habitat.tif --open 1 --width 3 --layer gains": (
        f"{_WALLS_KEYS} gains area_unit best.x best.y best.area best.area_gain"
    ),
    "cores inputs/cores.txt": inside("boards", "connected weight length wires unconnected"),
    f"plan {_DUNGEON}": f"{_PLAN_KEYS} groups",
    f"plan {_DUNGEON} --budget 3": (
        f"{_PLAN_KEYS} size {inside('smaller_budgets', 'budget cost size')}"
    ),
    f"plan {_DUNGEON} --from 1,1 --to 1,22": f"{_PLAN_KEYS} count routes",
    "problems": _PROBLEM_KEYS,
    "problems maze": (
        f"{_PROBLEM_KEYS} statement rules {inside('example', 'input output')} "
        + inside("limits", _LIMIT_KEYS)
    ),
    "check walls solutions/pipes.py --input inputs/walls.txt": (
        "source problem language verdict error hint warnings stderr compiler_output passed "
        "sandbox tried_up_to cpu_seconds peak_bytes "
        + inside("counterexample", "input expected actual printed file replay")
    ),
}


def key_paths(value, prefix=""):
    if isinstance(value, list) and value:
        return key_paths(value[0], prefix)
    if not isinstance(value, dict):
        return set()
    inner = (key_paths(item, f"{prefix}{key}.") for key, item in value.items())
    return {prefix + key for key in value}.union(*inner)


def test_exports_are_these_and_all_else_is_private():
    assert set(gridwright.__all__) == {*FUNCTIONS, *RESULTS, *RECORDS, *ERRORS}
    assert {n for n in vars(gridwright) if n[0] != "_"} <= {*gridwright.__all__, "extras"}
    modules = [module.name for module in pkgutil.iter_modules(gridwright.__path__)]
    assert [name for name in modules if name[0] != "_"] == ["extras"]


@pytest.mark.parametrize("name", FUNCTIONS | MAP_METHODS)
def test_signatures(name):
    function = getattr(gridwright if name in FUNCTIONS else gridwright.Map, name)
    parameters = inspect.signature(function).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert str(bare) == (FUNCTIONS | MAP_METHODS)[name]


@pytest.mark.parametrize("name", RESULTS)
def test_parts_of_results(name):
    parts = [part for part in dir(getattr(gridwright, name)) if part[0] != "_"]
    assert parts == RESULTS[name].split()


def test_parts_that_are_reached_through_a_result():
    room = [[0, 1, 0]]
    assert gridwright.join_regions(room).groups == 1
    assert gridwright.grow_region(room, 1).size == 2
    plan = gridwright.open_routes(room, 1)
    assert plan.count == len(plan.routes) == 1
    pipes = gridwright.route_pipes(plan.blocked, moves=4)
    assert pipes.passages[0].width == len(pipes.passages[0].cells) == 1
    assert pipes.clearance._fields == ("radius", "pinch")


@pytest.mark.parametrize("name", RECORDS)
def test_fields_of_records(name):
    fields = dataclasses.fields(getattr(gridwright, name))
    assert [field.name for field in fields] == RECORDS[name].split()


@pytest.mark.parametrize("name", ERRORS)
def test_errors(name):
    assert issubclass(getattr(gridwright, name), ERRORS[name])


def test_commands_and_flags():
    (commands,) = (a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction))
    found = {name: set(parser._option_string_actions) for name, parser in commands.choices.items()}
    common = {"-h", "--help", "--lang"}
    assert found == {name: {*common, *flags.split()} for name, flags in FLAGS.items()}


@pytest.mark.parametrize("command", JSON_KEYS)
def test_json_keys(command, capsys, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    main([*command.split(), "--json"])
    assert key_paths(json.loads(capsys.readouterr().out)) == set(JSON_KEYS[command].split())
