"""--watch, --input, and the line that replays a counterexample."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from gridwright._cli.shell import _quoted_for_windows

pytestmark = pytest.mark.usefixtures("quick")

RIGHT = (Path(__file__).parents[2] / "examples" / "solutions" / "walls.py").read_text()


def test_watch_checks_on_every_save_with_the_last_counterexample_first():
    def save(output):  # As editors do, by putting a new file in the old one's place.
        Path("draft").write_text(f"import sys\nsys.stdin.read()\nsys.exit({output!r})")
        os.replace("draft", "my.py")

    Path("counterexamples").write_text("In the way, so the last one is known only from memory.")
    Path("my.py").write_text(RIGHT.replace("regions = {", "regions = [").replace(")}", ")]"))
    command = [sys.executable, "-m", "gridwright", "check", "walls", "my.py", "--watch", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as judge:
        try:
            first = json.loads(judge.stdout.readline())
            Path("my.py").write_text(Path("my.py").read_text() + "# Still wrong.\n")
            second = json.loads(judge.stdout.readline())
            save("third")
            third = json.loads(judge.stdout.readline())
        finally:
            judge.terminate()
    assert (first["verdict"], second["verdict"], third["stderr"]) == ("WA", "WA", "third\n")
    assert second["passed"] == 0 < first["passed"]


def test_input_takes_a_folder_and_notes_a_wrong_answer_in_it(gridwright):
    Path("tests/more").mkdir(parents=True)
    files = {"2.in": "1 1\n0\n", "2.out": "0\r\n", "10.in": "1 1\n1\n", "10.ans": "5\n"}
    files |= {"more/sample_input.txt": "1 1\n0\n", "more/sample_output.txt": "6", "3.in": "x"}
    for name, text in files.items():
        Path("tests", name).write_text(text)
    Path("a.py").write_text("input(); print(0)")
    _, out, err = gridwright("check", "walls", "a.py", "--input", "tests", "--json")
    report = json.loads(out)
    assert (report["passed"], Path(report["counterexample"]["file"])) == (1, Path("tests/10.in"))
    skipped, first, second = err.splitlines()
    assert "3.in" in skipped
    assert "10.ans is not the right answer, and is ignored: line 1, column 1" in first
    assert "sample_output.txt" in second


@pytest.mark.skipif(os.name == "nt", reason="the line is quoted for another shell")
@pytest.mark.parametrize("name", ["벽\u2005(1)'s.py", "a\x1b[1].py", "-a.py"])
def test_the_replay_line_can_be_pasted(name, gridwright):
    Path(name).write_text("input(); print(7)")
    Path("a.in").write_text("1 1\n0\n")
    _, out, _ = gridwright("check", "walls", f"./{name}", "--input", "a.in")
    assert "\x1b" not in out
    _, *replay = shlex.split(out.rpartition("Replay: ")[2])
    assert gridwright(*replay)[1].endswith(out.partition("Input:")[2])


@pytest.mark.parametrize(
    ("word", "quoted"),
    [(r"C:\벽\a.py", r"C:\벽\a.py"), ("a\u2005(1).py", '"a\u2005(1).py"'), ("$a's", "'$a''s'")],
)
def test_words_are_quoted_for_powershell(word, quoted):
    assert _quoted_for_windows(word) == quoted
