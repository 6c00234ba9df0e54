"""The arena: pick players from the list, and watch two of them or hold a tournament."""

import math
from functools import partial

from othello_arena.arena.roster import Opponent
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.ui import wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.arena.tournament import TournamentTab
from othello_arena.ui.screens.arena.watch import WatchTab
from othello_arena.ui.screens.opponent_filter import OpponentFilter
from othello_arena.ui.screens.screen import Screen

LIST_WIDTH = 288
ROW_HEIGHT = 52


class ArenaScreen(Screen):
    first_focus = "start"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.watch, self.tournament = WatchTab(context), TournamentTab(context)
        self._mode = "watch"
        self._filter = OpponentFilter()
        if game := context.tournaments.game:
            self._mode = "tournament"
            context.prefer(game=game.id)

    def enter(self) -> None:
        self.watch.open()

    def leave(self) -> None:
        self.watch.close()

    def update(self, now: float) -> float:
        index = self.context.library.opponent_index(self.context.game)
        return self.watch.update(now, index) if index and self._mode == "watch" else math.inf

    def draw(self, ui: Frame) -> None:
        column, stage = self.header(ui, _("Arena")).cut_left(LIST_WIDTH, theme.PAD)
        modes, column = column.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        titles = {"watch": _("Watch"), "tournament": _("Tournament")}
        widgets.choice(ui, "mode", modes, titles, self._mode, self._choose_mode)
        stage = self.game_choice(ui, stage, self._choose_game)
        index = self.context.library.opponent_index(self.context.game)
        if index is None:
            widgets.waiting(ui, stage, _("Loading"))
            return
        tab = self.watch if self._mode == "watch" else self.tournament
        picked = tab.picked(index)
        if tab is self.tournament:
            controls, column = column.cut_bottom(132, 12)
            self.tournament.draw_controls(ui, controls, picked)
        column = widgets.caption(ui, column, tab.prompt)
        players, view = self._filter.draw(ui, column, list(index.opponents.values()))
        for player, box in widgets.grid(
            ui, "players", self._filter.scroll, view, players, 1, ROW_HEIGHT, 6
        ):
            pick = partial(tab.pick, picked, player.spec)
            widgets.card(ui, f"player {player.spec}", box, pick, player.spec in picked)
            _draw_player(ui, box, player, player.spec in picked)
        tab.draw(ui, stage, index, picked)

    def _choose_mode(self, mode: str) -> None:
        self._mode = mode

    def _choose_game(self, game: Game) -> None:
        self.context.prefer(game=game.id)
        self._filter = OpponentFilter()


def _draw_player(ui: Frame, box: Box, player: Opponent, picked: bool) -> None:
    portrait, words = box.inset(10, 8).cut_left(36, 10)
    draw_portrait(ui, portrait, player)
    tick, words = words.cut_right(22, 6)
    rating, words = words.cut_right(52, 4)
    ui.name(player.title, words, theme.LABEL)
    ui.text(wording.rating(player.rating), rating, theme.SMALL, theme.MUTED, RIGHT)
    if picked:
        ui.icon("check", tick.centre, theme.ACCENT, 18)
