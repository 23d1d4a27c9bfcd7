"""Outside code is confined. Every target is a throwaway file or a socket of the test's own."""

import json
import os
import shutil
import socket
import sys
from pathlib import Path

import numpy as np
import pytest
from judge.catalogue import has_toolchain

from gridwright._base.errors import GridError
from gridwright._judge.confinement import sandbox, self_test
from gridwright._judge.confinement.access import toolchain_paths
from gridwright._judge.confinement.sandbox import admit_others_code
from gridwright._judge.limits import Limits
from gridwright._judge.loaders.folder import extras_process
from gridwright._judge.loaders.folder.extras import Extras
from gridwright._judge.loaders.folder.hosts import CONFINED
from gridwright._judge.process.job import Policy
from gridwright._judge.process.macos import confined_command
from gridwright._judge.programs.named_files import redirect_files
from gridwright._judge.programs.program import CompileError, Submission, built

LIMITS = Limits(20, 512)
FOLDER = Path(__file__).with_name("folders") / "format-1"


@pytest.fixture
def _confined():
    if self_test.enforceable() != self_test.RESTRICTIONS:
        pytest.skip("this system does not enforce everything")


confined = pytest.mark.usefixtures("_confined")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's own calls")


@pytest.fixture
def private():
    path = Path("private.h").absolute()
    path.write_text("PRIVATE_WORDS")
    return path


def program(source, name="a.py", *command):
    if not has_toolchain(name):
        pytest.skip(f"no toolchain for {name}")
    Path(name).write_text(source, "utf-8")
    return built(Submission(Path(name), command), LIMITS)


def run(source, name="a.py", *command, arguments=()):
    with program(source, name, *command) as ready:
        return ready.run_as((*ready.launch.command, *map(str, arguments)), b"20\n", LIMITS)


def succeeding(attempts, *arguments):
    """Those of the expressions that raise no OSError in a program. `given` holds `arguments`."""
    source = f"""import fcntl, os, pathlib, resource, socket, sys
given = sys.argv[1:]
for attempt in {attempts!r}:
    try:
        eval(attempt)
        print(attempt)
    except OSError:
        pass"""
    result = run(source, arguments=arguments)
    assert result.usage.status == 0, result.stderr
    return result.stdout.decode().splitlines()


def assert_only_confinement_stops(attempts, *arguments):
    assert succeeding(attempts, *arguments) == []
    with sandbox.waived():
        assert succeeding(attempts, *arguments) == attempts


@linux_only
def test_a_recent_kernel_enforces_everything():
    """Or else a fault in the policy would merely have the other tests skipped."""
    import ctypes

    if ctypes.CDLL(None).syscall(444, None, 0, 1) < 6:
        pytest.skip("Landlock is missing, or cannot stop signals")
    assert self_test.enforceable() == ("write", "read", "network", "signals")


def test_the_self_test_claims_nothing_without_a_policy(monkeypatch):
    monkeypatch.setattr(self_test, "Policy", lambda _readable: None)
    assert self_test.enforceable.__wrapped__() == ()


@confined
def test_other_files_are_out_of_reach(private):
    attempts = [
        "pathlib.Path(given[0]).read_text()",
        "os.listdir(os.path.dirname(given[0]))",
        "os.symlink(given[0], 'soft') or pathlib.Path('soft').read_text()",
        "os.link(given[0], 'hard')",
        "pathlib.Path(given[0] + '2').touch()",
        "os.truncate(given[0], 0)",
        "os.open(given[0], os.O_RDONLY | os.O_TRUNC)",
        "pathlib.Path(given[0]).write_text('')",
        "os.rename(given[0], given[0] + '3')",
    ]
    assert_only_confinement_stops(attempts, private)


@confined
def test_another_files_mode_and_times_are_kept(private):
    before = private.stat()
    succeeding(["os.chmod(given[0], 0)", "os.utime(given[0], (1, 1))"], private)
    assert (private.stat().st_mode, private.stat().st_ctime) == (before.st_mode, before.st_ctime)


@confined
@linux_only
def test_there_is_no_network():
    with (
        socket.create_server(("127.0.0.1", 0)) as stream,
        socket.socket(type=socket.SOCK_DGRAM) as datagrams,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as local,
    ):
        datagrams.bind(("127.0.0.1", 0))
        local.bind("")  # The system picks an abstract name.
        attempts = [
            f"socket.create_connection({stream.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'', {datagrams.getsockname()})",
            f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'', {local.getsockname()})",
        ]
        assert_only_confinement_stops(attempts)


