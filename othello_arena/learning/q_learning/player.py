"""The player of a Q table: its greedy move, or a search over max Q."""

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game
from othello_arena.games.rules import Boards, Moves, Rules, legal
from othello_arena.jit.bitboard import Bitboard, clear_lsb, lsb
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import implements, kernel
from othello_arena.jit.rng import RngState
from othello_arena.learning.q_learning.model import WIN_POINTS, QTable, greedy, q_value
from othello_arena.players.alphabeta_player import AlphaBetaPlayer, SearchLimits, SearchSettings
from othello_arena.players.kernel_player import KernelPlayer, candidate_moves
from othello_arena.players.player import Player, no_scores


def table_player(game: Game, table: QTable, settings: SearchSettings) -> Player:
    limits = settings.limits(SearchLimits(depth=1))
    if limits.depth > 1:  # max Q already looks one ply ahead
        return AlphaBetaPlayer(game, table, limits._replace(depth=limits.depth - 1))
    return QTablePlayer(game, table, limits)


class QTablePlayer:
    """The greedy policy, except that it solves positions with at most `limits.exact` empties."""

    unpredictable = False

    def __init__(self, game: Game, table: QTable, limits: SearchLimits) -> None:
        self._game, self._table, self._exact = game, table, limits.exact
        self._greedy = KernelPlayer(game, table, unpredictable=False)
        self._solver = AlphaBetaPlayer(game, table, limits)

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        moves = self._greedy.choose(boards, rng, cancel)
        if len(endgames := self._endgames(boards)):
            moves[endgames] = self._solver.choose(boards[endgames], rng, cancel)
        return moves

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        scores = no_scores(boards)
        _score_moves(self._table, self._game.rules, boards, scores)
        if len(endgames := self._endgames(boards)):
            scores[endgames] = self._solver.score_moves(boards[endgames], cancel)
        return scores

    def _endgames(self, boards: Boards) -> NDArray[np.intp]:
        discs = np.bitwise_count(boards[:, 0] | boards[:, 1])
        return np.flatnonzero(discs >= len(self._game.cells) - self._exact)


@implements(candidate_moves, QTable)
def _greedy_moves(
    table: QTable, rules: Rules, me: Bitboard, opp: Bitboard, moves: Bitboard, rng_state: RngState
) -> Bitboard:
    return greedy(table, rules, me, opp)[1]


@kernel
def _score_moves(table: QTable, rules: Rules, boards: Boards, scores: NDArray[np.float32]) -> None:
    for row in range(len(boards)):
        me, opp = boards[row, 0], boards[row, 1]
        moves = legal(rules, me, opp)
        while moves:
            move = lsb(moves)
            scores[row, move] = WIN_POINTS * q_value(table, rules, me, opp, move)
            moves = clear_lsb(moves)
