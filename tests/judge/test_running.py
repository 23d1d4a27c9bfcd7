"""Programs that misbehave get a verdict, and leave nothing behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from judge.catalogue import has_toolchain

from gridwright._judge.check import Options, check
from gridwright._judge.limits import Limits
from gridwright._judge.lookup import find_problem
from gridwright._judge.programs.program import Submission

PIPES = find_problem("pipes")
FIRST = next(PIPES.inputs.suite(0))  # Its answer is 2.
PUT_F = "int main() { putchar(f()); }"
PRINT_IT = "public static void main(String... a) { System.out.println(new 답().값); } }"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")


def run(source, name="main.py", command=(), encoding="utf-8", **options):
    if not has_toolchain(name):
        pytest.skip(f"no toolchain for {name}")
    Path(name).write_bytes(source.encode(encoding))
    outcome = check(PIPES, Submission(Path(name), command), Options(replay=FIRST, **options))
    assert Path(name).read_bytes() == source.encode(encoding)
    return outcome


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("print(2)", "AC"),
        (r"print('2 \t\r\n\n ', end='')", "AC"),
        (r"print('\n2')", "WA"),
        ("print(' 2')", "WA"),
        (r"import os; os.write(1, b'\xff\0')", "WA"),
        ("import sys; sys.stderr.write('x' * 20_000_000); print(2)", "AC"),
        ("import time; time.sleep(600)", "TLE"),
        ("while True: pass", "TLE"),
        ("while True: print('x' * 99_999)", "OLE"),
        ("hoard = []\nwhile True: hoard.append(b'x' * 2**20)", "MLE"),
        ("hoard = b'x' * 80 * 2**20; 1 / 0", "MLE"),
        ("hoard = [0] * 10**17", "MLE"),
        ("print(2); raise SystemExit(3)", "RE"),
        ("print(2", "CE"),
    ],
)
def test_verdicts(source, verdict):
    seconds = 0.5 if verdict == "TLE" else 5  # Under Wine, starting takes half a second.
    assert run(source, seconds=seconds, megabytes=64).verdict == verdict


def test_the_judges_own_memory_is_not_charged():
    _ballast = b"x" * 200 * 2**20
    assert run("print(2)").peak_bytes < 50 * 2**20


def test_the_limit_is_raised_only_as_far_as_the_computer_is_slow(monkeypatch):
    def judged(slowness, **options):
        monkeypatch.setattr("gridwright._judge.check.slowness", lambda: slowness)
        outcome = check(hurried, Submission(Path("a.py")), Options(replay=FIRST, **options))
        return outcome.verdict, outcome.limits.seconds, [each.en for each in outcome.warnings]

    hurried = replace(PIPES, limits=dict.fromkeys(PIPES.limits, Limits(0.2, 256)))
    # Under Wine, starting takes half a second, and each look at the clock is a short sleep.
    busy = "import time\nwhile time.process_time() < 0.3: sum(range(10**6))\nprint(2)"
    Path("a.py").write_text(busy)
    verdict, seconds, [warning] = judged(1)
    assert (verdict, seconds, "--using pypy3" in warning) == ("TLE", 0.2, True)
    verdict, seconds, [warning] = judged(10)
    assert (verdict, seconds, "0.2 s was raised to 2 s" in warning) == ("AC", 2, True)
    assert judged(10, strict=True)[:2] == judged(10, seconds=0.2)[:2] == ("TLE", 0.2)


@pytest.mark.parametrize(
    ("name", "source"),
    [("a.py", "\n\u200bimport sys"), ("a.c", '// \u00a0\nint\u200b main() { "\u3000"; }')],
)
def test_an_invisible_character_is_kept_and_named(name, source):
    outcome = run(source, name)
    assert outcome.verdict == "CE"
    assert outcome.hint.en.startswith("At line 2, there is an invisible character, U+200B ZERO")


def test_a_slow_worst_case_is_a_warning_unless_strict():
    cores = find_problem("cores")
    worst = cores.inputs.test_of(cores.inputs.plan[-1], 0)
    easy = next(cores.inputs.suite(0))
    answer = cores.reference.answer(easy.data)
    source = f"if len(input()) > 1: import time; time.sleep(9)\nprint({answer!r})"
    program = Submission(None, (sys.executable, "-S", "-c", source))

    def judged(*tests, strict=False):
        return check(cores, program, Options(seconds=0.5, replay=list(tests), strict=strict))

    lenient = judged(easy, worst)
    assert lenient.verdict == "AC"
    assert "diagonal" in lenient.warnings[0].en
    assert judged(easy, worst, strict=True).verdict == "TLE"
    assert judged(worst).verdict == "TLE"  # Nothing is accepted without passing a case.


@linux_only
def test_a_native_stack_overflow_is_named():
    source = (
        "int f(int n) { volatile char a[99]; a[0] = f(n + 1); return a[0]; }\nint main() { f(0); }"
    )
    outcome = run(source, "main.c")
    assert outcome.verdict == "MLE"
    assert "never ends" in outcome.hint.en


@pytest.mark.parametrize(
    ("name", "encoding", "source"),
    [
        ("a.py", "cp949", "# -*- coding: cp949 -*-\r\n# 풀이\r\nprint(len('빵집'))\r\n"),
        ("a.py", "utf-8", "is_open = len; print(is_open('..'))"),
        ("a.py", "utf-8", "name = 'C:/output.txt'; print(2, file=open(name, 'w'))"),
        ("a.py", "utf-16", "print(2)"),
        ("a.py", "utf-8", "# one\u2028two three\nprint(len('\u200b\x85'))"),
        ("a.py", "utf-8", "print(int(open(r'..\\data\\입력').read()[0]) - 1)"),
        ("a.py", "utf-8", "name = '/no/such/in.txt'; print(int(open(name).read()[0]) - 1)"),
        ("a.py", "utf-8", "import sys; sys.stdout = open('/no/such/out.txt', 'w'); print(2)"),
        ("a.js", "utf-8", "console.log(require('fs').readFileSync(__dirname + '/a.txt')[0] - 49)"),
        ("a.cpp", "utf-8-sig", "#include <cstdio>\nconsteval int f() { return 50; }" + PUT_F),
        ("a.java", "cp949", "class 답 { int 값 = 2; }\r\npublic final class B {" + PRINT_IT),
    ],
)
def test_sources_run_as_they_were_written(name, encoding, source):
    outcome = run(source, name, encoding=encoding)
    assert outcome.verdict == "AC", (outcome.failure, outcome.compiler_output)


def test_an_interpreter_brings_its_own_allowance():
    assert run("print(2)").limits == (5, 544)
    assert PIPES.limits[Submission(Path("a.py"), ("/opt/pypy3",)).runtime] == (5, 640)
    assert PIPES.limits[Submission(None, ("java", "Main")).runtime] == (3, 528)
    assert PIPES.limits[Submission(None, ("./a.out",)).runtime] == (1, 256)


NAP = f"600.{os.getpid()}"  # The length of a sleep, by which we know our own.
LEAVES_A_CHILD = f"""import os, subprocess
subprocess.Popen(["sleep", "{NAP}"], start_new_session=True)
"""


def sleepers():
    count = 0
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            count += (process / "cmdline").read_text("latin-1") == f"sleep\0{NAP}\0"
    return count


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@linux_only
def test_a_child_that_leaves_the_group_is_ended():
    assert run(LEAVES_A_CHILD + "print(2)").verdict == "AC"
    assert not sleepers()


@linux_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_ending_the_judge_ends_the_program(name, status, tmp_path):
    Path("main.py").write_text(LEAVES_A_CHILD + f"os.execlp('sleep', 'sleep', '{NAP}')")
    with subprocess.Popen(
        [sys.executable, "-m", "gridwright", "check", "pipes", "main.py", "--time-limit", "500"],
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
    ) as judge:
        wait_until(lambda: sleepers() == 2)
        judge.send_signal(signal.Signals[name])
        assert (judge.stderr.read(), judge.wait()) == (b"", status)
    assert not sleepers()
