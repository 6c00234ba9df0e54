"""Trains the opponents in `trained/` from nothing, then rates them.

    python -m scripts.train_bundled [NAME...]

A NAME is a file's stem, such as `othello-patterns`; with none it rebuilds them all.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from msgspec.structs import replace

from othello_arena.games.game import GAMES
from othello_arena.players.trained import bundled_path
from othello_arena.storage.model_file import read_info, read_tensors, write_model

# The options of `othello-arena train`. Those by time were run on two cores.
RECIPES = {
    "othello-patterns": "--seconds 600",
    "othello6-patterns": "--games 1500000",
    "othello4-patterns": "--games 300000",
    "connect4-patterns": "--games 1500000",
    "connect3-patterns": "--games 300000",
    "othello4-q-learning": "--games 1000000 --opponent self",
    "connect3-q-learning": "--games 5000000 --opponent self --discount 0.9 --memory 12",
    "othello-genetic": (
        "--generations 200 --population 150 --roulette 30 --rivals 30 --random-games 10 --opening 8"
    ),
    "othello6-genetic": "--generations 1000 --rivals 24 --random-games 60",
    "othello4-genetic": "--generations 1000 --rivals 24 --opening 2",
    "othello6-dqn": "--episodes 30000 --exploration 0.6 --threads 1",
    "othello4-dqn": "--episodes 60000 --exploration 0.6 --threads 1",
    "connect4-dqn": "--episodes 100000 --threads 1",
    "connect3-dqn": "--episodes 100000 --threads 1",
    "othello6-alphazero": "--seconds 300",
    "connect4-alphazero": "--seconds 1800 --threads 1",
}


def train(name: str) -> None:
    game, method = name.split("-", 1)
    with tempfile.TemporaryDirectory() as home:
        command = f"train {method} --game {game} --name draft --seed 1 {RECIPES[name]}".split()
        subprocess.run(
            [sys.executable, "-m", "othello_arena", *command],
            env=os.environ | {"OTHELLO_ARENA_HOME": home},
            check=True,
        )
        (draft,) = Path(home).rglob("*.safetensors")
        bundle(draft)


def bundle(draft: Path) -> None:
    """Keeps only what it takes to play."""
    info = read_info(draft)
    path = bundled_path(GAMES[info.game], info.method)
    write_model(path, replace(info, name=info.method, ages=()), read_tensors(draft, "model"), {})


if __name__ == "__main__":
    names = sys.argv[1:] or list(RECIPES)
    for name in names:
        train(name)
    games = dict.fromkeys(name.split("-")[0] for name in names)
    subprocess.run([sys.executable, "-m", "scripts.rate_bundled", *games], check=True)
