"""Prints answers that must be the same on every processor, to compare two with diff.

They are perft counts, solved endings, and the champion's scores of every move in seeded positions.
"""

import platform
import sys

import numpy as np

from othello_arena.arena.start_lines import random_positions
from othello_arena.games.game import GAMES, positions_of
from othello_arena.games.perft import perft
from othello_arena.jit.cancel import Cancel
from othello_arena.players.alphabeta_player import AlphaBetaPlayer, SearchLimits
from othello_arena.players.engine import engine_model, exact_solver

OTHELLO, CONNECT = GAMES["othello"], GAMES["connect4"]
PUBLISHED_PERFT = ((OTHELLO, 9, 3_005_288), (CONNECT, 8, 5_686_266))
ENDINGS = ((OTHELLO, 44), (CONNECT, 20))
"""Each game, and the random plies before it is solved."""


def main() -> None:
    print("Running on", platform.machine(), file=sys.stderr)
    rng, cancel = np.random.default_rng(0), Cancel()
    for game, depth, expected in PUBLISHED_PERFT:
        print(game.id, "perft", depth, leaves := perft(game, depth))
        if leaves != expected:
            sys.exit(f"It should be {expected}.")

    for game, plies in ENDINGS:
        solver = exact_solver(game, threads=2, book=False)
        positions = random_positions(game, 50, plies, rng)
        fullest = sorted(positions_of(positions), key=game.empty_count)[:8]
        print(game.id, "endings", *(solver.solve(one, cancel)[0] for one in fullest))

    boards = random_positions(OTHELLO, 50, np.arange(50), rng)
    for depth in (1, 5):
        limits = SearchLimits(depth, enhanced=True)
        champion = AlphaBetaPlayer(OTHELLO, engine_model(OTHELLO), limits)
        for scores in champion.score_moves(boards, cancel):
            print("champion at depth", depth, *scores[~np.isnan(scores)])


if __name__ == "__main__":
    main()
