"""`convert`: every game of a file, in another format."""

import sys
from pathlib import Path

import click

from othello_arena.cli.options import game_option, warn
from othello_arena.games.game import Game
from othello_arena.records.files import FORMATS, MAX_BYTES, read_file, read_games, write_games


@click.command("convert")
@click.argument("file", type=click.Path(allow_dash=True, path_type=Path))
@click.option("--to", type=click.Choice(list(FORMATS), case_sensitive=False), required=True)
@game_option
def command(file: Path, to: str, game: Game) -> int:
    """Print the games of FILE, which may be -, in another format.

    Reads transcripts, board strings, GGF, PGN, SGF and WTHOR. --game is for moves that do not say
    which game they are. A faulty game is reported and left out, and the status is then 1.
    """
    if str(file) == "-":
        records, problems = read_games(sys.stdin.buffer.read(MAX_BYTES + 1), game)
    else:
        records, problems = read_file(file, game)
    click.echo(write_games(records, to), nl=False)
    for problem in problems:
        warn(problem)
    return 1 if problems else 0
