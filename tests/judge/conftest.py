import pytest
from judge.catalogue import with_inputs

from gridwright._cli import main
from gridwright._judge import catalogue as problems
from gridwright._judge.collections import store
from gridwright._judge.confinement import sandbox
from gridwright._judge.generators import shrink


@pytest.fixture(autouse=True)
def _own_folder_and_english(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setattr(store, "data_folder", lambda: tmp_path / ".data")  # Not the user's.


@pytest.fixture(autouse=True)
def _trust_in_the_tests_code(monkeypatch):
    """Where writes cannot be stopped, as under Wine, classes and problem folders are refused."""
    if "write" not in sandbox.enforceable():
        monkeypatch.setattr(sandbox, "admit_others_code", lambda _name: None)


@pytest.fixture
def quick(monkeypatch):
    """Thin out the suites, which keep their examples, and cut the fresh search short."""
    whole = problems.built_in
    monkeypatch.setattr(
        problems,
        "built_in",
        lambda listing: with_inputs(whole(listing), plan=whole(listing).inputs.plan[:60:10]),
    )
    monkeypatch.setattr(shrink, "_FRESH_GRIDS", 1)


@pytest.fixture
def gridwright(capsys):
    """Run the command; give its status, standard output and standard error."""
    return lambda *words: (main(list(map(str, words))), *capsys.readouterr())


@pytest.fixture
def few_runs(tmp_path, monkeypatch):
    """A few runs of a problem's generators, and a cache that starts empty."""
    monkeypatch.setattr("gridwright._judge.loaders.testset.inputs._RUNS", 4)
    monkeypatch.setattr(
        "gridwright._judge.programs.cache.cache_folder", lambda: tmp_path / ".cache"
    )
