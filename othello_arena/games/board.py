"""A position with plain methods, for players that are written as functions."""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from othello_arena.errors import UserError
from othello_arena.games.game import Game, Move, Position, boards_of, get_game
from othello_arena.games.notation import move_names, read_move, read_position
from othello_arena.games.observation import action_numbers, action_total, observe

type Reward = Callable[[Board, str, Board], float]
"""From the board where an agent moved, its move, and its next board. It sees both as its own."""


@dataclass(frozen=True)
class Board:
    """Always seen by the side to move, so it has no colours. It never changes."""

    game: Game
    me: int
    opp: int
    """One bit for each disc."""

    @classmethod
    def read(cls, text: str = "start", game: str = "othello") -> Board:
        """From the moves so far, such as `f5d6` or `4453`, or from a board string."""
        rules = get_game(game)
        return cls(rules, *read_position(rules, text)[:2])

    @property
    def position(self) -> Position:
        return Position.of(self.me, self.opp)

    @property
    def moves(self) -> list[str]:
        """`["pass"]` when the side must pass, and `[]` when the game is over."""
        return list(map(move_names(self.game).__getitem__, self._legal_moves()))

    def play(self, move: str) -> Board:
        """The board after that move, as the other side sees it."""
        position = self._reversed if self._has_won() else self.position  # which has no move
        after = self.game.play(position, read_move(self.game, position, str(move)))
        return Board(self.game, after.me, after.opp)

    @property
    def score(self) -> int | None:
        """None until the game is over. Then it is above zero if the side to move has won."""
        if outcome := self.game.outcome(self._reversed if self._has_won() else self.position):
            return -outcome.score if self.position.side else outcome.score
        return None

    @property
    def swapped(self) -> Board:
        """The same discs as the other side sees them."""
        return Board(self.game, self.opp, self.me)

    @property
    def grid(self) -> NDArray[np.int8]:
        """By row and column from the top left: 1 for the mover's discs, -1 for the other's."""
        owners = [(self.me >> cell & 1) - (self.opp >> cell & 1) for cell in self.game.cells]
        return np.array(owners, np.int8).reshape(self.game.rows, self.game.columns)

    @property
    def planes(self) -> NDArray[np.int8]:
        """The environments' observation, [row, column, 2]: the mover's discs, then the other's."""
        planes: NDArray[np.int8] = observe(self.game, boards_of(self.position))[0][0]
        return planes

    @property
    def mask(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal."""
        mask = np.zeros(action_total(self.game), np.bool_)
        mask[self.actions] = True
        return mask

    @property
    def actions(self) -> list[int]:
        """The action numbers of `moves`, in their order."""
        return list(map(action_numbers(self.game).__getitem__, self._legal_moves()))

    def action(self, move: str) -> int:
        """The action number of a move of this game, legal here or not."""
        names = action_names(self.game)
        if (name := str(move).lower()) not in names:
            raise UserError(f"{move!r} is not a move in {self.game.id}.")
        return names.index(name)

    def move(self, action: SupportsIndex) -> str:
        """The move that an action number stands for, legal here or not."""
        return action_names(self.game)[checked_action(action, action_total(self.game))]

    def __str__(self) -> str:
        return "\n".join(" ".join(".XO"[owner] for owner in row) for row in self.grid)

    def _legal_moves(self) -> list[Move]:
        return [] if self._has_won() else self.game.legal_moves(self.position)

    def _has_won(self) -> bool:
        """The rules look for a line only among the other side's discs, but `swapped` moves it."""
        return bool(self.game.winning_cells(self._reversed))

    @property
    def _reversed(self) -> Position:
        return Position(self.opp, self.me, self.position.side.other)


@cache
def action_names(game: Game) -> list[str]:
    """The move that each action stands for."""
    names = {action: game.move_name(move) for move, action in action_numbers(game).items()}
    return [names[action] for action in range(len(names))]


def checked_action(action: SupportsIndex, total: int) -> int:
    """Return it as an `int`, or raise UserError unless it is one of `total` actions."""
    try:
        if 0 <= (number := operator.index(action)) < total:
            return number
    except TypeError:
        pass
    raise UserError(f"An action is a whole number from 0 to {total - 1}, not {action!r}.")


def reward_of(reward: Reward, before: Board, move: str, after: Board) -> float:
    """Call a user's reward function, and refuse what no learner could use."""
    value = reward(before, move, after)
    with suppress(TypeError):
        if math.isfinite(value):
            return float(value)
    raise UserError(f"The reward function must return a finite number, not {value!r}.")
