"""The Othello engine against NTest at its depth 14, and how promptly a search stops.

    python -m benchmarks.engine [--ntest COMMAND] [--games N]

Games are played one at a time, so that both sides keep their tables from move to move. Our time
for a move follows NTest's, so that in all we use no more than it does.
"""

import argparse
import threading
import time
from contextlib import suppress

import numpy as np

from benchmarks.common import share
from othello_arena.arena.match import Tally
from othello_arena.arena.start_lines import starting_positions
from othello_arena.games.game import GAMES, Position, Side, boards_of
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.players.outside import OutsideEngine, OutsidePlayer
from othello_arena.players.player import choose_move
from othello_arena.players.registry import create_player

OTHELLO = GAMES["othello"]
FIRST_SECONDS = 0.008
GAMES_PER_PACE = 10


def against_ntest(command: str, games: int, seed: int) -> None:
    rng, cancel = np.random.default_rng(seed), Cancel()
    ntest = OutsidePlayer(OTHELLO, OutsideEngine("NTest", "nboard", command, depth=14))
    openings = starting_positions(OTHELLO, "balanced", games // 2, rng).repeat(2, axis=0).tolist()
    scores, used, allowed = [], 0.0, 0.0
    for number, (me, opp) in enumerate(openings):
        if number % GAMES_PER_PACE == 0:
            seconds = FIRST_SECONDS
            if number:  # aims at a little under NTest's total by the end of the next batch
                budget = 0.98 * ntest.seconds * (number + GAMES_PER_PACE) / number - used
                seconds = max(budget / GAMES_PER_PACE * allowed / used, 0.001)
            engine = create_player(f"engine:seconds={seconds},threads=1", OTHELLO)
            engine.choose(boards_of(OTHELLO.start), rng, cancel)
        position, our_side = Position(me, opp, Side.FIRST), Side(number % 2)
        while not (outcome := OTHELLO.outcome(position)):
            ours, began = position.side == our_side, time.perf_counter()
            move = choose_move(OTHELLO, engine if ours else ntest, position, rng, cancel)
            used += time.perf_counter() - began if ours else 0.0
            position = OTHELLO.play(position, move)
        scores.append(outcome.score if our_side == Side.FIRST else -outcome.score)
        allowed += seconds
    print(
        f"against NTest: {share(Tally.of(np.array(scores)))}, {np.mean(scores):+.2f} discs a game"
    )
    print(
        f"  thinking: ours {used:.1f} s at {allowed / games * 1000:.1f} ms a move at most,", end=""
    )
    print(f" NTest's {ntest.seconds:.1f} s")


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
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.ntest:
        against_ntest(arguments.ntest, arguments.games, arguments.seed)
    for id in ("othello", "connect4"):
        promptness(id)
