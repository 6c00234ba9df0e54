import pygame
import pytest
from msgspec.structs import replace

from othello_arena.arena.roster import Opponent
from othello_arena.learning.patterns.learner import PatternLearner
from othello_arena.learning.training.runner import Stage
from othello_arena.storage.history import History
from othello_arena.storage.model_file import CurvePoint, Milestone, copy_model
from othello_arena.storage.saved_game import SavedGame
from othello_arena.ui import wording
from othello_arena.ui.screens.studio.growth import goals_of
from tests.players.own_models import path_of, store_opponent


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


def show_in_gallery(user, **changes):
    store_opponent("Pip")
    path = path_of("othello4", "Pip")
    copy_model(path, path, **changes)
    user.click("gallery", "game othello4")
    user.until(lambda: user.has("rename"))


def test_only_a_stored_match_counts_as_overtaking():
    won = Milestone("engine:level=1", 3.0, 50, 200.0, 10, 0, 0)
    info = replace(store_opponent("Pip"), milestones=(won,))
    opponents = [Opponent(spec, "", "", "built-in", 0) for spec in ("random", "engine:level=1")]
    assert [goal.milestone for goal in goals_of(info, opponents)] == [None, won]


def test_a_model_that_got_worse_shows_the_kept_snapshot_with_its_own_counters(user):
    points = (0.0, 0, 20.0), (4.0, 700, 180.0), (10.0, 2000, 113.0)
    curve = tuple(CurvePoint(at, games, games, rating, 9, {}) for at, games, rating in points)
    show_in_gallery(user, curve=curve, rating=180.0, games=2000)
    assert user.shows("Kept  180")
    assert user.shows("It later fell to 113, so the snapshot at 4 s was kept.")
    assert user.shows("4 s  ·  700 games played")
    assert not user.shows("2,000")


def test_resuming_a_file_at_its_limit_names_the_counter(user):
    show_in_gallery(user, seconds=1e12)
    user.click("more")
    user.until_stage(Stage.FAILED)
    user.see("'seconds' is 1e+12")


def test_a_learner_s_notice_is_shown(user, monkeypatch):
    step = PatternLearner.step
    monkeypatch.setattr(PatternLearner, "step", lambda *a: step(*a)._replace(notice="No GPU."))
    user.start_training("Pip", games=10)
    user.until_stage(Stage.FINISHED)
    user.see("No GPU.")


@pytest.mark.parametrize(("typed", "seed"), [("0", 0), ("", None)])
def test_zero_is_a_seed_and_an_empty_field_is_none(user, typed, seed):
    user.start_training("Pip", games=10, seed=typed)
    assert user.context.training.config.seed == seed


def test_the_user_s_rating_leads_to_a_suggested_opponent(launch):
    user = launch()
    user.click("play")
    user.see("Newcomer")
    History(print).add(
        SavedGame(
            game="othello", seats=("engine:level=3", "human"), moves=(), termination="finished"
        )
    )
    user = launch()
    user.context.prefer(rating_number=True)
    user.click("play")
    user.see(" ± ")
    rating = user.context.library.opponent(user.context.game, "engine:level=3").rating
    own = user.context.library.opponent_index(user.context.game).user_rating.rating.value
    assert abs(own - rating) < 100  # a draw, weighed with the first guess
    assert user.shows(f"{wording.user_number(own)} ± ")
    user.click("back", "next opponent")
    user.until(lambda: user.has("board"))
    # One draw with level 3 shows that level 1 is outgrown, but is too little to say so of level 2.
    assert user.controller.session.seats == ("human", "engine:level=2")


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
