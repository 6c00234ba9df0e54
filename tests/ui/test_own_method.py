"""An added method in the window, and the slow motion of the two networks."""

import pygame
import pytest

from othello_arena import api
from othello_arena.learning.training.runner import Stage
from othello_arena.ui.screens.studio.slow_parts import signed
from tests.api.examples import added_methods, example
from tests.ui.tour_methods import start_slowly


@pytest.mark.usefixtures(added_methods.__name__)
def test_an_added_method_has_a_card_a_form_charts_and_a_game(user):
    api.add_method(example("sarsa")["Sarsa"])
    user.click("train", "game connect3", "method sarsa", "advanced")
    user.fill_in("setting games", "300")
    user.fill_in("setting learning_rate", "0.5")
    user.click("seconds 1800.0", "start")
    user.until_stage(Stage.FINISHED)
    assert user.progress.info.settings["learning_rate"] == 0.5
    assert all(map(user.shows, ("SARSA", "Reward", "TD error", "Positions")))
    user.click("play now")
    user.play_on(2)
    assert len(user.moves) >= 3


def test_the_dqn_shows_a_sample_then_its_target_then_the_update(user):
    start_slowly(user, "connect3", "dqn")
    (update,) = user.progress.trace
    user.see("Gradient step 1")
    assert user.texts.count("?") == 6
    user.press(pygame.K_PERIOD)
    user.see(signed(update.target - update.before[update.move]))
    assert user.texts.count("?") == 2
    user.press(pygame.K_PERIOD)
    user.see(signed(update.after[update.move]))
    user.press(pygame.K_PERIOD)
    user.see("Gradient step 2")


def test_alphazero_shows_each_playout_and_then_its_move(user):
    start_slowly(user, "connect3", "alphazero")
    (trace,) = user.progress.trace
    for number, playout in enumerate(trace.playouts):
        user.see(f"playout {number} of {len(trace.playouts) - 1}")
        assert user.shows(signed(playout.values[playout.leaf], 2))
        user.press(pygame.K_PERIOD)
    user.see("The search is over")
    user.press(pygame.K_PERIOD)
    user.see("playout 0 of")
