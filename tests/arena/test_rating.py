import pytest

from othello_arena.arena.ladder import Ladder
from othello_arena.arena.match import Tally, play_match
from othello_arena.arena.rating import fit_ratings
from othello_arena.arena.roster import measured_ratings, roster
from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.players.levels import level_specs
from othello_arena.players.registry import create_player


def test_ten_to_one_is_four_hundred_points():
    results = {("a", "base"): Tally(100_000, 0, 10_000), ("a", "b"): Tally(10_000, 0, 100_000)}
    ratings = fit_ratings(results, {"base": 100})
    assert {name: round(rating.value) for name, rating in ratings.items()} == {
        "base": 100,
        "a": 500,
        "b": 900,
    }
    assert ratings["base"].error == 0 < ratings["a"].error < ratings["b"].error


def test_a_clean_sweep_has_a_finite_rating():
    assert 800 < fit_ratings({("a", "b"): Tally(100, 0, 0)}, {"b": 0})["a"].value < 1200


def test_every_opponent_that_comes_with_a_game_has_a_measured_rating(game):
    assert {opponent.spec for opponent in roster(game).opponents} == set(measured_ratings(game))
    ratings = [measured_ratings(game)[spec].value for spec in level_specs(game)]
    assert ratings == sorted(ratings)


def test_the_ladder_finds_a_known_player_s_rating(rng):
    game = GAMES["othello"]
    rating = Ladder(game).rate(create_player("engine:level=3", game), 0, 400, rng, Cancel())
    assert rating.value == pytest.approx(measured_ratings(game)["engine:level=3"].value, abs=80)


def test_colours_alternate(rng):
    game = GAMES["othello4"]
    perfect = create_player("engine:exact=12,depth=1", game)
    assert play_match(game, (perfect, perfect), 5, rng, Cancel(), "start") == Tally(2, 0, 3)
