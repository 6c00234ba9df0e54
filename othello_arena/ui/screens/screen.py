"""What every screen has: a way back, a heading, the choice of game and the training badge."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame

from othello_arena.games.game import GAMES, Game
from othello_arena.i18n import _
from othello_arena.learning.training.runner import Stage
from othello_arena.ui import wording
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

BADGE_WIDTH = 336


class Screen:
    first_focus: str | None = None

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def draw(self, ui: Frame) -> None:
        """Draws everything, and declares the controls in the order that Tab visits them."""

    def enter(self) -> None:
        """Called whenever it comes into view, which may be again after `leave`."""

    def leave(self) -> None:
        """Cancels whatever it has asked for."""

    def go_back(self) -> None:
        self.shell.open_menu()

    def way_back(self, ui: Frame, box: Box, label: str = "") -> None:
        widgets.button(ui, "back", box, label, self.go_back, "back")
        ui.controls.shortcut(pygame.K_ESCAPE, self.go_back)

    def header(self, ui: Frame, title: str, remark: str = "") -> Box:
        """Returns the page below it."""
        bar, page = ui.page.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        back, bar = bar.cut_left(bar.height, theme.GAP)
        badge, bar = bar.cut_right(BADGE_WIDTH, theme.GAP)
        self.way_back(ui, back)
        ui.text(title, bar, theme.TITLE)
        beside = bar.cut_left(ui.width_of(title, theme.TITLE), theme.GAP)[1]
        ui.text(remark, beside.moved(0, 5), theme.SMALL, theme.MUTED)
        self.badge(ui, badge)
        return page

    def game_choice(
        self, ui: Frame, room: Box, choose: Callable[[Game], object], chosen: Game | None = None
    ) -> Box:
        """Returns the room below it."""
        row, rest = room.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        titles = {game: _(game.title) for game in GAMES.values()}
        widgets.choice(ui, "game", row, titles, chosen or self.shell.game, choose)
        return rest

    def badge(self, ui: Frame, box: Box) -> bool:
        """Shows training that goes on elsewhere. Returns whether there is any."""
        training = self.shell.training
        if training is None or not training.active:
            return False
        progress = training.read(ui)
        status = {
            Stage.PREPARING: _("Preparing"),
            Stage.PAUSED: _("Paused"),
            Stage.UNSAVED: _("Not saved"),
        }.get(progress.stage, wording.countdown(progress.seconds_left))
        colour = theme.BAD if progress.problem else theme.ACCENT
        widgets.card(ui, "badge", box, self.shell.open_live)
        portrait, rest = box.inset(10, 8).cut_left(box.height - 16, 12)
        draw_portrait(
            ui, portrait, self.shell.library.opponent(training.config.game, training.config.name)
        )
        meter, words = rest.cut_left(rest.width - 6)[0].cut_bottom(6, 6)
        clock, name = words.cut_right(ui.width_of(status, theme.LABEL), 8)
        ui.name(training.config.name, name, theme.LABEL)
        ui.text(status, clock, theme.LABEL, colour, RIGHT)
        widgets.meter(ui, meter, progress.fraction, colour)
        return True


class SubScreen(Screen):
    """Leads back to the screen that it was opened from."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        before = shell.screen
        self._origin: Screen = before._origin if isinstance(before, type(self)) else before

    def go_back(self) -> None:
        self.shell.open(self._origin)
