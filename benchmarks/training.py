"""Raising an opponent from nothing, and judging it: what the learners' benchmarks share."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from othello_arena.games.game import GAMES, Game, boards_of
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import get_method
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.runner import Progress, Runner
from othello_arena.players.engine import exact_solver
from othello_arena.players.registry import create_player

CONNECT4 = GAMES["connect4"]


@cache
def trained(
    method: str, game: Game, seconds: int, listener: Callable[[Progress], None] | None = None
) -> str:
    """With the default settings, on every core. Returns the opponent's name."""
    runner = Runner(RunConfig(get_method(method), game, f"{seconds} s", seconds, seed=1), listener)
    runner.start()
    runner.join()
    progress = runner.progress
    assert progress.info, progress.problem
    print(
        f"{game.id}, {seconds} s: {progress.info.games:,} games, "
        f"{progress.rating_share:.1%} of the time spent on rating and saving",
        flush=True,
    )
    return progress.info.name


def keeps_the_value(spec: str, file: Path) -> None:
    """`file` is one of Pascal Pons' sets of Connect Four positions."""
    lines = [line for line in file.read_text().splitlines() if line.strip()]
    positions = [read_position(CONNECT4, line) for line in lines]
    player, solver = create_player(spec, CONNECT4), exact_solver(CONNECT4, 1)
    moves = player.choose(boards_of(*positions), np.random.default_rng(1), Cancel())
    kept = [
        np.sign(-solver.solve(CONNECT4.play(position, move), Cancel()).score)
        == np.sign(int(line.split()[1]))
        for line, position, move in zip(lines, positions, moves, strict=True)
    ]
    print(f"  {spec} keeps the value in {np.mean(kept):.1%} of {len(kept)} positions")
