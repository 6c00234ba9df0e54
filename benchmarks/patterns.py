"""How strong `patterns` gets from nothing, with its default settings on every core.

    python -m benchmarks.patterns [--grhino COMMAND] [--ntest COMMAND] [--pons FILE] [--long]

GRhino's COMMAND should search 4 plies with no book. FILE is Pascal Pons' Test_L2_R2.
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.common import empty_home, share
from benchmarks.training import CONNECT4, keeps_the_value, trained
from othello_arena.arena.match import play_match
from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.players.outside import OutsideEngine, OutsidePlayer
from othello_arena.players.player import Player
from othello_arena.players.registry import create_player

OTHELLO = GAMES["othello"]


def versus(spec: str, name: str, opponent: Player, games: int) -> None:
    players = create_player(spec, OTHELLO), opponent
    tally = play_match(OTHELLO, players, games, np.random.default_rng(1), Cancel(), "balanced")
    print(f"  {spec} against {name}: {share(tally)}", flush=True)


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
            versus(f"{trained('patterns', OTHELLO, 10)}:depth=4", "GRhino", grhino, 100)
        if arguments.ntest:
            engine = OutsideEngine("NTest", "nboard", arguments.ntest, depth=4)
            for seconds in (10, 60):
                spec = f"{trained('patterns', OTHELLO, seconds)}:depth=4,exact=14"
                versus(spec, "NTest at depth 4", OutsidePlayer(OTHELLO, engine), 400)
        if arguments.pons:
            keeps_the_value(f"{trained('patterns', CONNECT4, 60)}:depth=4", arguments.pons)
        if arguments.long:
            one_minute = create_player(trained("patterns", OTHELLO, 60), OTHELLO)
            versus(trained("patterns", OTHELLO, 600), "60 s", one_minute, 10_000)
