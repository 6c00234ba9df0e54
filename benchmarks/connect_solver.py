"""Times exact Connect Four solving, ours beside its peers', with one thread and no book.

    python -m benchmarks.connect_solver FILE... [--limit N] [--pons COMMAND] [--bitbully]

A FILE has a position's moves and its score on each line. Every solver gets a fresh table for each
file and keeps it from one position to the next. Starting is not timed, and every score is checked.
"""

import argparse
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path

from othello_arena.games.game import GAMES
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.search.connect.solver import ConnectSolver

type Solve = Callable[[str], int]
type Start = Callable[[], AbstractContextManager[Solve]]

WARM_UP = "2252576253462244111563365343671351441"


@contextmanager
def ours(threads: int) -> Iterator[Solve]:
    game = GAMES["connect4"]
    solver = ConnectSolver(game, threads, book=False)
    solver.clear_tables()  # the peers also write to all of their tables as they start
    yield lambda moves: solver.solve(read_position(game, moves), Cancel()).score


@contextmanager
def bitbully() -> Iterator[Solve]:
    from bitbully import BitBully, Board

    agent = BitBully(opening_book=None)
    yield lambda moves: agent.mtdf(Board([int(move) - 1 for move in moves]))


@contextmanager
def pons(command: str) -> Iterator[Solve]:
    """Runs in an empty folder, where it finds no book."""
    pipe, arguments = subprocess.PIPE, shlex.split(command)
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            arguments, cwd=folder, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
        ) as process,
    ):

        def solve(moves: str) -> int:
            assert process.stdin is not None
            assert process.stdout is not None
            print(moves, file=process.stdin, flush=True)
            return int(process.stdout.readline().split()[1])

        yield solve


def mean_seconds(start: Start, problems: list[list[str]]) -> float:
    with start() as solve:
        solve(WARM_UP)
        began = time.perf_counter()
        for moves, score in problems:
            if (found := solve(moves)) != int(score):
                raise SystemExit(f"{moves}: expected {score}, got {found}")
        return (time.perf_counter() - began) / len(problems)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--limit", type=int, help="positions from the top of each file")
    parser.add_argument("--threads", type=int, default=1, help="for our solver")
    parser.add_argument("--pons", metavar="COMMAND", help="Pascal Pons' solver, by its full path")
    parser.add_argument("--bitbully", action="store_true", help="needs the bitbully package")
    options = parser.parse_args()
    solvers: dict[str, Start] = {"ours": partial(ours, options.threads)}
    if options.pons:
        solvers["Pons"] = partial(pons, options.pons)
    if options.bitbully:
        solvers["BitBully"] = bitbully
    for path in options.files:
        problems = [line.split() for line in path.read_text().splitlines()[: options.limit]]
        means = {name: mean_seconds(start, problems) for name, start in solvers.items()}
        cells = (
            f"{name} {mean * 1000:.3f} ms ({mean / means['ours']:.1f}x)"
            for name, mean in means.items()
        )
        print(f"{path.name}, {len(problems)} positions: {', '.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
