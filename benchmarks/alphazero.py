"""How strong `alphazero` gets from nothing, where its self-play spends its time, and its memory.

    python -m benchmarks.alphazero [--othello] [--pons FILE]

`--othello` takes five minutes on the 6x6 board. FILE is Pascal Pons' Test_L2_R2, and takes thirty.
"""

import argparse
import threading
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import psutil

from benchmarks.common import empty_home, share
from benchmarks.training import CONNECT4, keeps_the_value, trained
from othello_arena.arena.match import play_match
from othello_arena.games.game import GAMES, Game
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.alphazero.self_play import SelfPlay
from othello_arena.learning.common.torch_loader import load_torch
from othello_arena.learning.training.runner import Progress
from othello_arena.players.registry import create_player

OTHELLO6 = GAMES["othello6"]
MEMORY_SPANS = 6


def train_and_profile(game: Game, seconds: int) -> str:
    """Train, and time the network's layers within self-play. Encoding counts as outside them."""
    load_torch()
    from othello_arena.learning.alphazero.network import PolicyValueNetwork

    spent: Counter[str] = Counter()
    within, peaks, process = threading.local(), [0] * MEMORY_SPANS, psutil.Process()

    def timed(name: str, function: Callable[..., Any], inside: str | None) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            outer, began = getattr(within, "name", None), time.perf_counter()
            within.name = name
            result = function(*arguments)
            within.name = outer
            spent[name] += (time.perf_counter() - began) * (outer == inside)  # type: ignore[assignment]
            return result

        return run

    def note_memory(progress: Progress) -> None:
        span = min(int(progress.fraction * MEMORY_SPANS), MEMORY_SPANS - 1)
        peaks[span] = max(peaks[span], process.memory_info().rss >> 20)

    with (
        patch.object(SelfPlay, "step", timed("play", SelfPlay.step, None)),
        patch.object(
            PolicyValueNetwork, "forward", timed("net", PolicyValueNetwork.forward, "play")
        ),
    ):
        name = trained("alphazero", game, seconds, note_memory)
    print(f"  {1 - spent['net'] / spent['play']:.1%} of self-play was spent outside the network")
    print(f"  the most memory in each sixth of the run, in MiB: {peaks}", flush=True)
    return name


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--othello", action="store_true")
    parser.add_argument("--pons", metavar="FILE", type=Path)
    arguments = parser.parse_args()
    with empty_home():
        if arguments.othello:
            specs = f"{train_and_profile(OTHELLO6, 300)}:playouts=100", "mcts:playouts=1000"
            ours, theirs = (create_player(spec, OTHELLO6) for spec in specs)
            rng = np.random.default_rng(1)
            tally = play_match(OTHELLO6, (ours, theirs), 200, rng, Cancel(), "balanced")
            print(f"  {specs[0]} against {specs[1]}: {share(tally)}", flush=True)
        if arguments.pons:
            keeps_the_value(f"{train_and_profile(CONNECT4, 1800)}:playouts=600", arguments.pons)
