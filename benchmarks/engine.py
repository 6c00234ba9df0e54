"""The Othello engine against NTest at its depth 14 or another engine, and how promptly it stops.

    python -m benchmarks.engine [--ntest COMMAND] [--served COMMAND [--folder DIR]] [--games N]

`--served` is any NBoard engine that sets its own strength, such as an earlier version's
`othello-arena serve engine:seconds=0.03,threads=1 --protocol nboard`. With no opponent, it times
the stops.

Games are played one at a time, so that both sides keep their tables from move to move. We have one
thread and no book. Our clock follows the opponent's time, so that in all we use no more.
"""

import argparse
import threading
import time
from contextlib import suppress

import numpy as np

from benchmarks.common import share
from othello_arena.arena.match import Tally
from othello_arena.arena.start_lines import starting_positions
from othello_arena.games.game import GAMES, Position, Side
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.players.outside import OutsideEngine, OutsidePlayer
from othello_arena.players.player import choose_move
from othello_arena.players.registry import create_player

OTHELLO = GAMES["othello"]
NTEST_DEPTH = 14
FIRST_CLOCK, LEAST_CLOCK = 0.3, 0.1
GAMES_PER_PACE = 10


def at_equal_time(spec: str, outside: OutsideEngine, games: int, seed: int) -> None:
    rng, cancel = np.random.default_rng(seed), Cancel()
    opponent = OutsidePlayer(OTHELLO, outside)
    openings = starting_positions(OTHELLO, "balanced", games // 2, rng).repeat(2, axis=0).tolist()
    scores, used, allowed, clock = [], 0.0, 0.0, FIRST_CLOCK
    for number, (me, opp) in enumerate(openings):
        if number % GAMES_PER_PACE == 0:
            if number:  # aims at a little under the opponent's total by the end of the next batch
                budget = 0.98 * opponent.seconds * (number + GAMES_PER_PACE) / number - used
                clock = max(budget / GAMES_PER_PACE * allowed / used, LEAST_CLOCK)
            engine = create_player(spec, OTHELLO, clock=clock, threads=1, book=False)
        position, our_side = Position(me, opp, Side.FIRST), Side(number % 2)
        while not (outcome := OTHELLO.outcome(position)):
            ours, began = position.side == our_side, time.perf_counter()
            move = choose_move(OTHELLO, engine if ours else opponent, position, rng, cancel)
            used += time.perf_counter() - began if ours else 0.0
            position = OTHELLO.play(position, move)
        scores.append(outcome.score if our_side == Side.FIRST else -outcome.score)
        allowed += clock
    points = share(Tally.of(np.array(scores)))
    print(f"{spec} against {outside.name}: {points}, {np.mean(scores):+.2f} discs a game")
    print(f"  thinking: ours {used:.1f} s of {allowed:.1f} s, theirs {opponent.seconds:.1f} s")


def promptness(id: str) -> None:
    game, rng = GAMES[id], np.random.default_rng(1)
    boards = starting_positions(game, "balanced", 30, rng)
    for spec in ("engine:seconds=0.01,book=off", "engine:seconds=100,book=off", "mcts:seconds=100"):
        player, delays = create_player(spec, game), []
        wait = 0.01 if "0.01" in spec else 0.05
        for board in np.split(boards, len(boards)):
            cancel = Cancel()
            timer = threading.Timer(wait if "100" in spec else 1000, cancel.cancel)
            timer.start()
            began = time.perf_counter()
            with suppress(CancelledError):
                player.choose(board, rng, cancel)
            delays.append(1000 * (time.perf_counter() - began - wait))
            timer.cancel()
        what = "the cancel" if "100" in spec else "its limit"
        print(f"{id} {spec}: ends at worst {max(delays[1:]):+.1f} ms after {what}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--ntest", metavar="COMMAND")
    parser.add_argument("--served", metavar="COMMAND")
    parser.add_argument("--folder", default="", help="the opponent's working directory")
    parser.add_argument("--player", default="engine")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for name, command in (("NTest", arguments.ntest), ("the served engine", arguments.served)):
        if command:
            outside = OutsideEngine(name, "nboard", command, arguments.folder, NTEST_DEPTH)
            at_equal_time(arguments.player, outside, arguments.games, arguments.seed)
    if not (arguments.ntest or arguments.served):
        for id in ("othello", "connect4"):
            promptness(id)
