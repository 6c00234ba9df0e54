"""Fills the compile cache ahead of need.

The window has a child process do it: compiling holds the GIL and Numba's one lock, so on a thread
it would make the window stutter and keep the kernels that a click needs waiting.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

import numpy as np

from othello_arena.arena.match import play_match
from othello_arena.arena.start_lines import random_positions
from othello_arena.games.game import GAMES, Game
from othello_arena.games.notation import read_position
from othello_arena.games.perft import perft
from othello_arena.jit.cache import kernel_folder
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import Method, StepContext, all_methods
from othello_arena.players.player import Player, Scorer
from othello_arena.players.registry import BUILT_IN, HUMAN, create_player
from othello_arena.players.trained import player_of
from othello_arena.resources import PACKAGE
from othello_arena.storage.directories import data_directory
from othello_arena.storage.files import SaveError, write_atomically

BEGUN_MARK, DONE_MARK = "begun", "complete"
FAMILIES = (GAMES["othello"], GAMES["connect4"])
"""Board sizes of one family share their kernels."""


class CompileJob(NamedTuple):
    game: Game
    name: str
    compile: Callable[[], object]


def compile_jobs() -> Iterator[CompileJob]:
    """Most urgent first."""
    for game in FAMILIES:
        yield CompileJob(game, "moves", partial(_compile_rules, game))
        for entry in reversed(BUILT_IN):
            if game.id in entry.games and entry.name != HUMAN:
                yield CompileJob(game, entry.name, partial(_compile_player, game, entry.name))
        yield CompileJob(game, "matches", partial(_compile_matches, game))
    for method in all_methods():
        for game in FAMILIES:
            if game.id in method.games:
                yield CompileJob(game, method.name, partial(_compile_method, game, method))


def compile_everything(two_cores: bool = False) -> Iterator[str]:
    """Yields each part's name before compiling it.

    Numba compiles one kernel at a time, so a second core needs a second process. That one begins
    with the other family, and whatever it has done by then costs this one nothing.
    """
    with ExitStack() as stack:
        order = list(compile_jobs())
        if two_cores and not _is_done():
            helper = stack.enter_context(_start_compiler("--worker"))
            stack.callback(helper.kill)
            order.sort(key=lambda part: FAMILIES.index(part.game))
        for part in order:
            yield f"{part.game.id} {part.name}"
            part.compile()
    write_atomically(kernel_folder() / DONE_MARK, b"")


def help_compile() -> None:
    """The second process: the other family, and then the first one's parts from the end."""
    ours, theirs = (
        [part for part in compile_jobs() if part.game is game] for game in reversed(FAMILIES)
    )
    for part in (*ours, *reversed(theirs)):
        part.compile()


def _compile_rules(game: Game) -> None:
    game.prepare()
    read_position(game, "")


def _compile_player(game: Game, name: str) -> None:
    _exercise(game, create_player(name, game))


def _compile_matches(game: Game) -> None:
    play_match(game, (create_player("random", game),) * 2, 1, np.random.default_rng(0), Cancel())
    perft(game, 0)


def _compile_method(game: Game, method: Method) -> None:
    context = StepContext(0.0, 0, 1, np.random.default_rng(0), Cancel())
    if method.needs_torch:
        method.compile_kernels(game, context)
        return
    learner = method.create(game, method.presets["default"], context.rng)
    learner.step(context)
    _exercise(game, player_of(game, method.name, learner.snapshot()))


def _exercise(game: Game, player: Player) -> None:
    """In a nearly full board, so that even a long search ends at once."""
    rng, cancel = np.random.default_rng(0), Cancel()
    boards = random_positions(game, 1, len(game.cells), rng)
    player.choose(boards, rng, cancel)
    if isinstance(player, Scorer):
        player.score_moves(boards, cancel)


def compile_in_background() -> subprocess.Popen[bytes] | None:
    """The child, which may be ended at any moment; or None if the cache is full or read-only."""
    try:
        if _is_done():
            return None
        write_atomically(kernel_folder() / BEGUN_MARK, b"", durable=False)
    except OSError, SaveError:
        return None
    return _start_compiler("--one-core")  # the window needs the other


def _is_done() -> bool:
    return (kernel_folder() / DONE_MARK).exists()


def _start_compiler(*options: str) -> subprocess.Popen[bytes]:
    frozen = getattr(sys, "frozen", False)
    return subprocess.Popen(
        [sys.executable, *([] if frozen else ["-m", "othello_arena"]), "compile", *options],
        cwd=PACKAGE.parent,
        env=os.environ | {"OTHELLO_ARENA_HOME": str(data_directory())},  # it may be relative
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
