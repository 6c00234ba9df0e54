"""Temporal-difference learning of a pattern model, from games against itself.

After each game it walks back from the end and moves each position's score toward its lambda-return:
a blend of what the search saw from there and of how the game really went on.
"""

import math
from typing import NamedTuple

import numpy as np

from othello_arena.evaluation.evaluator import POINT
from othello_arena.evaluation.ntuple.network import (
    NTupleNetwork,
    phase_counts,
)
from othello_arena.games.connect import ConnectRules
from othello_arena.games.game import Game
from othello_arena.games.othello import OthelloRules
from othello_arena.games.rules import CELLS, Rules, can_pass, final_score, legal, play
from othello_arena.jit.bitboard import EMPTY, Bitboard, i64, u64
from othello_arena.jit.cancel import is_raised
from othello_arena.jit.compiler import dispatched, implements, inline, kernel
from othello_arena.jit.memory import reference, stack_buffer
from othello_arena.jit.rng import RngState, random_cell, seed_rng, uniform
from othello_arena.jit.threads import in_parallel, thread_count
from othello_arena.learning.learner import (
    DivergedError,
    StepContext,
    StepResult,
)
from othello_arena.learning.patterns.settings import PatternSettings
from othello_arena.learning.patterns.weights import Weights, td_update
from othello_arena.search.alphabeta.context import SearchContext, SearchTables
from othello_arena.search.alphabeta.iterative_deepening import RootParams, iterative_deepening
from othello_arena.search.alphabeta.pvs import static_score
from othello_arena.search.alphabeta.score import points, terminal_score
from othello_arena.storage.model_file import Tensors

GAMES_PER_STEP = 512
"""At one ply; deeper searches play fewer."""
PHASES_FROM = {0: 1, 20_000: 3, 100_000: 6, 500_000: 12}
"""By games played. One set of weights learns soonest; more sets learn most in the end."""
DEPTH_FROM = {0: 1, 60_000: 2, 8_000_000: 3, 12_000_000: 8}
"""By games played. Looking further pays only once the model has something to see."""
OPENING_PLIES = 8
OPENING_EXPLORATION = 0.7
CLOSE_GAME = 8.0
"""A position with this lead, in points, teaches half as much as an even one. The weights cannot fit
everything, and the close positions are those that decide games."""
CONNECT_WIN = 16.0
"""A won Connect game in points, chosen so that one learning rate suits both families."""
DIVERGED_ERROR = 200.0


class TdParams(NamedTuple):
    start: tuple[Bitboard, Bitboard]
    rate: float
    trace: float
    exploration: float
    depth: int
    exact: int


class PatternLearner:
    def __init__(self, game: Game, settings: PatternSettings, _rng: np.random.Generator) -> None:
        self._game, self._settings = game, settings
        self._weights = Weights.zeros(game)

    def step(self, context: StepContext) -> StepResult:
        game, settings = self._game, self._settings
        phases = min(_scheduled(PHASES_FROM, context.rounds), phase_counts(game)[-1])
        if phases > self._weights.model.layout.phase_count:
            self._weights = self._weights.split(game, phases)
        depth = min(_scheduled(DEPTH_FROM, context.rounds), settings.depth)
        start = (u64(game.start.me), u64(game.start.opp))
        rate = settings.learning_rate * (1 - 0.95 * context.progress)
        params = TdParams(start, rate, settings.trace, settings.exploration, depth, settings.exact)

        threads = min(thread_count(settings.threads), context.rounds_left)
        games = min(max(GAMES_PER_STEP // 3 ** (depth - 1), 1), context.rounds_left // threads)
        rng_state = [seed_rng(context.rng) for _thread in range(threads)]

        def practise(thread: int) -> float:
            # Threads update the same weights without locks. A rare lost update does no harm.
            tables = SearchTables(game.rules, self._weights.model, 1 << 12)
            (search,) = tables.contexts(context.cancel, selective=False)
            return _self_play_td(search, self._weights, params, games, rng_state[thread])

        error = sum(in_parallel(practise, threads)) / threads
        context.cancel.check()
        if not error < DIVERGED_ERROR:
            raise DivergedError
        return StepResult(games * threads, games * threads, {"error": error})

    def snapshot(self) -> NTupleNetwork:
        model = self._weights.model
        return model._replace(weights=model.weights.copy())

    def state(self) -> Tensors:
        return self._weights.state()

    def restore(self, state: Tensors) -> None:
        self._weights = Weights.from_state(self._game, state)


def _scheduled(schedule: dict[int, int], games: int) -> int:
    return schedule[max(start for start in schedule if start <= games)]


@dispatched
def score_to_target(rules: Rules, score: int) -> float:
    """What a search's score promises at the end of the game, in points."""
    raise NotImplementedError


@implements(score_to_target, OthelloRules)
def _discs(rules: OthelloRules, score: int) -> float:
    return points(score)


@implements(score_to_target, ConnectRules)
def _win_or_loss(rules: ConnectRules, score: int) -> float:
    """Only the result counts, so a score levels off at that of a sure win."""
    return CONNECT_WIN * math.tanh(score / (POINT * CONNECT_WIN))


@inline
def _exploration(params: TdParams, ply: int, score: int) -> float:
    """After the opening the side that leads makes all the random moves, so games stay close."""
    if ply < OPENING_PLIES:
        return OPENING_EXPLORATION
    return 2 * params.exploration if score > 0 else 0.0


@kernel
def _self_play_td(
    search: SearchContext, weights: Weights, params: TdParams, games: int, rng_state: RngState
) -> float:
    """Plays and learns from some games. Returns the mean error."""
    rules = search.rules
    mine, theirs = stack_buffer(CELLS, np.uint64), stack_buffer(CELLS, np.uint64)
    seen = stack_buffer(CELLS, np.float64)  # the worth of the best move, by search
    trust = stack_buffer(CELLS, np.float64)  # in what followed; negative if the turn changed hands
    total_error, updates = 0.0, 0
    for _game in range(games):
        me, opp = params.start
        length = 0
        while legal(rules, me, opp) != EMPTY:
            goal = RootParams(params.depth, params.exact, i64(0), i64(0), EMPTY, False)
            choice = iterative_deepening(reference(search), me, opp, goal)
            move, trace = choice.move, params.trace
            if uniform(rng_state) < _exploration(params, length, choice.score):
                move = random_cell(legal(rules, me, opp), rng_state)
            if move != choice.move:
                trace = 0.0  # what follows a random move says nothing about best play
            mine[length], theirs[length], seen[length] = (
                me,
                opp,
                score_to_target(rules, choice.score),
            )
            me, opp = play(rules, me, opp, move)
            trust[length] = -trace
            if legal(rules, me, opp) == EMPTY and can_pass(rules, me, opp):
                me, opp, trust[length] = opp, me, trace
            length += 1
        if is_raised(search.stop):
            break

        target = score_to_target(rules, terminal_score(final_score(rules, me, opp)))
        for ply in range(length - 1, -1, -1):
            target = (1 - abs(trust[ply])) * seen[ply] + trust[ply] * target
            me, opp = mine[ply], theirs[ply]
            guess = score_to_target(rules, static_score(reference(search), me, opp))
            error, interest = target - guess, 1 / (1 + (guess / CLOSE_GAME) ** 2)
            td_update(weights, rules, me, opp, params.rate * interest * error)
            total_error += abs(error)
        updates += length
    return total_error / max(updates, 1)
