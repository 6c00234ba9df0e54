from functools import cache

import numpy as np
import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.evaluation.evaluator import POINT
from othello_arena.games.game import GAMES, Position, Side, boards_of
from othello_arena.games.notation import read_position
from othello_arena.games.rules import PASS
from othello_arena.jit.bitboard import u64
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import kernel
from othello_arena.players.alphabeta_player import AlphaBetaPlayer, SearchLimits
from othello_arena.players.engine import engine_model
from othello_arena.search.alphabeta.score import WIN, position_score


@kernel
def leaf(model, rules, me, opp):
    return position_score(model, rules, me, opp)


@cache
def minimax(game, position, depth):
    moves = game.legal_moves(position)
    if depth == 0 or not moves:
        return leaf(engine_model(game), game.rules, u64(position.me), u64(position.opp))
    return max(-minimax(game, game.play(position, m), depth - (m != PASS)) for m in moves)


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_it_agrees_with_plain_minimax(game, depth, rng):
    boards = random_positions(game, 6, rng.integers(len(game.cells), size=6), rng)
    player = AlphaBetaPlayer(game, engine_model(game), SearchLimits(depth))
    chosen, scores = player.choose(boards, rng, Cancel()), player.score_moves(boards, Cancel())
    for row, (me, opp) in enumerate(boards.tolist()):
        position = Position(me, opp, Side.FIRST)
        truth = {
            move: -minimax(game, game.play(position, move), depth - 1)
            for move in game.legal_moves(position)
        }
        assert truth[chosen[row]] == max(truth.values())
        for move, score in truth.items():
            assert scores[row, move] * POINT == np.fmod(score, WIN)


def test_connect3_is_won_from_the_middle_columns():
    game = GAMES["connect3"]
    player = AlphaBetaPlayer(game, engine_model(game), SearchLimits(1, exact=25))
    scores = player.score_moves(boards_of(game.start), Cancel())[0, game.legal_moves(game.start)]
    # Wins by ply 11, 9 and 11 take 6, 5 and 6 of the first player's 13 discs.
    assert scores[1:4].tolist() == [8, 9, 8]
    assert max(scores[0], scores[4]) < 0


def test_play_varies_only_among_moves_within_the_whim(rng):
    game = GAMES["othello"]
    boards = boards_of(read_position(game, "f5d6c3d3c4"))
    player = AlphaBetaPlayer(game, engine_model(game), SearchLimits(4, eval_noise=6))
    scores = player.score_moves(boards, Cancel())[0]
    chosen = set(player.choose(boards.repeat(300, 0), rng, Cancel()))
    assert 1 < len(chosen) < np.isfinite(scores).sum()
    assert all(scores[move] > np.nanmax(scores) - 6 for move in chosen)
