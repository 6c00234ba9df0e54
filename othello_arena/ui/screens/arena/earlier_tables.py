"""The list of a game's tournaments, to reopen or to delete."""

from collections.abc import Callable
from functools import partial

from othello_arena.arena.tournament_file import TableSummary
from othello_arena.i18n import _
from othello_arena.storage.ids import Id
from othello_arena.ui import wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.controls import Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Dialog
from othello_arena.ui.portraits import draw_portrait

ROW_HEIGHT = 80
FACE = 30


def progress(played: int, planned: int) -> str:
    return _("{played} of {planned} games").format(played=played, planned=planned)


def draw_earlier_tables(
    ui: Frame, room: Box, context: AppContext, scroll: Scroll, choose: Callable[[Id], object]
) -> None:
    tournaments = context.tournaments
    shown, summaries = tournaments.table(context.game), tournaments.summaries(context.game)
    rows = range(len(summaries))
    for row, box in widgets.grid(ui, "tables list", scroll, room, rows, 1, ROW_HEIGHT, 8):
        one = summaries[row]
        chosen = shown is not None and shown.id == one.id
        widgets.card(ui, f"table {row}", box, partial(choose, one.id), chosen)
        button, rest = box.inset(theme.GAP).cut_right(48, 12)
        if box.overlaps(room):
            _draw_summary(ui, rest, context, one)
        delete = None if tournaments.is_running(one.id) else partial(_ask_to_delete, context, one)
        widgets.button(ui, f"delete {row}", button, "", delete, "trash", "quiet")


def _draw_summary(ui: Frame, box: Box, context: AppContext, one: TableSummary) -> None:
    players = [context.library.opponent(context.game, spec) for spec in one.players]
    complete = one.played == one.planned
    sign, rest = box.cut_left(32, theme.GAP)
    colour = theme.ACCENT if complete else theme.FAINT
    ui.icon("trophy" if complete else "clock", sign.centre, colour, 28)
    faces, words = rest.cut_right(len(players) * (FACE + 2), 12)
    for player, face in zip(players, faces.columns(len(players)), strict=True):
        draw_portrait(ui, face.centred(FACE, FACE), player)
        ui.explain(face, player.title)
    title = _("{name} won") if complete else _("{name} leads")
    upper, lower = words.rows(2)
    ui.name(
        title.format(name=players[0].title) if one.ranked else _("Tournament"), upper, theme.STRONG
    )
    details = f"{wording.moment(one.started_at)}  ·  {progress(one.played, one.planned)}"
    ui.text(details, lower, theme.SMALL, theme.MUTED)


def _ask_to_delete(context: AppContext, one: TableSummary) -> None:
    message = _("The table of {date} and its games are deleted for good.")
    message = message.format(date=wording.moment(one.started_at))
    delete = partial(context.tournaments.delete, context.game, one.id)
    context.overlays.show(Dialog(_("Delete this tournament?"), message, _("Delete"), delete))
