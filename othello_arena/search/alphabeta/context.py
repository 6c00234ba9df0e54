"""The state of an alpha-beta search: what its threads share, and what each has to itself."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import Model, ProbCutParams, probcut_of
from othello_arena.games.rules import Rules
from othello_arena.jit.cancel import Cancel, Flag
from othello_arena.jit.clock import perf_counter_ns
from othello_arena.jit.compiler import inline
from othello_arena.search.alphabeta.eval_cache import EvalCache
from othello_arena.search.alphabeta.last_cells import EndgameContext
from othello_arena.search.alphabeta.transposition import TranspositionTable, new_table

ABDADA_SLOTS = 1 << 12
ENDGAME_ENTRIES = 1 << 14
EVAL_CACHE_ENTRIES = 1 << 16
CACHE_LINE_WORDS = 16
NEVER = 2**63 - 1


class Deadlines(NamedTuple):
    """When a search ends, by `time.perf_counter_ns`."""

    soft: int = NEVER
    """After this no iteration begins, unless the best move has just changed."""
    extended: int = NEVER
    """After this no iteration begins."""
    hard: int = NEVER
    """At this the search raises its own stop."""


NO_DEADLINES = Deadlines()


@inline
def is_past(deadline: int) -> bool:
    return deadline != NEVER and perf_counter_ns() > deadline


class SearchContext(NamedTuple):
    """One thread's state for one search. Kernels pass a `reference` to it."""

    rules: Rules
    model: Model
    table: TranspositionTable
    endgame: EndgameContext
    stop: Flag
    """The hard stop: the search unwinds at once."""
    deadlines: Deadlines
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
    enhanced: bool
    """Whether it has the champion's techniques. Other players go without, to keep their strength.

    They are an evaluation cache, table ageing, aspiration from two plies back, and if it is
    `selective`, futility pruning and late-move reductions.
    """
    eval_cache: EvalCache
    """Empty unless `enhanced`."""
    generation: int
    """The number of this move, for table ageing."""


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
        enhanced: bool = False,
    ) -> None:
        self._rules, self._model, self._probcut = rules, model, probcut_of(model)
        self._table, self._guard, self._enhanced = new_table(entries), wipe_out_guard, enhanced
        self._endgame_tables = [new_table(min(entries, ENDGAME_ENTRIES)) for _ in range(threads)]
        cache_entries = min(entries, EVAL_CACHE_ENTRIES) if enhanced else 0
        self._eval_caches = np.zeros((threads, cache_entries), np.uint64)
        self._generation = 0

    def age(self) -> None:
        """Begin a new move, so that the entries of earlier ones give way, if `enhanced`."""
        self._generation += self._enhanced

    def contexts(
        self, stop: Cancel, selective: bool, threads: int = 1, deadlines: Deadlines = NO_DEADLINES
    ) -> list[SearchContext]:
        """Make a context for each thread. `selective` turns ProbCut on, if the model has any."""
        in_progress = np.zeros(ABDADA_SLOTS if threads > 1 else 0, np.uint64)
        contexts = []
        for thread, endgame_table in enumerate(self._endgame_tables[:threads]):
            nodes = np.zeros(CACHE_LINE_WORDS, np.int64)  # padded against false sharing
            context = SearchContext(
                rules=self._rules,
                model=self._model,
                table=self._table,
                endgame=EndgameContext(self._rules, endgame_table, nodes),
                stop=stop.flag,
                deadlines=deadlines,
                nodes=nodes,
                in_progress=in_progress,
                selective=selective and self._probcut is not None,
                # Always present, so that one compiled search serves either case.
                probcut=self._probcut or ProbCutParams(),
                wipe_out_guard=self._guard,
                enhanced=self._enhanced,
                eval_cache=self._eval_caches[thread],
                generation=self._generation,
            )
            contexts.append(context)
        return contexts
