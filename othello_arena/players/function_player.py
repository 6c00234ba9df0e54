"""A function from a board to a move, as a Player."""

import threading
from collections.abc import Callable

import numpy as np

from othello_arena.errors import UserError
from othello_arena.games.board import Board
from othello_arena.games.game import Game, Move
from othello_arena.games.notation import read_move
from othello_arena.games.rules import Boards, Moves
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import no_moves

type Function = Callable[[Board], str]

_one_at_a_time = threading.RLock()
"""The window thinks on several threads, and a plain function should not have to know."""


def name_of(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)


class FunctionPlayer:
    unpredictable = False

    def __init__(self, game: Game, function: Function) -> None:
        self._game, self._function = game, function

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        moves = no_moves(boards)
        for row, (me, opp) in enumerate(boards.tolist()):
            with _one_at_a_time:
                cancel.check()
                moves[row] = self._move(Board(self._game, me, opp))
        return moves

    def _move(self, board: Board) -> Move:
        """Kernels would play an illegal move without a word, so every answer is checked."""
        answer = self._function(board)
        try:
            return read_move(self._game, board.position, str(answer))
        except UserError:
            cause = _("it answered {answer!r}, which is not a legal move").format(answer=answer)
            failed = _("The engine '{name}' failed: {cause}.")
            error = UserError(failed.format(name=name_of(self._function), cause=cause))
            error.add_note(f"{board}\n{board.moves}")
            raise error from None
