"""Pondering: an opponent thinks on the user's time."""

import threading
from collections.abc import Callable

from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.games.game import Position, Side, boards_of
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.threads import thread_count
from othello_arena.players.player import Player, Ponderer

MAX_SECONDS = 30.0
"""For one position, after which an idle board uses no processor."""


class Pondering:
    """Hands out the players, so that none is asked for a move while it is still pondering."""

    def __init__(self, tasks: Tasks, player_for: Callable[[Side], Player]) -> None:
        self._slot, self._load = TaskSlot(tasks), player_for
        self._lock = threading.Lock()
        self._ponderers: dict[Side, Ponderer] = {}
        """Known from their first moves, so that pondering never loads a player."""
        self._position: Position | None = None
        self._finished: Position | None = None

    def player_for(self, side: Side) -> Player:
        """Call it on a worker, after `follow(None)`."""
        player = self._load(side)
        if isinstance(player, Ponderer) and thread_count(0) > 1:  # the window needs a core
            self._ponderers[side] = player
        with self._lock:
            return player

    def follow(self, position: Position | None) -> None:
        """Have the side that is not to move ponder this position. None stops it."""
        if position == self._position:
            return
        self._position = position
        self._slot.cancel()
        if position is None or position == self._finished:
            return
        if player := self._ponderers.get(position.side.other):

            def ponder(cancel: Cancel) -> None:
                with self._lock, cancel.within(MAX_SECONDS) as stop:
                    player.ponder(boards_of(position), stop)

            self._slot.submit(ponder, lambda _none: setattr(self, "_finished", position))
