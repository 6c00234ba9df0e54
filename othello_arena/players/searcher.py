"""The player that looks ahead with any kernel model."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game
from othello_arena.games.rules import Boards, Moves, empty_count, legal, play
from othello_arena.i18n import N_
from othello_arena.jit.bits import i64, lowest_cell, without_lowest
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import kernel
from othello_arena.jit.memory import reference
from othello_arena.jit.threads import MAX_THREADS, thread_count
from othello_arena.models.model import POINT, Model
from othello_arena.models.patterns import Patterns
from othello_arena.players.player import no_moves, no_scores
from othello_arena.search.alpha_beta import negamax
from othello_arena.search.context import Search, Workspace
from othello_arena.search.deepening import TO_THE_END, Goal, best_move
from othello_arena.search.probcut import PROOF
from othello_arena.search.scale import points
from othello_arena.search.table import INFINITY
from othello_arena.search.team import search_position
from othello_arena.settings import Settings, option

LARGEST_TABLE_BITS = 22
ON_TIME = 0.95
"""The share of a time limit that is spent searching; the rest is for stopping."""
UNSET = -1
"""The default of a setting that the player decides for itself."""

Seconds = Annotated[float, option(N_("Seconds"), N_("The most time for one move."), 0.001, 86_400)]


class Effort(NamedTuple):
    depth: int
    exact: int = 0
    whim: float = 0.0
    """Moves within this many points of the best count as equally good."""
    seconds: float | None = None
    threads: int = 0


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
        if self.depth != UNSET or seconds:
            depth = self.depth if self.depth != UNSET else TO_THE_END
            usual = Effort(depth, 0, usual.whim, seconds)
        exact = self.exact if self.exact != UNSET else usual.exact
        return usual._replace(exact=exact, threads=self.threads)


class Searcher:
    """With a time limit it deepens selectively on every core; without, it searches full width."""

    unpredictable = False

    def __init__(self, game: Game, model: Model, effort: Effort) -> None:
        self._game, self._effort = game, effort
        self._threads = thread_count(effort.threads)
        self._in_discs = game.family == "othello" and isinstance(model, Patterns)
        if effort.seconds:
            table_bits = 23 + int(math.log2(effort.seconds))
        else:
            table_bits = max(2 * effort.depth + 4, effort.exact)
        entries = 1 << min(max(table_bits, 8), LARGEST_TABLE_BITS)
        self._workspace = Workspace(game.rules, model, entries, self._threads)

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        effort, moves = self._effort, no_moves(boards)
        depths, seeds = self._depths(boards), rng.bit_generator.random_raw(len(boards))
        whim = max(int(effort.whim * POINT), 1)
        if effort.seconds:
            for row, (me, opp) in enumerate(boards):
                goal = Goal(int(depths[row]), whim, seeds[row], True)
                selective = self._in_discs and goal.depth == TO_THE_END
                with cancel.within(effort.seconds * ON_TIME) as stop:
                    moves[row] = search_position(
                        self._workspace, (me, opp), goal, selective, self._threads, stop
                    ).choice.move
                cancel.check()
        else:
            (search,) = self._workspace.searches(cancel, False)
            _choose(search, boards, depths, whim, seeds, moves)
            cancel.check()
        return moves

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        depths, seconds = self._depths(boards), self._effort.seconds
        selective = self._in_discs and self._effort.depth == TO_THE_END
        scores = no_scores(boards)
        with cancel.within(seconds and seconds * len(boards) * ON_TIME) as stop:
            for reach in range(1 if seconds else TO_THE_END, TO_THE_END + 1):
                # The first pass ignores the clock, so that there is always an answer.
                (search,) = self._workspace.searches(stop if reach > 1 else cancel, selective)
                deeper = no_scores(boards)
                _score(search, boards, np.minimum(depths, reach), deeper)
                if reach > 1 and stop.cancelled:
                    break
                scores = deeper
        cancel.check()
        return scores

    def _depths(self, boards: Boards) -> NDArray[np.int64]:
        discs = np.bitwise_count(boards[:, 0] | boards[:, 1])
        solving = len(self._game.cells) - discs <= self._effort.exact
        return np.where(solving, TO_THE_END, self._effort.depth)


@kernel
def _choose(
    search: Search,
    boards: Boards,
    depths: NDArray[np.int64],
    whim: int,
    seeds: NDArray[np.uint64],
    moves: Moves,
) -> None:
    for row in range(len(boards)):
        goal = Goal(depths[row], whim, seeds[row], False)
        moves[row] = best_move(reference(search), boards[row, 0], boards[row, 1], goal).move


@kernel
def _score(
    search: Search, boards: Boards, depths: NDArray[np.int64], scores: NDArray[np.float32]
) -> None:
    for row in range(len(boards)):
        me, opp = boards[row, 0], boards[row, 1]
        empties = empty_count(search.rules, me, opp)
        depth = min(depths[row], empties + PROOF)
        if depth >= empties and not search.selective:
            depth = empties + PROOF
        moves, widest = legal(search.rules, me, opp), i64(INFINITY)
        while moves:
            new_me, new_opp = play(search.rules, me, opp, lowest_cell(moves))
            score = -negamax(reference(search), new_me, new_opp, depth - 1, -widest, widest)
            scores[row, lowest_cell(moves)] = points(score)
            moves = without_lowest(moves)
