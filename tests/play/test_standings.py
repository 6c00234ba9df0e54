from othello_arena.play.results import results_of, windows
from othello_arena.play.standings import Stars, standings, stars
from tests.play.test_user_rating import game


def test_a_star_for_a_win_from_each_seat_and_for_one_without_help():
    games = [game("human", "weak", 1), game("weak", "human"), game("human", "human", 0)]
    assert stars(results_of(games)) == {}
    games.append(game("weak", "human", 1, assisted=True))
    assert stars(results_of(games)) == {"weak": Stars(second=True)}
    games.append(game("human", "weak", 0))
    assert stars(results_of(games)) == {"weak": Stars(True, True, True)}


def test_a_handicap_game_has_its_own_record_and_like_practice_earns_no_star():
    results = results_of(
        [game("human", "weak", 0, start="X-- X"), game("human", "weak", 0, practice=True)]
    )
    assert (standings(results), stars(results)) == ({}, {})
    assert standings(results, even=False) == {"weak": (1, 0, 0)}


def test_windows_reach_from_the_first_game_to_the_newest():
    assert windows("abcdefg", 3, 3) == ["a", "bcd", "efg"]
    assert windows("ab", 3, 9) == ["a", "ab"]
    assert windows("abcd", 2, 1) == ["cd"]
    assert windows("", 3, 9) == []
