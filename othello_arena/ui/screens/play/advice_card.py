"""The card that gives the reason for a hint, or for the coach's objection to a move."""

from functools import partial

import pygame

from othello_arena.app.advice import Advice, Objection
from othello_arena.app.play import PlayController
from othello_arena.i18n import _
from othello_arena.ui.boards.reasons import MARK
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.play.moves_panel import MIN_HEIGHT

TAKE_BACK = "take back"
PAD = 16
TITLE, CAPTION, LINES, ANSWERS = 28, 28, 36, 44
GAP = 8


def draw_advice(
    ui: Frame, room: Box, controller: PlayController, view: BoardView, advice: Advice
) -> Box:
    """Draw the card, and return the room below it."""
    objection = advice if isinstance(advice, Objection) else None
    words, width = advice.reason.text(view.game) if advice.reason else "", room.width - 2 * PAD
    fixed = 2 * PAD + TITLE + CAPTION + LINES + 2 * GAP + (ANSWERS + 12) * bool(objection)
    style = theme.BODY if fixed + ui.height_of(words, width) <= room.height else theme.SMALL
    height = fixed + max(ui.height_of(words, width, style), 2 * style.leading)
    # It takes whatever is too little for the moves.
    card, below = room.cut_top(
        height if room.height - height - 12 >= MIN_HEIGHT else room.height, 12
    )
    tint = theme.BAD if objection else theme.ACCENT
    ui.panel(card, edge=tint)
    title, rest = card.inset(PAD).cut_top(TITLE, GAP)
    _draw_title(ui, title, view, advice, tint)
    if objection:
        answers, rest = rest.cut_bottom(ANSWERS, 12)
        back, on = answers.columns(2, GAP)
        widgets.button(ui, TAKE_BACK, back, _("Take back"), controller.undo, "undo", "primary")
        widgets.button(ui, "play on", on, _("Keep move"), controller.coach.dismiss, "forward")
        ui.controls.shortcut(pygame.K_p, controller.coach.dismiss)
    if advice.reason:
        lines, rest = rest.cut_bottom(CAPTION + LINES, GAP)
        ui.paragraph(words, rest, style, theme.TEXT)
        _draw_lines(ui, lines, view, advice)
    else:
        widgets.busy(ui, rest.centre)
    return below


def _draw_title(ui: Frame, row: Box, view: BoardView, advice: Advice, tint: theme.Colour) -> None:
    sign, rest = row.cut_left(20, GAP)
    if isinstance(advice, Objection):
        icon, title = "warning", _("Careful!")
        played, best = (
            view.score_phrase(advice.node.position, score)
            for score in (advice.played_score, advice.best_score)
        )
        scores = rest.cut_left(ui.width_of(title, theme.STRONG), GAP)[1]
        words = _("{played}, not {best}").format(played=played, best=best)
        if played == best or ui.width_of(words, theme.SMALL) > scores.width:
            words = played
        ui.text(words[:1].upper() + words[1:], scores, theme.SMALL, theme.MUTED, RIGHT)
    else:
        icon, title = "hint", _("Hint: {move}").format(move=view.move_phrase(advice.best))
    ui.icon(icon, sign.centre, tint)
    ui.text(title, rest, theme.STRONG, tint)


def _draw_lines(ui: Frame, room: Box, view: BoardView, advice: Advice) -> None:
    caption, row = room.cut_top(CAPTION - 4, 4)
    playback = advice.playback
    ui.text(_("See what follows"), caption, theme.LABEL, theme.MUTED)
    firsts = sorted(advice.lines, key=lambda move: move != advice.best)
    for first, box in zip(firsts, row.columns(len(firsts), GAP), strict=True):
        key, colour = (
            ("better line", theme.GOOD) if first == advice.best else ("worse line", theme.BAD)
        )
        on_show = playback is not None and playback.line[0] == first
        widgets.button(ui, key, box, view.move_phrase(first), partial(advice.watch, first))
        ui.icon("stop" if on_show else "play", (box.x + 20, box.centre[1]), colour)
        if on_show:
            ui.outline(box, MARK, width=2)
    ui.controls.shortcut(pygame.K_b, advice.watch_next)
    if playback:
        back, rest = caption.cut_right(120)[0].cut_left(32)
        forward, count = rest.cut_right(32)
        ui.text(f"{playback.played} / {len(playback.line)}", count, theme.SMALL, align=CENTRE)
        for icon, box, shortcut, plies in (
            ("back", back, pygame.K_COMMA, -1),
            ("forward", forward, pygame.K_PERIOD, 1),
        ):
            step = partial(playback.step, plies)
            widgets.button(ui, f"line {icon}", box, "", step, icon, "quiet")
            ui.controls.shortcut(shortcut, step)
        ui.controls.shortcut(pygame.K_ESCAPE, advice.leave_line)
