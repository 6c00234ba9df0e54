from functools import cache

import numpy as np
import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.evaluation.evaluator import POINT, ProbCutParams
from othello_arena.evaluation.loader import bundled_evaluator
from othello_arena.games.game import GAMES, Position, Side, boards_of
from othello_arena.games.notation import read_position
from othello_arena.games.rules import PASS
from othello_arena.jit.bitboard import u64
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import kernel
from othello_arena.players.alphabeta_player import AlphaBetaPlayer, SearchLimits
from othello_arena.players.engine import engine_model
from othello_arena.players.levels import PATTERNS
from othello_arena.search.alphabeta.context import SearchTables
from othello_arena.search.alphabeta.iterative_deepening import RootParams
from othello_arena.search.alphabeta.parallel import search_batch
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


def test_play_varies_only_among_moves_within_the_noise(rng):
    game = GAMES["othello"]
    boards = boards_of(read_position(game, "f5d6c3d3c4"))
    player = AlphaBetaPlayer(game, engine_model(game), SearchLimits(4, eval_noise=6))
    scores = player.score_moves(boards, Cancel())[0]
    chosen = set(player.choose(boards.repeat(300, 0), rng, Cancel()))
    assert 1 < len(chosen) < np.isfinite(scores).sum()
    assert all(scores[move] > np.nanmax(scores) - 6 for move in chosen)


def search(game, model, boards, selective):
    """Returns the scores at depth 7, and the number of nodes."""
    (context,) = SearchTables(game.rules, model, 1 << 14).contexts(Cancel(), selective)
    return search_batch(context, boards, RootParams(7))[:, 1].tolist(), context.nodes[0]


def test_probcut_prunes_by_the_evaluator_s_own_parameters(rng):
    game = GAMES["othello"]
    model, boards = bundled_evaluator(game, PATTERNS), random_positions(game, 6, 20, rng)
    (full_scores, full_nodes), (_, default_nodes) = (
        search(game, model, boards, selective) for selective in (False, True)
    )
    (_, narrow_nodes), (wide_scores, _) = (
        search(game, model._replace(probcut=ProbCutParams(base, 0.0, 0.0)), boards, True)
        for base in (0.1, 64.0)
    )
    assert narrow_nodes < default_nodes < full_nodes / 2
    assert wide_scores == full_scores


def test_an_evaluator_without_probcut_parameters_is_searched_at_full_width(rng):
    game = GAMES["connect4"]
    model, boards = engine_model(game), random_positions(game, 6, 6, rng)
    assert search(game, model, boards, True) == search(game, model, boards, False)
