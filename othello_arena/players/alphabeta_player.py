"""The alpha-beta player, for any model that implements `evaluate`."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import POINT, Model, probcut_of
from othello_arena.games.game import Game, boards_of
from othello_arena.games.rules import Boards, Moves
from othello_arena.i18n import N_
from othello_arena.jit.bitboard import u64
from othello_arena.jit.cancel import Cancel, searching_time
from othello_arena.jit.threads import MAX_THREADS, thread_count
from othello_arena.players.player import no_moves, no_scores
from othello_arena.search.alphabeta.context import SearchTables
from othello_arena.search.alphabeta.iterative_deepening import TO_THE_END, RootParams
from othello_arena.search.alphabeta.parallel import (
    rank_each_move,
    search_batch,
    search_parallel,
    without_win_bonus,
)
from othello_arena.search.alphabeta.wipe_out import UNGUARDED_DEPTH
from othello_arena.settings import Settings, option

MAX_TABLE_BITS = 22
SPARE_CORE_SECONDS = 0.1
"""Below this time limit a core stays free, or the timer would wait milliseconds for one."""
SOFT_TIME_SHARE = 0.4
"""After this share of a time limit no iteration begins: one cut short is mostly wasted."""
FULL_TIME_EMPTIES = 28
"""With at most this many empty cells there is no soft limit, since a solve may be in reach."""

type Depth = Annotated[int, option(N_("Depth"), N_("How many plies it looks ahead."), 1, 60)]
type Exact = Annotated[
    int, option(N_("Exact"), N_("Empty cells from which it solves the game."), 0, 60)
]
type Seconds = Annotated[
    float, option(N_("Seconds"), N_("The most time for one move."), 0.001, 86_400)
]


class SearchLimits(NamedTuple):
    depth: int
    exact: int = 0
    """With at most this many empty cells it solves the position, whatever the depth."""
    eval_noise: float = 0.0
    """Each root move's score gets uniform noise of up to this many points."""
    flip_bias: float = 0.0
    """And this many points for each disc that it flips, which imitates a beginner."""
    seconds: float | None = None
    threads: int = 0
    """Zero is every core. Only a search with a time limit uses more than one."""

    @property
    def cores(self) -> int:
        spare = self.seconds is not None and self.seconds < SPARE_CORE_SECONDS
        return self.threads or max(thread_count(0) - spare, 1)


class SearchSettings(Settings, frozen=True):
    depth: Depth | None = None
    exact: Exact | None = None
    seconds: Seconds | None = None
    threads: Annotated[
        int, option(N_("Threads"), N_("Cores to think with. 0 is all."), 0, MAX_THREADS)
    ] = 0
    book: Annotated[bool, option(N_("Book"), N_("Whether it plays from an opening book."))] = True

    def limits(self, default: SearchLimits) -> SearchLimits:
        """Apply the settings to a player's defaults. A depth or a time replaces all its limits."""
        if self.depth or self.seconds:
            depth = self.depth or TO_THE_END
            default = default._replace(depth=depth, exact=0, seconds=self.seconds)
        exact = default.exact if self.exact is None else self.exact
        return default._replace(exact=exact, threads=self.threads)


class AlphaBetaPlayer:
    """Searches at full width to a depth limit. Without one it uses the model's ProbCut, if any."""

    unpredictable = False

    def __init__(
        self, game: Game, model: Model, limits: SearchLimits, *, wipe_out_guard: bool = False
    ) -> None:
        """The guard applies only to a depth that is too short to see as far by itself."""
        self.limits, self._cells = limits, len(game.cells)
        self._threads = limits.cores
        self.selective = probcut_of(model) is not None and limits.depth == TO_THE_END
        if limits.seconds:
            table_bits = 23 + int(math.log2(limits.seconds))
        else:
            table_bits = max(2 * limits.depth + 4, limits.exact)
        entries = 1 << min(max(table_bits, 8), MAX_TABLE_BITS)
        guard = wipe_out_guard and limits.depth < UNGUARDED_DEPTH
        self.tables = SearchTables(game.rules, model, entries, self._threads, wipe_out_guard=guard)
        if limits.seconds:  # loads the kernels now, or they would use up the first move's time
            (context,), start = self.tables.contexts(Cancel(), False), boards_of(game.start)
            search_batch(context, start, RootParams(1))
            rank_each_move(context, start, 1, 0, no_scores(start))

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        depth, exact, eval_noise, flip_bias, seconds, _threads = self.limits
        seed = u64(rng.bit_generator.random_raw())
        params = RootParams(
            depth, exact, int(eval_noise * POINT), int(flip_bias * POINT), seed, bool(seconds)
        )
        if seconds is None:
            (context,) = self.tables.contexts(cancel, selective=False)
            moves = search_batch(context, boards, params)[:, 0].copy()
        else:
            moves = no_moves(boards)
            for row in range(len(boards)):
                moves[row] = self._timed_search(boards[row : row + 1], params, seconds, cancel)
        cancel.check()
        return moves

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        return without_win_bonus(self.rank_moves(boards, cancel))

    def rank_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        """As `score_moves`, but a proved win is above every evaluation, and a proved loss below."""
        depth, exact, seconds = self.limits.depth, self.limits.exact, self.limits.seconds
        scores = no_scores(boards)
        with cancel.within(seconds and searching_time(seconds) * len(boards)) as stop:
            for plies in range(1 if seconds else depth, depth + 1):
                # The first iteration ignores the clock, so that there is always an answer.
                (context,) = self.tables.contexts(stop if plies > 1 else cancel, self.selective)
                deeper = no_scores(boards)
                rank_each_move(context, boards, plies, exact if plies == depth else 0, deeper)
                if plies > 1 and stop.cancelled:
                    break
                scores = deeper
        cancel.check()
        return scores

    def _timed_search(
        self, board: Boards, params: RootParams, seconds: float, cancel: Cancel
    ) -> int:
        empties = int(self._cells - np.bitwise_count(board).sum())
        midgame = self.selective and empties > FULL_TIME_EMPTIES
        soft_limit = seconds * SOFT_TIME_SHARE if midgame else None
        with cancel.within(searching_time(seconds)) as stop, stop.within(soft_limit) as soft_stop:
            contexts = self.tables.contexts(stop, self.selective, self._threads, soft_stop)
            return search_parallel(contexts, board, params, stop).best.move
