"""The player that looks ahead with any kernel model."""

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
from othello_arena.search.alphabeta.parallel import score_each_move, search_batch, search_parallel
from othello_arena.settings import Settings, option

MAX_TABLE_BITS = 22
SHORT_LIMIT = 0.1
"""Below this many seconds a core stays free, or the timer would wait milliseconds for one."""
SOFT_TIME_SHARE = 0.4
"""The share of a time limit after which no deeper pass begins: one cut short is mostly wasted."""
DECISIVE_EMPTIES = 28
"""From here on the end is in sight, and seeing it is worth all the time there is."""
UNSET = -1
"""The default of a setting that the player decides for itself."""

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
    eval_noise: float = 0.0
    """Moves within this many points of the best count as equally good."""
    flip_bias: float = 0.0
    """The points that it imagines each flipped disc to be worth."""
    seconds: float | None = None
    threads: int = 0

    @property
    def cores(self) -> int:
        timed = self.seconds is not None and self.seconds < SHORT_LIMIT
        return self.threads or max(thread_count(0) - timed, 1)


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
    """With a time limit it deepens selectively on every core; without, it searches full width."""

    unpredictable = False

    def __init__(self, game: Game, model: Model, limits: SearchLimits) -> None:
        self._limits, self._cells = limits, len(game.cells)
        self._threads = limits.cores
        self._selective = probcut_of(model) is not None and limits.depth == TO_THE_END
        if limits.seconds:
            table_bits = 23 + int(math.log2(limits.seconds))
        else:
            table_bits = max(2 * limits.depth + 4, limits.exact)
        entries = 1 << min(max(table_bits, 8), MAX_TABLE_BITS)
        self._tables = SearchTables(game.rules, model, entries, self._threads)
        if limits.seconds:  # loads the kernels now, or they would use up the first move's time
            (search,), start = self._tables.contexts(Cancel(), False), boards_of(game.start)
            search_batch(search, start, RootParams(1))
            score_each_move(search, start, 1, 0, no_scores(start))

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        depth, exact, eval_noise, flip_bias, seconds, _threads = self._limits
        seed = u64(rng.bit_generator.random_raw())
        goal = RootParams(
            depth, exact, int(eval_noise * POINT), int(flip_bias * POINT), seed, bool(seconds)
        )
        if seconds is None:
            (search,) = self._tables.contexts(cancel, selective=False)
            moves = search_batch(search, boards, goal)[:, 0].copy()
        else:
            moves = no_moves(boards)
            for row in range(len(boards)):
                moves[row] = self._think(boards[row : row + 1], goal, seconds, cancel)
        cancel.check()
        return moves

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        depth, exact, seconds = self._limits.depth, self._limits.exact, self._limits.seconds
        scores = no_scores(boards)
        with cancel.within(seconds and searching_time(seconds) * len(boards)) as stop:
            for reach in range(1 if seconds else depth, depth + 1):
                # The first pass ignores the clock, so that there is always an answer.
                (search,) = self._tables.contexts(stop if reach > 1 else cancel, self._selective)
                deeper = no_scores(boards)
                score_each_move(search, boards, reach, exact if reach == depth else 0, deeper)
                if reach > 1 and stop.cancelled:
                    break
                scores = deeper
        cancel.check()
        return scores

    def _think(self, board: Boards, goal: RootParams, seconds: float, cancel: Cancel) -> int:
        empties = int(self._cells - np.bitwise_count(board).sum())
        last_pass = (
            seconds * SOFT_TIME_SHARE if self._selective and empties > DECISIVE_EMPTIES else None
        )
        with cancel.within(searching_time(seconds)) as stop, stop.within(last_pass) as soft_stop:
            contexts = self._tables.contexts(stop, self._selective, self._threads, soft_stop)
            return search_parallel(contexts, board, goal, stop).choice.move
