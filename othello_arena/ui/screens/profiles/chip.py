"""Who is playing and their rank, as two buttons that lead to Profiles and Progress."""

from othello_arena.i18n import _
from othello_arena.ui import routes
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.profiles.faces import draw_face
from othello_arena.ui.screens.profiles.rank import draw_medal, rank_of_user

CHIP_HEIGHT = 56


def draw_profile_chip(ui: Frame, context: AppContext, box: Box) -> None:
    """It is CHIP_HEIGHT tall and at least 400 wide."""
    who, progress = box.columns(2, 10)
    widgets.card(ui, "profiles", who, context.link(routes.Profiles()))
    face, words = who.inset(8).cut_left(who.height - 16, 10)
    draw_face(ui, face, context.profiles.current.face)
    upper, lower = words.rows(2)
    ui.name(context.profiles.current.title, upper, theme.STRONG)
    ui.text(_("Change player"), lower, theme.SMALL, theme.MUTED)

    widgets.card(ui, "progress", progress, context.link(routes.Progress()))
    index = context.library.opponent_index(context.game)
    medal, words = progress.inset(8).cut_left(progress.height - 16, 10)
    upper, lower = words.rows(2)
    if index:
        rank = rank_of_user(index.user_rating)
        draw_medal(ui, medal.centre, medal.height, rank.number)
        ui.text(_(rank.title), upper, theme.STRONG)
    ui.text(_("Your progress"), lower, theme.SMALL, theme.MUTED)
