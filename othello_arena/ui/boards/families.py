"""The board of each family of games."""

from othello_arena.games.game import Game, Position
from othello_arena.ui.boards.connect import ConnectView
from othello_arena.ui.boards.othello import OthelloView
from othello_arena.ui.boards.view import BoardView

BOARDS: dict[str, type[BoardView]] = {"othello": OthelloView, "connect": ConnectView}


def view_of(game: Game, position: Position | None = None, labelled: bool = False) -> BoardView:
    """Make the game's board, showing that position or else the start."""
    view = BOARDS[game.family](game, labelled)
    view.show(position or game.start)
    return view
