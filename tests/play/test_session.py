import pytest

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import read_move
from othello_arena.games.rules import PASS
from othello_arena.play.session import GameSession
from othello_arena.play.starts import balanced_opening, with_corners

OTHELLO = GAMES["othello"]
BLACK_MUST_PASS = "d3 c3 b3 b2 f5 a3 a1 c1"


def played(seats, names):
    session = GameSession(OTHELLO, seats)
    for name in names.split():
        session.play(read_move(OTHELLO, session.position, name))
    return session


def test_undo_and_redo_step_over_the_ai():
    session = played(("human", "random"), "f5 d6 c3 d3")
    session.undo()
    assert (len(session.moves), session.assisted) == (2, True)
    session.redo()
    assert (len(session.moves), session.can_redo) == (4, False)


def test_undo_steps_over_a_pass():
    session = played(("human", "random"), BLACK_MUST_PASS)
    session.play(PASS)
    session.play(OTHELLO.legal_moves(session.position)[0])
    session.undo()
    assert len(session.moves) == 6


def test_the_ai_s_first_move_cannot_be_undone():
    assert not played(("random", "human"), "f5").can_undo


def test_a_different_move_ends_redo():
    session = played(("human", "human"), "f5 d6")
    session.undo()
    session.play(read_move(OTHELLO, session.position, "f6"))
    assert not session.can_redo


def test_a_move_that_was_taken_back_stays_as_a_variation():
    session = played(("human", "human"), "f5 d6")
    first_try = session.node
    session.undo()
    session.play(read_move(OTHELLO, session.position, "f6"))
    assert first_try.parent.children == [session.node, first_try]


def test_a_move_earns_its_increment_once_however_often_it_is_redone():
    session = GameSession(OTHELLO, ("human", "human"))
    session.clocks, session.increment = [60.0, 60.0], 2
    move = OTHELLO.legal_moves(session.position)[0]
    session.play(move)
    session.undo()
    session.redo()
    session.undo()
    session.play(move)
    assert session.clocks == [62, 60]


def test_only_one_persons_unaided_game_from_the_standard_start_is_rated():
    seats = ("human", "random")
    assert played(seats, "f5").rated
    assert not played(("human", "human"), "f5").rated
    assert not GameSession(OTHELLO, seats, practice=True).rated
    assert not GameSession(OTHELLO, seats, with_corners(OTHELLO, 1, Side.FIRST)).rated
    helped, over = played(seats, "f5"), played(seats, "f5")
    over.resign(Side.FIRST)
    helped.note_help("hint")
    over.note_help("hint")
    assert (helped.rated, over.rated) == (False, True)


def test_a_resigned_game_survives_its_record():
    session = played(("human", "engine:level=2"), BLACK_MUST_PASS + " pass")
    session.resign(Side.FIRST)
    again = GameSession.from_record(session.record())
    assert (again.position, again.outcome.winner) == (session.position, Side.SECOND)
    with pytest.raises(UserError):
        again.play(OTHELLO.legal_moves(again.position)[0])


def test_a_set_up_start_its_opening_and_its_clocks_are_saved():
    game = GAMES["othello6"]
    start = with_corners(game, 2, Side.SECOND)._replace(side=Side.SECOND)
    session = GameSession(game, ("human", "human"), start, game.legal_moves(start)[:1])
    session.clocks, session.increment = [60.0, 60.0], 2
    session.spend(10)
    session.play(game.legal_moves(session.position)[0])
    again = GameSession.from_record(session.record())
    assert (again.start, again.moves, again.clocks) == (start, session.moves, [52, 60])
    assert not again.record().rated
    again.undo()
    assert (len(again.moves), again.can_undo) == (1, False)


def test_a_balanced_opening_leaves_a_game_to_play_that_is_rated(game, rng):
    session = GameSession(game, ("human", "random"), opening=balanced_opening(game, rng))
    assert session.moves
    assert (session.outcome, session.can_undo, session.record().rated) == (None, False, True)
