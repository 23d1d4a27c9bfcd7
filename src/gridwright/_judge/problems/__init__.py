"""The problems that can be judged: one module each."""

from gridwright._errors import GridError, quoted
from gridwright._judge.problem import Problem
from gridwright._judge.problems.cores import CORES
from gridwright._judge.problems.pipes import PIPES
from gridwright._judge.problems.walls import WALLS

PROBLEMS = (PIPES, WALLS, CORES)
CHOICES = ", ".join(f"{problem.name} ({' or '.join(problem.numbers)})" for problem in PROBLEMS)


def find_problem(name_or_number: str) -> Problem:
    for problem in PROBLEMS:
        if name_or_number.lower() in (problem.name, *problem.numbers):
            return problem
    raise GridError(f"there is no problem {quoted(name_or_number)}; choose from {CHOICES}")
