"""TD(lambda) learning of an n-tuple network, by self-play.

V(s) is the sum of the weights that s selects, in points for the side to move. After each game,
from the last position to the first:

    G[t] = (1 - lambda) * v[t] + lambda * G[t+1]     the lambda-return, ending in the result
    w += alpha * (G[t] - V(s[t]))                    for each weight that s[t] selects

From Sutton, "Learning to predict by the methods of temporal differences" (1988), in its forward
view and so without eligibility traces. Departures: v[t] is the value of a search from s[t], which
at one ply is that of the best afterstate; an exploratory move cuts the return; each weight's step
shrinks with its visits (weights.py); and lopsided positions count less.
"""

import numpy as np

from othello_arena.evaluation.ntuple.network import NTupleNetwork, phase_counts
from othello_arena.games.game import Game
from othello_arena.jit.bitboard import u64
from othello_arena.jit.cancel import is_raised
from othello_arena.jit.compiler import kernel
from othello_arena.jit.memory import reference
from othello_arena.jit.rng import RngState, seed_rng
from othello_arena.jit.threads import in_parallel, thread_count
from othello_arena.learning.common.td_self_play import (
    Episode,
    TdParams,
    lambda_returns,
    play_episode,
    scheduled,
)
from othello_arena.learning.common.td_targets import score_to_target
from othello_arena.learning.learner import DivergedError, StepContext, StepResult
from othello_arena.learning.patterns.settings import PatternSettings
from othello_arena.learning.patterns.weights import Weights, td_update
from othello_arena.search.alphabeta.context import SearchContext, SearchTables
from othello_arena.search.alphabeta.pvs import static_score
from othello_arena.storage.model_file import Tensors

GAMES_PER_STEP = 512
"""For each thread at depth 1. Each further ply divides it by three."""
PHASE_SCHEDULE = {0: 1, 20_000: 3, 100_000: 6, 500_000: 12}
"""The number of phases, by games played. One set of weights learns fastest, and many learn most."""
DEPTH_SCHEDULE = {0: 1, 60_000: 2, 8_000_000: 3, 12_000_000: 8}
"""The greatest search depth, by games played. Depth pays only once the values are good."""
TABLE_ENTRIES = 1 << 12
HALF_WEIGHT_LEAD = 8.0
"""An error is weighted by 1 / (1 + (V / HALF_WEIGHT_LEAD) ** 2). A linear model cannot fit every
position, and the close ones decide games."""
DIVERGED_ERROR = 200.0


@kernel
def self_play_td(
    search: SearchContext,
    weights: Weights,
    params: TdParams,
    games: int,
    episode: Episode,
    rng_state: RngState,
) -> float:
    """Play games into `episode`, and learn after each. Returns the mean of |G - V|."""
    rules, total_error, updates = search.rules, 0.0, 0
    for _game in range(games):
        length, result = play_episode(search, params, episode, rng_state)
        if is_raised(search.stop):
            break
        lambda_returns(episode, length, result, params.td_lambda)
        for t in range(length - 1, -1, -1):
            me, opp = episode.states[t, 0], episode.states[t, 1]
            value = score_to_target(rules, static_score(reference(search), me, opp))
            error = episode.returns[t] - value
            importance = 1 / (1 + (value / HALF_WEIGHT_LEAD) ** 2)
            td_update(weights, rules, me, opp, params.alpha * importance * error)
            total_error += abs(error)
        updates += length
    return total_error / max(updates, 1)


class PatternLearner:
    def __init__(self, game: Game, settings: PatternSettings, _rng: np.random.Generator) -> None:
        self._game, self._settings = game, settings
        self._weights = Weights.zeros(game)

    def step(self, context: StepContext) -> StepResult:
        game, settings = self._game, self._settings
        phases = min(scheduled(PHASE_SCHEDULE, context.rounds), phase_counts(game)[-1])
        if phases > self._weights.model.layout.phase_count:
            self._weights = self._weights.split(game, phases)
        params = TdParams(
            start=(u64(game.start.me), u64(game.start.opp)),
            alpha=settings.learning_rate * (1 - 0.95 * context.progress),
            td_lambda=settings.trace,
            epsilon=settings.exploration,
            depth=min(scheduled(DEPTH_SCHEDULE, context.rounds), settings.depth),
            exact=settings.exact,
        )
        threads = min(thread_count(settings.threads), context.rounds_left)
        max_games = max(GAMES_PER_STEP // 3 ** (params.depth - 1), 1)
        games = min(max_games, context.rounds_left // threads)
        rng_states = [seed_rng(context.rng) for _thread in range(threads)]

        def train(thread: int) -> float:
            # Hogwild: the threads share the weights without locks. A rare lost update is harmless.
            tables = SearchTables(game.rules, self._weights.model, TABLE_ENTRIES)
            (search,) = tables.contexts(context.cancel, selective=False)
            episode = Episode.zeros()
            return self_play_td(search, self._weights, params, games, episode, rng_states[thread])

        error = sum(in_parallel(train, threads)) / threads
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
