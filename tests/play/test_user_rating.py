import pytest

from othello_arena.arena.roster import Opponent, with_snapshots
from othello_arena.play.results import results_of
from othello_arena.play.user_rating import RECENT_GAMES, next_opponent, user_rating
from othello_arena.storage.history import FinishedGame
from othello_arena.storage.model_file import ModelInfo, SnapshotInfo
from othello_arena.storage.model_store import model_spec
from othello_arena.storage.saved_game import SavedGame

RATINGS = {"weak": 100.0, "fair": 500.0, "strong": 900.0, "unrated": None}
BUILT_IN = [Opponent(spec, "", "", "built-in", rating) for spec, rating in RATINGS.items()]
PIP = ModelInfo(
    name="Pip",
    game="othello",
    method="patterns",
    settings={},
    seed=0,
    saved_at=50,
    ages=(SnapshotInfo(1.0, 200.0),),
)
SPEC = model_spec(PIP.id)
EVERYONE = with_snapshots([*BUILT_IN, Opponent(SPEC, "", "", "user", 700.0, PIP)])


def game(first, second, winner=None, at=0, **more):
    saved = SavedGame(game="othello", seats=(first, second), moves=(), winner=winner, **more)
    return FinishedGame(1, at, saved)


def rated(*games):
    own = user_rating(results_of(games), EVERYONE)
    return own and own.rating.value


def test_an_even_score_with_either_colour_leads_to_the_opponent_s_rating():
    games = [game("human", "fair", 0), game("fair", "human", 0), game("fair", "human")]
    assert 270 < rated(*games) < rated(*games * 13) == pytest.approx(500, abs=10)
    assert rated(*games, game("fair", "human", 1)) > rated(*games) + 50


def test_losing_to_the_strongest_does_not_make_a_newcomer_strong():
    assert rated(game("human", "strong", 1), game("human", SPEC, 1, at=60)) < 270


def test_only_unassisted_games_against_rated_opponents_count():
    seats = [("human", "human"), ("weak", "fair"), ("human", "gone"), ("human", "unrated")]
    assert rated(game("human", "strong", assisted=True), *(game(*s) for s in seats)) is None


def test_further_training_voids_earlier_games_but_not_those_against_a_snapshot():
    assert rated(game("human", SPEC, at=40)) is None
    assert rated(*[game("human", SPEC, at=60)] * 40) == pytest.approx(700, abs=20)
    assert rated(*[game("human", f"{SPEC}:age=1", at=40)] * 40) == pytest.approx(200, abs=5)


def test_a_game_whose_opponent_has_changed_or_gone_counts_at_the_rating_of_its_day():
    for spec, at in ((SPEC, 40), (SPEC, 60), ("gone", 40)):  # at 60, it changed during the game
        drawn = game("human", spec, at=at)._replace(opponent_rating=300.0)
        assert rated(*[drawn] * 40) == pytest.approx(300, abs=5)


def test_old_games_are_forgotten():
    recent = [game("human", "fair")] * RECENT_GAMES
    assert rated(*[game("human", "weak", 1)] * 9, *recent) == rated(*recent)


def test_of_two_as_near_the_stronger_is_suggested():
    assert [next_opponent(r, BUILT_IN).spec for r in (0, 300, 2000)] == ["weak", "fair", "strong"]
