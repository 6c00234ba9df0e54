"""What the screens of puzzles, drills, openings and lessons share: board, verdict and buttons."""

from abc import ABC, abstractmethod
from typing import ClassVar

import pygame

from othello_arena.app.exercise import ExerciseController, Phase, Run
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.ui import wording
from othello_arena.ui.boards import board_input
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.reasons import draw_reason
from othello_arena.ui.boards.view import Marks
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.controls import Control
from othello_arena.ui.kit.frame import Frame, ease_out
from othello_arena.ui.screens.learn import line_card
from othello_arena.ui.screens.screen import SubScreen

MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH = 408, 456
GAP = 12
RETRY_SECONDS = 1
"""So long after a wrong move, a click on the board takes it back. A double click does not."""
RIGHT_MARK, WRONG_MARK = (34, 160, 96), (214, 58, 58)  # on a board, so the same in every theme
SHORTCUTS = {
    "hint": pygame.K_h,
    "solution": pygame.K_s,
    "retry": pygame.K_z,
    "next": pygame.K_n,
    "review": pygame.K_r,
}


class ExerciseScreen[C: ExerciseController](SubScreen, ABC):
    shows_training = False
    heading_height: ClassVar[float] = 156
    move_rows: ClassVar[int] = 3
    word_styles: ClassVar[tuple[theme.Style, ...]] = (theme.BODY, theme.SMALL)
    """The verdict's words take the first in which they fit."""

    def __init__(self, context: AppContext, controller: C) -> None:
        super().__init__(context)
        self.controller, self.game = controller, controller.game
        self.view = view_of(self.game, labelled=True)
        self._input = board_input.BoardInput(self.view)
        self._heard = 0  # how many moves were on show at the last update
        self._state: tuple[Run, Phase] | None = None
        self._since = 0.0

    @abstractmethod
    def _title(self) -> str: ...

    @abstractmethod
    def _draw_heading(self, ui: Frame, room: Box, run: Run) -> None: ...

    @abstractmethod
    def _task(self, run: Run) -> tuple[str, str]:
        """Return a headline and a sentence that say what to do."""

    @abstractmethod
    def _ending(self, run: Run) -> tuple[str, str]:
        """Return the same for when it is over."""

    @abstractmethod
    def _onward(self, run: Run) -> tuple[widgets.Button, widgets.Button]:
        """Return the buttons `review` and `next`, for when it is over."""

    @abstractmethod
    def _footnote(self, run: Run) -> tuple[str, str]:
        """Return a title and a sentence to show below the verdict, where there is room."""

    def _tip(self, run: Run) -> str:
        """Return a first hint that stops short of the move, if there is one."""
        return ""

    def _draw_marks(self, ui: Frame, run: Run) -> None:
        """Draw over the board, while no reason is on show."""

    def _is_done_with(self, run: Run) -> bool:
        return run.over

    def enter(self) -> None:
        self.first_focus = _focus_for(self.controller.run)

    def update(self, now: float) -> float:
        due, run, sounds = self.controller.update(now), self.controller.run, self.context.sounds
        if run is None:
            return due
        if len(run.shown) == self._heard + 1 and run.shown[-1] != PASS:
            sounds.play(self.view.move_sound)
        self._heard = len(run.shown)
        if self._state != (run, run.phase):
            self._state, self._since = (run, run.phase), now
            if run.phase in (Phase.SOLVED, Phase.WRONG):
                sounds.play("win" if run.over else "pass")
            if not (self.context.overlays.dialogs or self.context.overlays.sheet):
                self.context.focus(_focus_for(run))
        return due

    def draw(self, ui: Frame) -> None:
        page, run = ui.page, self.controller.run
        width = min(max(page.width - page.height - theme.PAD, MIN_COLUMN_WIDTH), MAX_COLUMN_WIDTH)
        page = page.centred(min(page.width, page.height + theme.MARGIN + width), page.height)
        column, stage = page.cut_right(width, theme.PAD)
        outline = self.view.fit(ui, stage)
        if run:
            self._draw_board(ui, outline, run)
        else:
            self.view.draw(ui)
        bar, column = column.cut_top(theme.CONTROL_HEIGHT, GAP)
        back, title = bar.cut_left(bar.height, theme.GAP)
        self.back_button(ui, back)
        ui.name(self._title(), title, theme.TITLE)
        if run is None:
            ui.panel(column)
            if self.controller.loading.busy:
                widgets.waiting(ui, column, _("Preparing"))
        else:
            self._draw_column(ui, column, run)

    def _draw_column(self, ui: Frame, column: Box, run: Run) -> None:
        heading, column = column.cut_top(self.heading_height, GAP)
        buttons, column = column.cut_bottom(56, GAP)
        moves, verdict = column.cut_bottom(line_card.height(self.move_rows), GAP)
        ui.panel(heading)
        self._draw_heading(ui, heading.inset(20, theme.GAP), run)
        self._draw_verdict(ui, verdict, run)
        line_card.draw_line_card(ui, moves, self.view, run, self.move_rows)
        self._draw_buttons(ui, buttons, run)

    def _draw_board(self, ui: Frame, outline: Box, run: Run) -> None:
        view, node, answer = self.view, run.playback.node, run.answer
        view.follow(node, None if ui.reduced_motion else ui.now)
        hinted = run.best if run.choices and self._hints_left(run) <= 0 else None
        marks = Marks(
            node.position.side,
            hint=None if hinted is None else self.game.locate(hinted),
            winning=view.squares(self.game.winning_cells(node.position)),
        )
        self._input.draw(ui, outline, marks, self.controller.choices, run.play)
        if run.phase is Phase.WRONG and ui.reached(self._since + RETRY_SECONDS):
            ui.declare(Control("retry on board", outline, run.retry, focusable=False))
        plies = len(run.shown) - len(answer.before) if answer and run.shows_reason else -1
        if run.reason and plies >= 0:
            draw_reason(ui, view, run.reason, plies)
        else:
            self._draw_marks(ui, run)
        if (
            answer
            and run.shown[: len(answer.line)] == answer.line
            and run.phase is not Phase.REVEALED
        ):
            cell, right = view.cell(self.game.locate(answer.move)), answer.verdict.right
            corner = cell.right - cell.width * 0.16, cell.y + cell.width * 0.16
            ui.circle(corner, cell.width * 0.42, theme.WHITE)
            ui.circle(corner, cell.width * 0.37, RIGHT_MARK if right else WRONG_MARK)
            ui.icon("check" if right else "close", corner, theme.WHITE, cell.width * 0.27)
        coming = run.playback.line[run.playback.played :]
        if run.playback.running and coming[0] == PASS:
            widgets.pill(ui, outline.centre, wording.passes(self.game, node.position.side))

    def _hints_left(self, run: Run) -> int:
        return 1 + bool(self._tip(run)) - run.hints

    def _draw_verdict(self, ui: Frame, card: Box, run: Run) -> None:
        verdict, colour, icon = run.answer and run.answer.verdict, None, None
        headline, sentence = self._ending(run) if run.over else self._task(run)
        if run.phase is Phase.WRONG:
            headline, sentence, colour, icon = _("Not this one"), "", theme.BAD, "close"
        elif run.phase is Phase.SOLVED:
            colour, icon = theme.GOOD, "trophy"
        elif run.phase is Phase.REVEALED:
            headline, colour, icon = _("The solution"), theme.ACCENT, "hint"
        elif verdict:
            headline, colour, icon = _("Right! Keep going"), theme.GOOD, "check"
        ui.panel(card, theme.mix(theme.PANEL, colour, 0.1) if colour else None, colour)
        top, room = card.inset(20, theme.GAP).cut_top(44, 8)
        sign, words = top.cut_left(44, 12)
        if colour and icon:
            if (share := ui.progress(self._since, 0.6)) < 1:
                size = 44 + 4 * round(7 * ease_out(share))
                ui.circle(sign.centre, size, colour, alpha=20 * round(6 * (1 - share)))
            ui.circle(sign.centre, 44, colour)
            ui.icon(icon, sign.centre, theme.PANEL, 26)
        elif run.phase is Phase.JUDGING and ui.reached(self._since + 0.2):
            widgets.busy(ui, sign.centre)
        else:
            self.view.draw_sample(ui, run.exercise.side, sign.centre, 40)
        ui.text(headline, words, theme.COUNT, colour)
        self._draw_words(ui, room, run, sentence)

    def _draw_words(self, ui: Frame, room: Box, run: Run, sentence: str) -> None:
        remark = run.answer.verdict.remark if run.answer else ""
        reason = run.reason.text(self.game) if run.reason else ""
        text = "\n".join(filter(None, (remark, reason, sentence)))
        fits = (
            one for one in self.word_styles if ui.height_of(text, room.width, one) <= room.height
        )
        rest = ui.paragraph(text, room, next(fits, theme.SMALL), theme.TEXT)
        if run.explaining.busy:
            widgets.busy(ui, rest.centre)
        elif run.shows_reason:
            steps = _("The numbers show how play goes on. Step through it with ← and →.")
            _draw_footnote(ui, rest, _("On the board"), steps)
        else:
            _draw_footnote(ui, rest, *self._footnote(run))

    def _draw_buttons(self, ui: Frame, row: Box, run: Run) -> None:
        may_hint = run.choices and self._hints_left(run) > 0
        reveal = None if run.phase is Phase.JUDGING else run.reveal
        left: widgets.Button = "solution", _("Solution"), reveal, "flag"
        right: widgets.Button = "hint", _("Hint"), run.hint if may_hint else None, "hint"
        if self._is_done_with(run):
            left, right = self._onward(run)
        elif run.phase is Phase.WRONG:
            right = "retry", _("Another try"), run.retry, "undo"
        for (key, label, action, icon), box in zip((left, right), row.columns(2, GAP), strict=True):
            action = None if self.controller.loading.busy else action
            look: widgets.Look = "primary" if key == _focus_for(run) else "plain"
            widgets.button(ui, key, box, label, action, icon, look)
            ui.controls.shortcut(SHORTCUTS[key], action)


def _focus_for(run: Run | None) -> str:
    if run and run.can_browse:
        return "next" if run.over else "retry"
    return board_input.KEY


def _draw_footnote(ui: Frame, room: Box, title: str, sentence: str) -> None:
    box = room.cut_bottom(ui.height_of(sentence, room.width - 24, theme.SMALL) + 42)[0]
    if box.y >= room.y:
        ui.fill(box, theme.WELL)
        ui.outline(box, theme.EDGE)
        heading, words = box.inset(12, 9).cut_top(22, 2)
        ui.text(title, heading, theme.LABEL, theme.ACCENT)
        ui.paragraph(sentence, words, theme.SMALL, theme.TEXT)
