import datetime

from othello_arena.coach.puzzles.progress import Progress
from othello_arena.coach.puzzles.puzzle import PuzzleId
from othello_arena.games.game import GAMES
from othello_arena.storage.practice import Attempt

OTHELLO = GAMES["othello"]


def after(*results):
    progress = Progress(OTHELLO, ())
    for result in results:
        progress.add(progress.next_puzzle(progress.level), result)
    return progress


def test_the_rating_follows_first_tries_without_a_hint():
    assert [after(result).rating for result in ("solved", "hinted", "failed")] == [860, 800, 740]
    progress = after("failed")
    progress.add(PuzzleId(OTHELLO, 1, 0, 0), "solved")
    assert progress.rating == 740
    assert Progress(OTHELLO, [Attempt("connect4", 1, 0, 0, "quiet", "solved", 0)]).rating == 800


def test_the_rating_picks_the_level():
    assert [after(*["solved"] * count).level for count in (0, 4, 80)] == [1, 2, 5]
    assert after(*["failed"] * 200).rating >= 400


def test_no_puzzle_is_set_twice():
    progress = after("solved", "failed")
    assert (next_one := progress.next_puzzle(1)).number == 2
    assert progress.next_puzzle(1, after=next_one).number == 3
    assert progress.next_puzzle(2).number == 0


def test_a_streak_lasts_until_a_whole_day_is_missed():
    progress, days = after(), [datetime.date(2027, 2, day) for day in range(1, 8)]
    for day in (days[0], days[2], days[3]):
        progress.add(PuzzleId.daily(OTHELLO, day), "solved")
    assert [progress.streak(day) for day in days[3:6]] == [2, 2, 0]
