"""The flow of one game: whose turn it is, the clocks, and AI moves paced for a person to follow."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.games.game import Move, Outcome, Side
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.jit.cancel import Cancel
from othello_arena.play.session import GameSession
from othello_arena.players.outside import OutsidePlayer
from othello_arena.players.player import Player, choose_move

type AnimationSeconds = Callable[[GameNode], float]
"""How long the move that leads to a node takes to show."""

REPLY_SECONDS = 0.25  # the shortest pause between the end of an animation and an AI's move
PASS_SECONDS = 1.4


class GameController:
    """Runs a session between `open` and `close`. Time passes only in `update` and `play`.

    `player_for` is called on a worker thread, and `changed` after every move, undo and ending.
    """

    def __init__(
        self,
        tasks: Tasks,
        session: GameSession,
        player_for: Callable[[Side], Player],
        animation_seconds: AnimationSeconds,
        changed: Callable[[], object] = lambda: None,
    ) -> None:
        self.session, self.game = session, session.game
        self.ready = False
        """Whether the rules are compiled. Until then, any call to them would block."""
        self.paused = False
        self.held = False
        """Like `paused`, but set by the program and not by the user."""
        self.interrupted = False
        """Whether the whole game waits: no AI moves, and no clock runs."""
        self.seconds_per_move = 0.0
        """How long a position stays on show, after its animation, before an AI may move."""
        self.outcome: Outcome | None = None
        self.choices: list[Move] = []
        """The legal moves if a person is to move, and otherwise empty."""
        self.must_pass = False
        self.winning_cells: list[int] = []
        self.animated_from: float | None = None
        """When the last move's animation starts. None if the position shows at once."""
        self.settles_at = -math.inf
        self.settled = True
        """Whether that animation had ended at the last update."""
        self.thinking = TaskSlot(tasks)
        self.loading = False
        self.has_moved = [False, False]
        """By side. An AI's first move may have to wait for a model to load or a compile."""
        self._player_for, self._changed = player_for, changed
        self._animation_seconds = animation_seconds
        self._reply: Move | None = None
        self._reply_at: float | None = None
        self._next_animation: float | None = None  # its length, until an update starts it
        self._clock_read_at: float | None = None

    def open(self) -> None:
        """Start, or go on after `close`."""
        if self.ready:
            self._begin_turn()
        else:
            self.thinking.submit(lambda _cancel: self._prepare(), lambda _none: self._begin_turn())

    def close(self) -> None:
        """Cancel every search, and stop the clocks."""
        self.thinking.cancel()
        self._clock_read_at = None

    def update(self, now: float) -> float:
        """Advance to `now`, by at most one move, and return when the next update is due."""
        self._catch_up(now)
        due = self._reply_due(now)
        if self._reply is not None and now >= due:
            self._play(self._reply)
            self._catch_up(now)
            return now
        if self.session.clocks and self.choices and not self.interrupted:
            due = now + (self.session.clocks[self.session.position.side] % 1 or 1)
        return due if self.settled else min(due, self.settles_at)

    def play(self, move: Move, now: float) -> None:
        """Play a person's move, unless their time ran out before `now`."""
        self._run_clock(now)
        if self.choices:
            self._play(move)

    @property
    def stuck(self) -> bool:
        """Whether the AI that is to move has failed to find a move."""
        waiting = self.thinking.busy or self.choices or self._reply is not None
        return not (waiting or self.outcome)

    def _prepare(self) -> None:
        """Load, on a worker, all that the window's thread will call."""
        self.game.prepare()

    def _play(self, move: Move) -> None:
        self.session.play(move)
        self._after_change()
        self._next_animation = self._animation_seconds(self.session.node)

    def _after_change(self) -> None:
        self._begin_turn()
        self._changed()

    def _begin_turn(self) -> None:
        """Read the session's position, and drop every search of the one before."""
        game, position = self.game, self.session.position
        self.thinking.cancel()
        self.ready, self._next_animation, self._clock_read_at = True, 0.0, None
        self.outcome = self.session.outcome
        moves = [] if self.outcome else game.legal_moves(position)
        self.must_pass = moves == [PASS]
        self.winning_cells = game.winning_cells(position)
        self.choices, self._reply, self._reply_at = [], None, None
        if self.must_pass:
            self._reply = PASS
        elif self.session.is_human(position.side):
            self.choices = moves
        elif moves:
            self._search(self.thinking, partial(self._player_for, position.side), self._take_reply)

    def _catch_up(self, now: float) -> None:
        self._run_clock(now)
        if (seconds := self._next_animation) is not None:
            self.animated_from, self.settles_at = now if seconds else None, now + seconds
            self._next_animation = None
        self.settled = now >= self.settles_at

    def _run_clock(self, now: float) -> None:
        """Charge the person to move for the time since the last call."""
        if self.interrupted:
            self._clock_read_at = None
        elif self.session.clocks and self.choices:
            self.session.spend(0 if self._clock_read_at is None else now - self._clock_read_at)
            self._clock_read_at = now
            if self.session.timed_out:
                self._after_change()

    def _reply_due(self, now: float) -> float:
        if self._reply is None or self.paused or self.held or self.interrupted:
            return math.inf
        if now < (shown_until := self.settles_at + self.seconds_per_move):
            return shown_until
        if self._reply_at is None:
            # A pass is timed from the first frame that announces it, so that none goes unseen.
            passing = now + PASS_SECONDS
            self._reply_at = passing if self.must_pass else self.settles_at + REPLY_SECONDS
        return self._reply_at

    def _take_reply(self, move: Move) -> None:
        self._reply, self.has_moved[self.session.position.side] = move, True

    def _search(
        self, slot: TaskSlot, load: Callable[[], Player], answer: Callable[[Move], object]
    ) -> None:
        game, position, moves = self.game, self.session.position, self.session.moves

        def search(cancel: Cancel) -> Move:
            self.loading = True
            try:
                player = load()
            finally:
                self.loading = False
            if isinstance(player, OutsidePlayer) and self.session.start == game.start:
                player.follow(moves)
            return choose_move(game, player, position, np.random.default_rng(), cancel)

        slot.submit(search, answer)
