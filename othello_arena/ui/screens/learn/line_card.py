"""The card beside an exercise's board: the count, and the moves of the line on show."""

from functools import partial

import pygame

from othello_arena.app.exercise import Phase, Run
from othello_arena.games.game import Side
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.i18n import _
from othello_arena.ui import wording
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Control
from othello_arena.ui.kit.frame import Frame

COLUMNS = 6


def height(rows: int) -> float:
    return 70 + 40 * rows


def draw_line_card(ui: Frame, card: Box, view: BoardView, run: Run, rows: int) -> None:
    ui.panel(card)
    bar, room = card.inset(theme.GAP, 12).cut_top(40, 8)
    steps, counts = bar.cut_right(96)
    _draw_counts(ui, counts, view, run.playback.node)
    _draw_steps(ui, steps, run)
    played = run.playback.played
    last = len(run.playback.line) if run.can_browse else played
    line = range(max((played - 1) // COLUMNS + 1 - rows, 0) * COLUMNS, last)
    slots = [slot for row in room.inset(0, 2).rows(rows, 6) for slot in row.columns(COLUMNS, 6)]
    for slot in slots[len(line) :]:
        ui.fill(slot, theme.mix(theme.PANEL, theme.WELL, 0.5), 8)
    for index, slot in zip(line, slots, strict=False):
        _draw_move(ui, slot, view, run, index)


def _draw_counts(ui: Frame, row: Box, view: BoardView, node: GameNode) -> None:
    game, position = node.game, node.position
    for side in Side if game.scores_in_discs else ():
        disc, row = row.cut_left(36, 8)
        view.draw_sample(ui, side, disc.centre, 34)
        count = str(position.discs(side).bit_count())
        ui.text(count, disc, theme.LABEL, theme.BLACK if side else theme.WHITE, CENTRE)
    empty = _("{count} empty").format(count=game.empty_count(position))
    ui.text(empty, row.inset(4, 0), theme.SMALL, theme.MUTED)


def _draw_steps(ui: Frame, row: Box, run: Run) -> None:
    playback, steps = run.playback, {"back": (pygame.K_LEFT, -1), "forward": (pygame.K_RIGHT, 1)}
    for (icon, (key, plies)), box in zip(steps.items(), row.columns(2, 8), strict=True):
        step = partial(playback.step, plies) if run.can_browse else None
        possible = 0 <= playback.played + plies <= len(playback.line)
        widgets.button(ui, f"step {icon}", box, "", step if possible else None, icon)
        ui.controls.shortcut(key, step)


def _draw_move(ui: Frame, slot: Box, view: BoardView, run: Run, index: int) -> None:
    playback, key = run.playback, f"move {index}"
    move, distance = playback.line[index], index + 1 - playback.played
    if run.can_browse:
        ui.declare(Control(key, slot, partial(playback.step, distance), focusable=False))
    ui.fill(slot, theme.LINE if ui.controls.hovered == key else theme.RAISED, 8)
    if not distance:
        ui.outline(slot, theme.ACCENT, 8, 2)
    word = wording.move_word(run.game, move)
    if move == PASS:
        ui.text(word, slot, theme.SMALL, theme.MUTED, CENTRE)
        return
    dot, label = slot.centred(ui.width_of(word, theme.LABEL) + 18, slot.height).cut_left(12, 5)
    view.draw_sample(ui, playback.nodes[index].position.side, dot.centre, 11)
    wrong = (
        run.phase is Phase.WRONG and run.answer and run.answer.line == playback.line[: index + 1]
    )
    ui.text(word, label, theme.LABEL, theme.BAD if wrong else theme.TEXT)
