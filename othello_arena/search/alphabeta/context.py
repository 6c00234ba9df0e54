"""All that stays the same through one search."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import Model, ProbCutParams, probcut_of
from othello_arena.games.rules import Rules
from othello_arena.jit.cancel import Cancel, Flag
from othello_arena.search.alphabeta.endgame import Endgame
from othello_arena.search.alphabeta.transposition import TranspositionTable, new_table

CLAIM_SLOTS = 1 << 12
ENDGAME_ENTRIES = 1 << 14
CACHE_LINE_WORDS = 16


class SearchContext(NamedTuple):
    """One thread's view. Kernels pass a `reference` to it."""

    rules: Rules
    model: Model
    table: TranspositionTable
    endgame: Endgame
    stop: Flag
    soft_stop: Flag
    """Once this is raised, no deeper pass begins."""
    nodes: NDArray[np.int64]
    in_progress: NDArray[np.uint64]
    """Keys of the positions that some thread is searching now. Empty for a lone thread."""
    selective: bool
    """Whether ProbCut prunes."""
    probcut: ProbCutParams
    """Read only if `selective`."""


class SearchTables:
    """The tables that a player keeps from one move to the next."""

    def __init__(self, rules: Rules, model: Model, entries: int, threads: int = 1) -> None:
        self._rules, self._model, self._probcut = rules, model, probcut_of(model)
        self._table = new_table(entries)
        self._endgame_tables = [new_table(min(entries, ENDGAME_ENTRIES)) for _ in range(threads)]

    def contexts(
        self, stop: Cancel, selective: bool, threads: int = 1, soft_stop: Cancel | None = None
    ) -> list[SearchContext]:
        """One for each of the threads that are to work on one position."""
        in_progress = np.zeros(CLAIM_SLOTS if threads > 1 else 0, np.uint64)
        flags = stop.flag, (soft_stop or stop).flag
        shared = self._rules, self._model, self._table
        # A context always has parameters, so that one compiled search serves either case.
        pruning = selective and self._probcut is not None, self._probcut or ProbCutParams()
        contexts = []
        for small_table in self._endgame_tables[:threads]:
            nodes = np.zeros(CACHE_LINE_WORDS, np.int64)  # so that threads do not share a line
            endgame = Endgame(self._rules, small_table, nodes)
            contexts.append(SearchContext(*shared, endgame, *flags, nodes, in_progress, *pruning))
        return contexts
