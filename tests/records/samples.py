"""Games for the tests of notation, game files and protocols."""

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
