"""Fills the compile cache ahead of need.

The window has a child process do it: compiling holds the GIL and Numba's one lock, so on a thread
it would make the window stutter and keep the kernels that a click needs waiting.
"""

import os
import subprocess
import sys
from collections.abc import Iterator

import numpy as np

from othello_arena.arena.match import play_match
from othello_arena.arena.openings import random_positions
from othello_arena.games.game import GAMES, Game
from othello_arena.games.notation import read_position
from othello_arena.games.perft import perft
from othello_arena.jit.cache import kernel_folder
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import Pace
from othello_arena.learning.methods import METHODS
from othello_arena.players.player import Player, Scorer
from othello_arena.players.registry import BUILT_IN, HUMAN, create_player
from othello_arena.players.trained import player_of
from othello_arena.resources import PACKAGE
from othello_arena.storage.directories import data_directory
from othello_arena.storage.files import SaveError, write_atomically

BEGUN_MARK, DONE_MARK = "begun", "complete"
FAMILIES = (GAMES["othello"], GAMES["connect4"])
"""Board sizes of one family share their kernels."""


def compile_everything() -> Iterator[str]:
    """Most urgent first. Yields each part's name before compiling it."""
    rng, cancel = np.random.default_rng(0), Cancel()
    for game in FAMILIES:
        game.prepare()
        read_position(game, "")
        for entry in reversed(BUILT_IN):
            if game.id in entry.games and entry.name != HUMAN:
                yield f"{game.id} {entry.name}"
                _exercise(game, create_player(entry.name, game))
        play_match(game, (create_player("random", game),) * 2, 1, rng, cancel)
    for method in METHODS.values():
        for game in FAMILIES:
            if game.id in method.games and not method.needs_torch:
                yield f"{game.id} {method.name}"
                learner = method.create(game, method.presets["default"], rng)
                learner.step(Pace(0.0, 0, 1, rng, cancel))
                _exercise(game, player_of(game, method.name, learner.snapshot()))
    for game in FAMILIES:
        perft(game, 0)
    write_atomically(kernel_folder() / DONE_MARK, b"")


def _exercise(game: Game, player: Player) -> None:
    """In a nearly full board, so that even a long search ends at once."""
    rng, cancel = np.random.default_rng(0), Cancel()
    boards = random_positions(game, 1, len(game.cells), rng)
    player.choose(boards, rng, cancel)
    if isinstance(player, Scorer):
        player.score_moves(boards, cancel)


def compile_in_background() -> "subprocess.Popen[bytes] | None":
    """The child, which may be ended at any moment; or None if the cache is full or read-only."""
    try:
        if (kernel_folder() / DONE_MARK).exists():
            return None
        write_atomically(kernel_folder() / BEGUN_MARK, b"", durable=False)
    except (OSError, SaveError):
        return None
    frozen = getattr(sys, "frozen", False)
    return subprocess.Popen(
        [sys.executable, *([] if frozen else ["-m", "othello_arena"]), "compile"],
        cwd=PACKAGE.parent,
        env=os.environ | {"OTHELLO_ARENA_HOME": str(data_directory())},  # it may be relative
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
