import numpy as np
import pytest

from othello_arena.coach.explorer import explore
from othello_arena.coach.opening_drill import OpeningDrill
from othello_arena.coach.opening_names import opening_at
from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import read_move, read_position
from othello_arena.search.book import othello

OTHELLO = GAMES["othello"]
FOR_BLACK = {"f5d6": 0.25, "f5f6": 1.0, "f5f4": 7.5, "f5d6c3": 0.5}


@pytest.fixture(autouse=True)
def small_book(monkeypatch):
    values = {}
    for moves, score in FOR_BLACK.items():
        position = read_position(OTHELLO, moves)
        value = othello.BookValue(-score if position.side else score, 1)
        values[othello.position_key(OTHELLO, position)] = value
    monkeypatch.setattr(othello, "bundled_book", lambda game: othello.OthelloBook.of(game, values))


def valued(moves):
    explored = explore(OTHELLO, read_position(OTHELLO, moves), [])
    return [(OTHELLO.move_name(one.move), one.value) for one in explored]


def test_the_explorer_has_each_move_s_value_for_the_mover_with_the_best_first():
    assert valued("c4") == [("e3", -0.25), ("c3", -1.0), ("c5", -7.5)]
    assert valued("f5d6")[:2] == [("c3", 0.5), ("c4", None)]


def test_a_drill_goes_on_in_the_engine_s_book():
    position = read_position(OTHELLO, "f5")
    parallel = opening_at(OTHELLO, read_position(OTHELLO, "f5f4"))
    opening = parallel._replace(moves=parallel.moves[:1], position=position)
    drill = OpeningDrill(OTHELLO, opening, Side.SECOND, np.random.default_rng(0))
    drill.reply()
    assert drill.play(read_move(OTHELLO, position, "f4")).text == "d6 is better, by 7.2 discs."
    assert drill.play(read_move(OTHELLO, position, "d6")).accepted
    assert drill.finished
