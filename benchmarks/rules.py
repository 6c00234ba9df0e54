"""The speed of the rules: perft beside Edax, random games and MCTS beside OpenSpiel's C++.

    python -m benchmarks.rules [--edax COMMAND]

COMMAND starts Edax's console on one thread. Each figure is the best of three.
"""

import argparse
import resource
import shlex
import subprocess
from collections.abc import Callable

import numpy as np
import pyspiel

from benchmarks.common import command, seconds
from othello_arena.games.game import GAMES, boards_of
from othello_arena.jit.cancel import Cancel
from othello_arena.players.registry import create_player

PERFT_DEPTH = 11
RANDOM_GAMES, PEER_GAMES = 1_000_000, 3000
SIMULATIONS = 5000
OPEN_SPIEL_NAMES = {"othello": "othello", "connect4": "connect_four"}


def fastest(work: Callable[[], object]) -> float:
    return min(seconds(work) for _run in range(3))


def edax_seconds(command: str) -> float:
    """By Edax's own clock, from its table's row for the last depth."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(shlex.split(command), **pipes) as edax:
        print(f"perft {PERFT_DEPTH}", file=edax.stdin, flush=True)
        row = next(line for line in edax.stdout if line.split()[:1] == [f"{PERFT_DEPTH},"])
        edax.communicate("quit\n")
    minutes, rest = row.split(",")[-2].split(":")
    return 60 * int(minutes) + float(rest)


def perft(edax: str | None) -> None:
    ours = min(command("perft", PERFT_DEPTH)[0]["seconds"] for _run in range(3))
    print(f"perft {PERFT_DEPTH}: {ours:.3f} s")
    if edax:
        theirs = min(edax_seconds(edax) for _run in range(3))
        print(f"  Edax: {theirs:.3f} s, so {theirs / ours:.2f}x")


def random_games() -> None:
    ours = RANDOM_GAMES / fastest(
        lambda: command("match", "random", "random", "--games", RANDOM_GAMES)
    )
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    game = pyspiel.load_game("othello")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
    theirs = PEER_GAMES / fastest(
        lambda: [
            pyspiel.evaluate_bots(game.new_initial_state(), bots, n) for n in range(PEER_GAMES)
        ]
    )
    print(f"random games, whole process: {ours:,.0f} a second in at most {megabytes:.0f} MB")
    print(f"  OpenSpiel: {theirs:,.0f} a second, so {ours / theirs:.0f}x")


def mcts_seconds(id: str) -> tuple[float, float]:
    """Ours and OpenSpiel's, for one move from the start."""
    game, peer_game = GAMES[id], pyspiel.load_game(OPEN_SPIEL_NAMES[id])
    player, rng = create_player(f"mcts:playouts={SIMULATIONS}", game), np.random.default_rng(1)
    ours = fastest(lambda: player.choose(boards_of(game.start), rng, Cancel()))
    rollouts = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(peer_game, rollouts, 1.2, SIMULATIONS, 1000, False, 1, False)
    return ours, fastest(lambda: bot.step(peer_game.new_initial_state()))


def mcts(id: str) -> None:
    ours, theirs = (SIMULATIONS / taken for taken in mcts_seconds(id))
    print(f"MCTS from the start of {id}: {ours:,.0f} simulations a second")
    print(f"  OpenSpiel: {theirs:,.0f} a second, so {ours / theirs:.1f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--edax", metavar="COMMAND")
    edax = parser.parse_args().edax
    random_games()
    perft(edax)
    for id in OPEN_SPIEL_NAMES:
        mcts(id)
