"""A source runs as it did in its author's editor, but with no more than a real judge offers."""

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gridwright._base.errors import GridError
from gridwright._judge.hints.portability import file_warning, java_warnings
from gridwright._judge.limits import Limits, Runtime, stated
from gridwright._judge.programs import build
from gridwright._judge.programs.availability import availability
from gridwright._judge.programs.named_files import redirect_files
from gridwright._judge.programs.program import CompileError, Submission, built
from gridwright._judge.programs.tool_choice import choice_for, parse_choice
from gridwright._judge.programs.tools import installed_tools

LIMITS = Limits(20, 512)
STDIO = "#include <stdio.h>\n"


def program(name, source, *command):
    submission = Submission(Path(name), command)
    if not any(installed_tools(submission.language)):
        pytest.skip(f"no toolchain for {name}")
    Path(name).write_text(source, "utf-8")
    return built(submission, LIMITS)


def run(name, source, *command):
    with program(name, source, *command) as ready:
        return ready.run(b"20\n", LIMITS)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "print(int(open('output_of_last_week.txt').read()) + 1)"),
        ("a.py", "print(int(input()) + 1, file=open('input.txt', 'w'))"),
        ("a.py", "print(int(input()) + 1, file=open('C:/sums', 'a'))"),
        ("a.py", "place = 'maps/first'\nprint(int(open(place).read()) + 1)  # It's 'b.txt'."),
        (
            "a.py",
            "import sys; sys.stderr = open('e.txt', 'w'); open('b.txt', 'w').write('21'); 1/0",
        ),
        ("a.py", "open('t.txt', 'w').write('21'); print(open('t.txt').read())"),
        (
            "a.c",
            STDIO + 'int main() { int n; freopen("z.txt", "w", stderr); fputs("7", stderr); '
            'fscanf(fopen("out", "r"), "%d", &n); fprintf(fopen("in", "w"), "%d", n + 1); }',
        ),
    ],
)
def test_a_files_role_follows_from_how_it_is_opened(name, source):
    assert run(name, source).stdout.strip() == b"21"


def test_any_written_file_may_hold_the_answer():
    result = run("a.py", "open('notes.txt', 'w').write('hm'); open('b.txt', 'w').write('21')")
    assert (result.stdout, result.other_outputs) == (b"hm", (b"21",))


@pytest.mark.parametrize(
    "source",
    ['// freopen("a.txt")', '/* "\n"a.txt" */', '#include "table.dat"', 'open(""); f("a")'],
)
def test_other_text_is_left_alone(source):
    assert redirect_files(source, ".cpp") == (source, [])


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        ("import sys\nsys.stdin = open('예제.txt')\nprint(input())", "예제.txt (line 2)"),
        ("print(input(), file=open('o.txt', 'w'))", "o.txt (line 1)"),
        ("import os\nprint(open('i.txt').read() if os.path.exists('i.txt') else input())", None),
        ("# open('i.txt')\nprint(input())", None),
    ],
)
def test_a_file_is_warned_of_only_if_the_program_needs_it(source, warning):
    with program("a.py", source) as ready:
        words = file_warning(ready, b"20\n", "20", LIMITS)
    assert warning in words.en if warning else words is None


MAIN = "{ public static void main(String[] a) {} }"


@pytest.mark.parametrize(
    ("source", "wanted", "warnings"),
    [
        (f"// package a;\nclass Cell {{}}\npublic class Main {MAIN}", "Main", []),
        (f"\npackage a.b;\npublic class Main {MAIN}", "Main", ["package line (line 2)"]),
        (f"public class Main {MAIN}", "Solution", ["class Main (line 1) to Solution"]),
        (f"public final class 빵집 {MAIN}", "Main", ["class 빵집 (line 1) to Main"]),
        (f"class Main {MAIN}\npublic class Cell {{}}", "Main", ["`public` off the class Cell"]),
        ("class Main { public static class Cell {} static void main() {} }", "Main", []),
        (f"class Main {MAIN}\npublic record Cell() {{}}", "Main", ["`public` off the class Cell"]),
        (f"class Cell {{}}\ninterface Maze {MAIN}", "Main", ["class Maze (line 2) to Main"]),
        (f"class Anything {MAIN}", None, []),
    ],
)
def test_java_that_a_real_judge_refuses(source, wanted, warnings):
    for expected, words in zip(warnings, java_warnings(source, wanted), strict=True):
        assert expected in words.en


