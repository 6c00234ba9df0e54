import math

import numpy as np
import pytest

from othello_arena.app.aids import READING_SECONDS
from othello_arena.app.game import PASS_SECONDS, REPLY_SECONDS
from othello_arena.app.new_game import new_session
from othello_arena.app.play import PlayController
from othello_arena.app.preferences import Preferences
from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import read_move, read_position, replay
from othello_arena.games.rules import PASS
from othello_arena.play.session import GRACE_SECONDS, GameSession
from othello_arena.play.starts import with_corners
from othello_arena.storage.history import History
from othello_arena.storage.model_file import copy_model
from othello_arena.storage.saved_game import UNFINISHED_GAMES
from tests.analysis.test_review import ROUT
from tests.players.own_models import path_of, spec_of, store_opponent
from tests.processes import run_python

OTHELLO = GAMES["othello"]
BLACK_MUST_PASS = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"]
WIPE_OUT = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]
ANIMATION_SECONDS = 0.5
TURN_SECONDS = ANIMATION_SECONDS + REPLY_SECONDS


class Scripted:
    def __init__(self, names):
        self._moves = list(replay(OTHELLO, OTHELLO.start, names).moves[1::2])

    def choose(self, boards, rng, cancel):
        return np.array([self._moves.pop(0)])


def start(app, seats=("human", "random"), game=OTHELLO, clock=None):
    session = GameSession(game, seats)
    session.clocks = clock and [clock, clock]
    controller = PlayController(
        app.tasks,
        app.library,
        app.preferences,
        session,
        lambda node: 0 if node.move == PASS else ANIMATION_SECONDS,
        pytest.fail,
    )
    controller.open()
    app.advance(controller)
    return controller


def play(app, controller, *names):
    for name in names:
        controller.play(read_move(controller.game, controller.session.position, name), app.now)
        app.advance(controller)


def stored(app):
    app.close()
    return [game.saved for game in History(pytest.fail).games()]


def test_the_controllers_need_neither_the_window_nor_pygame():
    code = """
import importlib, pkgutil, sys
import othello_arena.app as app
for module in pkgutil.iter_modules(app.__path__, "othello_arena.app."):
    importlib.import_module(module.name)
print({"othello_arena.app.play", "othello_arena.ui", "pygame"} & set(sys.modules))
"""
    assert run_python("-c", code)[1].strip() == "{'othello_arena.app.play'}"


def test_an_ai_replies_a_moment_after_the_animation_and_says_when(app):
    app.preferences.change(reactions=False)  # a greeting has its own time to end
    controller = start(app)
    assert app.advance(controller) == math.inf
    play(app, controller, "f5")
    assert app.advance(controller) == ANIMATION_SECONDS
    assert app.advance(controller, ANIMATION_SECONDS) == TURN_SECONDS
    assert (controller.session.node.ply, controller.choices) == (1, [])
    app.advance(controller, REPLY_SECONDS)
    assert controller.session.node.ply == 2
    assert controller.choices


def test_a_pass_is_announced_for_its_full_time_however_late_an_update_is(app):
    controller = start(app, ("human", "human"))
    play(app, controller, *BLACK_MUST_PASS)
    assert (controller.must_pass, controller.choices) == (True, [])
    assert app.advance(controller, 60) == 60 + PASS_SECONDS
    assert controller.must_pass
    app.advance(controller, PASS_SECONDS)
    assert controller.session.node.move == PASS
    assert controller.choices


def test_undo_takes_back_the_reply_too_and_the_saved_game_is_unrated(app):
    controller = start(app)
    play(app, controller, "f5")
    app.advance(controller, TURN_SECONDS)
    played = controller.session.moves
    assert controller.session.rated
    controller.undo()
    app.advance(controller, 60)
    assert controller.session.moves == []
    controller.redo()
    assert controller.session.moves == played
    app.close()
    (saved,) = UNFINISHED_GAMES.load_all(pytest.fail)
    assert (len(saved.moves), saved.rated) == (2, False)


def test_a_hint_unrates_the_game_only_once_it_shows(app):
    controller = start(app, game=GAMES["othello4"])
    controller.ask_for_hint()
    assert not controller.can_hint
    controller.play(controller.choices[0], app.now)
    app.advance(controller)
    app.advance(controller, TURN_SECONDS)
    assert (controller.hint, controller.session.rated) == (None, True)
    controller.ask_for_hint()
    app.advance(controller)
    assert controller.hint in controller.choices
    assert not controller.session.rated


