"""How far a model's one-ply score is from the exact one, in endings that it never trained on.

    python -m benchmarks.model_error GAMES [NAME...]

GAMES is a game file, such as a WTHOR year. A NAME is `engine`, or a pattern or nnue model.
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.endgame import OTHELLO, endings
from othello_arena.games.game import boards_of
from othello_arena.jit.cancel import Cancel
from othello_arena.players.engine import exact_solver
from othello_arena.players.registry import create_player

EMPTIES, POSITIONS = 16, 200

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", type=Path)
    parser.add_argument("names", nargs="*", default=["patterns", "engine"])
    arguments = parser.parse_args()
    positions, solver = endings(arguments.games, 0, [EMPTIES] * POSITIONS), exact_solver(OTHELLO, 1)
    exact = np.array([solver.solve(position, Cancel()).score for position in positions])
    for name in arguments.names:
        player = create_player(f"{name}:depth=1", OTHELLO)
        guesses = np.nanmax(player.score_moves(boards_of(*positions), Cancel()), axis=1)
        error = np.abs(guesses - exact).mean()
        print(f"{name}: off by {error:.2f} discs on average, in {len(positions)} positions")
