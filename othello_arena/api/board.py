"""A position with plain methods, for players that are written as functions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game, Position, get_game
from othello_arena.games.notation import read_move, read_position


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
        return list(map(self.game.move_name, self.game.legal_moves(self.position)))

    def play(self, move: str) -> Board:
        """The board after that move, as the other side sees it."""
        position = self.position
        after = self.game.play(position, read_move(self.game, position, str(move)))
        return Board(self.game, after.me, after.opp)

    @property
    def score(self) -> int | None:
        """None until the game is over. Then it is above zero if the side to move has won."""
        position = self.position
        if outcome := self.game.outcome(position):
            return -outcome.score if position.side else outcome.score
        return None

    @property
    def grid(self) -> NDArray[np.int8]:
        """By row and column from the top left: 1 for the mover's discs, -1 for the other's."""
        owners = [(self.me >> cell & 1) - (self.opp >> cell & 1) for cell in self.game.cells]
        return np.array(owners, np.int8).reshape(self.game.rows, self.game.columns)

    def __str__(self) -> str:
        return "\n".join(" ".join(".XO"[owner] for owner in row) for row in self.grid)
