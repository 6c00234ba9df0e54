"""Temporal-difference learning of a pattern model, from games against itself.

After each game it walks back from the end and moves each position's score toward its lambda-return:
a blend of what the search saw from there and of how the game really went on.
"""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.connect import ConnectRules
from othello_arena.games.game import ALL_GAMES, Game
from othello_arena.games.othello import OthelloRules
from othello_arena.games.rules import CELLS, Rules, can_pass, empty_count, final_score, legal, play
from othello_arena.i18n import N_
from othello_arena.jit.bits import NONE, Bits, i64, u64
from othello_arena.jit.cancel import is_raised
from othello_arena.jit.compiler import dispatched, implements, inline, kernel
from othello_arena.jit.dice import Dice, new_dice, random_cell, roll, uniform
from othello_arena.jit.lanes import items
from othello_arena.jit.memory import reference, stack_buffer
from othello_arena.jit.threads import MAX_THREADS, in_parallel, thread_count
from othello_arena.learning.learner import MOST_ROUNDS, Chart, DivergedError, Method, Pace, Step
from othello_arena.models.model import POINT, checked, evaluate
from othello_arena.models.patterns import Patterns, count_places, mirror_places, pattern_places
from othello_arena.search.alpha_beta import WIN, Search, best_move, certain, points
from othello_arena.search.table import new_table
from othello_arena.settings import Settings, option
from othello_arena.storage.model_file import Tensors

GAMES_A_STEP = 512
"""At one ply; deeper searches play fewer."""
CONNECT_WIN = 16.0
"""A won Connect game in points, chosen so that one learning rate suits both families."""
LARGEST_WEIGHT = 127.0
DIVERGED_ERROR = 200.0


class PatternSettings(Settings, frozen=True):
    games: Annotated[
        int,
        option(N_("Games"), N_("Stop after this many games. 0 is no limit."), 0, MOST_ROUNDS),
    ] = 0
    learning_rate: Annotated[
        float,
        option(N_("Learning rate"), N_("How far one mistake moves a weight at first."), 0, 1),
    ] = 0.004
    trace: Annotated[
        float,
        option(N_("Lambda"), N_("How much it trusts the game's result over its own guess."), 0, 1),
    ] = 0.6
    exploration: Annotated[
        float, option(N_("Exploration"), N_("How often it tries a random move."), 0, 1)
    ] = 0.05
    depth: Annotated[
        int, option(N_("Depth"), N_("How many plies it looks ahead while it practises."), 1, 8)
    ] = 1
    threads: Annotated[
        int,
        option(
            N_("Threads"), N_("Cores to use. 0 is all; only 1 repeats exactly."), 0, MAX_THREADS
        ),
    ] = 0


class Lesson(NamedTuple):
    """What a step's kernel needs besides the search."""

    precise: NDArray[np.float32]
    """The weights before rounding: single updates are far smaller than a stored weight's unit."""
    mirrors: NDArray[np.uint32]
    start: tuple[Bits, Bits]
    rate: float
    trace: float
    exploration: float
    depth: int


class PatternLearner:
    def __init__(self, game: Game, settings: PatternSettings, _rng: np.random.Generator) -> None:
        self._game, self._settings = game, settings
        self._model = Patterns.blank(game)
        self._precise = np.zeros(len(self._model.weights), np.float32)

    def step(self, pace: Pace) -> Step:
        game, settings = self._game, self._settings
        lesson = Lesson(
            self._precise,
            mirror_places(game),
            (u64(game.start.me), u64(game.start.opp)),
            settings.learning_rate * (1.02 - pace.progress),
            settings.trace,
            settings.exploration,
            settings.depth,
        )
        threads = min(thread_count(settings.threads), pace.rounds_left)
        games = min(max(GAMES_A_STEP // 3 ** (settings.depth - 1), 1), pace.rounds_left // threads)
        dice = [new_dice(pace.rng) for _thread in range(threads)]

        def practise(thread: int) -> float:
            # Threads update the same weights without locks. A rare lost update does no harm.
            table, nodes = new_table(1 << 2 * settings.depth + 2), np.zeros(16, np.int64)
            search = Search(game.rules, self._model, table, pace.cancel.flag, nodes)
            return _practise(search, lesson, games, dice[thread])

        error = sum(in_parallel(practise, threads)) / threads
        pace.cancel.check()
        if not error < DIVERGED_ERROR:
            raise DivergedError
        return Step(games * threads, games * threads, {"error": error})

    def snapshot(self) -> Patterns:
        return self._model._replace(weights=self._model.weights.copy())

    def state(self) -> Tensors:
        return {"precise": self._precise}

    def restore(self, state: Tensors) -> None:
        stored = checked(state, "precise", np.float32, self._precise.shape)
        self._precise = stored.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        self._model.weights[:] = np.rint(self._precise * POINT)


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


@kernel
def _practise(search: Search, lesson: Lesson, games: int, dice: Dice) -> float:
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
            choice = best_move(reference(search), me, opp, lesson.depth, i64(0), roll(dice))
            move, trace = choice.move, lesson.trace
            if uniform(dice) < (0.4 if length < 8 else lesson.exploration):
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
            total_error += abs(_learn(search.model, rules, lesson, mine[ply], theirs[ply], target))
        updates += length
    return total_error / max(updates, 1)


@inline
def _learn(model: Any, rules: Rules, lesson: Lesson, me: Bits, opp: Bits, target: float) -> float:
    """Moves every weight that scored this position toward the target. Returns the error."""
    error = target - worth(rules, min(max(evaluate(model, rules, me, opp), 1 - WIN), WIN - 1))
    phase = u64(model.layout.phase_starts[empty_count(rules, me, opp)])
    change = np.float32(lesson.rate * error)
    places = items(pattern_places(model.layout, me, opp))
    for pattern in range(model.layout.pattern_count):
        _nudge(model, lesson, phase, u64(places[pattern]), change)
    for place in count_places(rules, me, opp):
        _nudge(model, lesson, phase, u64(place), change)
    return error


@inline
def _nudge(model: Patterns, lesson: Lesson, phase: Bits, place: Bits, change: np.float32) -> None:
    here, mirror = phase + place, phase + lesson.mirrors[place]
    limit = np.float32(LARGEST_WEIGHT)
    weight = min(max(lesson.precise[here] + change, -limit), limit)
    lesson.precise[here] = lesson.precise[mirror] = weight
    model.weights[here] = model.weights[mirror] = np.rint(weight * np.float32(POINT))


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
    charts=(Chart(N_("Prediction error"), {"error": N_("Error")}),),
    create=PatternLearner,
)
