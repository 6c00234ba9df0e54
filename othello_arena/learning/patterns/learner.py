"""Temporal-difference learning of a pattern model, from games against itself.

After each game it walks back from the end and moves each position's score toward its lambda-return:
a blend of what the search saw from there and of how the game really went on.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from othello_arena.evaluation.evaluator import POINT
from othello_arena.evaluation.ntuple.network import (
    Patterns,
    phase_counts,
)
from othello_arena.games.connect import ConnectRules
from othello_arena.games.game import ALL_GAMES, Game
from othello_arena.games.othello import OthelloRules
from othello_arena.games.rules import CELLS, Rules, can_pass, final_score, legal, play
from othello_arena.i18n import N_
from othello_arena.jit.bitboard import NONE, Bits, i64, u64
from othello_arena.jit.cancel import is_raised
from othello_arena.jit.compiler import dispatched, implements, inline, kernel
from othello_arena.jit.memory import reference, stack_buffer
from othello_arena.jit.rng import Dice, new_dice, random_cell, uniform
from othello_arena.jit.threads import in_parallel, thread_count
from othello_arena.learning.common.settings import GameCount, Lambda, thread_option
from othello_arena.learning.learner import Chart, DivergedError, Method, Pace, Step
from othello_arena.learning.patterns.weights import Weights, nudge
from othello_arena.search.alphabeta.context import Search, Workspace
from othello_arena.search.alphabeta.iterative_deepening import Goal, best_move
from othello_arena.search.alphabeta.pvs import static_score
from othello_arena.search.alphabeta.score import certain, points
from othello_arena.settings import Settings, option
from othello_arena.storage.model_file import Tensors

GAMES_A_STEP = 512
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


class PatternSettings(Settings, frozen=True):
    games: GameCount = 0
    learning_rate: Annotated[
        float,
        option(N_("Learning rate"), N_("How far one mistake moves a weight at first."), 0, 1),
    ] = 0.025
    trace: Lambda = 0.6
    exploration: Annotated[
        float, option(N_("Exploration"), N_("How often it tries a random move."), 0, 1)
    ] = 0.1
    depth: Annotated[
        int, option(N_("Depth"), N_("The most plies that it looks ahead while it practises."), 1, 8)
    ] = 3
    exact: Annotated[
        int, option(N_("Exact"), N_("Empty cells from which it solves the game."), 0, 16)
    ] = 8
    threads: Annotated[
        int, thread_option(N_("Cores to use. 0 is all; only 1 repeats exactly."))
    ] = 0


class Lesson(NamedTuple):
    start: tuple[Bits, Bits]
    rate: float
    trace: float
    exploration: float
    depth: int
    exact: int


class PatternLearner:
    def __init__(self, game: Game, settings: PatternSettings, _rng: np.random.Generator) -> None:
        self._game, self._settings = game, settings
        self._weights = Weights.blank(game)

    def step(self, pace: Pace) -> Step:
        game, settings = self._game, self._settings
        phases = min(_scheduled(PHASES_FROM, pace.rounds), phase_counts(game)[-1])
        if phases > self._weights.model.layout.phase_count:
            self._weights = self._weights.split(game, phases)
        depth = min(_scheduled(DEPTH_FROM, pace.rounds), settings.depth)
        start = (u64(game.start.me), u64(game.start.opp))
        rate = settings.learning_rate * (1 - 0.95 * pace.progress)
        lesson = Lesson(start, rate, settings.trace, settings.exploration, depth, settings.exact)

        threads = min(thread_count(settings.threads), pace.rounds_left)
        games = min(max(GAMES_A_STEP // 3 ** (depth - 1), 1), pace.rounds_left // threads)
        dice = [new_dice(pace.rng) for _thread in range(threads)]

        def practise(thread: int) -> float:
            # Threads update the same weights without locks. A rare lost update does no harm.
            workspace = Workspace(game.rules, self._weights.model, 1 << 12)
            (search,) = workspace.searches(pace.cancel, selective=False)
            return _practise(search, self._weights, lesson, games, dice[thread])

        error = sum(in_parallel(practise, threads)) / threads
        pace.cancel.check()
        if not error < DIVERGED_ERROR:
            raise DivergedError
        return Step(games * threads, games * threads, {"error": error})

    def snapshot(self) -> Patterns:
        model = self._weights.model
        return model._replace(weights=model.weights.copy())

    def state(self) -> Tensors:
        return self._weights.state()

    def restore(self, state: Tensors) -> None:
        self._weights = Weights.from_state(self._game, state)


def _scheduled(schedule: dict[int, int], games: int) -> int:
    return schedule[max(start for start in schedule if start <= games)]


@dispatched
def worth(rules: Rules, score: int) -> float:
    """What a search's score promises at the end of the game, in points."""
    raise NotImplementedError


