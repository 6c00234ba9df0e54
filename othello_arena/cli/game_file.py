"""The FILE argument of the commands that read whole games."""

import sys
from itertools import count
from pathlib import Path

import click

from othello_arena.games.game import Game
from othello_arena.records.files import MAX_BYTES, Problem, read_file, read_games
from othello_arena.records.record import Record

file_argument = click.argument("file", type=click.Path(allow_dash=True, path_type=Path))


def read_numbered(file: Path, game: Game) -> tuple[dict[int, Record], list[Problem]]:
    """Read a file, or standard input for -. The games are keyed by their numbers in the file."""
    if str(file) == "-":
        records, problems = read_games(sys.stdin.buffer.read(MAX_BYTES + 1), game)
    else:
        records, problems = read_file(file, game)
    faulty = {problem.number for problem in problems if problem.left_out}
    numbers = (number for number in count(1) if number not in faulty)
    return dict(zip(numbers, records, strict=False)), problems
