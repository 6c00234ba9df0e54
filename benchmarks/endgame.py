"""Exact Othello endings of 20 to 24 empty cells, on one thread and two, beside NTest.

    python -m benchmarks.endgame GAMES [--ntest COMMAND] [--positions N] [--first N]

GAMES is a game file, such as a WTHOR year. One position is taken from each game.
"""

import argparse
import time
from itertools import accumulate
from pathlib import Path

import numpy as np

from othello_arena.games.game import GAMES, Position, boards_of
from othello_arena.jit.cancel import Cancel
from othello_arena.players.engine import exact_solver
from othello_arena.players.outside import OutsideEngine, OutsidePlayer
from othello_arena.records.files import read_file
from othello_arena.records.record import Record

OTHELLO = GAMES["othello"]
NTEST_DEPTH = 24
"""The least at which NTest gives an exact score from 24 empty cells."""


def ending_of(record: Record, empties: int) -> Position | None:
    """None if the game ended sooner, or there is no choice to make."""
    for position in accumulate(record.moves, OTHELLO.play, initial=record.start):
        if OTHELLO.empty_count(position) == empties:
            return position if len(OTHELLO.legal_moves(position)) > 1 else None
    return None


def endings(file: Path, first: int, empties: list[int]) -> list[Position]:
    """A position for each of these numbers of empty cells, each from a different game."""
    found: list[Position] = []
    for record in read_file(file, OTHELLO, Cancel()).records[first::13]:
        if position := ending_of(record, empties[len(found)]):
            found.append(position)
        if len(found) == len(empties):
            break
    return found


def solve_all(positions: list[Position], threads: int) -> tuple[list[int], float]:
    solver = exact_solver(OTHELLO, threads)
    began = time.perf_counter()
    solutions = [solver.solve(position, Cancel()) for position in positions]
    seconds, nodes = time.perf_counter() - began, sum(solution.nodes for solution in solutions)
    print(f"{threads} thread(s): {seconds:.2f} s, {nodes / 1e6:.0f} million nodes")
    return [solution.score for solution in solutions], seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", type=Path)
    parser.add_argument("--ntest", metavar="COMMAND")
    parser.add_argument("--positions", type=int, default=25)
    parser.add_argument("--first", type=int, default=1500, help="tuning used earlier games")
    arguments = parser.parse_args()
    empties = [20 + number % 5 for number in range(arguments.positions)]
    positions = endings(arguments.games, arguments.first, empties)

    exact_solver(OTHELLO, 1).solve(endings(arguments.games, 0, [8])[0], Cancel())  # compiles
    (scores, alone), (shared_scores, together) = solve_all(positions, 1), solve_all(positions, 2)
    assert scores == shared_scores
    print(f"speed-up from the second thread: {alone / together:.2f}x")
    if arguments.ntest:
        engine = OutsideEngine("NTest", "nboard", arguments.ntest, depth=NTEST_DEPTH, timeout=600)
        ntest = OutsidePlayer(OTHELLO, engine)
        ntest.choose(boards_of(*positions), np.random.default_rng(), Cancel())
        print(f"NTest: {ntest.seconds:.2f} s, so {ntest.seconds / alone:.2f}x on one thread")
