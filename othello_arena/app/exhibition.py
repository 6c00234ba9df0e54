"""Endless games between AIs, for the menu and the training panel."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np

from othello_arena.app.game import AnimationSeconds, GameController
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.games.game import Game, Move, Position, Side, boards_of
from othello_arena.games.line import play_while_legal
from othello_arena.games.rules import PASS, Boards, Moves
from othello_arena.jit.cancel import Cancel
from othello_arena.play.session import GameSession
from othello_arena.players.player import HasPolicy, Player
from othello_arena.players.random_player import random_player

RESULT_SECONDS = 3
MOVE_SECONDS = 0.6
READING_SECONDS = 1.6  # between moves, while there are numbers on the board
AI_SEATS = ("", "")  # `player_for` decides who plays


class Replayer:
    """Plays both sides of a game again, from the usual start. Past a damaged move it guesses."""

    unpredictable = False

    def __init__(self, game: Game, moves: Sequence[str]) -> None:
        self._game, self._names = game, moves

    @cached_property
    def _moves(self) -> list[Move]:
        line, _used = play_while_legal(self._game, self._game.start, self._names)
        return [move for move in line.moves if move != PASS]

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        start = self._game.start
        made = np.bitwise_count(boards).sum(axis=1) - (start.me | start.opp).bit_count()
        if made.max() >= len(self._moves):
            return random_player(self._game).choose(boards, rng, cancel)
        return np.array([self._moves[count] for count in made], np.int64)


class ExhibitionController:
    """Starts a new game whenever one has ended, until `close`."""

    def __init__(
        self,
        tasks: Tasks,
        game: Game,
        player_for: Callable[[Side], Player],
        animation_seconds: AnimationSeconds,
    ) -> None:
        self.paused = False
        self.seconds_per_move = MOVE_SECONDS
        self._game = game
        self._new_controller = partial(
            GameController, tasks, player_for=player_for, animation_seconds=animation_seconds
        )
        self._next_game()

    def update(self, now: float) -> float:
        """Advance to `now`, and return when the next update is due."""
        current = self.current
        current.paused, current.seconds_per_move = self.paused, self.seconds_per_move
        due = current.update(now)
        if self.paused or not current.outcome:
            return due
        if now < (next_game_at := current.settles_at + RESULT_SECONDS):
            return min(due, next_game_at)
        self._next_game()
        return now

    def close(self) -> None:
        self.current.close()

    def _next_game(self) -> None:
        self.current: GameController = self._new_controller(GameSession(self._game, AI_SEATS))
        self.current.open()


class SnapshotExhibition(ExhibitionController):
    """A run's newest snapshot playing itself, with its policy if it has one.

    `newest` is called from any thread.
    """

    def __init__(
        self,
        tasks: Tasks,
        game: Game,
        newest: Callable[[], Player],
        animation_seconds: AnimationSeconds,
    ) -> None:
        super().__init__(tasks, game, lambda _side: newest(), animation_seconds)
        self.policy: dict[Move, float] = {}
        """The probability of each legal move in the position on show."""
        self._newest, self._slot = newest, TaskSlot(tasks)
        self._asked: tuple[Position, HasPolicy] | None = None
        if isinstance(newest(), HasPolicy):
            self.seconds_per_move = READING_SECONDS

    def update(self, now: float) -> float:
        due = super().update(now)
        player, position = self._newest(), self.current.session.position
        if self._asked and self._asked[0] != position:
            self._slot.cancel()
            self.policy, self._asked = {}, None
        if self.current.ready and isinstance(player, HasPolicy):
            self._ask_for_policy(position, player)
        return due

    def close(self) -> None:
        super().close()
        self._slot.cancel()

    def _ask_for_policy(self, position: Position, player: HasPolicy) -> None:
        if self._asked != (position, player):
            self._asked = position, player
            keep = partial(setattr, self, "policy")
            self._slot.submit(lambda _cancel: _policy(self._game, position, player), keep)


def _policy(game: Game, position: Position, player: HasPolicy) -> dict[Move, float]:
    moves = [move for move in game.legal_moves(position) if move != PASS]
    if not moves:
        return {}
    (chances,) = player.policy(boards_of(position))
    return {move: float(chances[move]) for move in moves if chances[move] >= 0}
