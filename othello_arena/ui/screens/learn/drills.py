"""The user's own mistakes, asked again."""

import pygame

from othello_arena.app.courses import DrillController
from othello_arena.app.exercise import Run
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.storage.ids import Id
from othello_arena.ui import wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.learn import parts
from othello_arena.ui.screens.learn.exercise import ExerciseScreen

SIGNS = 11
"""So many drills are shown as signs: the present one, and those on either side."""


class DrillsScreen(ExerciseScreen[DrillController]):
    heading_height = 148

    def __init__(self, context: AppContext, game: Game, only: tuple[Id, ...]) -> None:
        super().__init__(context, DrillController(context.tasks, context.practice, game, only))

    def _title(self) -> str:
        return _("Your mistakes")

    def _draw_heading(self, ui: Frame, room: Box, run: Run) -> None:
        controller, drill = self.controller, self.controller.drill
        assert drill
        results = [*controller.results, *[None] * len(controller.waiting)]
        number = len(controller.results)
        top, room = room.cut_top(40, 4)
        label, icon = (_("Keep it"), "undo") if drill.dismissed else (_("Dismiss"), "trash")
        button, top = top.moved(0, -2).cut_right(widgets.button_width(ui, label) - 16)
        count = _("Drill {number} of {count}").format(number=number, count=len(results))
        ui.text(count, top, theme.COUNT)
        widgets.button(ui, "dismiss", button, label, controller.toggle_dismissed, icon, "quiet")
        ui.controls.shortcut(pygame.K_DELETE, controller.toggle_dismissed)
        note, signs = room.cut_bottom(24, 4)
        first = max(min(number - 1 - SIGNS // 2, len(results) - SIGNS), 0)
        for place, box in zip(range(first, len(results)), signs.columns(SIGNS), strict=False):
            parts.draw_result(ui, box.centre, 24, results[place])
            if place == number - 1:
                ui.circle(box.centre, 32, theme.ACCENT, 2)
        if drill.dismissed:
            words = _("Dismissed. It will not come back.")
        elif run.result:
            when = parts.return_time(drill.due_at, self.context.practice.clock())
            words = _("It comes back {when}.").format(when=when)
        else:
            words = _("Found on {date}").format(date=wording.moment(drill.added_at).split()[0])
        ui.text(words, note, theme.SMALL, theme.MUTED)

    def _task(self, run: Run) -> tuple[str, str]:
        sentence = _("You went wrong here in a game. Find the best move, or one as good.")
        return wording.to_move(self.game, run.exercise.side), sentence

    def _ending(self, run: Run) -> tuple[str, str]:
        return _("That is better!"), ""

    def _footnote(self, run: Run) -> tuple[str, str]:
        sentence = _("Each time that you get it right, it waits longer before it comes back.")
        return _("Spaced repetition"), sentence

    def _is_done_with(self, run: Run) -> bool:
        return run.over or bool(self.controller.drill and self.controller.drill.dismissed)

    def _onward(self, run: Run) -> tuple[widgets.Button, widgets.Button]:
        why = "review", _("Show why"), run.explain if run.reason else None, "help"
        if self.controller.waiting:
            return why, ("next", _("Next drill"), self.controller.next, "play")
        return why, ("next", _("Done"), self.go_back, "check")
