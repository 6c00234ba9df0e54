"""The coach, a hint's reason, and pondering."""

import threading

import numpy as np
import pytest

from othello_arena.app import pondering
from othello_arena.games.game import GAMES, positions_of
from othello_arena.games.notation import read_move
from othello_arena.play.session import GameSession
from tests.app.harness import PATIENCE_SECONDS
from tests.app.test_play import play, start

CONNECT3 = GAMES["connect3"]


class FirstColumn:
    def choose(self, boards, rng, cancel):
        return np.array([CONNECT3.legal_moves(one)[0] for one in positions_of(boards)])


def seat(monkeypatch, player):
    monkeypatch.setattr("othello_arena.app.play.create_seated_player", lambda *_spec: player)


@pytest.fixture
def threatened(app, monkeypatch):
    """A coached game with a clock, in which Yellow has two discs in column 1."""
    seat(monkeypatch, FirstColumn())
    controller = start(app, game=CONNECT3, clock=100)
    for column in "35":
        play(app, controller, column)
        app.advance(controller, 1)
    app.preferences.change(coach=True)
    app.advance(controller)
    assert controller.session.rated
    return controller


def blunder(app, controller):
    play(app, controller, "5")
    app.advance(controller, 1)
    return controller.advice


def test_a_blunder_stops_the_game_until_the_user_plays_on(app, threatened):
    session = threatened.session
    objection = blunder(app, threatened)
    assert objection.reason.kind in ("missed_block", "missed_win")
    clocks = list(session.clocks)
    app.advance(threatened, 500)
    assert (session.node.ply, session.clocks, threatened.can_hint) == (5, clocks, False)
    assert not GameSession.from_record(session.record()).rated
    assert session.aid == "coach"
    threatened.coach.dismiss()
    app.advance(threatened)
    assert threatened.outcome.winner == 1


def test_the_verdict_was_reached_on_the_users_time(app, threatened):
    threatened.play(read_move(CONNECT3, threatened.session.position, "5"), app.now)
    threatened.update(app.now)
    assert threatened.coach.objection


def test_a_move_made_before_the_study_ends_is_judged_all_the_same(app, threatened):
    app.preferences.change(coach=False)
    app.advance(threatened)
    app.preferences.change(coach=True)
    assert blunder(app, threatened)


def test_a_move_taken_back_can_be_bettered(app, threatened):
    best = blunder(app, threatened).best
    threatened.undo()
    app.advance(threatened)
    assert (threatened.advice, threatened.session.node.ply) == (None, 4)
    play(app, threatened, CONNECT3.move_name(best))
    app.advance(threatened, 1)
    assert threatened.advice is None
    assert threatened.session.node.ply > 5 or threatened.outcome


def test_an_objection_outlasts_a_visit_elsewhere_but_not_the_coach(app, threatened):
    objection = blunder(app, threatened)
    threatened.close()
    threatened.open()
    app.advance(threatened, 5)
    assert threatened.advice is objection
    app.preferences.change(coach=False)
    app.advance(threatened, 1)
    assert threatened.outcome


def test_the_next_person_and_their_clock_wait_too(app):
    controller = start(app, ("human", "human"), CONNECT3, clock=100)
    play(app, controller, *"3151")
    app.preferences.change(coach=True)
    blunder(app, controller)
    play(app, controller, "1")
    app.advance(controller, 500)
    controller.coach.dismiss()
    app.advance(controller, 500)
    app.advance(controller, 2)
    assert (controller.session.node.ply, controller.session.clocks[1]) == (5, 98)


def test_a_hints_lines_play_out_and_leave_the_game_alone(app):
    controller = start(app, ("human", "human"), CONNECT3)
    play(app, controller, *"3151")
    controller.ask_for_hint()
    app.advance(controller)
    hint, before = controller.advice, controller.session.record()
    assert hint.reason.is_hint
    assert len(hint.lines) == 2
    for line in hint.lines.values():
        hint.watch_next()
        for _move in range(len(line) + 1):
            app.advance(controller, 1)
        assert hint.playback.node.moves == [*controller.session.moves, *line]
    hint.watch_next()
    assert (hint.playback, controller.session.record()) == (None, before)


class Thinker(FirstColumn):
    """Ponders until it is stopped."""

    def __init__(self):
        self.pondered, self.thinking = [], threading.Event()

    def ponder(self, boards, cancel):
        self.pondered += positions_of(boards)
        self.thinking.set()
        while not cancel.cancelled:
            threading.Event().wait(0.002)
        self.thinking.clear()

    def choose(self, boards, rng, cancel):
        assert not self.thinking.is_set()
        return super().choose(boards, rng, cancel)


@pytest.fixture
def thinker(monkeypatch):
    monkeypatch.setattr(pondering, "thread_count", lambda _wanted: 2)
    seat(monkeypatch, player := Thinker())
    return player


def test_an_opponent_ponders_until_the_user_moves_or_leaves(app, thinker):
    controller = start(app, game=CONNECT3)
    for column in "35":
        play(app, controller, column)
        app.now += 1
        while not controller.choices:
            controller.update(app.now)
        assert thinker.thinking.wait(PATIENCE_SECONDS)
        assert thinker.pondered[-1] == controller.session.position
    controller.close()
    assert not app.tasks.running


def test_pondering_ends_by_itself(app, thinker, monkeypatch):
    monkeypatch.setattr(pondering, "MAX_SECONDS", 0.01)
    controller = start(app, game=CONNECT3)
    play(app, controller, "3")
    app.advance(controller, 1)
    controller.ask_for_hint()
    app.advance(controller, 1)
    assert thinker.pondered == [controller.session.position]
