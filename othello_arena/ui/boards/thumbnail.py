"""A small picture of a position, for lists."""

from functools import lru_cache

import pygame

from othello_arena.games.game import Game, Position
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.kit import shapes
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame


def draw_thumbnail(ui: Frame, square: Box, game: Game, position: Position) -> None:
    ui.sprite(_thumbnail(game, position, ui.pixels(square.width)), square.centre)


@lru_cache(maxsize=32)
def _thumbnail(game: Game, position: Position, pixels: int) -> pygame.Surface:
    """Cached, since a list of boards has a thousand discs."""
    canvas, view = Frame(shapes.clear((pixels, pixels))), view_of(game, position)
    canvas.scale, canvas.bounds = 1, Box(0, 0, pixels, pixels)
    view.fit(canvas, canvas.bounds)
    view.draw(canvas)
    return canvas.surface
