import os
from dataclasses import replace

import pytest

from othello_arena.games.game import GAMES
from othello_arena.lab import finished_runs
from othello_arena.lab.experiment import Trial
from othello_arena.lab.finished_runs import recall, remember, run_key
from othello_arena.players.outside import ENGINES, OutsideEngine
from othello_arena.players.registry import find_player
from tests.lab.test_experiment import experiment
from tests.lab.test_results import curve
from tests.players.own_models import store_opponent

CONFIG = experiment({}).config(Trial(0, 1))


def test_a_run_is_known_by_all_that_changes_its_curve():
    others = (
        replace(CONFIG, seed=2),
        replace(CONFIG, seconds=1.0),
        replace(CONFIG, rating=100.0),
        replace(CONFIG, game=GAMES["connect3"]),
        replace(CONFIG, preset="classic"),
        replace(CONFIG, changes={"games": 10}),
        replace(CONFIG, method=replace(CONFIG.method, version="edited")),
    )
    keys = [run_key(CONFIG, 20), *(run_key(one, 10) for one in (CONFIG, *others))]
    assert len(set(keys)) == len(keys)
    assert run_key(replace(CONFIG, changes={"exploration": "2e-1"}), 10) == keys[1]


def test_an_opponent_that_is_trained_further_makes_it_another_run():
    store_opponent("rival")
    config = replace(CONFIG, changes={"opponent": "rival:depth=2"})
    before = run_key(config, 10)
    os.utime(find_player("rival", config.game).path, (0, 0))
    assert run_key(config, 10) not in (before, None)


def test_a_run_against_an_outside_engine_is_never_reused():
    ENGINES.save([OutsideEngine("peer", "gtp", "peer")])
    config = replace(CONFIG, game=GAMES["othello"], changes={"opponent": "peer"})
    assert run_key(config, 10) is None


@pytest.mark.parametrize("damage", [b"", b"{}", b'{"points": [1], "finished": true}', b"\xff"])
def test_a_damaged_file_is_a_run_not_done(home, damage):
    done = curve((0, 1.5), finished=True)
    remember("key", done)
    assert recall("key") == done
    (home / "experiments" / "key.json").write_bytes(damage)
    assert recall("key") is None


def test_only_the_newest_runs_are_kept(home, monkeypatch):
    monkeypatch.setattr(finished_runs, "MAX_KEPT", 2)
    for age, key in enumerate("abc"):
        remember(key, curve(finished=True))
        os.utime(home / "experiments" / f"{key}.json", (0, 100 - age))
    finished_runs.forget_oldest()
    assert [key for key in "abc" if recall(key)] == ["a", "b"]