@confined
@linux_only
def test_the_judge_and_the_supervisor_are_out_of_reach():
    attempts = [
        "os.kill(int(given[0]), 0)",
        "os.kill(os.getppid(), 0)",
        "resource.prlimit(int(given[0]), resource.RLIMIT_CPU)",
        "pathlib.Path('/proc', given[0], 'environ').read_bytes()",
        "os.readlink(f'/proc/{os.getppid()}/fd/1')",
    ]
    assert_only_confinement_stops(attempts, os.getpid())
    source = """import os, pathlib
for thread in pathlib.Path(f'/proc/{os.getppid()}/task').iterdir():
    for attempt in (lambda: os.kill(int(thread.name), 0), (thread / 'fd/1').readlink):
        try: print(attempt())
        except OSError: print('denied')"""
    assert set(run(source).stdout.split()) == {b"denied"}


@confined
def test_what_a_right_program_does_is_allowed():
    attempts = [
        "open('/dev/stdin').read()",
        "open('/dev/stderr', 'w').write('x')",
        "open('/dev/null', 'w').write('x')",
        "pathlib.Path('~/notes').expanduser().write_text('x')",
        "__import__('tempfile').TemporaryFile()",
        "os.makedirs('a/b') or os.rename('a/b', 'c')",
        "pathlib.Path('touched').touch() or os.stat('touched')",
        "socket.socketpair()",
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))",
        "__import__('subprocess').Popen(['sleep', '9']).kill()",
    ]
    assert succeeding(attempts) == attempts


@confined
@pytest.mark.parametrize("command", [(), (sys.executable,)])
def test_secrets_in_the_environment_stay_out(command, monkeypatch):
    monkeypatch.setenv("MISE_GITHUB_TOKEN", "PRIVATE_WORDS")
    printed = run("import os; print(os.environ)", "a.py", *command).stdout
    assert b"PATH" in printed
    assert b"PRIVATE_WORDS" not in printed


@confined
@pytest.mark.parametrize("command", [(), ("gcc",)])
def test_a_compiler_cannot_include_a_private_file(command, private):
    with pytest.raises(CompileError, match="Permission denied") as caught:
        run(f'#include "{private}"\nint main() {{}}', "a.c", *command)
    assert "PRIVATE_WORDS" not in str(caught.value)


@confined
def test_what_a_compilers_option_names_is_not_for_the_program(private):
    source = '#include <stdio.h>\nint main(int n, char **given) { return !fopen(given[1], "r"); }'
    assert run(source, "a.c", "gcc", "-I.", arguments=[private]).usage.status == 1


@pytest.mark.parametrize("leave", ["pathlib.Path('left').touch()", "os.makedirs('left/deeper')"])
def test_a_run_finds_nothing_of_the_judges_or_of_the_run_before(leave):
    with program(f"import os, pathlib; print(*os.listdir()); {leave}") as ready:
        assert [ready.run(b"", LIMITS).stdout.strip() for _ in range(3)] == [b"Main.py"] * 3


def test_a_program_may_clear_its_folder():
    assert run("import os; [*map(os.remove, os.listdir())]; print(input())").stdout.strip() == b"20"


@confined
def test_a_link_does_not_make_the_judge_read_or_write_elsewhere(private):
    source = "import os, sys; os.remove('out.txt'); os.symlink(sys.argv[1], 'out.txt')"
    with program(source) as ready:
        command = (*ready.launch.command, str(private))
        assert [ready.run_as(command, b"1", LIMITS).stdout for _ in range(2)] == [b"", b""]
    assert private.read_text() == "PRIVATE_WORDS"


@pytest.mark.parametrize(
    "source",
    [
        "const char open('1');",
        "const char open{'/'};",
        'const string open("a/b");',
        'freopen("input.txt", "r", stdin); ifstream in("./예제 1");',
        'puts("see notes.txt");',
    ],
)
def test_a_source_is_not_rewritten_without_need(source):
    assert redirect_files(source, ".cpp")[0] == source


@pytest.mark.skipif(os.name == "nt", reason="the tools are shell scripts")
def test_a_toolchain_in_the_home_folder_does_not_open_the_rest_of_it(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(home := tmp_path / "home"))
    tools = [home / folder / "tool" for folder in ("bin", ".local/bin", "jdk/bin", "Downloads")]
    for tool in tools:
        tool.parent.mkdir(parents=True)
        tool.touch(0o700)
    granted = toolchain_paths(list(map(str, tools)), {"PYTHONPATH": str(home)})

    def is_granted(name):
        return any(map((home / name).is_relative_to, granted))

    assert all(map(is_granted, ("Downloads/tool", ".local/lib/a", "jdk/conf/a")))
    assert not any(map(is_granted, (".ssh/id", ".local/share/keyrings", "Downloads/other")))


