"""The contest answers, straight from the kernels. Each problem loads only its own."""

from gridwright._formats.contest.write import cores_output, last_digits, pipes_output
from gridwright._solvers.bits import BitGrid


def answer_text(problem: str, grids: list[BitGrid]) -> bytes:
    """The output that the contest expects for what `read_contest` gave."""
    return {"pipes": _pipes, "walls": _walls, "cores": _cores}[problem](grids)


def _pipes(grids: list[BitGrid]) -> bytes:
    from gridwright._solvers.pipes.forward_kernel import lay_routes

    return pipes_output(lay_routes(grids[0]))


def _walls(grids: list[BitGrid]) -> bytes:
    from gridwright._solvers.walls.plain import plain_sizes

    return b"".join(map(last_digits, plain_sizes(grids[0])))


def _cores(grids: list[BitGrid]) -> bytes:
    from gridwright._solvers.cores.straight import choose_rays

    return cores_output(sum(length for *_, length in choose_rays(board)) for board in grids)
