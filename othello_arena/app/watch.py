"""Two players' games, one after another, at the pace of whoever watches."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from othello_arena.app.game import GameController
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.arena.match import Tally
from othello_arena.arena.start_lines import distinct_openings
from othello_arena.games.game import Game, Side
from othello_arena.games.line import Line
from othello_arena.jit.cancel import Cancel
from othello_arena.play.session import GameSession
from othello_arena.players.registry import create_player
from othello_arena.ui.kit.frame import Frame

OPENINGS = 200  # more than anyone will sit through
RESULT_SECONDS = 2.5


class WatchController:
    """As in a tournament, each opening is played twice, with the colours swapped."""

    def __init__(self, tasks: Tasks, game: Game, players: tuple[str, str]) -> None:
        self.game, self.players = game, players
        self.table: GameController | None = None
        self.tally = Tally()
        """From the first player's side."""
        self.paused = False
        self._tasks, self._lane = tasks, TaskSlot(tasks)
        self._player = cache(partial(create_player, game=game))
        self._sittings: Iterator[GameSession] = iter(())
        self._stepping = False
        self._lane.submit(self._choose_openings, self._begin)

    def step(self) -> None:
        """Pauses after one more move."""
        self.paused = self._stepping = True

    def advance(self, ui: Frame, seconds_per_move: float) -> None:
        if (table := self.table) is None:
            return
        if table.outcome and (
            self._stepping or (not self.paused and table.rested(ui, RESULT_SECONDS))
        ):
            self._next_game()
            ui.redraw_at(ui.now)
            return
        table.paused = not (
            self._stepping or (not self.paused and table.rested(ui, seconds_per_move))
        )
        # At full speed no disc is animated, since the next move would have to wait for it.
        usual, ui.reduced_motion = ui.reduced_motion, ui.reduced_motion or not seconds_per_move
        table.advance(ui)
        ui.reduced_motion = usual

    def close(self) -> None:
        self._lane.cancel()
        if self.table:
            self.table.close()

    def _choose_openings(self, _cancel: Cancel) -> list[Line]:
        self.game.prepare()
        return distinct_openings(self.game, OPENINGS, np.random.default_rng())

    def _begin(self, openings: list[Line]) -> None:
        orders = (self.players, self.players[::-1])
        self._sittings = (self._sitting(line, seats) for line in openings for seats in orders)
        self._next_game()

    def _sitting(self, opening: Line, seats: tuple[str, str]) -> GameSession:
        session = GameSession(self.game, seats)
        for move in opening.moves:
            session.play(move)
        return session

    def _next_game(self) -> None:
        self._stepping = False
        if (session := next(self._sittings, None)) is None:
            self.paused = True
            return
        seats = session.seats
        self.table = GameController(
            self._tasks, session, lambda side: self._player(seats[side]), changed=self._moved
        )

    def side_of(self, player: int) -> Side:
        """The colour of player 0 or 1 in the game on the board."""
        over = self.table is not None and self.table.outcome is not None
        return Side((player + self.tally.games - over) % 2)

    def _moved(self) -> None:
        self._stepping = False
        if self.table and (outcome := self.table.outcome):
            self.tally = self.tally.plus(Tally.of_game(outcome.winner, self.tally.games % 2))