@implements(worth, OthelloRules)
def _discs(rules: OthelloRules, score: int) -> float:
    return points(score)


@implements(worth, ConnectRules)
def _win_or_loss(rules: ConnectRules, score: int) -> float:
    """Only the result counts, so a score levels off at that of a sure win."""
    return CONNECT_WIN * math.tanh(score / (POINT * CONNECT_WIN))


@inline
def _exploration(lesson: Lesson, ply: int, score: int) -> float:
    """After the opening the side that leads makes all the random moves, so games stay close."""
    if ply < OPENING_PLIES:
        return OPENING_EXPLORATION
    return 2 * lesson.exploration if score > 0 else 0.0


@kernel
def _practise(search: Search, weights: Weights, lesson: Lesson, games: int, dice: Dice) -> float:
    """Plays and learns from some games. Returns the mean error."""
    rules = search.rules
    mine, theirs = stack_buffer(CELLS, np.uint64), stack_buffer(CELLS, np.uint64)
    seen = stack_buffer(CELLS, np.float64)  # the worth of the best move, by search
    trust = stack_buffer(CELLS, np.float64)  # in what followed; negative if the turn changed hands
    total_error, updates = 0.0, 0
    for _game in range(games):
        me, opp = lesson.start
        length = 0
        while legal(rules, me, opp) != NONE:
            goal = Goal(lesson.depth, lesson.exact, i64(0), i64(0), NONE, False)
            choice = best_move(reference(search), me, opp, goal)
            move, trace = choice.move, lesson.trace
            if uniform(dice) < _exploration(lesson, length, choice.score):
                move = random_cell(legal(rules, me, opp), dice)
            if move != choice.move:
                trace = 0.0  # what follows a random move says nothing about best play
            mine[length], theirs[length], seen[length] = me, opp, worth(rules, choice.score)
            me, opp = play(rules, me, opp, move)
            trust[length] = -trace
            if legal(rules, me, opp) == NONE and can_pass(rules, me, opp):
                me, opp, trust[length] = opp, me, trace
            length += 1
        if is_raised(search.stop):
            break

        target = worth(rules, certain(final_score(rules, me, opp)))
        for ply in range(length - 1, -1, -1):
            target = (1 - abs(trust[ply])) * seen[ply] + trust[ply] * target
            me, opp = mine[ply], theirs[ply]
            guess = worth(rules, static_score(reference(search), me, opp))
            error, interest = target - guess, 1 / (1 + (guess / CLOSE_GAME) ** 2)
            nudge(weights, rules, me, opp, lesson.rate * interest * error)
            total_error += abs(error)
        updates += length
    return total_error / max(updates, 1)


METHOD = Method(
    name="patterns",
    title=N_("Patterns"),
    description=N_(
        "Plays itself and learns which shapes of discs lead to a win. The fastest way to a "
        "strong opponent."
    ),
    games=ALL_GAMES,
    presets={"default": PatternSettings()},
    rounds="games",
    charts=(
        Chart(
            N_("Prediction error"),
            {"error": N_("Error")},
            N_("How far its guesses miss what it then finds out."),
        ),
    ),
    create=PatternLearner,
)
