"""Folders of testcase.ac and Kattis packages, by their paths."""

import shutil
from pathlib import Path

import pytest
import yaml
from judge.other_formats import KATTIS, NO_NEGATIVES, SUM, TESTCASE_AC, judged, written

from gridwright._judge.external import ExternalProgram
from gridwright._judge.limits import Runtime
from gridwright._judge.lookup import find_problem

pytestmark = pytest.mark.usefixtures("few_runs")
needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")


def test_a_folder_of_testcase_ac_is_judged_by_its_limits_and_cases(gridwright):
    folder = written(
        "sum", TESTCASE_AC | {"testcase_1.txt": "1\r\n7", "singlegen.py": "print(1, 0, sep='\\n')"}
    )
    problem = find_problem("sum")
    assert problem.limits[Runtime.NATIVE] == (1.5, 128)
    cases = [test.data for test in problem.inputs.suite(0)]
    assert {b"1\n7\n", b"2\n1 2\n", b"1\n0\n"} < set(cases)
    assert judged(gridwright, folder, SUM)["passed"] == len(cases) == 7
    assert judged(gridwright, folder, NO_NEGATIVES)["verdict"] == "WA"


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r"), ("utf-16", "\r\n")])
def test_a_stored_case_is_the_same_however_it_was_saved(encoding, line_end):
    folder = written("sum", TESTCASE_AC)
    for name in ("sample_1.in", "sample_1.out"):
        (folder / name).write_text(TESTCASE_AC[name], encoding, newline=line_end)
    problem = find_problem("sum")
    assert problem.inputs.examples == [b"2\n1 2\n"]
    assert problem.expected(b"2\n1 2\n") == "3"


def test_the_next_check_runs_none_of_the_problems_programs_until_one_changes(monkeypatch):
    def suite():
        problem = find_problem("sum")
        return [(test, problem.reference.answer(test.data)) for test in problem.inputs.suite(0)]

    written("sum", TESTCASE_AC)
    first = suite()
    with monkeypatch.context() as patch:
        patch.delattr(ExternalProgram, "execute")
        assert suite() == first
    written("sum", {"correct.py": "print('other')"})
    assert suite()[-1][1] == "other\n"


@pytest.mark.parametrize(
    ("output", "is_right"),
    [("1 2 3", True), ("1\n2 \n3\n\n", True), ("1  2\n3", False), ("1 2", False)],
)
def test_a_line_end_is_as_good_as_one_space(output, is_right):
    written("sum", TESTCASE_AC | {"correct.py": "print('1 2\\n3')"})
    assert (find_problem("sum").complaint(b"", output) is None) == is_right


def test_an_empty_output_can_be_right_and_a_problem_can_have_no_input(gridwright):
    folder = written("quiet", {"metadata.yaml": "outputOnly: true", "correct.py": "pass"})
    assert judged(gridwright, folder, "pass")["verdict"] == "AC"
    assert judged(gridwright, folder, "print(0)")["verdict"] == "WA"


@pytest.mark.parametrize(
    "fault",
    [
        NO_NEGATIVES,
        SUM.replace("input().split()", "(w for w in input().split() if int(w) >= 0 or 1 / 0)"),
    ],
)
@pytest.mark.parametrize("name", ["correct_a.py", "correct_z.py"])
def test_a_case_is_left_out_where_the_references_disagree_or_fail(gridwright, name, fault):
    folder = written("sum", TESTCASE_AC | {"correct.py": None, "correct_m.py": SUM, name: fault})
    source = SUM if name == "correct_a.py" else NO_NEGATIVES
    report = judged(gridwright, folder, source)
    assert report["verdict"] == "AC"
    assert any("left out" in warning for warning in report["warnings"])


@needs_compiler
def test_a_reference_is_not_believed_where_it_overflows(gridwright):
    reference = """#include <stdio.h>
        int main() { int n, a, b; scanf("%d%d%d", &n, &a, &b); printf("%d", a + b); }"""
    written("sum", TESTCASE_AC | {"correct.py": None, "correct.c": reference})
    problem = find_problem("sum")
    assert problem.reference.is_sure(b"2\n2000000000 1\n")
    assert not problem.reference.is_sure(b"2\n2000000000 2000000000\n")


