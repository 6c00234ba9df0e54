"""Every subcommand, on a light job and a heavy one."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from benchmarks.common import seconds
from benchmarks.wide.inputs import CONNECT4, OTHELLO, engine_games
from benchmarks.wide.table import Options, Row
from othello_arena.arena.start_lines import random_positions
from othello_arena.cli.main import COMMANDS
from othello_arena.games.game import Position
from othello_arena.games.notation import board_string
from othello_arena.records.files import FORMATS, write_games

LIGHT_COMMAND, LIGHT_COMMAND_GOAL = 1.5, 0.6
"""The floor and the goal, in seconds."""
MANY_GAMES = 30_000


def commands(options: Options) -> Iterator[Row]:
    """Whole processes. A light one is the median of three, and a heavy one has no floor."""
    light = [
        "--help",
        "players",
        "train patterns --name {run} --games 100",
        "match engine:level=3 random --games 10",
        "tournament random count-stone engine:level=3 --games 4",
        "move engine:level=5 one.txt",
        "solve one.txt",
        "solve one-connect4.txt --game connect4",
        "puzzles --level 3 --count 1 --seed 1",
        "explore f5d6c3d3c4",
        "perft 6",
        "convert one.pgn --to sgf",
        "serve engine --protocol gtp",
        "engines list",
    ]
    heavy = [
        "compile",
        "match random random --games 1000000",
        "match engine:level=6 mcts --games 20",
        "tournament random count-stone engine:level=3 engine:level=5 --games 1000",
        "move engine:level=5 many.txt",
        "solve many.txt",
        "solve many-connect4.txt --game connect4",
        "review one.pgn",
        "puzzles --level 5 --count 20 --seed 1",
        "explore f5d6c3d3c4 --games many.transcript",
        "sweep q-learning --game othello4 --games 20000 --vary learning-rate=0.01,0.3",
        "perft 11",
        *(f"convert many.{format} --to transcript" for format in FORMATS),
    ]
    untimed = set(COMMANDS) - {line.split()[0] for line in light + heavy}
    yield f"{'seconds':<80}{''.join(f' not timed: {name}' for name in untimed)}", not untimed
    with tempfile.TemporaryDirectory() as folder:
        files = _write_inputs(Path(folder), np.random.default_rng(options.seed))

        def run(line: str, number: int = 0) -> float:
            return subcommand(*(files.get(w, w) for w in line.format(run=number).split()))

        for line in light:
            median = statistics.median(run(line, number) for number in range(3))
            note = "  above the goal" if median > LIGHT_COMMAND_GOAL else ""
            yield f"{line.format(run='N'):<80}{median:6.2f}{note}", median <= LIGHT_COMMAND
        for line in heavy:
            yield f"{line:<80}{run(line):6.2f}", True


def subcommand(*arguments: str) -> float:
    line = [sys.executable, "-m", "othello_arena", *arguments]
    return seconds(lambda: subprocess.run(line, input=b"", capture_output=True, check=True))


def _write_inputs(folder: Path, rng: np.random.Generator) -> dict[str, str]:
    """`many` is 1,000 endings or 30,000 games. Returns each file's path by its name."""
    texts = {}
    for suffix, game, plies in (("", OTHELLO, 46), ("-connect4", CONNECT4, 20)):
        boards = random_positions(game, 1000, plies, rng).tolist()
        lines = [board_string(game, Position.of(*board)) for board in boards]
        texts |= {f"one{suffix}.txt": lines[0], f"many{suffix}.txt": "\n".join(lines)}
    records = engine_games(OTHELLO, 3000, 2, rng)
    texts["one.pgn"] = write_games(records[:1], "pgn")
    for format in FORMATS:
        texts[f"many.{format}"] = write_games(islice(cycle(records), MANY_GAMES), format)
    for name, text in texts.items():
        (folder / name).write_text(text)
    return {name: str(folder / name) for name in texts}
