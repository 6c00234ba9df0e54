import pytest

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import read_move
from othello_arena.games.rules import PASS
from othello_arena.play.session import Sitting
from othello_arena.play.starts import balanced_opening, with_corners

OTHELLO = GAMES["othello"]
BLACK_MUST_PASS = "d3 c3 b3 b2 f5 a3 a1 c1"


def played(seats, names):
    sitting = Sitting(OTHELLO, seats)
    for name in names.split():
        sitting.play(read_move(OTHELLO, sitting.position, name))
    return sitting


def test_undo_and_redo_step_over_the_ai():
    sitting = played(("human", "random"), "f5 d6 c3 d3")
    sitting.undo()
    assert (len(sitting.moves), sitting.assisted) == (2, True)
    sitting.redo()
    assert (len(sitting.moves), sitting.can_redo) == (4, False)


def test_undo_steps_over_a_pass():
    sitting = played(("human", "random"), BLACK_MUST_PASS)
    sitting.play(PASS)
    sitting.play(OTHELLO.legal_moves(sitting.position)[0])
    sitting.undo()
    assert len(sitting.moves) == 6


def test_the_ai_s_first_move_cannot_be_undone():
    assert not played(("random", "human"), "f5").can_undo


def test_a_different_move_ends_redo():
    sitting = played(("human", "human"), "f5 d6")
    sitting.undo()
    sitting.play(read_move(OTHELLO, sitting.position, "f6"))
    assert not sitting.can_redo


def test_a_resigned_game_survives_its_record():
    sitting = played(("human", "engine:level=2"), BLACK_MUST_PASS + " pass")
    sitting.resign(Side.FIRST)
    again = Sitting.from_record(sitting.record())
    assert (again.position, again.outcome.winner) == (sitting.position, Side.SECOND)
    with pytest.raises(UserError):
        again.play(OTHELLO.legal_moves(again.position)[0])


def test_a_set_up_start_its_opening_and_its_clocks_are_saved():
    game = GAMES["othello6"]
    start = with_corners(game, 2, Side.SECOND)._replace(side=Side.SECOND)
    sitting = Sitting(game, ("human", "human"), start, game.legal_moves(start)[:1])
    sitting.clocks, sitting.increment = [60.0, 60.0], 2
    sitting.spend(10)
    sitting.play(game.legal_moves(sitting.position)[0])
    again = Sitting.from_record(sitting.record())
    assert (again.positions, again.clocks) == (sitting.positions, [52, 60])
    assert not again.record().rated
    again.undo()
    assert (len(again.moves), again.can_undo) == (1, False)


def test_a_balanced_opening_leaves_a_game_to_play_that_is_rated(game, rng):
    sitting = Sitting(game, ("human", "random"), opening=balanced_opening(game, rng))
    assert sitting.moves
    assert (sitting.outcome, sitting.can_undo, sitting.record().rated) == (None, False, True)
