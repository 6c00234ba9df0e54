from functools import cache

import pytest

from othello_arena.analysis.analyser import ConnectAnalyser, analyser_for
from othello_arena.analysis.review import Grade, Review, grade
from othello_arena.analysis.score import Score
from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.play.session import GameSession
from othello_arena.records.files import read_games
from othello_arena.search.connect.solver import ConnectSolver, ScoreBounds

ROUT = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7 pass"

FOUR = GAMES["connect4"]


def reviewed(record):
    review = Review(record)
    nodes = list(review.analyse(analyser_for(record.game), Cancel()))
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


@pytest.mark.parametrize("moves", ["2424563443351", "34217114354533", "22625224442141"])
def test_a_connect_move_is_a_mistake_only_if_it_changes_the_result(moves):
    review, solver = reviewed(read_games(moves, FOUR).records[0]), ConnectSolver(FOUR)

    def result(node):
        bounds = ScoreBounds(solver, node.position)
        assert bounds.solve_weak(Cancel())
        return (bounds.lower > 0) - (bounds.upper < 0)

    for node, one in review.move_reviews.items():
        if ConnectAnalyser.is_proved(one.best) and one.grade >= Grade.MISTAKE:
            assert one.grade - Grade.INACCURACY == result(node.parent) + result(node)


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
        ("connect4", (-2, True), (-6, True), Grade.GOOD),
        ("connect4", (-2, True), (-18, True), Grade.INACCURACY),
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


def test_no_score_passes_the_size_of_the_board():
    game = GAMES["othello"]
    position = read_position(game, ROUT)
    analyser = analyser_for(game)
    assert analyser.analyse(position, Cancel()).score.value == 64
    assert max(analyser.move_scores(position, Cancel()).values()).value == 64


def test_the_moves_of_an_opening_get_scores_but_no_grades(rng):
    record = random_game(GAMES["othello4"], rng)
    review = Review(record, opening=4)
    list(review.analyse(analyser_for(record.game), Cancel()))
    assert [node.ply for node in review.nodes if node not in review.move_reviews] == [0, 1, 2, 3, 4]
    assert len(review.scores) == len(review.nodes)


def test_a_score_is_negated_only_for_the_other_side():
    score = Score(6, True, Side.SECOND)
    assert score.for_side(Side.SECOND) == score
    assert score.for_side(Side.FIRST) == Score(-6, True, Side.FIRST)
    assert str(Score(0.0, True, Side.FIRST).for_side(Side.SECOND).value) == "0.0"
