import numpy as np
import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.games.game import GAMES, Position, Side, boards_of
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.players.connect_engine import ConnectEngine
from othello_arena.players.player import no_scores
from othello_arena.search.connect.solver import ConnectSolver

FOUR, THREE = GAMES["connect4"], GAMES["connect3"]
AMPLE = 60


class LikesTheRight:
    """A fallback that is sure of itself and ignores the discs."""

    def __init__(self, _seconds):
        pass

    def rank_moves(self, boards, _cancel):
        return np.arange(64, dtype=np.float32) + np.zeros_like(no_scores(boards))


def positions_with(game, discs, tries, rng):
    boards = random_positions(game, tries, discs, rng).tolist()
    side = Side(discs % 2)
    return [Position(me, opp, side) for me, opp in boards if (me | opp).bit_count() == discs]


def columns_chosen(engine, line, rng, times=40):
    boards = boards_of(*[read_position(FOUR, line)] * times)
    return {FOUR.move_name(move) for move in engine.choose(boards, rng, Cancel())}


@pytest.mark.parametrize(("game", "plies"), [(FOUR, 18), (THREE, 3)])
def test_with_time_it_plays_and_scores_exactly(game, plies, rng):
    engine, solver = ConnectEngine(game, LikesTheRight, AMPLE), ConnectSolver(game)
    positions = positions_with(game, plies, 60, rng)
    boards = boards_of(*positions)
    moves, scores = engine.choose(boards, rng, Cancel()), engine.score_moves(boards, Cancel())
    for position, move, row in zip(positions, moves, scores, strict=True):
        exact = solver.solve_moves(position, Cancel())
        assert exact[move] == max(exact.values())
        assert {cell: row[cell] for cell in np.flatnonzero(~np.isnan(row))} == exact


def test_it_varies_among_the_fastest_wins(rng):
    assert columns_chosen(ConnectEngine(FOUR, LikesTheRight, AMPLE), "4455", rng) == {"3", "6"}


def test_it_blocks_even_when_that_cannot_save_it(rng):
    assert columns_chosen(ConnectEngine(FOUR, LikesTheRight, AMPLE), "44553", rng) <= {"2", "6"}


def test_when_lost_it_leaves_the_smallest_share_of_winning_replies(rng):
    engine, solver = ConnectEngine(FOUR, LikesTheRight, AMPLE), ConnectSolver(FOUR)

    def share_that_wins(position):
        next_disc = -((42 - (position.me | position.opp).bit_count()) // 2)
        scores = np.array([*solver.solve_moves(position, Cancel()).values()])
        return (scores > 0).sum() / (scores > next_disc).sum()

    telling = 0
    for position in positions_with(FOUR, 20, 600, rng):
        exact = solver.solve_moves(position, Cancel())
        if -8 < (best := max(exact.values())) < 0:
            shares = {m: share_that_wins(FOUR.play(position, m)) for m in exact if exact[m] == best}
            (move,) = engine.choose(boards_of(position), rng, Cancel())
            assert shares[move] == min(shares.values())
            telling += len(set(shares.values())) > 1
    assert telling >= 3


def test_out_of_time_it_takes_the_fallbacks_move_unless_that_is_proved_to_lose(rng):
    engine = ConnectEngine(FOUR, LikesTheRight, 0.002, book=False)
    assert columns_chosen(engine, "4", rng, times=3) == {"7"}
    assert columns_chosen(engine, "334", rng, times=3) == {"5"}  # stops an open three


def test_an_estimate_never_looks_like_an_exact_score():
    engine = ConnectEngine(FOUR, LikesTheRight, 0.002, book=False)
    (scores,) = engine.score_moves(boards_of(FOUR.start), Cancel())
    estimates = scores[FOUR.legal_moves(FOUR.start)]
    assert (np.diff(estimates) > 0).all()
    assert (np.abs(estimates) < 1).all()


def test_it_can_be_cancelled(rng):
    engine, cancel = ConnectEngine(FOUR, LikesTheRight, AMPLE, book=False), Cancel()
    with cancel.within(0.02) as soon, pytest.raises(CancelledError):
        engine.choose(boards_of(FOUR.start), rng, soon)
    with cancel.within(0.02) as soon, pytest.raises(CancelledError):
        engine.score_moves(boards_of(FOUR.start), soon)
