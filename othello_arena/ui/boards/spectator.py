"""A board that only shows a controller's game, and takes no input."""

from othello_arena.app.game import GameController
from othello_arena.ui.boards.view import BoardView, Marks
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame


def draw_game(ui: Frame, room: Box, view: BoardView, controller: GameController | None) -> Box:
    """Draw the game, or the view as it is if there is none yet, and return the board's outline."""
    if controller:
        view.follow(controller.session.node, controller.animated_from)
    outline = view.fit(ui, room)
    view.draw(ui, Marks(winning=view.squares(controller.winning_cells if controller else ())))
    return outline
