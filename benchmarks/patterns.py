"""How strong `patterns` gets from nothing, with its default settings on every core.

    python -m benchmarks.patterns [--grhino COMMAND] [--ntest COMMAND] [--pons FILE] [--long]

GRhino's COMMAND should search 4 plies with no book. FILE is Pascal Pons' Test_L2_R2.
"""

import argparse
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.common import empty_home, share
from othello_arena.arena.match import play_match
from othello_arena.games.game import GAMES, Game, boards_of
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.methods import METHODS
from othello_arena.learning.plan import Plan
from othello_arena.learning.runner import Runner
from othello_arena.players.engine import exact_solver
from othello_arena.players.outside import OutsideEngine, OutsidePlayer
from othello_arena.players.player import Player
from othello_arena.players.registry import create_player

OTHELLO, CONNECT4 = GAMES["othello"], GAMES["connect4"]


@cache
def trained(game: Game, seconds: int) -> str:
    runner = Runner(Plan(METHODS["patterns"], game, f"{seconds} s", seconds, seed=1))
    runner.start()
    runner.join()
    progress = runner.progress
    assert progress.info, progress.problem
    print(
        f"{game.id}, {seconds} s: {progress.info.games:,} games, "
        f"{progress.rating_share:.1%} of the time spent on rating and saving"
    )
    return progress.info.name


def versus(spec: str, name: str, opponent: Player, games: int) -> None:
    players = create_player(spec, OTHELLO), opponent
    tally = play_match(OTHELLO, players, games, np.random.default_rng(1), Cancel(), "balanced")
    print(f"  {spec} against {name}: {share(tally)}", flush=True)


def keeps_the_value(spec: str, file: Path) -> None:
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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--grhino", metavar="COMMAND")
    parser.add_argument("--ntest", metavar="COMMAND")
    parser.add_argument("--pons", metavar="FILE", type=Path)
    parser.add_argument("--long", action="store_true", help="also ten minutes against one")
    arguments = parser.parse_args()
    with empty_home():
        if arguments.grhino:
            grhino = OutsidePlayer(OTHELLO, OutsideEngine("GRhino", "gtp", arguments.grhino))
            versus(f"{trained(OTHELLO, 10)}:depth=4", "GRhino", grhino, 100)
        if arguments.ntest:
            engine = OutsideEngine("NTest", "nboard", arguments.ntest, depth=4)
            for seconds in (10, 60):
                spec = f"{trained(OTHELLO, seconds)}:depth=4,exact=14"
                versus(spec, "NTest at depth 4", OutsidePlayer(OTHELLO, engine), 400)
        if arguments.pons:
            keeps_the_value(f"{trained(CONNECT4, 60)}:depth=4", arguments.pons)
        if arguments.long:
            younger = create_player(trained(OTHELLO, 60), OTHELLO)
            versus(trained(OTHELLO, 600), "60 s", younger, 1000)
