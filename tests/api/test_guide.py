"""Runs docs/python-api.md and docs/environments.md from their own text."""

import doctest
import re
import shlex
import sys

import pytest

from tests.processes import ROOT, run_python

GUIDE = (ROOT / "docs" / "python-api.md").read_text("utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", GUIDE, re.DOTALL)[1]


@pytest.fixture(autouse=True)
def script(tmp_path, monkeypatch):
    (tmp_path / "corners.py").write_text(block("python"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=";" if sys.platform == "win32" else ":")


def test_the_session_gives_what_it_shows():
    session = doctest.DocTestParser().get_doctest(block("pycon"), {}, "guide", None, 0)
    failed, attempted = doctest.DocTestRunner().run(session)
    assert (failed, attempted > 5) == (0, True)


def test_the_environments_page_gives_what_it_shows():
    failed, attempted = doctest.testfile(str(ROOT / "docs" / "environments.md"), False)
    assert (failed, attempted > 10) == (0, True)


def test_the_script_runs_a_subcommand_with_its_player(tmp_path):
    line = re.search("`python (corners.py match .*?)`", GUIDE)[1]
    status, output, _errors = run_python(*line.split(), "--games", 4, cwd=tmp_path)
    assert (status, output.startswith("corners against engine")) == (0, True)


def test_it_can_be_kept_as_an_outside_engine(cli):
    arguments = [
        word.replace("python ", f'"{sys.executable}" ') for word in shlex.split(block("sh"))
    ]
    assert cli(*arguments[1:]) == (0, "Added my-corners.\n", "")
