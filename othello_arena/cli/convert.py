"""`convert`: every game of a file, in another format."""

from pathlib import Path

import click

from othello_arena.cli.game_file import file_argument, read_numbered
from othello_arena.cli.options import game_option, warn
from othello_arena.errors import UserError
from othello_arena.games.game import Game
from othello_arena.records.files import FORMATS, check_holds, write_games


@click.command("convert")
@file_argument
@click.option("--to", type=click.Choice(list(FORMATS), case_sensitive=False), required=True)
@game_option
def command(file: Path, to: str, game: Game) -> int:
    """Print the games of FILE, which may be -, in another format.

    Reads transcripts, boards, score sheets, GGF, PGN, SGF, WTHOR and Othello Quest's JSON. --game
    is for moves that do not say which game they are. A game that is faulty, or that the format
    cannot hold, is reported and left out, and the status is then 1. PGN and SGF keep variations,
    comments and grades.
    """
    records, problems = read_numbered(file, game)
    held, left_out = [], list[str](problems)
    for number, record in records.items():
        try:
            check_holds(to, record.game)
            held.append(record)
        except UserError as error:
            left_out.append(f"Game {number}: {error}")
    # Bare moves read back as --game, so they need no name if all are of that game.
    bare = all(record.game is game for record in held)
    click.echo(write_games(held, to, named=False if bare else None), nl=False)
    for line in left_out:
        warn(line)
    return 1 if left_out else 0