@pytest.mark.parametrize(
    "header", ["public", "public strictfp", "public /* 3주차 */ final", "public @Deprecated\n"]
)
@pytest.mark.slow
def test_java_runs_under_any_header_and_keeps_its_strings(header):
    source = f"""package 공부.week3; import 공부.week3.답.Box;
        {header} class 답 {{ static class Box {{ String text = "답: public class A"; }}
        public static void main(String[] a) {{ System.out.print(new Box().text); }} }}"""
    assert run("Echo.java", source).stdout.decode() == "답: public class A"


def test_a_java_array_may_take_most_of_the_memory():
    source = "class A { public static void main(String[] a) { a = new String[100_000_000]; } }"
    assert run("A.java", source).usage.status == 0


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.cpp", "#include <string>\nusing namespace std; int size; int main() { return size; }"),
        ("a.cpp", "#include <string>\nint main() { return std::string().contains('a'); }"),
        ("a.c", "main() { return abs(0); }"),
    ],
    ids=["C++14", "C++23", "old C"],
)
def test_a_source_is_built_under_the_standard_that_takes_it(name, source):
    assert run(name, source).usage.status == 0


def test_a_source_has_only_the_standard_library(monkeypatch):
    Path("library").mkdir()
    Path("library/mine.py").write_text("")
    monkeypatch.setenv("PYTHONPATH", os.path.abspath("library"))
    for module in ("numpy", "gridwright", "mine"):
        stderr = run("a.py", f"import {module}").stderr
        assert stderr.splitlines()[1].startswith('  File "a.py", line 1')
        assert f"No module named '{module}'" in stderr
    assert run("a.py", "import mine, rich", sys.executable).usage.status == 0


@pytest.mark.parametrize("stack", [2**20, 2**40], ids=["in a thread", "as it is"])
def test_python_is_otherwise_as_usual(stack, monkeypatch):
    monkeypatch.setattr(build, "largest_stack", lambda _wanted: stack)
    assert run("a.py", "1 / 0").stderr.count("File") == 1
    source = """import pickle, sys
class Cell: pass
def depth(n):
    try: return depth(n + 1)
    except RecursionError: return n
pickle.dumps(Cell())
print(__name__, len(sys.argv), depth(0))
exit(3)"""
    isolated, plain = run("a.py", source), run("a.py", source, sys.executable)
    assert (isolated.usage.status, isolated.stdout.split()[:2]) == (3, [b"__main__", b"1"])
    assert 0 <= int(isolated.stdout.split()[2]) - int(plain.stdout.split()[2]) <= 2


@pytest.mark.parametrize(("command", "seen"), [((), b"None None"), ((sys.executable,), b"None 1")])
def test_the_environment_is_clean(command, seen, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("NODE_PATH", "1")
    source = "import os; print(os.getenv('FORCE_COLOR'), os.getenv('NODE_PATH'))"
    assert run("a.py", source, *command).stdout.strip() == seen


def test_javascript_recurses_deeply_where_the_stack_cannot_be_raised(monkeypatch):
    monkeypatch.setattr(build, "largest_stack", lambda _wanted: 2**20)
    source = """const depth = (n) => n && 1 + depth(n - 1);
        require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
            console.log(line); console.log(depth(300000)); process.exit(4); });"""
    result = run("a.js", source)
    assert (result.stdout, result.usage.status) == (b"20\n300000\n", 4)
    result = run("a.js", "throw Error(require('fs').readFileSync(0))")
    assert (result.usage.status, "Error: 20" in result.stderr) == (1, True)


@pytest.mark.skipif(not shutil.which("gcc"), reason="no gcc")
def test_a_named_compiler_finds_relative_paths_and_has_the_last_word():
    Path("headers").mkdir()
    Path("headers/mine.h").write_text(STDIO + "#ifdef __OPTIMIZE__\n#error\n#endif\n")
    source = '#include "mine.h"\nint main() { puts("21"); }'
    assert run("a.c", source, "gcc", "-Iheaders", "-O0", "-lm").stdout.strip() == b"21"
    with pytest.raises(CompileError, match=r"a\.c:1"):
        run("a.c", source)


@pytest.mark.skipif(not shutil.which("g++"), reason="no g++")
@pytest.mark.slow
def test_our_own_header_has_the_newer_library():
    source = "#include <bits/stdc++.h>\nstd::span<int> a; std::to_chars_result b; std::any c;"
    checked = ["g++", "-std=c++20", "-fsyntax-only", f"-I{build.INCLUDE}", "-xc++", "-"]
    assert subprocess.run(checked, input=source.encode()).returncode == 0


def test_a_broken_compiler_gives_way_to_the_next(monkeypatch):
    if os.name == "nt" or not (real := shutil.which("gcc")):
        pytest.skip("needs gcc, and a shell script to stand before it")
    Path("gcc").write_text("#!/bin/sh\necho install the developer tools >&2; exit 1\n")
    Path("gcc").chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path.cwd()}:{os.environ['PATH']}")
    Path("clang").write_text(f'#!/bin/sh\nexec {real} "$@"\n')
    Path("clang").chmod(0o755)
    assert run("a.c", STDIO + 'int main() { puts("21"); }').stdout == b"21\n"


