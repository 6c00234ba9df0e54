"""A game on show: its board, and the turns of its AI players, paced for a person to follow."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.games.game import Game, Move, Outcome, Position, Side
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.play.session import GameSession
from othello_arena.players.engine import hint_player
from othello_arena.players.outside import OutsidePlayer
from othello_arena.players.player import Player, choose_move
from othello_arena.ui.boards.connect import ConnectView
from othello_arena.ui.boards.othello import OthelloView
from othello_arena.ui.boards.view import BoardView, Square
from othello_arena.ui.kit.frame import Frame

REPLY_SECONDS = 0.25  # the least pause after the discs come to rest
PASS_SECONDS = 1.4
VIEWS: dict[str, type[BoardView]] = {"othello": OthelloView, "connect": ConnectView}


def discs_of(game: Game, position: Position) -> dict[Square, int]:
    owners = ((cell, position.owner(cell)) for cell in game.cells)
    return {game.locate(cell): owner for cell, owner in owners if owner is not None}


def view_of(game: Game, labelled: bool = False) -> BoardView:
    """The game's board, set up to start."""
    view = VIEWS[game.family](game.columns, game.rows, labelled)
    view.show(discs_of(game, game.start), None, None)
    return view


class GameController:
    """`player_for` is called off the window's thread, and `changed` on it."""

    def __init__(
        self,
        tasks: Tasks,
        session: GameSession,
        player_for: Callable[[Side], Player],
        labelled: bool = True,
        changed: Callable[[], object] = lambda: None,
    ) -> None:
        self.session, self.game = session, session.game
        self.view = view_of(self.game, labelled)
        self.view.show(discs_of(self.game, session.position), None, None)
        self.ready = False  # until the rules are compiled, nothing may ask them anything
        self.paused = False
        self.held = False  # as paused, but by the screen and not by the user
        self.outcome: Outcome | None = None
        self.choices: dict[Square, Move] = {}  # empty unless a person is to move
        self.winning: list[Square] = []
        self.hint: Square | None = None
        self.must_pass = False
        self.thinking, self.hinting = TaskSlot(tasks), TaskSlot(tasks)
        self.has_answered = [False, False]  # a side's first move may wait for a load or a compile
        self.loading = False
        self._player_for, self._changed = player_for, changed
        self._hint_player = cache(partial(hint_player, self.game))
        self._reply: Move | None = None
        self._reply_at: float | None = None
        self._animate_next: bool | None = None  # None once the view shows the position
        self._rests_at = 0.0
        self._clock_read_at: float | None = None
        self.thinking.submit(lambda _cancel: self.game.prepare(), lambda _none: self._look())

    def reopen(self) -> None:
        """Goes on after `close`."""
        if self.ready:
            self._look()

    def play(self, move: Move) -> None:
        self.session.play(move)
        self._after_change(animate=True)

    def undo(self) -> None:
        self.session.undo()
        self._after_change()

    def redo(self) -> None:
        self.session.redo()
        self._after_change()

    def resign(self, side: Side) -> None:
        self.session.resign(side)
        self._after_change()

    def ask_for_hint(self) -> None:
        def show(move: Move) -> None:
            self.hint, self.session.assisted = self.game.locate(move), True
            self._changed()

        self._choose(self.hinting, self._hint_player, show)

    def close(self) -> None:
        self.thinking.cancel()
        self.hinting.cancel()
        self._clock_read_at = None

    def advance(self, ui: Frame) -> None:
        """Call it before drawing. It makes at most one move, however late the frame is."""
        self._show(ui)
        self.run_clock(ui.now)
        if self.session.clocks and self.choices:
            ui.redraw_at(ui.now + (self.session.clocks[self.session.position.side] % 1 or 1))
        if self._reply is None or self.paused or self.held or not self.rested(ui):
            return
        if self._reply_at is None:
            # A pass is timed from the first frame that announces it, so that none goes unseen.
            passing = ui.now + PASS_SECONDS
            self._reply_at = passing if self.must_pass else self._rests_at + REPLY_SECONDS
        if ui.reached(self._reply_at):
            self.play(self._reply)
            self._show(ui)
            self.run_clock(ui.now)
            ui.redraw_at(ui.now)

    @property
    def stuck(self) -> bool:
        """Whether the AI that is to move has failed to."""
        waiting = self.thinking.busy or self.choices or self._reply is not None
        return not (waiting or self.outcome)

    def rested(self, ui: Frame, seconds: float = 0) -> bool:
        """Whether the discs have lain still for that long."""
        return ui.reached(self._rests_at + seconds)

    def run_clock(self, now: float) -> None:
        """Charges the person to move for the time since the last call."""
        if self.session.clocks and self.choices:
            self.session.spend(0 if self._clock_read_at is None else now - self._clock_read_at)
            self._clock_read_at = now
            if self.session.timed_out:
                self._after_change()

    def _after_change(self, animate: bool = False) -> None:
        self._look(animate)
        self._changed()

    def _look(self, animate: bool = False) -> None:
        """Takes in the position, and forgets all that was asked about the one before."""
        self.close()
        game, position = self.game, self.session.position
        self.ready, self._animate_next = True, animate
        self.outcome = self.session.outcome
        moves = [] if self.outcome else game.legal_moves(position)
        self.must_pass = moves == [PASS]
        self.winning = [game.locate(cell) for cell in game.winning_cells(position)]
        self.choices, self.hint, self._reply, self._reply_at = {}, None, None, None
        if self.must_pass:
            self._reply = PASS
        elif self.session.is_human(position.side):
            self.choices = {game.locate(move): move for move in moves}
        elif moves:
            player = partial(self._player_for, position.side)
            self._choose(self.thinking, player, self._take_reply)

    def _take_reply(self, move: Move) -> None:
        self._reply, self.has_answered[self.session.position.side] = move, True

    def _choose(
        self, lane: TaskSlot, player: Callable[[], Player], answer: Callable[[Move], object]
    ) -> None:
        game, position, moves = self.game, self.session.position, self.session.moves

        def think(cancel: Cancel) -> Move:
            self.loading = True
            thinker = player()
            self.loading = False
            if isinstance(thinker, OutsidePlayer) and self.session.start == game.start:
                thinker.follow(moves)
            return choose_move(game, thinker, position, np.random.default_rng(), cancel)

        lane.submit(think, answer)

    def _show(self, ui: Frame) -> None:
        if self._animate_next is None:
            return
        placed = [move for move in self.session.moves if move != PASS]
        last = self.game.locate(placed[-1]) if placed else None
        animated = self._animate_next and not ui.reduced_motion
        self.view.show(
            discs_of(self.game, self.session.position), last, ui.now if animated else None
        )
        self._rests_at, self._animate_next = max(ui.now, self.view.settles_at), None
