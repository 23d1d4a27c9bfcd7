"""Problem packages under problemtools' verifyproblem: `make package-check`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from judge.catalogue import own_problem

from gridwright._cli import main
from gridwright._judge.catalogue import PROBLEMS, built_in


def warnings_about(problem, folder):
    """An error fails the test here."""
    package = folder / "package"
    assert main(["generate", str(problem), "--package", str(package)]) == 0
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        [shutil.which("verifyproblem"), package],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert " 0 errors" in result.stdout
    # The licence is for whoever publishes the package to choose.
    lines = (result.stdout + result.stderr).splitlines()
    return [line for line in lines if "WARNING" in line and "License" not in line]


@pytest.mark.parametrize("name", [each.name for each in PROBLEMS if not built_in(each).signature])
def test_a_problem_of_the_catalogue(name, tmp_path):
    assert not warnings_about(name, tmp_path)


@pytest.mark.parametrize("statement", ["", "# 9% $x_1$\n\n- `a_b\\` & [c] <b>\n\n```\n#.#\n```\n"])
def test_a_problem_of_ones_own(statement, tmp_path):
    assert not warnings_about(own_problem(tmp_path / "나의 maze_2", statement), tmp_path)
