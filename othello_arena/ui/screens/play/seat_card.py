"""A player's card beside the board: who it is, its count and clock, and what it does or says."""

from othello_arena.app.play import PlayController
from othello_arena.app.reactions import Feeling, Remark
from othello_arena.games.game import Side
from othello_arena.i18n import _
from othello_arena.ui import wording
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.context import AppContext
from othello_arena.ui.faces.sheet import Mood
from othello_arena.ui.kit import bubble, theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.play.players import draw_player, short_name
from othello_arena.ui.screens.play.result import request_to_study
from othello_arena.ui.screens.play.sounds import LOW_SECONDS

MOODS: dict[Feeling, Mood] = {"pleased": "happy", "startled": "surprised", "beaten": "sad"}


def draw_seat(
    ui: Frame,
    card: Box,
    context: AppContext,
    controller: PlayController,
    view: BoardView,
    side: Side,
) -> None:
    session, game = controller.session, controller.game
    has_turn = controller.outcome is None and session.position.side == side
    to_move = has_turn and not controller.interrupted
    lit = round(ui.glide(f"turn {side}", to_move, 0.2) * 6) / 6
    colour = theme.mix(theme.PANEL, theme.RAISED, 0.6 * lit)
    ui.panel(card, colour, theme.mix(colour, theme.ACCENT, lit) if lit else None)
    thinking, stuck = to_move and controller.thinking.busy, to_move and controller.stuck
    loading = controller.loading or context.library.compiling
    preparing = thinking and loading and not controller.has_moved[side]
    remark = None if session.is_human(side) or preparing or stuck else _remark(context, controller)
    pondering = thinking and context.preferences.reactions
    mood: Mood = MOODS[remark.feeling] if remark else "thinking" if pondering else "calm"
    if session.is_human(side) and controller.result and controller.result.winner == side:
        mood = "happy"
    portrait, words = card.inset(12).cut_left(56, 12)
    draw_player(ui, context, portrait, game, session, side, mood)
    disc, words = words.cut_right(56, 8)
    view.draw_sample(ui, side, disc.centre, 52)
    if game.scores_in_discs:
        count = str(sum(owner == side for owner in view.discs.values()))  # also in a preview
        ui.text(count, disc, theme.COUNT, theme.BLACK if side else theme.WHITE, CENTRE)
    if remark:
        bubble.speech(ui, words.inset(0, -4), remark.words)
        return
    if session.clocks and session.is_human(side):
        clock, words = words.cut_right(84, 4)
        left = session.clocks[side]
        ink = theme.BAD if left <= LOW_SECONDS else theme.TEXT if to_move else theme.MUTED
        ui.fill(clock.inset(0, 8), theme.WELL)
        ui.text(wording.countdown(left), clock, theme.COUNT, ink, CENTRE)
    name, status = words.inset(0, 3).rows(2)
    _draw_name(ui, name, context, controller, side)
    if thinking:
        label = _("Preparing") if preparing else _("Thinking")
        ui.text(label, status, theme.SMALL, theme.ACCENT)
        dots = status.x + ui.width_of(label, theme.SMALL) + 24, status.centre[1]
        widgets.busy(ui, dots, size=6)
    elif stuck:
        ui.text(_("Cannot go on"), status, theme.SMALL, theme.BAD)
    elif to_move and controller.choices:
        ui.text(_("Your move"), status, theme.SMALL, theme.ACCENT)
    else:
        label = _(game.side_names[side])
        if (rating := context.library.opponent(game, session.seats[side]).rating) is not None:
            label = _("{side}, rated {rating}").format(side=label, rating=wording.rating(rating))
        ui.text(label, status, theme.SMALL, theme.MUTED)


def _remark(context: AppContext, controller: PlayController) -> Remark | None:
    offer = request_to_study(context, controller) if controller.remark else None
    return Remark(offer.words, "beaten") if offer else controller.remark


def _draw_name(
    ui: Frame, row: Box, context: AppContext, controller: PlayController, side: Side
) -> None:
    """Draw the name, and after it a character's level or a person's wins in the series."""
    session, game = controller.session, controller.game
    name = short_name(context, game, session, side)
    level = context.library.opponent(game, session.seats[side]).level
    room = row.width - 48 * any(session.series)
    box, rest = row.cut_left(min(ui.width_of(name, theme.STRONG) + 1, room), 8)
    ui.name(name, box, theme.STRONG)
    if level:
        ui.text(_("Level {level}").format(level=level), rest.moved(0, 1), theme.SMALL, theme.MUTED)
    elif any(session.series):
        sign, number = rest.cut_left(16, 4)
        ui.icon("trophy", sign.centre, theme.ACCENT, 16)
        wins = session.series.counting(controller.result)[side]
        ui.name(str(wins), number, theme.LABEL, theme.ACCENT)
