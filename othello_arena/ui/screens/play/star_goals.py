"""What each of an opponent's three stars is won for."""

from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.play.standings import Stars
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame


def star_goals(game: Game) -> list[str]:
    """In the order of the fields of `Stars`."""
    by_colour = [_("Win as {side}").format(side=_(name)) for name in game.side_names]
    return [*by_colour, _("Win without help")]


def draw_star_goals(ui: Frame, room: Box, game: Game, stars: Stars) -> None:
    for goal, earned, row in zip(star_goals(game), stars, room.rows(len(stars)), strict=True):
        sign, words = row.cut_left(24, 10)
        widgets.stars(ui, sign.centred(20, 20), [earned])
        ui.text(goal, words, theme.SMALL, theme.TEXT if earned else theme.MUTED)
