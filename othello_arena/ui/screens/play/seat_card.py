"""A player's card beside the board: who it is, its count and clock, and what it is doing."""

from othello_arena.app.game import GameController
from othello_arena.app.library import Library
from othello_arena.games.game import Side
from othello_arena.i18n import _
from othello_arena.ui import wording
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.play.sounds import LOW_SECONDS


def draw_seat(
    ui: Frame, card: Box, library: Library, controller: GameController, view: BoardView, side: Side
) -> None:
    session, position = controller.session, controller.session.position
    player = library.opponent(controller.game, session.seats[side])
    to_move = controller.outcome is None and position.side == side and not controller.interrupted
    lit = round(ui.glide(f"turn {side}", to_move, 0.2) * 6) / 6
    colour = theme.mix(theme.PANEL, theme.RAISED, 0.6 * lit)
    ui.panel(card, colour, theme.mix(colour, theme.ACCENT, lit) if lit else None)
    portrait, words = card.inset(12).cut_left(56, 12)
    draw_portrait(ui, portrait, player)
    disc, words = words.cut_right(56, 8)
    view.draw_sample(ui, side, disc.centre, 52)
    if controller.game.scores_in_discs:
        count = str(sum(owner == side for owner in view.discs.values()))  # also in a preview
        ui.text(count, disc, theme.COUNT, theme.BLACK if side else theme.WHITE, CENTRE)
    if session.clocks and session.is_human(side):
        clock, words = words.cut_right(84, 4)
        left = session.clocks[side]
        ink = theme.BAD if left <= LOW_SECONDS else theme.TEXT if to_move else theme.MUTED
        ui.fill(clock.inset(0, 8), theme.WELL)
        ui.text(wording.countdown(left), clock, theme.COUNT, ink, CENTRE)
    name, status = words.inset(0, 3).rows(2)
    ui.name(wording.seat_name(library, session.game, session.seats, side), name, theme.STRONG)
    if to_move and controller.thinking.busy:
        preparing = (controller.loading or library.compiling) and not controller.has_moved[side]
        label = _("Preparing") if preparing else _("Thinking")
        ui.text(label, status, theme.SMALL, theme.ACCENT)
        dots = status.x + ui.width_of(label, theme.SMALL) + 24, status.centre[1]
        widgets.busy(ui, dots, size=6)
    elif to_move and controller.stuck:
        ui.text(_("Cannot go on"), status, theme.SMALL, theme.BAD)
    elif to_move and controller.choices:
        ui.text(_("Your move"), status, theme.SMALL, theme.ACCENT)
    else:
        label = _(controller.game.side_names[side])
        if player.rating is not None:
            rating = wording.rating(player.rating)
            label = _("{side}, rated {rating}").format(side=label, rating=rating)
        ui.text(label, status, theme.SMALL, theme.MUTED)
