"""The program that `test_bounds.py` runs under bounds checks. An overrun raises IndexError."""

import sys

import numpy as np
from numba.core.dispatcher import Dispatcher

from othello_arena import api
from othello_arena.arena.match import play_match
from othello_arena.arena.start_lines import random_positions
from othello_arena.coach.book_values import book_values
from othello_arena.coach.explain import compile_explanations
from othello_arena.coach.game_index import GameIndex
from othello_arena.coach.puzzles.generator import PUZZLE_GAMES, make_puzzle
from othello_arena.coach.puzzles.puzzle import PuzzleId
from othello_arena.games.game import GAMES, boards_of, positions_of
from othello_arena.games.notation import read_position
from othello_arena.games.perft import perft
from othello_arena.jit.cache import KernelCache, kernel_folder
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import kernel
from othello_arena.jit.memory import stack_buffer
from othello_arena.jit.simd import load, reduce_or
from othello_arena.learning.learner import StepContext, all_methods
from othello_arena.players.engine import engine_model, exact_solver
from othello_arena.players.player import Scorer
from othello_arena.players.registry import create_player
from othello_arena.players.trained import player_of
from othello_arena.search.alphabeta.context import SearchTables
from othello_arena.search.alphabeta.iterative_deepening import RootParams
from othello_arena.search.alphabeta.parallel import search_batch, search_parallel
from othello_arena.search.mcts.batched import BatchedMcts
from othello_arena.settings import changed, fields
from tests.games.test_rules import random_game

RNG, NEVER = np.random.default_rng(1), Cancel()
SOLVED_EMPTIES = {"othello": 16, "othello6": 14, "othello4": 12, "connect4": 28, "connect3": 25}
SIMPLE_PLAYERS = {"othello": "count-stone", "connect": "rules:noise=0.1"}
BRIEF = {"threads": 1, "population": 12, "elites": 2, "roulette": 4, "warm_up": 8, "playouts": 8}
GAMES_TRAINED, LATE_ROUNDS = 24, 60_000


def every_stage(game):
    """Positions from the first move to the last."""
    plies = np.linspace(0, len(game.cells), 24, dtype=int)
    return random_positions(game, len(plies), plies, RNG)


def play(game):
    game.prepare()
    perft(game, 4)
    read_position(game, game.move_name(game.legal_moves(game.start)[0]))
    for specs in (("random", SIMPLE_PLAYERS[game.family]), ("mcts:playouts=30", "engine:level=1")):
        play_match(game, tuple(create_player(spec, game) for spec in specs), 6, RNG, NEVER)
    create_player("engine:depth=3,exact=6", game).score_moves(every_stage(game), NEVER)


def search(game):
    """On two threads, and deep enough for ETC, ProbCut and ABDADA."""
    tables = SearchTables(game.rules, engine_model(game), 1 << 8, threads=2, enhanced=True)
    create_player("engine:seconds=0.01", game).choose(boards_of(game.start), RNG, NEVER)  # the book
    for position in positions_of(every_stage(game)):
        stop = Cancel()
        search_parallel(tables.contexts(stop, True, 2), boards_of(position), RootParams(7), stop)

    plies = game.empty_count(game.start) - SOLVED_EMPTIES[game.id]
    for position in positions_of(random_positions(game, 8, plies, RNG)):
        exact_solver(game, 2, book=False).solve(position, NEVER)

    def network(boards):
        return RNG.uniform(-1, 1, (len(boards), len(game.cells) + 1)).astype(np.float32)

    mcts, boards = BatchedMcts(game, network, 1), every_stage(game)
    mcts.gumbel_search(boards, 32, RNG, NEVER)
    mcts.puct_search(boards, 300, np.zeros((len(boards), 64), np.float32), NEVER)  # fills the cache


def train(game, method):
    offered = {field.name for field in fields(method.settings)}
    settings = changed(method.presets["default"], {k: v for k, v in BRIEF.items() if k in offered})
    learner = method.create(game, settings, RNG)
    rounds = games = 0
    while games < GAMES_TRAINED:
        result = learner.step(StepContext(0.5, rounds, 8, RNG, NEVER))
        rounds, games = rounds + result.rounds, games + result.games
    for traced in (True, False):  # as late in a run, where schedules have moved on
        learner.step(StepContext(0.9, LATE_ROUNDS, 8, RNG, NEVER, traced))
    player = player_of(game, method.name, learner.snapshot())
    player.choose(every_stage(game), RNG, NEVER)
    if isinstance(player, Scorer):
        player.score_moves(every_stage(game), NEVER)


def explore(game):
    positions, moves = zip(*random_game(game, np.random.default_rng(0)), strict=True)
    index = GameIndex(game, [("", " ".join(map(game.move_name, moves))), ("", "")])
    for position in positions:
        index.visits(position)
        book_values(game, position)


def act(game):
    single, batch = api.aec_env(game.id), api.vector_env(game.id, 3)
    batch.reset()
    for _ply in game.cells:
        batch.step(batch.action_masks().argmax(1))
    while actions := single.board.actions:
        single.step(actions[-1])


def kernels_never_compiled():
    """A kernel that only other kernels call is not loaded by itself, so this asks the cache."""
    return sorted(
        f"{name}.{value.__name__}"
        for name, module in list(sys.modules.items())
        if name.startswith("othello_arena")
        for value in vars(module).values()
        if isinstance(value, Dispatcher) and isinstance(value._cache, KernelCache)
        if not any(kernel_folder().glob(f"{value.__name__}-*"))
    )


def workload():
    for game in GAMES.values():
        play(game)
        search(game)
        compile_explanations(game)
        explore(game)
        act(game)
        if game in PUZZLE_GAMES:
            make_puzzle(PuzzleId(game, 4, 0), NEVER)
        for method in all_methods():
            if game.id in method.games:
                train(game, method)
    print("kernels that never ran:", kernels_never_compiled())


@kernel
def read_array(array, index):
    return array[index]


@kernel
def write_stack_buffer(_array, index):
    other, buffer = stack_buffer(64, np.uint64), stack_buffer(8, np.uint64)
    other[index] = buffer[index] = 1


@kernel
def load_vector_ending_at(array, index):
    return reduce_or(load(array, index - 3, 4))


def search_with_weights(count):
    game = GAMES["othello4"]
    model = engine_model(game)
    tables = SearchTables(game.rules, model._replace(weights=model.weights[:count]), 1 << 8)
    search_batch(*tables.contexts(NEVER, False), boards_of(game.start), RootParams(4))


def overruns():
    """Each kind of access, at the last valid index and then past it."""
    array = np.zeros(9, np.uint64)[:8]
    for access in (read_array, write_stack_buffer, load_vector_ending_at):
        print(access.__name__, attempt(access, array, 7), attempt(access, array, 8))
    print("search", attempt(search_with_weights, None), attempt(search_with_weights, 1000))


def attempt(function, *arguments):
    try:
        function(*arguments)
    except IndexError:
        return "IndexError"
    return "ok"


if __name__ == "__main__":
    {"workload": workload, "overruns": overruns}[sys.argv[1]]()
