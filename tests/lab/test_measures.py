import numpy as np
import pytest

from othello_arena.games.game import GAMES, positions_of
from othello_arena.lab.measures import SOLVED_FROM_PLY, critical_positions, measure
from othello_arena.players.registry import create_player


def measured(spec, game, games, rng):
    return measure(GAMES[game], create_player(spec, GAMES[game]), games, rng)


def test_random_wins_4x4_as_often_as_it_is_known_to_with_each_colour(rng, monkeypatch):
    monkeypatch.setattr("othello_arena.lab.measures.MAX_POSITIONS", 10)
    shares = measured("random", "othello4", 4000, rng)
    assert shares["win_rate_first"] == pytest.approx(0.352, abs=0.03)
    assert shares["win_rate_second"] == pytest.approx(0.551, abs=0.03)
    assert 2 * shares["win_rate"] == pytest.approx(
        shares["win_rate_first"] + shares["win_rate_second"]
    )


def test_perfect_play_always_keeps_the_value(rng):
    shares = measured("engine:depth=12,exact=12", "othello4", 200, rng)
    assert (shares["keeps_value"], shares["win_rate_second"]) == (1, 1)


def test_random_keeps_the_value_of_connect_three_as_often_as_it_is_known_to(rng):
    assert measured("random", "connect3", 1000, rng)["keeps_value"] == pytest.approx(0.45, abs=0.05)


def test_an_unsolved_game_has_no_value_to_keep(rng):
    assert "keeps_value" not in measured("random", "othello", 2, rng)


@pytest.mark.parametrize("id", SOLVED_FROM_PLY)
def test_every_position_has_a_sound_move_and_a_mistake(id):
    boards, sound = critical_positions(GAMES[id], 20)
    assert len(boards) == 20
    for position, row in zip(positions_of(boards), sound, strict=True):
        assert set() < set(np.flatnonzero(row)) < set(GAMES[id].legal_moves(position))
