"""A judge for learners of algorithms, and a planner for real maps.

The judge is the command `gridwright check`: it gives you a small input on which your program
fails. The planner and the solvers under it are also this library:

- `join_regions`, `grow_region`, `open_routes`: which walls are the cheapest to open?
- `route_pipes`: how many routes can cross the map without sharing a cell?
- `break_walls`: how large a region would breaking each wall make?
- `wire_cores`: how can the most cores be wired to the border, with the least wire?

The names in `__all__` are the public interface, with `gridwright.extras` for authors of problems.
Every other submodule is private.
"""

__version__ = "2.0.0"

__all__ = [
    "Break",
    "ChunkedWalls",
    "GridError",
    "GridWarning",
    "Map",
    "Pipes",
    "Placement",
    "Plan",
    "Walls",
    "Wiring",
    "break_walls",
    "break_walls_chunked",
    "grow_region",
    "inflate_walls",
    "join_regions",
    "open_routes",
    "read_map",
    "route_pipes",
    "wire_cores",
    "write_map",
]

# Importing `typing` or NumPy would take longer than answering the largest contest input, so
# names load on first use, and modules on the contest path spell TYPE_CHECKING this way.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridwright._base.errors import GridError, GridWarning
    from gridwright._grid.map import Map, Placement
    from gridwright._maps.io import read_map, write_map
    from gridwright._solvers.clearance.body import inflate_walls
    from gridwright._solvers.cores.solve import Wiring, wire_cores
    from gridwright._solvers.pipes.solve import Pipes, route_pipes
    from gridwright._solvers.plans.plan import Plan
    from gridwright._solvers.plans.routes.solve import open_routes
    from gridwright._solvers.plans.solve import grow_region, join_regions
    from gridwright._solvers.walls.best import Break
    from gridwright._solvers.walls.chunked.solve import ChunkedWalls, break_walls_chunked
    from gridwright._solvers.walls.solve import Walls, break_walls
else:
    _HOMES = {
        "_base.errors": ("GridError", "GridWarning"),
        "_maps.io": ("read_map", "write_map"),
        "_grid.map": ("Map", "Placement"),
        "_solvers.cores.solve": ("Wiring", "wire_cores"),
        "_solvers.plans.routes.solve": ("open_routes",),
        "_solvers.plans.plan": ("Plan",),
        "_solvers.plans.solve": ("grow_region", "join_regions"),
        "_solvers.pipes.solve": ("Pipes", "route_pipes"),
        "_solvers.clearance.body": ("inflate_walls",),
        "_solvers.walls.best": ("Break",),
        "_solvers.walls.chunked.solve": ("ChunkedWalls", "break_walls_chunked"),
        "_solvers.walls.solve": ("Walls", "break_walls"),
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


del TYPE_CHECKING
