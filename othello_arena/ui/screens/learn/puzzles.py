"""The daily puzzle, and puzzles without end."""

from othello_arena.app.courses import PuzzleController
from othello_arena.app.exercise import Run
from othello_arena.coach.puzzles.puzzle import LEVELS, Puzzle
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.play.subject import Subject
from othello_arena.records.record import Record
from othello_arena.ui import routes
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.learn import parts
from othello_arena.ui.screens.learn.exercise import ExerciseScreen


class PuzzlesScreen(ExerciseScreen[PuzzleController]):
    def __init__(self, context: AppContext, game: Game, daily: bool) -> None:
        practice = context.practice
        day = practice.today if daily else None
        super().__init__(context, PuzzleController(context.tasks, practice, game, day))

    @property
    def _puzzle(self) -> Puzzle:
        assert self.controller.puzzle
        return self.controller.puzzle

    def _title(self) -> str:
        return _("Daily puzzle") if self.controller.day else _("Puzzles")

    def _draw_heading(self, ui: Frame, room: Box, run: Run) -> None:
        controller = self.controller
        rating, row = room.cut_top(68, 8)
        parts.draw_rating(ui, rating, controller.progress, controller.rating_change)
        parts.draw_level(ui, rating.cut_top(20)[0], self._puzzle.id.level)
        if controller.day:
            parts.draw_week(ui, row, controller.progress, controller.day)
            return
        levels = {level: str(level or _("By rating")) for level in (None, *LEVELS)}
        row = row.cut_bottom(44)[0]
        widgets.choice(ui, "level", row, levels, controller.level, controller.choose_level)

    def _task(self, run: Run) -> tuple[str, str]:
        headline = task(self._puzzle)
        if run.made:
            return headline, _("From here on, any move that still wins is right.")
        if self.game.scores_in_discs:
            return headline, _("Only one move wins. Find it, and play on to the end.")
        words = _("Only one move wins. Against the best defence, it takes {count} moves.")
        return headline, words.format(count=len(self._puzzle.solution[::2]))

    def _ending(self, run: Run) -> tuple[str, str]:
        end = run.turn.position
        outcome = self.game.outcome(end)
        assert outcome
        headline = _("Solved!") if run.result == "solved" else _("You got there")
        return headline, self.view.final_score(end, outcome)

    def _tip(self, run: Run) -> str:
        return "" if run.made else _(self._puzzle.theme.tip)

    def _footnote(self, run: Run) -> tuple[str, str]:
        if run.over or (run.hints and not run.made):
            return _(self._puzzle.theme.title), _(self._puzzle.theme.tip)
        if run.result or self._puzzle.id in self.controller.progress.results:
            return _("Practice"), _("Only the first try at a puzzle moves your rating.")
        return _("First try"), _("It counts for your rating, unless you take a hint.")

    def _onward(self, run: Run) -> tuple[widgets.Button, widgets.Button]:
        game, end = self.game, run.turn
        record = Record(game, self._puzzle.position, run.made, game.outcome(end.position))
        review = self.context.link(routes.Review(Subject(record)))
        label = _("More puzzles") if self.controller.day else _("Next puzzle")
        return ("review", _("Review"), review, "grow"), (
            "next",
            label,
            self.controller.next,
            "play",
        )


def task(puzzle: Puzzle) -> str:
    side = _(puzzle.id.game.side_names[puzzle.position.side])
    return _("{side} to play and win").format(side=side)
