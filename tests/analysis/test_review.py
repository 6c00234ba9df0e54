from functools import cache

import pytest

from othello_arena.analysis.analyser import analyser_for
from othello_arena.analysis.review import Grade, Review, grade
from othello_arena.analysis.score import Score
from othello_arena.games.game import GAMES, Side
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.play.session import GameSession
from othello_arena.records.files import read_games


def reviewed(record):
    review = Review(record)
    nodes = list(review.analyse(analyser_for(record.game, threads=1), Cancel()))
    assert [node.ply for node in nodes] == list(range(len(record.moves), -1, -1))
    return review


def random_game(game, rng):
    session = GameSession(game, ("", ""))
    while moves := game.legal_moves(session.position):
        session.play(moves[rng.integers(len(moves))])
    return session.as_record(("", ""))


@cache
def minimax(game, position):
    if outcome := game.outcome(position):
        return -outcome.score if position.side else outcome.score
    return max(-minimax(game, game.play(position, move)) for move in game.legal_moves(position))


@pytest.mark.parametrize("name", ["othello", "othello6", "othello4"])
def test_the_last_moves_are_scored_as_plain_minimax_scores_them(name, rng):
    game = GAMES[name]
    review = reviewed(random_game(game, rng))
    for node in review.nodes[-7:]:
        one, before, after = review.move_reviews[node], node.parent.position, node.position
        assert one.exact
        assert one.best.value == minimax(game, before)
        assert one.played.value == -minimax(game, after)
        assert -minimax(game, game.play(before, one.best_move)) == one.best.value
        assert (one.grade is Grade.BEST) == (one.loss == 0)
    assert review.scores[review.nodes[0]].exact == (name == "othello4")


def test_every_game_gets_legal_advice_and_no_move_beats_the_best(game, rng):
    review = reviewed(random_game(game, rng))
    for node in review.nodes[1:]:
        one, position = review.move_reviews[node], node.parent.position
        assert one.best_move in game.legal_moves(position)
        assert one.best.side == one.played.side == position.side
        assert one.loss >= 0
    end = review.nodes[-1]
    assert review.scores[end].for_side(Side.FIRST) == Score.of(game.outcome(end.position))


def test_the_turning_point_is_the_losers_last_chance():
    # Yellow lets Red have three along the bottom with room at both ends.
    review = reviewed(read_games("4433221", GAMES["connect4"]).records[0])
    assert review.turning_point in (1, 3)
    assert review.move_reviews[review.nodes[7]].grade is Grade.BEST
    review = reviewed(read_games("44444326555533236", GAMES["connect4"]).records[0])
    assert {6, 8, 10} == set(review.flagged_moves(Side.FIRST))
    assert review.turning_point == 10


def test_a_missed_block_is_shown():
    review = reviewed(read_games("121212", GAMES["connect4"]).records[0])
    missed_block = review.move_reviews[review.nodes[6]]
    assert (review.game.move_name(missed_block.best_move), missed_block.played) == (
        "1",
        (-18, True, Side.SECOND),
    )


@pytest.mark.parametrize(
    ("name", "best", "played", "expected"),
    [
        ("othello", (10, False), (9, False), Grade.GOOD),
        ("othello", (10, False), (6, False), Grade.INACCURACY),
        ("othello", (30, True), (22, True), Grade.MISTAKE),
        ("othello", (2, True), (0, True), Grade.MISTAKE),
        ("othello", (4, False), (-9, False), Grade.BLUNDER),
        ("connect4", (18, True), (2, True), Grade.GOOD),
        ("connect4", (1, True), (0, True), Grade.MISTAKE),
        ("connect4", (1, False), (-1, False), Grade.BLUNDER),
    ],
)
def test_grades(name, best, played, expected):
    assert grade(GAMES[name], Score(*best, Side.FIRST), Score(*played, Side.FIRST)) is expected


def test_the_best_line_reaches_the_score():
    game = GAMES["othello4"]
    analyser, position = analyser_for(game), game.start
    scores = analyser.move_scores(position, Cancel())
    assert set(scores.values()) == {(-10, True, Side.FIRST)}
    for move in analyser.principal_variation(position, min(scores), Cancel()):
        position = game.play(position, move)
    assert minimax(game, position) == (10 if position.side else -10)


def test_a_cancelled_review_records_no_score_of_a_stopped_search(game):
    cancel = Cancel()
    cancel.cancel()
    review = Review(GameSession(game, ("", "")).as_record(("", "")))
    with pytest.raises(CancelledError):
        list(review.analyse(analyser_for(game), cancel))
    assert review.scores == {}


def test_a_score_is_negated_only_for_the_other_side():
    score = Score(6, True, Side.SECOND)
    assert score.for_side(Side.SECOND) == score
    assert score.for_side(Side.FIRST) == Score(-6, True, Side.FIRST)
    assert str(Score(0.0, True, Side.FIRST).for_side(Side.SECOND).value) == "0.0"