def test_a_clock_runs_only_on_a_persons_turn_and_running_out_loses(app):
    controller = start(app, clock=30.0)
    app.advance(controller, 10)
    play(app, controller, "f5")
    assert app.advance(controller, 100) <= app.now + 1  # to show the next second
    assert controller.session.clocks == [20, 30]
    app.now += 20  # a click that comes too late, before any update has noticed
    controller.play(controller.choices[0], app.now)
    app.advance(controller)
    assert controller.session.timed_out
    assert (controller.result.winner, controller.session.node.ply) == (Side.SECOND, 2)
    controller.undo()
    assert (controller.outcome, controller.session.clocks[0]) == (None, GRACE_SECONDS)
    assert [(game.winner, len(game.moves)) for game in stored(app)] == [(1, 2)]


def test_a_clock_stands_still_while_the_game_is_closed(app):
    controller = start(app, clock=30.0)
    app.advance(controller, 10)
    controller.close()
    app.now += 1000
    controller.open()
    app.advance(controller)
    assert controller.session.clocks == [20, 30]


def test_a_result_shows_after_the_animation_and_is_stored_once(app, monkeypatch):
    monkeypatch.setattr(
        "othello_arena.app.play.create_seated_player", lambda *_: Scripted(WIPE_OUT)
    )
    controller = start(app)
    for name in WIPE_OUT[::2]:
        app.advance(controller, TURN_SECONDS)
        play(app, controller, name)
    assert (controller.outcome.winner, controller.result) == (Side.FIRST, None)
    app.advance(controller, ANIMATION_SECONDS)
    assert controller.result == controller.outcome
    controller.undo()
    controller.redo()
    (game,) = stored(app)
    assert (list(game.moves), game.winner, game.rated) == (WIPE_OUT, 0, True)
    assert UNFINISHED_GAMES.load_all(pytest.fail) == []


def test_an_opponent_that_trains_on_during_a_game_counts_at_its_starting_rating(app):
    game, seated = GAMES["othello4"], store_opponent("Pip").rating
    controller = start(app, (spec_of("Pip"), "human"), game)
    path = path_of(game.id, "Pip")
    copy_model(path, path, rating=seated + 1000)
    app.library.refresh()
    app.advance(controller, TURN_SECONDS)
    controller.resign()
    app.saves.wait()
    app.library.refresh()
    app.advance(controller)
    index = controller.index_with_result
    assert [one.opponent_rating for one in index.results] == [seated]


@pytest.mark.parametrize("to_opponent", [False, True])
def test_a_handicap_stays_with_its_person_as_colours_swap(to_opponent):
    preferences = Preferences(start="corners", corners=2, corners_to_opponent=to_opponent)
    session, favoured = None, "Ben" if to_opponent else "Aki"
    for _game in range(3):
        after, session = session, new_session(OTHELLO, ("human", "human"), preferences, session)
        if after is None:
            session.names = "Aki", "Ben"
        assert session.start == with_corners(OTHELLO, 2, Side(session.names.index(favoured)))


def test_an_opponents_own_scores_stay_within_the_board(app):
    app.preferences.change(scores="opponent")
    session = GameSession(OTHELLO, ("human", "engine:depth=8"), read_position(OTHELLO, ROUT))
    controller = PlayController(
        app.tasks, app.library, app.preferences, session, lambda _node: 0, pytest.fail
    )
    controller.open()
    app.advance(controller)
    assert max(controller.aids.opponent_scores.values()) == 64


def test_a_review_is_help_only_before_the_end(app):
    going, over = start(app), start(app)
    over.resign()
    for controller in (going, over):
        controller.subject_to_review(("", ""))
    assert (going.session.rated, over.session.rated) == (False, True)


def test_an_ai_waits_until_its_own_scores_have_been_read(app):
    app.preferences.change(scores="opponent")
    controller = start(app, ("engine:level=2", "human"), GAMES["connect3"])
    assert len(controller.aids.opponent_scores) == 5
    assert app.advance(controller, 1) == READING_SECONDS
    assert (controller.session.moves, controller.session.rated) == ([], False)
    app.advance(controller, 1)
    assert controller.session.node.ply == 1


def test_a_game_that_is_closed_while_it_prepares_still_starts(app):
    session = GameSession(OTHELLO, ("human", "human"))
    controller = PlayController(
        app.tasks, app.library, app.preferences, session, lambda _node: 0, pytest.fail
    )
    controller.open()
    controller.close()
    controller.open()
    app.advance(controller)
    assert len(controller.choices) == 4
