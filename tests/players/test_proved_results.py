"""No player that looks ahead lets noise, bias or an estimate outweigh a result that it can see."""

from functools import cache

import numpy as np
import pytest

from othello_arena.arena.batch import GameBatch
from othello_arena.arena.start_lines import random_positions
from othello_arena.games.game import GAMES, boards_of, positions_of
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.players.alphabeta_player import AlphaBetaPlayer, SearchLimits
from othello_arena.players.engine import engine_model
from othello_arena.players.levels import level_specs
from othello_arena.players.registry import create_player
from othello_arena.players.trained import bundled_path

FOUR = GAMES["connect4"]
POSITIONS = 40


def searchers(game):
    *lower, _top = level_specs(game)
    trained = [m for m in ("patterns", "genetic", "alphazero") if bundled_path(game, m).exists()]
    return [*lower, "engine:seconds=0.001,threads=1", "mcts:playouts=100", *trained]


def winning_moves(game, position):
    """Those that end the game with the highest score that is still possible."""
    ends = {move: game.play(position, move) for move in game.legal_moves(position)}
    won = (lambda end: end.me == 0) if game.family == "othello" else game.winning_cells
    return {move for move, end in ends.items() if won(end)}


def safe_moves(game, position):
    moves = game.legal_moves(position)
    return {move for move in moves if not winning_moves(game, game.play(position, move))}


@cache
def cases(game, right_moves):
    """Positions from random play where some moves are right and some are wrong."""
    rng, found = np.random.default_rng(1), {}
    plies = rng.integers(3, min(len(game.cells), 24), size=4000)
    boards = np.unique(random_positions(game, len(plies), plies, rng), axis=0)
    if game.family == "othello":  # only a side with few discs can be wiped out
        most_cells = np.bitwise_or.reduce(rng.integers(2**64, size=(3, len(boards)), dtype="u8"))
        boards ^= (boards[:, 0] & most_cells)[:, None]
        boards = np.concatenate((boards, boards[:, ::-1]))
    for position in positions_of(rng.permutation(boards)):
        right = right_moves(game, position)
        if right and len(right) < len(game.legal_moves(position)):
            found[position] = right
        if len(found) == POSITIONS:
            break
    assert len(found) >= 5
    return found


def mistakes(game, spec, right, rng):
    moves = create_player(spec, game).choose(boards_of(*right), rng, Cancel())
    return sum(move not in allowed for move, allowed in zip(moves, right.values(), strict=True))


def test_every_searcher_takes_a_win_in_one(game, rng):
    right = cases(game, winning_moves)
    assert [spec for spec in searchers(game) if mistakes(game, spec, right, rng)] == []


@pytest.mark.parametrize("level", range(1, 10))
def test_connect_four_wins_at_once_where_it_could_also_win_later(level, rng):
    position = read_position(FOUR, "554162")
    player = create_player(f"engine:level={level}", FOUR)
    moves = player.choose(boards_of(position).repeat(100, 0), rng, Cancel())
    assert set(moves) <= winning_moves(FOUR, position)


@pytest.mark.parametrize("id", ["othello", "othello6", "connect4", "connect3"])
def test_a_searcher_that_sees_the_reply_does_not_lose_to_it(id, rng):
    game = GAMES[id]
    right = {
        position: moves
        for position, moves in cases(game, safe_moves).items()
        if not winning_moves(game, position)
    }
    one_ply = [spec for spec, limits in level_specs(game).items() if limits.depth == 1]
    if game.family == "othello":  # a search to the end may find that every move is wiped out
        specs = [*one_ply, "patterns:depth=1,exact=0"]
    else:
        specs = [spec for spec in searchers(game) if spec not in one_ply and "seconds" not in spec]
    assert [spec for spec in specs if mistakes(game, spec, right, rng)] == []


@pytest.mark.parametrize("depth", [3, 4, 6])
def test_any_noise_leaves_the_best_proved_score(game, depth, rng):
    """In Connect that is the fastest win or the slowest loss, and in Othello the most discs."""
    limits = SearchLimits(depth, eval_noise=500, flip_bias=20)
    player = AlphaBetaPlayer(game, engine_model(game), limits, wipe_out_guard=True)
    boards = random_positions(game, 150, len(game.cells) - rng.integers(2, 9, size=150), rng)
    ranks = player.rank_moves(boards, Cancel())
    best, chosen = np.nanmax(ranks, axis=1), ranks[range(150), player.choose(boards, rng, Cancel())]
    proved = (abs(best) > 1000) | (abs(chosen) > 1000)
    assert proved.sum() > 10
    assert chosen[proved].tolist() == best[proved].tolist()


def test_noise_still_varies_the_choice_among_equal_wins(rng):
    position = read_position(FOUR, "4455")
    moves = create_player("engine:level=8", FOUR).choose(
        boards_of(position).repeat(40, 0), rng, Cancel()
    )
    assert set(map(FOUR.move_name, moves)) == {"3", "6"}


@pytest.mark.parametrize("spec", ["engine:level=4", "patterns:depth=1"])
def test_a_shallow_pattern_player_is_not_wiped_out_by_the_greedy_one(spec, rng):
    game = GAMES["othello"]
    games = GameBatch(game, boards_of(game.start).repeat(2000, 0))
    games.finish((create_player(spec, game), create_player("count-stone", game)), rng, Cancel())
    assert (games.scores < 0).mean() < 0.005
    assert (games.scores == -64).mean() <= 0.001


def test_connect_s_fallback_ranks_a_proved_loss_below_any_estimate():
    position = read_position(FOUR, "45454")
    player = AlphaBetaPlayer(FOUR, engine_model(FOUR), SearchLimits(2))
    (ranks,), (scores,) = (
        method(boards_of(position), Cancel()) for method in (player.rank_moves, player.score_moves)
    )
    (block,) = safe_moves(FOUR, position)
    others = [move for move in FOUR.legal_moves(position) if move != block]
    assert set(scores[others]) == {-18}
    assert ranks[others].max() < -1000 < ranks[block] == scores[block]
