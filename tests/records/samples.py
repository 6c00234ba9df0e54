"""Games for the tests of notation, game files and protocols."""

import struct

from othello_arena.games.game import GAMES
from othello_arena.records.files import read_games, write_games

WITH_PASS = "d3c3b3b2f5a3a1c1{}f6"
"""Black has no move at the braces."""
WIPE_OUT = "e6f4e3f6g5d6e7f5c5"


def random_game(game, rng):
    """Its moves, and its positions from the start to the end."""
    moves, positions = [], [game.start]
    while choices := game.legal_moves(positions[-1]):
        moves.append(choices[rng.integers(len(choices))])
        positions.append(game.play(positions[-1], moves[-1]))
    return moves, positions


def transcripts(text, id="othello"):
    """The games of a text as bare transcripts, and its problems."""
    records, problems = read_games(text, GAMES[id])
    return write_games(records, "transcript", named=False).splitlines(), problems


def wthor(*games, count=None, names=0, size=8):
    header = bytes([20, 25, 1, 1]) + struct.pack(
        "<IHHB3x", len(games) if count is None else count, names, 2024, size
    )
    return header + b"".join(struct.pack("<HHHBB60s", 0, 1, 0, 64, 64, bytes(g)) for g in games)
