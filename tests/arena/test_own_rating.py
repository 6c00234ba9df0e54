import pytest

from othello_arena.arena.own_rating import RECENT_GAMES, next_opponent, own_rating
from othello_arena.arena.roster import Opponent
from othello_arena.storage.game_record import GameRecord

RATINGS = {"weak": 100.0, "fair": 500.0, "strong": 900.0}


def game(first, second, winner, assisted=False):
    return GameRecord(
        game="othello", seats=(first, second), moves=(), winner=winner, assisted=assisted
    )


def test_an_even_score_with_either_colour_gives_the_opponent_s_rating():
    games = [game("human", "fair", 0), game("fair", "human", 0), game("fair", "human", None)]
    own = own_rating(games, RATINGS)
    assert (own.rating.value, own.games) == (pytest.approx(500), 3)
    assert own_rating([*games, game("fair", "human", 1)], RATINGS).rating.value > 550


def test_only_unassisted_games_against_rated_opponents_count():
    others = [game("human", "human", 0), game("weak", "fair", 0), game("human", "unknown", 0)]
    assert own_rating([game("human", "strong", 0, assisted=True), *others], RATINGS) is None


def test_old_games_are_forgotten():
    recent = [game("human", "fair", None)] * RECENT_GAMES
    assert own_rating([game("human", "weak", 1)] * 9 + recent, RATINGS) == own_rating(
        recent, RATINGS
    )


def test_of_two_as_near_the_stronger_is_suggested():
    opponents = [
        Opponent(spec, "", "", "built-in", r) for spec, r in {**RATINGS, "x": None}.items()
    ]
    assert [next_opponent(r, opponents).spec for r in (0, 300, 2000)] == ["weak", "fair", "strong"]
