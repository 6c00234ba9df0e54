"""The fitness function: games among a generation's networks, and against Random."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.arena.start_lines import random_positions
from othello_arena.evaluation.othello_features import Border, border_of
from othello_arena.games.game import Game
from othello_arena.games.rules import Boards, Rules, can_pass, final_score, legal, play
from othello_arena.jit.bitboard import EMPTY, Bitboard, clear_lsb, lsb
from othello_arena.jit.cancel import Cancel, Flag, is_raised
from othello_arena.jit.compiler import inline, kernel
from othello_arena.jit.rng import RngState, random_cell
from othello_arena.jit.threads import in_parallel
from othello_arena.learning.genetic.model import FeatureNet
from othello_arena.search.alphabeta.score import position_score
from othello_arena.search.alphabeta.transposition import INFINITY

RANDOM = -1
"""Stands for the Random player in place of a network's index."""
WIN_POINTS, DRAW_POINTS = 3, 1


class Pairings(NamedTuple):
    """One row for each game."""

    players: NDArray[np.int64]
    """Shape (games, 2): the index of the network that moves first, and of the other."""
    starts: Boards
    seeds: NDArray[np.uint64]
    """The generator state for Random's moves."""


def pairings(
    game: Game,
    networks: int,
    rivals: int,
    opening: int,
    random_games: int,
    rng: np.random.Generator,
) -> Pairings:
    """Pair each network with the next `rivals` in a ring, and with Random in alternating colours.

    All networks get the same openings and seeds (common random numbers), so luck favours none.
    With every other network as a rival, the ring is a double round robin.
    """
    rivals = min(rivals, networks - 1)
    rounds = np.arange(rivals + random_games)[:, None]
    own = np.broadcast_to(np.arange(networks), (len(rounds), networks))
    players = np.stack([own, np.where(rounds < rivals, (own + rounds + 1) % networks, RANDOM)], -1)
    players[rivals + 1 :: 2] = players[rivals + 1 :: 2, :, ::-1]
    starts = random_positions(game, len(rounds), np.where(rounds[:, 0] < rivals, opening, 0), rng)
    seeds = rng.bit_generator.random_raw(len(rounds))
    return Pairings(players.reshape(-1, 2), starts.repeat(networks, axis=0), seeds.repeat(networks))


def play_pairings(
    game: Game, weights: NDArray[np.float32], games: Pairings, threads: int, cancel: Cancel
) -> NDArray[np.int8]:
    """Return each game's final score for the first mover. The thread count does not affect it."""
    scores, seeds = np.zeros(len(games.players), np.int8), games.seeds

    def play_share(thread: int) -> None:
        share = slice(len(seeds) * thread // threads, len(seeds) * (thread + 1) // threads)
        part = Pairings(games.players[share], games.starts[share], seeds[share].copy())
        _play_all(game.rules, border_of(game), weights, part, scores[share], cancel.flag)

    in_parallel(play_share, threads)
    cancel.check()
    return scores


def mean_points(
    game: Game, games: Pairings, scores: NDArray[np.int8], margin: float
) -> NDArray[np.float64]:
    """Return each network's fitness: its mean points a game, from 0 to 3.

    A game gives (1 - margin) * (3, 1 or 0 by its result) + margin * 3 * (lead / cells + 1) / 2.
    """
    played = games.players != RANDOM
    leads = np.stack([scores, -scores], axis=1)[played]
    for_result = np.select([leads > 0, leads == 0], [WIN_POINTS, DRAW_POINTS])
    for_discs = WIN_POINTS * (leads / len(game.cells) + 1) / 2
    points, networks = (1 - margin) * for_result + margin * for_discs, games.players[played]
    return np.asarray(np.bincount(networks, points) / np.bincount(networks), np.float64)


@kernel
def _play_all(
    rules: Rules,
    border: Border,
    weights: NDArray[np.float32],
    games: Pairings,
    scores: NDArray[np.int8],
    stop: Flag,
) -> None:
    for row in range(len(scores)):
        if is_raised(stop):
            return
        me, opp, rng_state = games.starts[row, 0], games.starts[row, 1], games.seeds[row : row + 1]
        seat = 0
        while legal(rules, me, opp) != EMPTY or can_pass(rules, me, opp):
            if legal(rules, me, opp) == EMPTY:
                me, opp = opp, me
            else:
                move = _choose(rules, border, weights, games.players[row, seat], me, opp, rng_state)
                me, opp = play(rules, me, opp, move)
            seat = 1 - seat
        scores[row] = final_score(rules, me, opp) * (1 - 2 * seat)


@inline
def _choose(
    rules: Rules,
    border: Border,
    weights: NDArray[np.float32],
    player: int,
    me: Bitboard,
    opp: Bitboard,
    rng_state: RngState,
) -> int:
    """Pick the move with the best afterstate, the first in a tie; or any move for RANDOM."""
    moves = legal(rules, me, opp)
    if player == RANDOM:
        return random_cell(moves, rng_state)
    best, best_score = lsb(moves), -INFINITY
    if clear_lsb(moves) == EMPTY:
        return best
    net = FeatureNet(weights[player], border)
    while moves:
        new_me, new_opp = play(rules, me, opp, lsb(moves))
        score = -position_score(net, rules, new_me, new_opp)
        if score > best_score:
            best, best_score = lsb(moves), score
        moves = clear_lsb(moves)
    return best
