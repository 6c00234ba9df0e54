"""What every screen has: a way back, a heading, the choice of game and the training badge."""

import math
from collections.abc import Callable

import pygame

from othello_arena.games.game import GAMES, Game
from othello_arena.i18n import _
from othello_arena.learning.training.runner import Stage
from othello_arena.ui import routes, wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait

BADGE_WIDTH = 336


class Screen:
    first_focus: str | None = None
    shows_training = True
    """Whether it shows a run's progress, and so needs frames while one is going."""

    def __init__(self, context: AppContext) -> None:
        self.context = context

    def enter(self) -> None:
        """Start its controllers. It may be entered again after `leave`."""

    def leave(self) -> None:
        """Cancel its tasks."""

    def update(self, now: float) -> float:
        """Advance its controllers before a frame, and return when the next update is due."""
        return math.inf

    def draw(self, ui: Frame) -> None:
        """Draw everything, and declare the controls in the order that Tab visits them."""

    def go_back(self) -> None:
        self.context.navigate(routes.Back())

    def back_button(self, ui: Frame, box: Box, label: str = "") -> None:
        widgets.button(ui, "back", box, label, self.go_back, "back")
        ui.controls.shortcut(pygame.K_ESCAPE, self.go_back)

    def header(self, ui: Frame, title: str, remark: str = "") -> Box:
        """Draw the back button, the title and the badge, and return the page below them."""
        bar, page = ui.page.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        back, bar = bar.cut_left(bar.height, theme.GAP)
        badge, bar = bar.cut_right(BADGE_WIDTH, theme.GAP)
        self.back_button(ui, back)
        ui.text(title, bar, theme.TITLE)
        beside = bar.cut_left(ui.width_of(title, theme.TITLE), theme.GAP)[1]
        ui.text(remark, beside.moved(0, 5), theme.SMALL, theme.MUTED)
        self.badge(ui, badge)
        return page

    def game_choice(
        self, ui: Frame, room: Box, choose: Callable[[Game], object], chosen: Game | None = None
    ) -> Box:
        """Draw a tab for each game, and return the room below them."""
        row, rest = room.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        titles = {game: _(game.title) for game in GAMES.values()}
        widgets.choice(ui, "game", row, titles, chosen or self.context.game, choose)
        return rest

    def badge(self, ui: Frame, box: Box) -> bool:
        """Draw the progress of the run that is going, and return whether there is one."""
        training = self.context.active_training
        if training is None:
            return False
        progress = training.progress
        status = {
            Stage.PREPARING: _("Preparing"),
            Stage.PAUSED: _("Paused"),
            Stage.UNSAVED: _("Not saved"),
        }.get(progress.stage, wording.countdown(progress.seconds_left))
        colour = theme.BAD if progress.problem else theme.ACCENT
        widgets.card(ui, "badge", box, self.context.link(routes.Live()))
        portrait, rest = box.inset(10, 8).cut_left(box.height - 16, 12)
        draw_portrait(ui, portrait, self.context.library.trainee(training))
        meter, words = rest.cut_left(rest.width - 6)[0].cut_bottom(6, 6)
        clock, name = words.cut_right(ui.width_of(status, theme.LABEL), 8)
        ui.name(training.config.name, name, theme.LABEL)
        ui.text(status, clock, theme.LABEL, colour, RIGHT)
        widgets.meter(ui, meter, progress.fraction, colour)
        return True


class SubScreen(Screen):
    """A screen that leads back to the one that it was opened from, and not to the menu."""
