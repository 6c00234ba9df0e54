"""What the engine's opening book says of each move of a position."""

from othello_arena.games.game import Game, Move, Position
from othello_arena.search.book import connect, othello


def book_values(game: Game, position: Position) -> dict[Move, float]:
    """Value the moves that the book knows, for the side to move, on the scale of final scores."""
    return _READERS[game.family](game, position)


def _othello_values(game: Game, position: Position) -> dict[Move, float]:
    book = othello.bundled_book(game)
    values = book.move_values(position) if book else {}
    return {move: value.score for move, value in values.items()}


def _connect_values(game: Game, position: Position) -> dict[Move, float]:
    """An entry scores only its best moves, so the others need entries of their own."""
    book, values = connect.bundled_book(game), dict[Move, float]()
    if entry := book.probe(position):
        values |= dict.fromkeys(entry.moves, entry.score)
    for move in game.legal_moves(position):
        if entry := book.probe(game.play(position, move)):
            values[move] = -entry.score
    return values


_READERS = {"othello": _othello_values, "connect": _connect_values}
