import pytest

from othello_arena.arena.ladder import Ladder
from othello_arena.arena.match import Tally, play_match
from othello_arena.arena.rated_match import play_rated
from othello_arena.arena.rating import Evidence, fit_ratings
from othello_arena.arena.roster import measured_ratings, roster
from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.players.levels import level_specs
from othello_arena.players.registry import create_player
from scripts.rate_bundled import measure, ratings_of, stored_matches
from tests.learning.practice import Practice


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


def test_a_repeated_game_counts_once_unless_chance_chose_it(rng):
    game = GAMES["othello4"]
    perfect, random = (create_player(spec, game) for spec in ("engine:exact=12,depth=1", "random"))
    assert play_rated(game, (perfect, perfect), 200, rng, Cancel()) == Evidence(0.5, 2)
    assert play_rated(game, (perfect, random), 200, rng, Cancel()).games == 200


def test_repeats_widen_the_error_and_leave_the_rating():
    few, many = (
        fit_ratings({("a", "b"): Evidence(10 / 11, games)}, {"b": 0}, prior_draws=0)["a"]
        for games in (10, 1000)
    )
    assert few.value == pytest.approx(400) == many.value
    assert few.error == pytest.approx(10 * many.error)


def test_the_ladder_orders_two_tables_as_games_from_the_start_do(rng):
    game = GAMES["othello4"]
    weak, strong = (
        Practice("q-learning", game.id, "classic", opponent=opponent).run(games).player()
        for opponent, games in (("random", 10_000), ("self", 100_000))
    )
    random, ladder = create_player("random", game), Ladder(game)
    shares = [play_match(game, (p, random), 2000, rng, Cancel()).share for p in (weak, strong)]
    ratings = [ladder.rate(p, 0, 400, rng, Cancel()).value for p in (weak, strong)]
    assert shares[0] + 0.1 < shares[1]
    assert ratings[0] + 80 < ratings[1]


def test_the_stored_ratings_are_the_fit_to_the_stored_matches(game):
    stored = {spec: list(rating) for spec, rating in measured_ratings(game).items()}
    assert ratings_of(stored_matches()[game.id]) == stored


def test_a_newcomer_is_rated_by_playing_only_its_own_matches(monkeypatch):
    monkeypatch.setattr("scripts.rate_bundled.GAMES_PER_PAIR", 200)
    monkeypatch.setattr("scripts.rate_bundled.TREE_SEARCH_GAMES", {"mcts": 10})
    game = GAMES["connect3"]
    others = [m for m in stored_matches()[game.id] if "rules" not in (m.player, m.opponent)]
    matches = measure(game, others, "new")
    assert matches[: len(others)] == others
    assert all("rules" in (m.player, m.opponent) for m in matches[len(others) :])
    assert ratings_of(matches)["rules"][0] == pytest.approx(
        measured_ratings(game)["rules"].value, abs=100
    )