@needs_compiler
def test_a_fault_that_the_reference_has_on_every_input_excuses_nothing():
    reference = """#include <stdio.h>
        volatile int unused = 2147483647;
        int main() { unused++; puts("3"); }"""
    written("sum", TESTCASE_AC | {"correct.py": None, "correct.c": reference})
    assert find_problem("sum").reference.is_sure(b"1\n3\n")


@needs_compiler
def test_the_validator_finds_the_shared_header_and_refuses_cases(gridwright, monkeypatch):
    monkeypatch.setattr("gridwright._judge.loaders.testset.inputs._MOST_MISSES", 2)
    written("all", {"third_party/testlib/testlib.h": "#include <cstdio>\nconst int MOST = 4;\n"})
    validator = """#include "testlib.h"
        int main() { int n; scanf("%d", &n); fputs("FAIL long", stderr); return n > MOST; }"""
    generator = "import sys\nprint(n := min(int(sys.argv[1]) + 2, 5))\nprint(*[1] * n)"
    folder = written(
        "all/testcase/site/7",
        TESTCASE_AC | {"validator.cpp": validator, "generator_small.py": generator},
    )
    assert gridwright("generate", folder)[1] == "3\n1 1 1\n"
    assert gridwright("generate", folder, "--seed", 1)[0] == 2
    Path("long.in").write_text("5\n1 1 1 1 1\n")
    assert gridwright("validate", folder, "long.in")[:2] == (1, "validator.cpp refuses it: long\n")


@needs_compiler
def test_an_acceptance_says_whether_full_size_was_reached(gridwright):
    header = """#include <cstdio>
        #include <cstdlib>
        void registerValidation(int, char**) {}
        struct {
            int readInt(int least, int most, const char*) {
                int n;
                if (scanf("%d", &n) != 1 || n < least || n > most) exit(1);
                return n;
            }
            void readEoln() {}
            void readEof() {}
        } inf;"""
    validator = """#include "testlib.h"
        int main(int argc, char** argv) {
            registerValidation(argc, argv);
            inf.readInt(1, 5000, "n"); inf.readEoln(); inf.readEof();
        }"""
    files = {"testlib.h": header, "validator.cpp": validator, "generator.py": "print(3)"}
    echo, short_table = "print(input())", "print(range(100)[int(input())])"
    whole = judged(gridwright, written("whole", files | {"correct.py": echo}), echo)
    assert "full size" in whole["tried_up_to"]
    assert "'5000'" in whole["tried_up_to"]
    assert not any("size" in warning for warning in whole["warnings"])
    part = judged(gridwright, written("part", files | {"correct.py": short_table}), echo)
    assert "full size" not in part["tried_up_to"]
    assert any("could not answer the largest" in warning for warning in part["warnings"])


@needs_compiler
def test_a_checker_gets_the_outputs_without_their_last_line_end():
    checker = """#include <stdio.h>
        int main(int, char **names) {
            FILE *output = fopen(names[2], "r");
            return fgetc(output) % 2 || fgetc(output) != EOF;
        }"""
    problem = find_problem(str(written("even", TESTCASE_AC | {"checker.cpp": checker})))
    assert problem.complaint(b"1\n2\n", "4\n") is None
    assert problem.complaint(b"1\n2\n", "5\n")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (TESTCASE_AC | {"correct.py": None}, "has no reference"),
        (TESTCASE_AC | {"correct.py": "print("}, "correct.py: it does not compile"),
        (TESTCASE_AC | {"metadata.yaml": "timeLimitMs: soon"}, "timeLimitMs must be a number"),
        (TESTCASE_AC | {"metadata.yaml": "title: ["}, "metadata.yaml: it is not a YAML mapping"),
        (KATTIS | {"problem.yaml": "validation: custom interactive"}, "package with interactive"),
        (KATTIS | {"problem.yaml": "validation: custom"}, "an output validator that is not"),
        (KATTIS | {"problem.yaml": "validator_flags: exact"}, "has no flag 'exact'"),
    ],
)
def test_a_broken_problem_says_why(gridwright, files, cause):
    Path("my.py").write_text(SUM)
    status, _, errors = gridwright("check", written("sum", files), "my.py")
    assert status == 2
    assert cause in errors


