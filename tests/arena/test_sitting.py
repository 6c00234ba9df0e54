import pytest

from othello_arena.arena.sitting import Sitting
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import read_move
from othello_arena.games.rules import PASS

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
