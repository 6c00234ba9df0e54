"""Fills the compile cache ahead of need.

The window has a child process do it: compiling holds the GIL and Numba's one lock, so on a thread
it would make the window stutter and keep the kernels that a click needs waiting.
"""

import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from typing import NamedTuple

import numpy as np
import psutil

from othello_arena.arena.match import play_match
from othello_arena.arena.start_lines import random_positions
from othello_arena.coach import game_index
from othello_arena.coach.explain import compile_explanations
from othello_arena.coach.puzzles.generator import make_puzzle
from othello_arena.coach.puzzles.puzzle import PuzzleId
from othello_arena.games.encoding import legal_cells
from othello_arena.games.game import GAMES, Game, boards_of
from othello_arena.games.notation import read_position
from othello_arena.games.observation import observe
from othello_arena.games.perft import perft
from othello_arena.jit.cache import KernelCache, kernel_folder
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import Method, StepContext, all_methods
from othello_arena.players.player import Player, Scorer
from othello_arena.players.registry import BUILT_IN, HUMAN, create_player
from othello_arena.players.trained import player_of
from othello_arena.storage.files import SaveError, write_atomically
from othello_arena.storage.own_process import start_subcommand

BEGUN_MARK, DONE_MARK = "begun", "complete"
LOWEST_NICE = 19
SAMPLE_GAMES = (GAMES["othello"], GAMES["connect4"])
"""One game of each family, since all its board sizes share their kernels."""


class CompileJob(NamedTuple):
    game: Game
    name: str
    compile: Callable[[], object]


def compile_jobs() -> Iterator[CompileJob]:
    """Yield calls that together compile every kernel, the most urgent first."""
    for game in SAMPLE_GAMES:
        yield CompileJob(game, "moves", partial(_compile_rules, game))
        yield CompileJob(game, "first level", partial(_compile_first_level, game))
        yield CompileJob(game, "levels", partial(_compile_player, game, "engine:level=5"))
        for entry in reversed(BUILT_IN):
            if game.id in entry.games and entry.name != HUMAN:
                yield CompileJob(game, entry.name, partial(_compile_player, game, entry.name))
        yield CompileJob(game, "matches", partial(_compile_matches, game))
        yield CompileJob(game, "coach", partial(_compile_coach, game))
        yield CompileJob(game, "puzzles", partial(make_puzzle, PuzzleId(game, 1, 0), Cancel()))
    for method in all_methods():
        for game in SAMPLE_GAMES:
            if game.id in method.games:
                yield CompileJob(game, method.name, partial(_compile_method, game, method))


def compile_everything(two_cores: bool = False) -> Iterator[str]:
    """Run every job, and yield each one's name before it starts.

    Numba compiles one kernel at a time, so a second core needs a worker process. The worker begins
    with the other family, and this process loads from the cache whatever it has finished.
    """
    KernelCache.uses_shipped = False
    with ExitStack() as stack:
        order = list(compile_jobs())
        if two_cores and not _is_done():
            worker = stack.enter_context(_start_compiler("--worker"))
            stack.callback(worker.kill)
            order.sort(key=lambda job: SAMPLE_GAMES.index(job.game))
        for job in order:
            yield f"{job.game.id} {job.name}"
            job.compile()
    write_atomically(kernel_folder() / DONE_MARK, b"")


def compile_as_worker() -> None:
    """Run the second family's jobs, and then the first family's from the end."""
    KernelCache.uses_shipped = False
    second_family, first_family = (
        [job for job in compile_jobs() if job.game is game] for game in reversed(SAMPLE_GAMES)
    )
    for job in (*second_family, *reversed(first_family)):
        job.compile()


def _compile_rules(game: Game) -> None:
    game.prepare()
    read_position(game, "")


def _compile_first_level(game: Game) -> None:
    player = create_player("engine:level=1", game)
    player.choose(boards_of(game.start), np.random.default_rng(0), Cancel())


def _compile_player(game: Game, name: str) -> None:
    _exercise(game, create_player(name, game))


def _compile_matches(game: Game) -> None:
    play_match(game, (create_player("random", game),) * 2, 1, np.random.default_rng(0), Cancel())
    perft(game, 0)
    observe(game, boards_of(game.start))  # for the files of a class tournament
    legal_cells(game, boards_of(game.start))


def _compile_coach(game: Game) -> None:
    game_index.compile_kernels(game)
    compile_explanations(game)


def _compile_method(game: Game, method: Method) -> None:
    context = StepContext(0.0, 0, 1, np.random.default_rng(0), Cancel())
    if method.needs_torch:
        method.compile_kernels(game, context)
        return
    learner = method.create(game, method.presets["default"], context.rng)
    learner.step(context)
    _exercise(game, player_of(game, method.name, learner.snapshot()))


def _exercise(game: Game, player: Player) -> None:
    """Have a player move on a nearly full board, where even a deep search ends at once."""
    rng, cancel = np.random.default_rng(0), Cancel()
    boards = random_positions(game, 1, len(game.cells), rng)
    player.choose(boards, rng, cancel)
    if isinstance(player, Scorer):
        player.score_moves(boards, cancel)


def compile_in_background() -> subprocess.Popen[bytes] | None:
    """Start a child, which may be ended at any moment. None if the cache is full or read-only."""
    try:
        if _is_done():
            return None
        write_atomically(kernel_folder() / BEGUN_MARK, b"", durable=False)
    except OSError, SaveError:
        return None
    compiler = _start_compiler("--one-core")  # the window needs the other
    with suppress(psutil.Error):  # a game or a training run comes first
        psutil.Process(compiler.pid).nice(getattr(psutil, "IDLE_PRIORITY_CLASS", LOWEST_NICE))
    return compiler


def _is_done() -> bool:
    return (kernel_folder() / DONE_MARK).exists()


def _start_compiler(*options: str) -> subprocess.Popen[bytes]:
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    return start_subcommand(["compile", *options], os.environ, **quiet)
