import json
import os

import pytest

from othello_arena.arena.ladder import Ladder
from othello_arena.learning.patterns.learner import PatternLearner
from othello_arena.storage.model_file import copy_model
from tests.players.own_models import path_of
from tests.processes import run_python

TRAIN = ("train", "patterns", "--game", "connect3", "--name", "mine", "--threads", 1, "--seed", 1)


def test_the_result_is_that_of_the_kept_snapshot(cli, monkeypatch):
    monkeypatch.setattr(Ladder, "rate", lambda *_: (180.0, 10.0))
    output = cli(*TRAIN, "--games", 2000)[1]
    assert "It overtook random after" in output
    assert "kept" not in output
    ratings = iter([180.0, 180.0])  # the warm-up's, and the resumed model's
    monkeypatch.setattr(Ladder, "rate", lambda *_: (next(ratings, 113.0), 10.0))
    output = cli(*TRAIN, "--games", 500, "--resume")[1]
    assert "mine: rating 180 after 2,000 games." in output
    assert "after 2,500 games the rating had fallen to 113" in output
    result = json.loads(cli(*TRAIN, "--games", 500, "--resume", "--json")[1])
    assert (result["games"], result["rating"], result["kept"]["games"]) == (3000, 180, 2000)
    assert [milestone["opponent"] for milestone in result["milestones"]] == ["random"]


def test_a_learner_s_notice_is_said_once(cli, monkeypatch):
    step = PatternLearner.step
    monkeypatch.setattr(PatternLearner, "step", lambda *a: step(*a)._replace(notice="No GPU."))
    status, _output, errors = cli(*TRAIN, "--games", 2000, "--json")
    assert (status, errors.count("No GPU.")) == (0, 1)


@pytest.mark.parametrize(
    ("counter", "value"), [("seconds", 1e12), ("games", 2**62), ("rounds", 2**62)]
)
def test_a_counter_at_its_limit_is_named_and_the_file_is_left_alone(cli, counter, value):
    cli(*TRAIN, "--games", 10)
    path = path_of("connect3", "mine")
    copy_model(path, path, **{counter: value})
    before = path.read_bytes()
    status, _output, errors = cli(*TRAIN, "--games", 10, "--resume")
    assert (status, path.read_bytes()) == (1, before)
    assert f"'{counter}' is {value:g}, which is too large" in errors


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs processor affinity")
def test_a_process_pinned_to_one_core_counts_one():
    script = (
        "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n"  # as taskset does
        "from othello_arena.jit.threads import thread_count; print(thread_count(0))"
    )
    assert run_python("-c", script) == (0, "1\n", "")
