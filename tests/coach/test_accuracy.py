import pytest

from othello_arena.analysis.review import Grade, MoveReview, Review
from othello_arena.analysis.score import Score
from othello_arena.coach.accuracy import accuracy
from othello_arena.games.game import Side
from othello_arena.games.rules import PASS
from othello_arena.records.files import read_games

WITH_A_PASS = "d3c3b3b2f5a3a1c1e3"


def review_with(moves, losses):
    """Each move, by ply, loses that many discs from an even position."""
    review = Review(read_games(moves).records[0])
    for ply, loss in losses.items():
        node, side = review.nodes[ply + 1], review.nodes[ply].position.side
        scores = Score(0, True, side), Score(-loss, True, side)
        review.move_reviews[node] = MoveReview(node.move, Grade.GOOD, node.move, *scores)
    return review


@pytest.mark.parametrize(("loss", "expected"), [(0, 100), (3, 63), (6, 41), (12, 20)])
def test_one_move(loss, expected):
    assert round(accuracy(review_with("f5", {0: loss}), Side.FIRST)) == expected


def test_each_side_gets_the_mean_of_its_own_graded_moves():
    review = review_with("f5d6c3d3c4", {1: 3, 2: 0, 3: 3, 4: 12})
    assert [round(accuracy(review, side)) for side in Side] == [60, 63]


def test_a_forced_move_earns_nothing():
    review = review_with(WITH_A_PASS, {8: 0})
    assert review.nodes[9].move == PASS
    assert accuracy(review, Side.FIRST) is None
