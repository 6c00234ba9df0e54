"""The state of an alpha-beta search: what its threads share, and what each has to itself."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import Model, ProbCutParams, probcut_of
from othello_arena.games.rules import Rules
from othello_arena.jit.cancel import Cancel, Flag
from othello_arena.search.alphabeta.last_cells import EndgameContext
from othello_arena.search.alphabeta.transposition import TranspositionTable, new_table

ABDADA_SLOTS = 1 << 12
ENDGAME_ENTRIES = 1 << 14
CACHE_LINE_WORDS = 16


class SearchContext(NamedTuple):
    """One thread's state for one search. Kernels pass a `reference` to it."""

    rules: Rules
    model: Model
    table: TranspositionTable
    endgame: EndgameContext
    stop: Flag
    """The hard stop: the search unwinds at once."""
    soft_stop: Flag
    """Once this is raised, no further iteration begins."""
    nodes: NDArray[np.int64]
    """The node count, in item 0."""
    in_progress: NDArray[np.uint64]
    """ABDADA's table: keys of the nodes that some thread is searching. Empty for one thread."""
    selective: bool
    """Whether ProbCut prunes."""
    probcut: ProbCutParams
    """Read only if `selective`."""
    wipe_out_guard: bool
    """Whether root moves are penalised by `wipe_out_threat`."""


class SearchTables:
    """The transposition tables that a player keeps from one move to the next."""

    def __init__(
        self,
        rules: Rules,
        model: Model,
        entries: int,
        threads: int = 1,
        *,
        wipe_out_guard: bool = False,
    ) -> None:
        self._rules, self._model, self._probcut = rules, model, probcut_of(model)
        self._table, self._guard = new_table(entries), wipe_out_guard
        self._endgame_tables = [new_table(min(entries, ENDGAME_ENTRIES)) for _ in range(threads)]

    def contexts(
        self, stop: Cancel, selective: bool, threads: int = 1, soft_stop: Cancel | None = None
    ) -> list[SearchContext]:
        """Make a context for each thread. `selective` turns ProbCut on, if the model has any."""
        in_progress = np.zeros(ABDADA_SLOTS if threads > 1 else 0, np.uint64)
        flags = stop.flag, (soft_stop or stop).flag
        shared = self._rules, self._model, self._table
        # A context always has parameters, so that one compiled search serves either case.
        pruning = selective and self._probcut is not None, self._probcut or ProbCutParams()
        contexts = []
        for endgame_table in self._endgame_tables[:threads]:
            nodes = np.zeros(CACHE_LINE_WORDS, np.int64)  # padded against false sharing
            endgame = EndgameContext(self._rules, endgame_table, nodes)
            fields = *shared, endgame, *flags, nodes, in_progress, *pruning, self._guard
            contexts.append(SearchContext(*fields))
        return contexts
