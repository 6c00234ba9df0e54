import numpy as np
import pytest

from othello_arena.coach.opening_drill import OpeningDrill
from othello_arena.coach.opening_names import opening_at, openings
from othello_arena.games.game import GAMES, IllegalMoveError, Side
from othello_arena.games.notation import move_names

OTHELLO = GAMES["othello"]
MOVES = {name: move for move, name in move_names(OTHELLO).items()}
NAMED = {opening.name: opening for opening in openings(OTHELLO)}


def no_book(_position):
    return {}


def small_book(position):
    """For two plies after the fifth, each legal move is 1.5 discs worse than the one before."""
    ply = 60 - OTHELLO.empty_count(position)
    moves = OTHELLO.legal_moves(position)[: None if ply in (5, 6) else 1]
    return {move: 1 - 1.5 * rank for rank, move in enumerate(moves)}


def drill_of(name, side, values=no_book, seed=0):
    return OpeningDrill(OTHELLO, NAMED[name], side, np.random.default_rng(seed), values)


def answer(drill, moves):
    """Play the user's moves, with every reply. Return the last verdict."""
    for name in moves.split():
        while not drill.users_turn:
            drill.reply()
        verdict = drill.play(MOVES[name])
    return verdict


def line(drill):
    return "".join(map(OTHELLO.move_name, drill.node.moves))


@pytest.mark.parametrize("side", Side)
def test_every_opening_can_be_played_to_its_position(side):
    for name, opening in NAMED.items():
        drill = drill_of(name, side)
        while not drill.finished:
            if drill.users_turn:
                assert drill.play(opening.moves[drill.node.ply]).accepted
            else:
                drill.reply()
        assert (tuple(drill.node.moves), drill.missed) == (opening.moves, set())


@pytest.mark.parametrize(
    ("moves", "whole"), [("c4 f6 f5", "c4e3f6e6f5"), ("f5 c4 c3", "f5d6c4d3c3")]
)
def test_the_line_may_be_turned_or_transposed(moves, whole):
    drill = drill_of("Tiger", Side.FIRST)
    answer(drill, moves)
    assert (line(drill), drill.finished, drill.missed) == (whole, True, set())
    assert opening_at(OTHELLO, drill.node.position).name == "Tiger"


def test_a_transposition_that_the_book_condemns_is_refused():
    def values(position):
        return {move: -9.0 * (move == MOVES["c4"]) for move in OTHELLO.legal_moves(position)}

    assert not answer(drill_of("Tiger", Side.FIRST, values), "f5 c4").accepted


def test_a_move_off_the_line_is_refused_and_the_line_s_move_is_given():
    drill = drill_of("Tiger", Side.FIRST)
    verdict = answer(drill, "f5 c5")
    assert verdict == (False, (MOVES["c3"],), None, "The Tiger goes on with c3.")
    assert (line(drill), drill.missed) == ("f5d6", {drill.node})
    with pytest.raises(IllegalMoveError):
        drill.play(MOVES["a1"])


@pytest.mark.parametrize(
    ("move", "accepted", "loss", "text"),
    [
        ("b3", True, 0, "That is the book's best move."),
        ("f3", True, 1.5, "That is sound. The book prefers b3, by 1.5 discs."),
        ("f4", False, 3, "b3 is better, by 3.0 discs."),
    ],
)
def test_beyond_the_line_a_move_is_judged_by_its_loss(move, accepted, loss, text):
    drill = drill_of("Tiger", Side.SECOND, small_book)
    verdict = answer(drill, f"d6 d3 {move}")
    assert verdict == (accepted, (MOVES["b3"],) if loss else (), loss, text)
    assert drill.node.ply == 5 + accepted


def test_the_other_side_varies_among_sound_moves_until_the_book_ends():
    replies = set()
    for seed in range(12):
        drill = drill_of("Tiger", Side.FIRST, small_book, seed)
        answer(drill, "f5 c3 c4")
        replies.add(OTHELLO.move_name(drill.reply()))
        assert not drill.finished
        assert drill.play(drill.best_moves()[0]).accepted
        assert (drill.finished, drill.users_turn, drill.best_moves()) == (True, False, ())
    assert replies == {"b3", "f3"}
