"""The examples, and the class of docs/own-learner.md, run and learn."""

import json
import os
import re

import pytest

from othello_arena import api
from tests.api.examples import EXAMPLES, added_methods, example
from tests.processes import ROOT, run_python

pytestmark = pytest.mark.usefixtures(added_methods.__name__)


def wins(player, game="connect3"):
    return api.match(player, "random", game, games=400, seed=1).wins / 400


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
    ppo, run = example("ppo")["PPO"], {"name": "Polly", "seed": 1}
    api.train(ppo, "connect3", games=3000, hidden=32, learning_rate=0.005, **run)
    _untrained, first, *_, resumed = api.train(ppo, "connect3", games=1, resume=True, **run)
    # An untrained network's favourite column beats Random too, so sampled play is what tells.
    assert resumed["reward"] > first["reward"] + 0.3


def test_maskable_ppo_learns():
    train = example("maskable_ppo")["train"]
    before, after = (wins(train("othello4", steps), "othello4") for steps in (0, 3000))
    assert after > before + 0.08


def test_the_guide_runs():
    guide = (ROOT / "docs" / "own-learner.md").read_text("utf-8")
    learner, *experiments = re.findall("```python\n(.*?)```", guide, re.DOTALL)
    names = {"__name__": "guide"}
    exec(learner, names)
    assert wins(api.train(names["MonteCarlo"], "connect3", games=1500, seed=1).player) > 0.62
    for experiment in experiments:
        exec(re.sub(r"games=[\d_]+", "games=20", experiment), names)
        assert names.pop("curve")[-1]["games"] == 20
