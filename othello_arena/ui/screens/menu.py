"""The first screen: where to go, beside a game between two AIs."""

from functools import cache, partial
from typing import TYPE_CHECKING

from othello_arena.games.game import Side
from othello_arena.i18n import _
from othello_arena.players.registry import create_player
from othello_arena.ui import wording
from othello_arena.ui.boards.exhibition import Exhibition
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.controls import Action, Control
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.arena.arena import ArenaScreen
from othello_arena.ui.screens.how_to_play import HowToPlayScreen
from othello_arena.ui.screens.screen import Screen
from othello_arena.ui.screens.studio.gallery import GalleryScreen
from othello_arena.ui.window import TITLE

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

COLUMN_WIDTH = 440
ENTRY_HEIGHT = 80
SMALL_HEIGHT = 52
GAP = 10
DEMO_PLAYER = "engine:level=3"
FALLBACK_PLAYER = "random"  # plays at a first launch, while the engine is still being compiled


class MenuScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.exhibition: Exhibition | None = None
        self._foremost: str | None = None

    def leave(self) -> None:
        if self.exhibition:
            self.exhibition.close()
            self.exhibition = None
        self._foremost = None

    def draw(self, ui: Frame) -> None:
        self.shell.library.shelf(self.shell.game)  # read ahead, so that Play opens complete
        column, stage = ui.page.inset(theme.GAP, 0).cut_left(COLUMN_WIDTH, 48)
        self._draw_exhibition(ui, stage.inset(0, theme.PAD))
        unfinished, training = self.shell.library.unfinished, self.shell.training
        entries = (3 if unfinished else 2) * (ENTRY_HEIGHT + GAP) + 3 * (SMALL_HEIGHT + GAP)
        badge_room = 60 if training and training.active else 0
        column = column.centred(column.width, 228 + entries + badge_room)
        logo, column = column.cut_top(88, 4)
        ui.logo((logo.x + 38, logo.centre[1]), logo.height)
        title, column = column.cut_top(64, 4)
        ui.text(TITLE, title, theme.LOGO)
        motto, column = column.cut_top(52, 16)
        ui.paragraph(_("Raise your own AI from nothing, and lose to it a minute later."), motto)
        self._draw_entries(ui, column)

    def _draw_entries(self, ui: Frame, column: Box) -> None:
        shell = self.shell
        entries: list[tuple[str, str, str, str, Action]] = [
            ("play", "play", _("Play"), _("Othello or Connect, at any level"), shell.open_select),
            ("train", "grow", _("Train"), _("Watch a new opponent learn"), shell.open_train),
        ]
        if session := shell.library.unfinished:
            rival = Side.SECOND if session.is_human(Side.FIRST) else Side.FIRST
            summary = _("{game} against {name}").format(
                game=_(session.game.title), name=wording.seat_name(shell.library, session, rival)
            )
            resume = partial(shell.open_board, session)
            entries.insert(0, ("continue", "clock", _("Continue"), summary, resume))
        if self._foremost != entries[0][0]:  # Continue appears once the saved game has been read
            self._foremost = ui.controls.focused = entries[0][0]
        for index, (key, icon, label, summary, action) in enumerate(entries):
            box, column = column.cut_top(ENTRY_HEIGHT, GAP)
            widgets.card(ui, key, box, action, chosen=index == 0)
            tile, words = box.inset(theme.GAP).cut_left(48, theme.GAP)
            ui.fill(tile, theme.LINE if index else theme.ACCENT, 12)
            ui.icon(icon, tile.centre, theme.ACCENT if index else theme.ON_ACCENT, 24)
            arrow, words = words.cut_right(24)
            ui.icon("forward", arrow.moved(4 * ui.hover(key), 0).centre, theme.FAINT)
            upper, lower = words.rows(2)
            ui.text(label, upper, theme.STRONG)
            ui.name(summary, lower, theme.SMALL, theme.MUTED)
        small, column = column.cut_top(3 * SMALL_HEIGHT + 2 * GAP, GAP)
        self._draw_small_entries(ui, small)
        self.badge(ui, column.cut_top(theme.CONTROL_HEIGHT)[0])

    def _draw_small_entries(self, ui: Frame, room: Box) -> None:
        shell = self.shell
        entries: list[tuple[str, str, Action, str]] = [
            ("gallery", _("My opponents"), lambda: shell.open(GalleryScreen(shell)), "people"),
            ("arena", _("Arena"), lambda: shell.open(ArenaScreen(shell)), "trophy"),
            ("games", _("Past games"), shell.open_games, "list"),
            ("how to play", _("How to play"), lambda: shell.open(HowToPlayScreen(shell)), "help"),
            ("settings", _("Settings"), shell.open_settings, "settings"),
            ("keys", _("Keys"), shell.show_shortcuts, "keyboard"),
        ]
        boxes = (box for row in room.rows(3, GAP) for box in row.columns(2, GAP))
        for (key, label, action, icon), box in zip(entries, boxes, strict=False):
            widgets.card(ui, key, box, action)
            sign, words = box.inset(theme.GAP, 0).cut_left(32, 8)
            ui.icon(icon, sign.centre, theme.ACCENT, 22)
            ui.text(label, words, theme.STRONG)

    def _draw_exhibition(self, ui: Frame, stage: Box) -> None:
        shell = self.shell
        if self.exhibition is None:
            player = cache(partial(create_player, game=shell.game))
            self.exhibition = Exhibition(
                shell.tasks,
                shell.game,
                lambda _side: player(FALLBACK_PLAYER if shell.library.compiling else DEMO_PLAYER),
                labelled=True,
            )
        board = self.exhibition.draw(ui, stage, shell.window.in_front and not ui.reduced_motion)
        ui.declare(Control("exhibition", board, shell.open_select, focusable=False))
        ui.explain(board, _("Two AIs are playing here. Click to start a game of your own."))
