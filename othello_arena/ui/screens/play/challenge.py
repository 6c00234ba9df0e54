"""Choosing whom to play from a given position."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from othello_arena.app.game import discs_of, view_of
from othello_arena.app.preferences import FIRST_SEATS
from othello_arena.arena.roster import Opponent
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.i18n import _
from othello_arena.play.session import GameSession
from othello_arena.players.registry import HUMAN
from othello_arena.ui import wording
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.opponent_filter import OpponentFilter
from othello_arena.ui.screens.play.options import timed
from othello_arena.ui.screens.screen import SubScreen

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell


class ChallengeScreen(SubScreen):
    """The rules must be compiled already."""

    first_focus = "start"

    def __init__(
        self, shell: Shell, game: Game, start: Position, made: Sequence[Move] = ()
    ) -> None:
        super().__init__(shell)
        self._game, self._sitting = game, partial(GameSession, game, start=start, opening=made)
        position = self._sitting(FIRST_SEATS).position
        self._view = view_of(game, labelled=True)
        self._view.show(discs_of(game, position), None, None)
        self._mover = self._side = position.side
        self._rival = next((spec for spec in shell.preferences.seats if spec != HUMAN), HUMAN)
        self._sieve = OpponentFilter()
        self._sieve.reveal(self._rival)

    def draw(self, ui: Frame) -> None:
        game, shelf = self._game, self.shell.library.shelf(self._game)
        page = self.header(ui, _("Play from here"), wording.to_move(game, self._mover))
        column, stage = page.cut_right(520, theme.MARGIN)
        self._view.fit(ui, stage)
        self._view.draw(ui)
        row, column = column.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        sides = {side: _("You are {side}").format(side=_(game.side_names[side])) for side in Side}
        widgets.choice(ui, "side", row, sides, self._side, partial(setattr, self, "_side"))
        start, column = column.cut_bottom(56, 8)
        if self.shell.library.unfinished:
            warning, column = column.cut_bottom(24, 8)
            ui.text(_(wording.DISPLACES), warning, theme.SMALL, theme.MUTED, CENTRE)
        if shelf is None:
            widgets.waiting(ui, column, _("Loading"))
            return
        if self._rival not in (HUMAN, *shelf.opponents):
            self._rival = FIRST_SEATS[1]
        rivals, room = self._sieve.draw(ui, column.cut_bottom(8)[1], shelf.rivals)
        for rival, box in widgets.grid(ui, "rivals", self._sieve.scroll, room, rivals, 2, 64, 8):
            self._draw_rival(ui, box, rival)
        widgets.button(ui, "start", start, _("Start game"), self._start, "play", "primary")

    def _draw_rival(self, ui: Frame, box: Box, rival: Opponent) -> None:
        choose = partial(setattr, self, "_rival", rival.spec)
        widgets.card(ui, f"opponent {rival.spec}", box, choose, rival.spec == self._rival)
        portrait, words = box.inset(12).cut_left(40, 12)
        draw_portrait(ui, portrait, rival)
        upper, lower = words.rows(2)
        ui.name(rival.title, upper, theme.LABEL)
        ui.text(wording.rating(rival.rating), lower, theme.SMALL, theme.MUTED)

    def _start(self) -> None:
        session = self._sitting((self._rival, HUMAN) if self._side else (HUMAN, self._rival))
        session.assisted = True
        self.shell.open_board(timed(session, self.shell.preferences))
