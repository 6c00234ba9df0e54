import pygame
import pytest
from msgspec.structs import replace

from othello_arena.arena.roster import Opponent
from othello_arena.learning.training.runner import Stage
from othello_arena.storage.history import History
from othello_arena.storage.model_file import CurvePoint
from othello_arena.storage.saved_game import SavedGame
from othello_arena.ui.screens.studio.growth import milestones
from tests.players.own_models import store_opponent


def start_slowly(user, method):
    user.click("train", "game othello4", f"method {method}", "seconds 1800.0", "slowly", "start")
    user.until(lambda: user.progress.single_steps)


def test_q_learning_waits_for_each_update_to_be_read(user):
    start_slowly(user, "q-learning")
    trace = user.progress.trace
    for number, update in enumerate(trace, 1):
        user.frame(60)
        assert user.shows(f"Game 1, update {number} of {len(trace)}")
        assert user.shows(f"Q after {update.after:+.3f}".replace("+0.000", "0.000"))
        assert user.context.training.runner.progress.info.games == 1
        user.press(pygame.K_PERIOD)
    user.see("Game 2, update 1")
    user.click("speed 0.1")
    user.see("Game 3,")
    user.click("slow")
    user.until(lambda: user.progress.info.games > 1000)
    assert user.progress.stage is Stage.RUNNING


def test_a_generation_has_four_scenes_and_can_be_played_at_once(user):
    start_slowly(user, "genetic")
    (trace,) = user.progress.trace
    user.click("step", "step", "step")
    assert user.shows("Generation 1:")
    assert user.shows(f"{trace.mutations:,} genes")
    user.click("step")
    user.see("Generation 2:")
    user.click("play now")
    user.until(lambda: user.has("board"))
    assert user.progress.info.rounds == 2


def test_a_finished_run_tells_whom_it_overtook_and_goes_on_in_slow_motion(user):
    store_opponent("Elder")
    user.start_training("Pip", game="othello4", games=3000)
    user.until_stage(Stage.FINISHED)
    user.see("Overtook")
    assert user.shows("Elder")
    user.click("compare")
    assert not user.shows("Elder")
    user.click("slow")
    user.until(lambda: user.progress.single_steps)
    assert user.progress.info.games > 3000


def test_one_lucky_rating_overtakes_nobody():
    curve = [CurvePoint(at, 1, 1, r, 30, {}) for at, r in enumerate([200, 90, 120, 140, 300])]
    info = replace(store_opponent("Pip"), curve=tuple(curve))
    opponents = [Opponent("", "", "", "built-in", rating) for rating in (100, 250, 290)]
    assert [goal.overtaken for goal in milestones(info, opponents)] == [curve[3], curve[4], None]


def test_the_user_s_rating_leads_to_a_suggested_opponent(launch):
    user = launch()
    user.click("play")
    user.see("You have no rating yet")
    History(print).add(SavedGame(game="othello", seats=("engine:level=3", "human"), moves=()))
    user = launch()
    user.click("play")
    user.see("From 1 game without")
    rating = user.context.library.opponent(user.context.game, "engine:level=3").rating
    own = user.context.library.opponent_index(user.context.game).user_rating.rating.value
    assert abs(own - rating) < 100  # a draw, weighed with the first guess
    assert user.shows(f"Your rating: {own:.0f}")
    user.click("suggested", "start")
    user.until(lambda: user.has("board"))
    assert (
        abs(
            user.context.library.opponent(
                user.context.game, user.controller.session.seats[1]
            ).rating
            - rating
        )
        < 150
    )


def test_alphazero_shows_its_policy_for_the_position_on_the_board(user):
    user.start_training("Pip", method="alphazero", games=2)
    user.until_stage(Stage.FINISHED)
    user.until(lambda: user.screen.board.exhibition)
    board, seen = user.screen.board.exhibition, set()
    while len(seen) < 3:
        user.until(lambda: board.policy and frozenset(board.policy) not in seen)
        seen.add(frozenset(board.policy))
        assert sum(board.policy.values()) == pytest.approx(1, abs=1e-4)
    user.window.in_front = False  # which holds the game
    user.frame(1)
    assert all(f"{100 * chance:.0f}" in user.texts for chance in board.policy.values())
