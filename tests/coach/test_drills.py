import datetime

import pytest

from othello_arena.analysis.analyser import analyser_for
from othello_arena.analysis.review import Grade, Review
from othello_arena.coach.drills import Mistake, drill_id, drills_from, rescheduled
from othello_arena.coach.symmetry import symmetries
from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import read_move, read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.records.record import Record
from othello_arena.storage.practice import Drill

CONNECT = GAMES["connect4"]


def review_of_first_moves(game):
    moves, position = [], game.start
    while legal := game.legal_moves(position):
        moves.append(legal[0])
        position = game.play(position, legal[0])
    review = Review(Record(game, game.start, tuple(moves)))
    list(review.analyse(analyser_for(game), Cancel()))
    return review


@pytest.mark.parametrize("side", Side)
def test_drills_are_the_worst_three_mistakes_of_one_side(side):
    review = review_of_first_moves(GAMES["connect3"])
    mistakes = {
        review.nodes[ply].position: (one.move, one.best_move)
        for ply, one in review.flagged_moves(side).items()
        if one.grade >= Grade.MISTAKE
    }
    drills = [Mistake.of(drill) for drill in drills_from(review, side, 5.0)]
    assert len(drills) == min(len(mistakes), 3) > 0
    assert all(mistakes[one.position] == (one.played, one.best) for one in drills)


def test_symmetric_positions_are_one_drill():
    game = GAMES["othello"]
    position = read_position(game, "f5d6c3")
    assert len({drill_id(game, one.image(position)) for one in symmetries(game)}) == 1
    assert drill_id(game, position) != drill_id(game, read_position(game, "f5d6c4"))


def test_any_move_as_good_as_the_best_is_right():
    position = read_position(CONNECT, "4455")  # either end makes an open three
    left, right, played, other = (read_move(CONNECT, position, name) for name in "3617")
    mistake, analyser = Mistake(CONNECT, position, played, left), analyser_for(CONNECT)
    verdicts = [mistake.is_put_right(move, analyser, Cancel()) for move in (left, right, played)]
    assert verdicts == [True, True, False]
    blocked = read_position(CONNECT, "414141")
    win, miss = (read_move(CONNECT, blocked, name) for name in "42")
    assert not Mistake(CONNECT, blocked, miss, win).is_put_right(other, analyser, Cancel())


def test_intervals_grow_and_a_wrong_answer_starts_them_again():
    now = datetime.datetime(2027, 1, 7, 21, 30)
    drill, waits = Drill("0" * 16, "othello", "", "", "", 0, 0), []
    for _answer in range(5):
        drill = rescheduled(drill, True, now.timestamp())
        waits.append(datetime.datetime.fromtimestamp(drill.due_at) - datetime.datetime(2027, 1, 7))
    assert waits == list(map(datetime.timedelta, (1, 3, 7, 16, 35)))
    drill = rescheduled(drill, False, 1000)
    assert (drill.due_at, drill.streak, drill.lapses) == (1600, 0, 1)