def test_no_path_becomes_part_of_a_macos_profile():
    *_, profile, last = command = confined_command(["true"], Policy(('/a")(allow default',), ()))
    assert (last, "allow default" in profile) == ("true", False)
    assert any(word.endswith('a")(allow default') for word in command)


def extras(source):
    Path("problem").mkdir()
    Path("problem/extras.py").write_text(source)
    return Extras(Path("problem"), CONFINED.extras)


def test_extras_run_in_another_process_and_keep_their_values():
    own = extras("import os\ndef pid(): print('chatter'); return os.getpid()\nflip = lambda a: a.T")
    assert own["pid"]() == own["pid"]() != os.getpid()
    assert own["flip"](np.array([["a", "b"]])).tolist() == [["a"], ["b"]]
    assert own["flip"](np.int64(7)) == 7


def test_extras_do_not_run_until_a_rule_may_need_them():
    own = extras("\n1 / 0\ndef is_fine(): pass")
    assert "count" not in own
    with pytest.raises(GridError, match=r"extras\.py: line 2: ZeroDivisionError"):
        own["is_fine"]


@pytest.mark.parametrize("body", ["os._exit(0)", "time.sleep(600)"])
def test_extras_that_give_no_answer_are_an_error(body, monkeypatch):
    function = extras(f"import os, time\ndef f(): {body}")["f"]
    monkeypatch.setattr(extras_process, "_CALL_SECONDS", 0.3)
    for _ in range(2):
        with pytest.raises(GridError, match="without an answer"):
            function()


@confined
def test_extras_are_confined(private):
    with pytest.raises(GridError, match=r"line 1: .*denied.*private\.h"):
        extras("def f(name): return open(name).read()")["f"](str(private))


def check_json(gridwright, source, *options):
    Path("a.py").write_text(source)
    Path("case.in").write_text("2 2\n11\n11\n")
    return json.loads(
        gridwright("check", "maze", "a.py", "--input", "case.in", "--json", *options)[1]
    )


@confined
@pytest.mark.parametrize(
    ("attempt", "named"),
    [
        ("import os; os.listdir({folder!r})", "outside its own folder"),
        ("import socket; socket.socket()", "the network"),
        ("import os; os.kill(os.getppid(), 0)", "a signal"),
    ],
)
def test_a_denial_is_named_and_can_be_waived(attempt, named, gridwright):
    source = attempt.format(folder=os.getcwd()) + "\nprint(4)"
    report = check_json(gridwright, source)
    assert (report["verdict"], named in report["hint"]) == ("RE", True)
    assert report["sandbox"] == ["write", "read", "network", "signals"]
    report = check_json(gridwright, source, "--no-sandbox")
    assert (report["verdict"], report["sandbox"]) == ("WA", [])
    assert "--no-sandbox" in report["counterexample"]["replay"]


@pytest.fixture
def _unconfinable(monkeypatch, tmp_path):
    monkeypatch.setattr(sandbox, "enforceable", lambda: ())
    monkeypatch.setattr(sandbox, "admit_others_code", admit_others_code)
    monkeypatch.setenv("GRIDWRIGHT_HOME", str(tmp_path / "own"))


@pytest.mark.usefixtures("_unconfinable")
def test_without_confinement_only_a_single_source_runs(gridwright):
    report = check_json(gridwright, "print(3)")
    assert (report["verdict"], report["sandbox"]) == ("AC", [])
    Path("class").mkdir()
    shutil.copy("a.py", "class")
    words = ("check", "maze", "class", "--input", "case.in")
    status, _, err = gridwright(*words)
    assert (status, "--no-sandbox" in err) == (2, True)
    assert gridwright(*words, "--no-sandbox")[0] == 0


@pytest.mark.usefixtures("_unconfinable")
def test_without_confinement_only_the_users_own_problem_runs(gridwright):
    sample, reference = FOLDER / "cases" / "1.in", FOLDER / "solution.py"
    assert gridwright("new", "mine", "--reference", reference, "--sample", sample)[0] == 0
    assert gridwright("answer", "mine", sample)[0] == 0
    shutil.copytree("mine", "received")
    status, _, err = gridwright("answer", "received", sample)
    assert (status, "--no-sandbox" in err) == (2, True)
    assert gridwright("answer", "received", sample, "--no-sandbox")[0] == 0
