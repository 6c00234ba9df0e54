import sys

import pygame
import pytest

from othello_arena.lab.worker import Worker
from othello_arena.ui import routes
from tests.arena.test_tournament import read_csv


@pytest.fixture
def comparer(user):
    user.context.navigate(routes.Train())
    user.click("compare", "game othello4", "method forward", "preset classic", "vary exploration")
    return user


def test_a_comparison_is_run_read_and_exported(comparer, choose, tmp_path, monkeypatch):
    user, comparison = comparer, comparer.context.comparison
    monkeypatch.setattr("othello_arena.lab.sweep.thread_count", lambda _wanted: 1)
    # At low priority it would wait for every other test that is running.
    monkeypatch.setattr("othello_arena.lab.sweep.Worker", lambda _in_background: Worker())
    monkeypatch.setitem(sys.modules, "matplotlib", None)  # the window's process never needs it
    user.fill_in("values", "0.1, 1")
    user.fill_in("length", "300")
    user.click("start", "back")
    user.see("The comparison is finished.")

    user.context.navigate(routes.Compare())
    user.click("y axis forward")
    assert user.shows("Values: Exploration")
    assert user.shows("Mean of 3 seeds")
    mean, _deviation = comparison.results.final(1, "win_rate")
    assert user.shows(f"{mean:.1%} ±")
    for kind in ("csv", "pdf"):
        choose(tmp_path / f"saved.{kind}")
        user.click(f"export {kind}")
        user.see(f"Saved as saved.{kind}.")
    assert (tmp_path / "saved.pdf").read_bytes().startswith(b"%PDF")
    heading, *rows = read_csv(tmp_path / "saved.csv")
    assert heading[2:5] == ["exploration", "seed", "games"]
    assert len([row for row in rows if row[4] == "300"]) == 6
    assert not list((tmp_path / "home").rglob("*.safetensors"))


def test_stopping_ends_the_workers(comparer):
    comparer.fill_in("length", "1000000000")
    comparer.click("start")
    comparer.until(lambda: comparer.context.comparison._sweep._workers)
    workers = comparer.context.comparison._sweep._workers
    comparer.click("start")
    comparer.until(lambda: not any(worker.alive for worker in workers))
    assert not comparer.context.comparison.running


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("values", "0.1, 7", "from 0 to 1, not '7'"),
        ("values", "0,.1,.2,.3,.4,.5,.6", "room for 6 values"),
        ("length", "soon", "above 0, not 'soon'"),
        ("length", "1.5", "whole number"),
    ],
)
def test_a_bad_entry_is_explained_and_starts_nothing(comparer, key, typed, cause):
    comparer.fill_in(key, typed)
    comparer.press(pygame.K_RETURN)
    assert comparer.shows(cause)
    assert comparer.context.comparison.results is None


def test_the_glossary_is_searched_in_either_language(comparer):
    comparer.click("glossary")
    comparer.fill_in("search", "経験再生")
    assert comparer.shows("Experience replay")
    assert not comparer.shows("Agent")
    comparer.fill_in("search", "xyzzy")
    assert comparer.shows("No word matches.")
    comparer.click("topic Evolution")
    assert comparer.shows("Genetic algorithm 遺伝的アルゴリズム")
    comparer.press(pygame.K_ESCAPE)
    assert comparer.shows("Values: Exploration")
