"""generate --package. `make package-check` holds the packages to problemtools."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml
from judge.catalogue import has_toolchain, own_problem, with_inputs

from gridwright._base.errors import GridError
from gridwright._judge.authoring.export.package import write_package
from gridwright._judge.authoring.export.statement import as_html, as_latex
from gridwright._judge.check import Options, check
from gridwright._judge.lookup import find_problem
from gridwright._judge.programs.program import Submission

pytestmark = pytest.mark.usefixtures("quick")


def test_a_package_has_its_limits_and_no_worst_case():
    cores = find_problem("cores")
    worst = cores.inputs.plan[0]._replace(size=(12, 12))
    problem = with_inputs(
        cores,
        example_cases=cores.inputs.example_cases[:1] * 2,
        plan=[cores.inputs.plan[0], worst],
        is_worst=lambda case: case[0]["N"] == 12,
    )
    assert write_package(problem, Path("cores.zip"), 0, "ko") == (2, [worst.name])
    with zipfile.ZipFile("cores.zip") as package:
        data = [name.removeprefix("data/") for name in package.namelist() if name.endswith(".in")]
        assert data == ["sample/001-example.in", f"secret/002-{cores.inputs.plan[0].name}.in"]
        assert package.read("data/sample/001-example.ans") == b"#1 6\n"
        assert package.read(".timelimit") == b"2\n"
        assert yaml.safe_load(package.read("problem.yaml"))["limits"]["memory"] == 256
        assert "프로세서" in package.read("problem_statement/problem.html").decode()


def test_the_validator_of_ones_own_problem_needs_only_the_package(gridwright):
    problem = with_inputs(find_problem(own_problem("mine")), plan=())
    Path("mine/marks.csv").write_text("not for the package")
    write_package(problem, Path("package"), 0, "en")
    assert gridwright("generate", "mine", "--package", "package")[0] == 2  # It is never replaced.
    shutil.rmtree("mine")
    validator = Path("package/input_validators/gridwright")
    assert "marks.csv" not in zipfile.ZipFile(validator / "problem.zip").namelist()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for data, status in ((b"2 2\n11\n11\n", 42), (b"2 2\n10\n02\n", 43)):
        command = [sys.executable, validator / "validate.py"]
        done = subprocess.run(command, input=data, env=os.environ | {"PATH": path})
        assert done.returncode == status


def packaged_solution(name, source):
    """The package's solution for a problem whose reference is `source`: it counts the ones."""
    Path("mine/cases").mkdir(parents=True)
    Path("mine/cases/1.in").write_text("2 3\n101\n011\n")
    Path("mine", name).write_text(source)
    Path("mine/problem.toml").write_text(
        f'format = 1\nreference = "{name}"\ninput = "N M\\ngrid: N rows of M, packed"\n'
        'rules = ["1 <= N, M <= 5", "grid in (0, 1)"]\n'
    )
    write_package(with_inputs(find_problem("mine"), plan=()), Path("package"), 0, "en")
    (solution,) = Path("package/submissions/accepted").iterdir()
    return solution


def printed(*command):
    return subprocess.run(command, input=b"1 4\n1101\n", capture_output=True, check=True).stdout


@pytest.mark.skipif(not has_toolchain("a.java"), reason="no JDK")
def test_a_java_solution_is_named_for_its_class():
    source = """package week3.boj;
        class Cell {}
        public class Count { public static void main(String[] words) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            int rows = in.nextInt(), cols = in.nextInt(), ones = 0;
            while (rows-- > 0) ones += in.next().replace("0", "").length();
            System.out.println(ones);
        } }"""
    solution = packaged_solution("reference.java", source)
    printed("javac", "-d", ".", solution)
    assert printed("java", "-cp", ".", solution.stem).strip() == b"3"


@pytest.mark.skipif(os.name == "nt", reason="the judges that take a package run on Linux")
def test_a_solution_that_opens_files_uses_the_standard_streams():
    source = """import sys
sys.stdout = open("first.txt", "w")
sys.stdin = open("second.txt")
input()
print(sys.stdin.read().count("1"))
"""
    assert printed(sys.executable, packaged_solution("reference.py", source)) == b"3\n"


@pytest.mark.skipif(os.name == "nt", reason="there a stand-in plays /dev/stdin too")
def test_a_solution_that_cannot_do_without_its_file_is_refused():
    source = 'print("".join(open("./" + "in.txt").readlines()[1:]).count("1"))'
    with pytest.raises(GridError, match=r"in\.txt, which another judge will not have"):
        packaged_solution("reference.py", source)
    assert os.listdir() == ["mine"]


def test_a_statement_stays_text():
    problem = find_problem(own_problem("mine", "**5%** of `a_b` <script> \\input{x}"))
    assert (
        r"\textbf{5\%} of \texttt{a\_b} \textless{}script\textgreater{} \textbackslash{}input\{x\}"
    ) in as_latex(problem)
    assert "<script>" not in as_html(problem, "en")


@pytest.mark.skipif(not has_toolchain("a.cpp"), reason="no C++ compiler")
@pytest.mark.parametrize("name", ["pipes", "walls", "cores"])
@pytest.mark.slow
def test_a_solution_that_stands_in_for_the_library_is_right(name):
    problem = find_problem(name)
    solution = Submission(problem.listing.folder / "solution.cpp")
    assert check(problem, solution, Options()).verdict == "AC"