def test_whether_the_input_was_read_is_known():
    assert run("a.py", "input()").usage.has_read_input
    assert not run("a.py", "print(1)").usage.has_read_input


def test_the_end_of_long_chatter_is_kept():
    source = "import sys, time\nsys.stderr.write('x' * 9_000_000 + 'end'); time.sleep(0.2); 1 / 0"
    stderr = run("a.py", source).stderr
    assert "xendTraceback" in stderr
    assert "\0" not in stderr


def test_runs_side_by_side_keep_their_files_apart():
    source = "import time; time.sleep(0.1); open('b.txt', 'w').write(open('a.txt').read() + '!')"
    with program("a.py", source) as ready, ThreadPoolExecutor(3) as pool:
        runs = pool.map(lambda data: ready.run(data, LIMITS), [b"1", b"2", b"3"])
        assert [each.stdout for each in runs] == [b"1!", b"2!", b"3!"]


def test_a_run_can_be_interrupted_and_the_program_used_again():
    with program("a.py", "import time; time.sleep(int(input())); print(1)") as ready:
        with ThreadPoolExecutor(1) as pool:
            endless = pool.submit(ready.run, b"600", Limits(600, 512))
            while not endless.done():
                ready.interrupt()
                time.sleep(0.05)
        assert isinstance(endless.exception(), GridError)
        assert ready.run(b"0", LIMITS).stdout.strip() == b"1"


@pytest.mark.parametrize(
    ("texts", "sources", "commands"),
    [
        (["my-python -X dev"], "a.py b.py c.txt", ["my-python -X dev"] * 2 + [None]),
        (["uv run pypy3", "zig c++"], "a.py b.cc c.c", ["uv run pypy3", "zig c++", None]),
        (["C++=mine -DA=1", ".py=other"], "a.py b.cpp c.java", ["other", "mine -DA=1", None]),
        (["pypy3", "g++"], "a.c b.c", ["g++", "g++"]),
        (["pypy3"], "a.java b.java", [None, None]),
        (["python -m ziglang cc"], "a.py b.c", [None, "python -m ziglang cc"]),
    ],
)
def test_each_tool_goes_with_its_own_language(texts, sources, commands):
    paths, choices = list(map(Path, sources.split())), list(map(parse_choice, texts))
    chosen = [choice_for(path, choices, paths) for path in paths]
    assert [each and " ".join(each.command) for each in chosen] == commands


def test_a_tool_of_no_known_language_must_be_labelled_in_a_mixed_class():
    paths = [Path("a.py"), Path("b.c")]
    with pytest.raises(GridError, match='--using "c=mine"'):
        choice_for(paths[0], [parse_choice("mine")], paths)
    with pytest.raises(GridError, match="no language 'cobol'"):
        parse_choice("cobol=mine")


def test_availability_says_what_to_install(monkeypatch):
    assert availability("Python").trouble is None
    monkeypatch.setenv("PATH", "")
    assert availability("Go").tool is None
    assert "install" in availability("Go").trouble.en


def test_limits_that_a_problem_leaves_out_follow_their_like():
    limits = stated({Runtime.NATIVE: 1, Runtime.JVM: 2, Runtime.INTERPRETER: 3})
    assert [limits[each] for each in (Runtime.GO, Runtime.DOTNET, Runtime.PYPY)] == [1, 2, 3]
