"""Each game's rules in three pictures, a tip, and the way to its first lesson."""

from functools import partial

from othello_arena.app.tasks import TaskSlot
from othello_arena.coach.lessons.course import course_for
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.ui import routes
from othello_arena.ui.boards.guides import Picture, rule_pictures, rule_steps, strategy_tip
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.screen import SubScreen


class HowToPlayScreen(SubScreen):
    first_focus = "back"

    def __init__(self, context: AppContext, game: Game) -> None:
        super().__init__(context)
        self._slot = TaskSlot(context.tasks)
        self._choose(game)

    def _choose(self, game: Game) -> None:
        self._game = game
        self._pictures: list[Picture] = []
        self._slot.submit(lambda _cancel: rule_pictures(game), partial(setattr, self, "_pictures"))

    def draw(self, ui: Frame) -> None:
        game = self._game
        page = self.game_choice(ui, self.header(ui, _("How to play")), self._choose, game)
        tip, page = page.cut_bottom(88, theme.GAP)
        begin, tip = tip.cut_right(296, theme.GAP)
        lesson = self.context.link(routes.Lesson(game, course_for(game).lessons[0].id))
        widgets.button(ui, "lesson", begin, _("Try it on a board"), lesson, "play", "primary")
        ui.panel(tip, theme.mix(theme.PANEL, theme.ACCENT, 0.1))
        sign, words = tip.inset(theme.PAD, theme.GAP).cut_left(32, theme.GAP)
        ui.icon("hint", sign.centre, theme.ACCENT, 32)
        advice = strategy_tip(game)
        height = min(words.height, ui.height_of(advice, words.width))
        ui.paragraph(advice, words.centred(words.width, height), colour=theme.TEXT)
        steps = rule_steps(game)
        for step, panel in enumerate(page.columns(len(steps), theme.GAP)):
            self._draw_step(ui, panel, step, *steps[step])

    def _draw_step(self, ui: Frame, panel: Box, step: int, title: str, rule: str) -> None:
        ui.panel(panel)
        words, stage = panel.inset(theme.PAD).cut_bottom(148, theme.GAP)
        if self._pictures:
            view, marks = self._pictures[step]
            view.fit(ui, stage)
            view.draw(ui, marks)
        else:
            widgets.busy(ui, stage.centre)
        heading, words = words.cut_top(32, 10)
        number, heading = heading.cut_left(32, 12)
        ui.circle(number.centre, 32, theme.ACCENT)
        ui.text(str(step + 1), number, theme.STRONG, theme.ON_ACCENT, CENTRE)
        ui.text(title, heading, theme.COUNT)
        ui.paragraph(rule, words)
