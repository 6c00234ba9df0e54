"""The player that looks ahead with any kernel model."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Boards, Moves, empty_count, legal, play
from othello_arena.i18n import N_
from othello_arena.jit.bits import i64, lowest_cell, without_lowest
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import inline, kernel
from othello_arena.jit.dice import Dice, new_dice, roll
from othello_arena.jit.memory import reference
from othello_arena.jit.threads import MAX_THREADS
from othello_arena.models.model import POINT, Model
from othello_arena.players.player import no_moves, no_scores
from othello_arena.search.alpha_beta import Search, best_move, negamax, points
from othello_arena.search.table import INFINITY, new_table
from othello_arena.settings import Settings, option

UNSET = -1
"""The default of a setting that the player decides for itself."""

Seconds = Annotated[float, option(N_("Seconds"), N_("The most time for one move."), 0.001, 86_400)]


class Effort(NamedTuple):
    depth: int
    exact: int = 0
    whim: float = 0.0
    """Moves within this many points of the best count as equally good."""
    seconds: float | None = None


class SearchSettings(Settings, frozen=True):
    depth: Annotated[int, option(N_("Depth"), N_("How many plies it looks ahead."), 1, 60)] = UNSET
    exact: Annotated[
        int, option(N_("Exact"), N_("Empty cells from which it solves the game."), 0, 60)
    ] = UNSET
    seconds: Seconds = float(UNSET)
    threads: Annotated[
        int, option(N_("Threads"), N_("Cores to think with. 0 is all."), 0, MAX_THREADS)
    ] = 0
    book: Annotated[bool, option(N_("Book"), N_("Whether it plays from an opening book."))] = True

    def effort(self, usual: Effort) -> Effort:
        """Any limit that the user sets replaces the player's usual limits."""
        seconds = self.seconds if self.seconds != UNSET else None
        if self.depth != UNSET:
            return Effort(self.depth, max(self.exact, 0), usual.whim, seconds)
        if seconds is not None:
            return Effort(CELLS, max(self.exact, 0), usual.whim, seconds)
        return usual._replace(exact=self.exact) if self.exact != UNSET else usual


class Searcher:
    unpredictable = False

    def __init__(self, game: Game, model: Model, effort: Effort) -> None:
        self._game, self._model, self._effort = game, model, effort
        self._table = new_table(1 << min(2 * max(effort.depth, effort.exact) + 4, 22))

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        depth, exact, whim, seconds = self._effort
        moves, dice = no_moves(boards), new_dice(rng)
        batch = 1 if seconds else max(len(boards), 1)
        for first in range(0, len(boards), batch):
            rows = slice(first, first + batch)
            with cancel.within(seconds) as stop:
                search = self._search(stop)
                _choose(search, boards[rows], depth, exact, int(whim * POINT), dice, moves[rows])
            cancel.check()
        return moves

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        depth, exact, _whim, seconds = self._effort
        scores = no_scores(boards)
        with cancel.within(seconds and seconds * len(boards)) as stop:
            for reach in range(1 if seconds else depth, depth + 1):
                deeper = no_scores(boards)
                # The first pass ignores the clock, so that there is always an answer.
                search = self._search(stop if reach > 1 else cancel)
                _score(search, boards, reach, exact if reach == depth else 0, deeper)
                if reach > 1 and stop.cancelled:
                    break
                scores = deeper
        cancel.check()
        return scores

    def _search(self, stop: Cancel) -> Search:
        return Search(self._game.rules, self._model, self._table, stop.flag, np.zeros(1, np.int64))


@inline
def _reach(empties: int, depth: int, exact: int) -> int:
    return empties if empties <= exact else depth


@kernel
def _choose(
    search: Search, boards: Boards, depth: int, exact: int, whim: int, dice: Dice, moves: Moves
) -> None:
    for row in range(len(boards)):
        me, opp = boards[row, 0], boards[row, 1]
        reach = _reach(empty_count(search.rules, me, opp), depth, exact)
        moves[row] = best_move(reference(search), me, opp, reach, whim, roll(dice)).move


@kernel
def _score(
    search: Search, boards: Boards, depth: int, exact: int, scores: NDArray[np.float32]
) -> None:
    for row in range(len(boards)):
        me, opp = boards[row, 0], boards[row, 1]
        reach = _reach(empty_count(search.rules, me, opp), depth, exact)
        moves, widest = legal(search.rules, me, opp), i64(INFINITY)
        while moves:
            new_me, new_opp = play(search.rules, me, opp, lowest_cell(moves))
            score = -negamax(reference(search), new_me, new_opp, reach - 1, -widest, widest)
            scores[row, lowest_cell(moves)] = points(score)
            moves = without_lowest(moves)
