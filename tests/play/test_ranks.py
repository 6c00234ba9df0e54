import pytest

from othello_arena.arena.rating import Rating
from othello_arena.arena.roster import roster, with_snapshots
from othello_arena.games.game import GAMES
from othello_arena.play.ranks import TITLES, level_ratings, rank_of
from othello_arena.play.results import results_of
from othello_arena.play.user_rating import rating_history, user_rating
from othello_arena.players.levels import level_specs
from tests.play.test_user_rating import game

LEVELS = [300.0, 700.0]


@pytest.mark.parametrize(
    ("rating", "expected"),
    [
        (Rating(-200, 400), (1, "Newcomer", "Beginner", 0.25)),
        (Rating(50, 50), (1, "Newcomer", "Beginner", 0.5)),
        (Rating(350, 50), (2, "Beginner", "Apprentice", 0)),
        (Rating(900, 300), (2, "Beginner", "Apprentice", 0.75)),
        (Rating(900, 100), (3, "Apprentice", None, 1)),
    ],
)
def test_a_rank_goes_by_the_rating_less_its_error(rating, expected):
    assert rank_of(rating, LEVELS) == expected


@pytest.mark.parametrize("id", GAMES)
def test_each_level_has_a_rank(id):
    levels = level_ratings(roster(GAMES[id]).opponents)
    assert len(levels) == len(level_specs(GAMES[id])) < len(TITLES)


def test_a_beginner_s_meter_is_never_empty_and_a_win_moves_it():
    opponents = with_snapshots(roster(GAMES["othello"]).opponents)
    games = [game("human", "engine:level=1", won, at) for at, won in enumerate((1, 1, 0))]
    history = rating_history(results_of(games), opponents, 10)
    assert [one.at for one in history] == [0, 1, 2]
    assert history[-1] == user_rating(results_of(games), opponents)
    assert history[1].rating.value < 0
    assert 0.2 < history[1].rank.progress < history[2].rank.progress - 0.1
