"""The processor time that a puzzle takes to make, and how varied the puzzles are."""

import time
from collections import Counter
from statistics import mean

import click

from othello_arena.coach.puzzles.generator import PUZZLE_GAMES, make_puzzle
from othello_arena.coach.puzzles.puzzle import LEVELS, PuzzleId
from othello_arena.jit.cancel import Cancel


@click.command()
@click.option("--count", default=100, help="Puzzles for each game and level.")
def main(count: int) -> None:
    for game in PUZZLE_GAMES:
        make_puzzle(PuzzleId(game, 1, 0), Cancel())  # loads the kernels and the evaluator
        for level in LEVELS:
            puzzles, times = [], []
            for number in range(count):
                began = time.process_time()
                puzzles.append(make_puzzle(PuzzleId(game, level, 1, number), Cancel()))
                times.append(1000 * (time.process_time() - began))
            themes = Counter(puzzle.theme.id for puzzle in puzzles).most_common()
            empties = Counter(game.empty_count(puzzle.position) for puzzle in puzzles)
            print(
                f"{game.id} level {level}: mean {mean(times):.0f} ms, worst {max(times):.0f} ms,",
                f"{len({puzzle.position for puzzle in puzzles})} distinct",
                f"\n  empty cells {dict(sorted(empties.items()))}\n  themes {dict(themes)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
