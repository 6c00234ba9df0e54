"""The alpha-beta player, for any model that implements `evaluate`."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import POINT, Model, probcut_of
from othello_arena.games.game import Game, Move, Position, boards_of, positions_of
from othello_arena.games.rules import PASS, Boards, Moves
from othello_arena.i18n import N_
from othello_arena.jit.bitboard import u64
from othello_arena.jit.cancel import Cancel, searching_time
from othello_arena.jit.threads import MAX_THREADS, thread_count
from othello_arena.players.player import no_moves, no_scores
from othello_arena.players.time_control import GameClocks, MoveTime, clock_time, fixed_time
from othello_arena.protocols.clock import Clock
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
"""Below this time limit a core stays free, or a timer or the window would wait for one."""
MOVES_PER_CLOCK = 25
PONDER_SECONDS = 30.0
"""More would gain little, and a game left open would keep the processor busy."""

type Depth = Annotated[int, option(N_("Depth"), N_("How many plies it looks ahead."), 1, 60)]
type Exact = Annotated[
    int, option(N_("Exact"), N_("Empty cells from which it solves the game."), 0, 60)
]
type Seconds = Annotated[
    float, option(N_("Seconds"), N_("The most time for one move."), 0.001, 86_400)
]
type GameSeconds = Annotated[
    float, option(N_("Clock"), N_("Seconds for all its moves in one game."), 0.1, 86_400)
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
    clock: float | None = None
    """Seconds for a whole game."""
    enhanced: bool = False
    """Whether it has the champion's techniques: see `SearchContext.enhanced`."""

    @property
    def usual_seconds(self) -> float | None:
        """About how long a move takes. None if there is no time limit."""
        per_move = self.seconds, self.clock and self.clock / MOVES_PER_CLOCK
        return min(filter(None, per_move), default=None)

    @property
    def cores(self) -> int:
        spare = self.usual_seconds is not None and self.usual_seconds < SPARE_CORE_SECONDS
        return self.threads or max(thread_count(0) - spare, 1)

    def root_params(self, rng: np.random.Generator) -> RootParams:
        noise, bias = int(self.eval_noise * POINT), int(self.flip_bias * POINT)
        seed, timed = u64(rng.bit_generator.random_raw()), self.usual_seconds is not None
        return RootParams(self.depth, self.exact, noise, bias, seed, timed)


class SearchSettings(Settings, frozen=True):
    depth: Depth | None = None
    exact: Exact | None = None
    seconds: Seconds | None = None
    clock: GameSeconds | None = None
    threads: Annotated[
        int, option(N_("Threads"), N_("Cores to think with. 0 is all."), 0, MAX_THREADS)
    ] = 0
    book: Annotated[bool, option(N_("Book"), N_("Whether it plays from an opening book."))] = True

    def limits(self, default: SearchLimits) -> SearchLimits:
        """Apply the settings to a player's defaults. A depth or a time replaces all its limits."""
        if self.depth or self.seconds or self.clock:
            depth = self.depth or TO_THE_END
            default = default._replace(depth=depth, exact=0, seconds=self.seconds, clock=self.clock)
        exact = default.exact if self.exact is None else self.exact
        return default._replace(exact=exact, threads=self.threads)


class AlphaBetaPlayer:
    """Searches at full width to a depth limit. Without one it uses the model's ProbCut, if any."""

    unpredictable = False

    def __init__(
        self, game: Game, model: Model, limits: SearchLimits, *, wipe_out_guard: bool = False
    ) -> None:
        """The guard applies only to a depth that is too short to see as far by itself."""
        self.limits, self._game, self._threads = limits, game, limits.cores
        self._clocks = GameClocks(limits.clock) if limits.clock else None
        self.selective = probcut_of(model) is not None and limits.depth == TO_THE_END
        if limits.usual_seconds:
            table_bits = 23 + int(math.log2(limits.usual_seconds))
        else:
            table_bits = max(2 * limits.depth + 4, limits.exact)
        entries = 1 << min(max(table_bits, 8), MAX_TABLE_BITS)
        guard = wipe_out_guard and limits.depth < UNGUARDED_DEPTH
        self.tables = SearchTables(
            game.rules,
            model,
            entries,
            self._threads,
            wipe_out_guard=guard,
            enhanced=limits.enhanced,
        )
        if limits.usual_seconds:  # loads the kernels now, and not in the first move's time
            (context,), start = self.tables.contexts(Cancel(), False), boards_of(game.start)
            search_batch(context, start, RootParams(2))
            rank_each_move(context, start, 1, 0, no_scores(start))

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        params = self.limits.root_params(rng)
        if params.timed:
            moves = no_moves(boards)
            for row, position in enumerate(positions_of(boards)):
                with self.running_clock(position) as clock:
                    limit = self.move_time(position, clock, self.limits.seconds)
                    moves[row] = self._search(position, params, limit, self._threads, cancel)
        else:
            self.tables.age()
            (context,) = self.tables.contexts(cancel, selective=False)
            moves = search_batch(context, boards, params)[:, 0].copy()
        cancel.check()
        return moves

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        return without_win_bonus(self.rank_moves(boards, cancel))

    def rank_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        """As `score_moves`, but a proved win is above every evaluation, and a proved loss below."""
        depth, exact, seconds = self.limits.depth, self.limits.exact, self.limits.usual_seconds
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

    def ponder(self, boards: Boards, cancel: Cancel) -> None:
        """Fill the table for the replies. Only an enhanced search does, and it spares one core."""
        if not (self.limits.enhanced and self.selective):
            return
        threads = max(min(self._threads, thread_count(0) - 1), 1)
        params, limit = RootParams(TO_THE_END, timed=True), MoveTime(*[PONDER_SECONDS] * 3)
        for position in positions_of(boards):
            if self._game.legal_moves(position) not in ([], [PASS]):
                self._search(position, params, limit, threads, cancel)

    def move_time(self, position: Position, clock: Clock | None, cap: float | None) -> MoveTime:
        """Allot a move its time from a clock, a limit for each move, or both."""
        empties = self._game.empty_count(position)
        if clock:
            return clock_time(clock, empties).capped(cap or math.inf)
        assert cap
        return fixed_time(cap, empties, saving=self.selective and not self.limits.enhanced)

    @contextmanager
    def running_clock(self, position: Position) -> Iterator[Clock | None]:
        """Yield what is left of the player's own clock, if it has one, and charge it the time."""
        began, occupied = perf_counter(), position.me | position.opp
        clock = Clock(self._clocks.left(occupied)) if self._clocks else None
        yield clock
        if self._clocks and clock:
            self._clocks.record(occupied, clock.left - (perf_counter() - began))

    def _search(
        self, position: Position, params: RootParams, limit: MoveTime, threads: int, cancel: Cancel
    ) -> Move:
        self.tables.age()
        with cancel.within(None) as stop:
            contexts = self.tables.contexts(stop, self.selective, threads, limit.from_now())
            return search_parallel(contexts, boards_of(position), params, stop).best.move
