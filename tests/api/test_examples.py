"""The examples, and the class of docs/own-learner.md, run and learn."""

import json
import os
import re

import pytest

from othello_arena import api
from tests.api.examples import EXAMPLES, added_methods, example
from tests.processes import ROOT, run_python

pytestmark = pytest.mark.usefixtures(added_methods.__name__)


def wins(player):
    return api.match(player, "random", "connect3", games=400, seed=1).wins / 400


@pytest.mark.parametrize(("name", "lines"), [("sarsa", 60), ("ppo", 150)])
def test_they_stay_short(name, lines):
    assert len((EXAMPLES / f"{name}.py").read_text("utf-8").splitlines()) <= lines


def test_sarsa_learns_as_a_script(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)

    def run(*arguments):
        status, output, errors = run_python(EXAMPLES / "sarsa.py", *arguments, "--game=connect3")
        assert status == 0, errors
        return output

    run("train", "sarsa", "--name=Sally", "--games=2000", "--seed=1")
    assert json.loads(run("match", "Sally", "random", "--games=400", "--json"))["wins"] > 260


def test_ppo_learns_and_resumes():
    ppo = example("ppo")["PPO"]
    api.train(ppo, "connect3", name="Polly", games=3000, hidden=32, learning_rate=0.005, seed=1)
    assert wins(api.train(ppo, "connect3", name="Polly", games=1, resume=True).player) > 0.75


def test_maskable_ppo_learns():
    assert wins(example("maskable_ppo")["train"]("connect3", 3000)) > 0.7


def test_the_guide_runs():
    guide = (ROOT / "docs" / "own-learner.md").read_text("utf-8")
    learner, *experiments = re.findall("```python\n(.*?)```", guide, re.DOTALL)
    names = {"__name__": "guide"}
    exec(learner, names)
    assert wins(api.train(names["MonteCarlo"], "connect3", games=1500, seed=1).player) > 0.62
    for experiment in experiments:
        exec(re.sub(r"games=[\d_]+", "games=20", experiment), names)
        assert names.pop("curve")[-1]["games"] == 20
