"""Exact scores and perfect play that are the same on every computer.

Which of several equal moves a search returns depends on its tables. So a prover only asks whether
a move reaches a score, and picks among equal moves by a rule.
"""

from abc import ABC, abstractmethod
from functools import partial

from othello_arena.coach.puzzles.tactics import off_centre, tactics
from othello_arena.evaluation.evaluator import POINT
from othello_arena.evaluation.loader import bundled_evaluator
from othello_arena.games.game import Game, Move, Position
from othello_arena.games.rules import PASS, empty_count
from othello_arena.jit.bitboard import Bitboard, u64
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import kernel
from othello_arena.jit.memory import reference
from othello_arena.players.levels import PATTERNS
from othello_arena.search.alphabeta.context import SearchContext, SearchTables
from othello_arena.search.alphabeta.probcut import EXACT_DEPTH_OFFSET
from othello_arena.search.alphabeta.pvs import negamax
from othello_arena.search.alphabeta.score import strip_win_bonus, terminal_score
from othello_arena.search.connect.solver import ConnectSolver

TABLE_ENTRIES = 1 << 17


class Prover(ABC):
    """Scores are final ones, for the side to move. Any search may raise CancelledError."""

    def __init__(self, game: Game, cancel: Cancel) -> None:
        self.game, self._cancel = game, cancel

    @abstractmethod
    def bound(self, position: Position, move: Move, beta: int) -> int:
        """Bound a move's score: from below if the result reaches `beta`, and else from above."""

    @abstractmethod
    def _tie_break(self, position: Position, move: Move) -> tuple[int, ...]:
        """Of equal moves, the one with the least key is played."""

    def wins(self, position: Position, move: Move) -> bool:
        return self.bound(position, move, 1) > 0

    def score(self, position: Position, move: Move) -> int:
        """Find a move's exact score by MTD(f), which tests at the latest bound each time."""
        lower, upper, guess = -len(self.game.cells), len(self.game.cells), 1
        while lower < upper:
            beta = max(guess, lower + 1)
            guess = self.bound(position, move, beta)
            lower, upper = (guess, upper) if guess >= beta else (lower, guess)
        return lower

    def line(self, position: Position, move: Move) -> tuple[Move, ...]:
        """Return `move` and perfect play to the end of the game, passes included."""
        line, score = [move], self.score(position, move)
        position = self.game.play(position, move)
        while moves := self.game.legal_moves(position):
            score = -score
            moves.sort(key=partial(self._tie_break, position))
            # Some move reaches the score, so the last one needs no test.
            reaching = (move for move in moves[:-1] if self.bound(position, move, score) >= score)
            line.append(next(reaching, moves[-1]))
            position = self.game.play(position, line[-1])
        return tuple(line)


class OthelloProver(Prover):
    def __init__(self, game: Game, cancel: Cancel) -> None:
        super().__init__(game, cancel)
        tables = SearchTables(game.rules, bundled_evaluator(game, PATTERNS), TABLE_ENTRIES)
        (self._context,) = tables.contexts(cancel, selective=False)

    def bound(self, position: Position, move: Move, beta: int) -> int:
        me, opp, _side = self.game.play(position, move)
        score = -_null_window(self._context, u64(me), u64(opp), -beta)
        self._cancel.check()
        return score

    def _tie_break(self, position: Position, move: Move) -> tuple[int, ...]:
        """The move that leaves the fewest replies."""
        replies = self.game.legal_moves(self.game.play(position, move))
        return len(replies) - replies.count(PASS), move


class ConnectProver(Prover):
    def __init__(self, game: Game, cancel: Cancel) -> None:
        super().__init__(game, cancel)
        self._solver = ConnectSolver(game, book=False, entries=TABLE_ENTRIES)

    def bound(self, position: Position, move: Move, beta: int) -> int:
        result = self._solver.test_bound(position, [move], beta, self._cancel)
        self._cancel.check()
        return result.score

    def _tie_break(self, position: Position, move: Move) -> tuple[int, ...]:
        """A block, even where it is in vain, and then the most central move."""
        blocks = tactics(self.game, position).blocks >> move & 1
        return not blocks, off_centre(self.game, move), move


PROVERS: dict[str, type[Prover]] = {"othello": OthelloProver, "connect": ConnectProver}


def prover_for(game: Game, cancel: Cancel) -> Prover:
    return PROVERS[game.family](game, cancel)


@kernel
def _null_window(context: SearchContext, me: Bitboard, opp: Bitboard, alpha: int) -> int:
    """Bound the final score for `me`: from above if the result is at most `alpha`."""
    depth = empty_count(context.rules, me, opp) + EXACT_DEPTH_OFFSET
    window = terminal_score(alpha)
    score = negamax(reference(context), me, opp, depth, window, window + 1)
    return strip_win_bonus(score) // POINT
