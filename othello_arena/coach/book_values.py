"""What the engine's opening book says of each move of a position."""

from othello_arena.games.game import Game, Move, Position
from othello_arena.players.engine import ENGINES


def book_values(game: Game, position: Position) -> dict[Move, float]:
    """Value the moves that the book knows, for the side to move, on the scale of final scores."""
    book, values = ENGINES[game.family].book(game), dict[Move, float]()
    if book is None:
        return values
    if entry := book.probe(position):
        values |= dict.fromkeys(entry.moves, entry.score)
    for move in game.legal_moves(position):
        if entry := book.probe(game.play(position, move)):
            values[move] = -entry.score
    return values
