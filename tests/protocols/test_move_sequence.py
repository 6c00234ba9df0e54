import pytest

from othello_arena.games.game import GAMES
from othello_arena.games.notation import replay
from othello_arena.jit.cancel import Cancel
from othello_arena.protocols.move_sequence import MoveSequenceFinder
from othello_arena.protocols.process import EngineError
from tests.records.samples import random_game

OTHELLO = GAMES["othello"]


def test_the_moves_lead_to_each_position_of_interleaved_games(rng):
    finder, games = (
        MoveSequenceFinder(OTHELLO),
        [random_game(OTHELLO, rng)[1][10:60:2] for _ in range(4)],
    )
    for positions in zip(*games, strict=False):
        for wanted in positions:
            position, moves = finder.find(wanted.me, wanted.opp, Cancel())
            names = list(map(OTHELLO.move_name, moves))
            assert replay(OTHELLO, OTHELLO.start, names).end == position == wanted


def test_a_corner_handicap_has_no_sequence():
    with pytest.raises(EngineError, match="takes only moves"):
        MoveSequenceFinder(OTHELLO).find(OTHELLO.start.me | 1, OTHELLO.start.opp, Cancel())