def test_a_package_is_judged_by_its_data_and_shrunk_through_its_validator(gridwright):
    folder = written("sum", KATTIS)
    assert set(find_problem("sum").limits.values()) == {(3, 300)}
    assert judged(gridwright, folder, SUM)["passed"] == 2
    count, *values = judged(gridwright, folder, NO_NEGATIVES)["counterexample"]["input"].split()
    assert int(count) == len(values) < 4


def test_a_package_with_no_program_that_we_can_run_is_judged_but_not_shrunk(gridwright):
    files = {name: text for name, text in KATTIS.items() if not name.endswith(".py")}
    folder = written("sum", files | {"input_validators/check.ctd": "INT(1, 9)"})
    for _ in ("found", "saved"):
        report = judged(gridwright, folder, NO_NEGATIVES)
        assert report["counterexample"]["input"] == KATTIS["data/secret/group/a.in"]
        assert "was not shrunk" in report["warnings"][0]


@pytest.mark.parametrize(
    ("files", "right", "wrong"),
    [
        ({}, "yes\n1.0", "Yes 1"),
        ({"problem.yaml": "validator_flags: case_sensitive"}, "Yes  1.0", "yes 1.0"),
        ({"problem.yaml": "validator_flags: space_change_sensitive"}, "YES 1.0", "Yes  1.0"),
        (
            {"data/testdata.yaml": "output_validator_flags: float_tolerance 0.1"},
            "Yes 1.05",
            "Yes 1.2",
        ),
        (
            {"data/test_group.yaml": "output_validator_args: [float_absolute_tolerance, 2]"},
            "Yes 3",
            "Yes 4",
        ),
    ],
)
def test_the_default_output_validator_follows_its_flags(files, right, wrong):
    checker = find_problem(str(written("sum", KATTIS | files))).checker
    assert checker(b"", "Yes 1.0", right) is None
    assert checker(b"", "Yes 1.0", wrong)


@pytest.mark.parametrize(
    ("settings", "place"),
    [
        ("validation: custom\nvalidator_flags: 2", "output_validators/near"),
        ("problem_format_version: 2025-09\nvalidator_flags: 2", "output_validator"),
    ],
)
def test_an_output_validator_is_called_in_the_packages_way(settings, place):
    main = """import pathlib, sys
from distance import between
if between(input(), open(sys.argv[2]).read()) <= int(sys.argv[4]): sys.exit(42)
pathlib.Path(sys.argv[3], "judgemessage.txt").write_text("too far")
sys.exit(43)
"""
    module = "def between(a, b): return abs(int(a) - int(b))"
    files = {"problem.yaml": settings, f"{place}/main.py": main, f"{place}/distance.py": module}
    checker = find_problem(str(written("sum", KATTIS | files))).checker
    assert checker(b"", "5", "7") is None
    assert checker(b"", "5", "8").en == "too far"


def test_a_tolerance_survives_the_way_through_a_package(gridwright):
    settings = 'format = 1\ninput = "N"\nrules = ["1 <= N <= 3"]\n'
    files = {
        "reference.py": "print(1 / int(input()))",
        "problem.toml": settings + "tolerance = 0.01",
    }
    assert gridwright("generate", written("own", files), "--package", "out")[0] == 0
    assert (
        "case_sensitive" in yaml.safe_load(Path("out/problem.yaml").read_text())["validator_flags"]
    )
    assert judged(gridwright, "out", "print(round(1 / int(input()), 2))")["verdict"] == "AC"
    assert "another judge's format" in gridwright("generate", "out", "--package", "again")[2]
    written("own", {"problem.toml": settings + 'checker = "reference.py"'})
    assert "has a checker program" in gridwright("generate", "own", "--package", "again")[2]
