"""A match between two AIs, played one move at a time for the user to watch."""

import math
from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from othello_arena.app.game import AnimationSeconds, GameController
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.arena.match import Tally
from othello_arena.arena.start_lines import distinct_openings
from othello_arena.games.game import Game, Side
from othello_arena.games.line import Line
from othello_arena.jit.cancel import Cancel
from othello_arena.play.session import GameSession
from othello_arena.players.registry import create_player

OPENINGS = 200  # more than anyone will watch
RESULT_SECONDS = 2.5


class WatchController:
    """As in a tournament, each opening is played twice, with the colours swapped."""

    def __init__(
        self,
        tasks: Tasks,
        game: Game,
        players: tuple[str, str],
        animation_seconds: AnimationSeconds,
    ) -> None:
        self.game, self.players = game, players
        self.current: GameController | None = None
        """The game on the board. None until the openings have been chosen."""
        self.tally = Tally()
        """From the point of view of `players[0]`."""
        self.paused = False
        self.seconds_per_move = 0.0
        self._tasks, self._preparing = tasks, TaskSlot(tasks)
        self._animation_seconds = animation_seconds
        self._player = cache(partial(create_player, game=game))
        self._sessions: Iterator[GameSession] = iter(())
        self._stepping = False

    def open(self) -> None:
        """Start, or go on after `close`."""
        if self.current:
            self.current.open()
        else:
            self._preparing.submit(self._choose_openings, self._begin)

    def close(self) -> None:
        self._preparing.cancel()
        if self.current:
            self.current.close()

    def step(self) -> None:
        """Pause after one more move."""
        self.paused = self._stepping = True

    def update(self, now: float) -> float:
        """Advance to `now`, and return when the next update is due."""
        if (current := self.current) is None:
            return math.inf
        stepping = self._stepping
        current.paused = self.paused and not stepping
        current.seconds_per_move = 0 if stepping else self.seconds_per_move
        was_over, due = bool(current.outcome), current.update(now)
        if not was_over or current.paused:
            return due
        if not stepping and now < (next_game_at := current.settles_at + RESULT_SECONDS):
            return min(due, next_game_at)
        self._next_game()
        return now

    def side_of(self, player: int) -> Side:
        """Return the colour of player 0 or 1 in the game on the board."""
        over = self.current is not None and self.current.outcome is not None
        return Side((player + self.tally.games - over) % 2)

    def _choose_openings(self, _cancel: Cancel) -> list[Line]:
        self.game.prepare()
        return distinct_openings(self.game, OPENINGS, np.random.default_rng())

    def _begin(self, openings: list[Line]) -> None:
        self._sessions = (
            GameSession(self.game, seats, opening=line.moves)
            for line in openings
            for seats in (self.players, self.players[::-1])
        )
        self._next_game()

    def _next_game(self) -> None:
        self._stepping = False
        if (session := next(self._sessions, None)) is None:
            self.paused = True
            return
        self.current = GameController(
            self._tasks,
            session,
            lambda side: self._player(session.seats[side]),
            # At full speed no disc is animated, since the next move would have to wait for it.
            lambda node: self._animation_seconds(node) if self.seconds_per_move else 0,
            self._moved,
        )
        self.current.open()

    def _moved(self) -> None:
        self._stepping = False
        if self.current and (outcome := self.current.outcome):
            self.tally = self.tally.plus(Tally.of_game(outcome.winner, self.tally.games % 2))
