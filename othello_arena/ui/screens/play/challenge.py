"""Choosing whom to play from a given position."""

from collections.abc import Sequence
from functools import partial

from othello_arena.app.new_game import practice_session
from othello_arena.app.preferences import DEFAULT_SEATS
from othello_arena.arena.roster import Opponent
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.games.tree import GameNode
from othello_arena.i18n import _
from othello_arena.players.registry import HUMAN
from othello_arena.ui import routes, wording
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.opponent_filter import OpponentFilter
from othello_arena.ui.screens.screen import SubScreen


class ChallengeScreen(SubScreen):
    """The rules must be compiled already."""

    first_focus = "start"

    def __init__(
        self, context: AppContext, game: Game, start: Position, moves: Sequence[Move]
    ) -> None:
        super().__init__(context)
        self._game, self._start_position, self._moves = game, start, moves
        position = GameNode(game, start).play_line(moves).position
        self._view = view_of(game, position, labelled=True)
        self._mover = self._side = position.side
        self._opponent = next((spec for spec in context.preferences.seats if spec != HUMAN), HUMAN)
        self._filter = OpponentFilter()
        self._filter.reveal(self._opponent)

    def draw(self, ui: Frame) -> None:
        game, index = self._game, self.context.library.opponent_index(self._game)
        page = self.header(ui, _("Play from here"), wording.to_move(game, self._mover))
        column, stage = page.cut_right(520, theme.MARGIN)
        self._view.fit(ui, stage)
        self._view.draw(ui)
        row, column = column.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        sides = {side: _("You are {side}").format(side=_(game.side_names[side])) for side in Side}
        widgets.choice(ui, "side", row, sides, self._side, partial(setattr, self, "_side"))
        start, column = column.cut_bottom(56, 8)
        if index is None:
            widgets.waiting(ui, column, _("Loading"))
            return
        if self._opponent not in (HUMAN, *index.opponents):
            self._opponent = DEFAULT_SEATS[1]
        players, room = self._filter.draw(ui, column.cut_bottom(8)[1], index.players)
        for opponent, box in widgets.grid(
            ui, "opponents", self._filter.scroll, room, players, 2, 64, 8
        ):
            self._draw_opponent(ui, box, opponent)
        widgets.button(ui, "start", start, _("Start game"), self._start, "play", "primary")

    def _draw_opponent(self, ui: Frame, box: Box, opponent: Opponent) -> None:
        choose = partial(setattr, self, "_opponent", opponent.spec)
        widgets.card(ui, f"opponent {opponent.spec}", box, choose, opponent.spec == self._opponent)
        portrait, words = box.inset(12).cut_left(40, 12)
        draw_portrait(ui, portrait, opponent)
        upper, lower = words.rows(2)
        ui.name(opponent.title, upper, theme.LABEL)
        ui.text(wording.rating(opponent.rating), lower, theme.SMALL, theme.MUTED)

    def _start(self) -> None:
        seats = (self._opponent, HUMAN) if self._side else (HUMAN, self._opponent)
        session = practice_session(
            self._game, seats, self._start_position, self._moves, self.context.preferences
        )
        self.context.navigate(routes.Board(session))
