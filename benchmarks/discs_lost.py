"""Discs lost a move, in Othello positions where every move's exact score is known.

    python -m benchmarks.discs_lost FILE [PLAYER...]

FILE is in Edax's OBF format, with each move's score after the position: `G4:-4; E8:-6;`.
"""

import argparse
import re
from pathlib import Path

import numpy as np

from othello_arena.games.game import GAMES
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import choose_move
from othello_arena.players.registry import create_player

OTHELLO = GAMES["othello"]
MOVE_SCORE = re.compile(r"([a-h][1-8]):([-+]?\d+)")


def discs_lost(spec: str, line: str) -> int:
    """Each position gets a new player, whose table knows nothing of the others."""
    scores = {move: int(score) for move, score in MOVE_SCORE.findall(line.lower())}
    player, position = create_player(spec, OTHELLO), read_position(OTHELLO, line)
    move = choose_move(OTHELLO, player, position, np.random.default_rng(1), Cancel())
    return max(scores.values()) - scores[OTHELLO.move_name(move)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("players", nargs="*", default=["engine:seconds=0.2,threads=1,book=off"])
    arguments = parser.parse_args()
    lines = [line for line in arguments.file.read_text().splitlines() if line.strip()]
    for spec in arguments.players:
        lost = np.array([discs_lost(spec, line) for line in lines])
        error, best = lost.std() / len(lost) ** 0.5, np.mean(lost == 0)
        print(f"{spec}: {lost.mean():.2f} ± {error:.2f} discs a move, best move in {best:.0%}")
