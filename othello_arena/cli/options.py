"""Options and input that several subcommands share."""

import json
from collections.abc import Iterator
from typing import TextIO

import click

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Game, Position
from othello_arena.games.notation import MAX_LINE, read_position

game_option = click.option(
    "--game",
    type=click.Choice(list(GAMES), case_sensitive=False),
    default="othello",
    show_default=True,
    callback=lambda _context, _option, id: GAMES[id],
)
seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**62), metavar="N", help="Makes chance repeat."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
positions_argument = click.argument("file", type=click.File(encoding="utf-8-sig", errors="replace"))


def print_json(**values: object) -> None:
    click.echo(json.dumps(values))


def read_positions(game: Game, file: TextIO) -> Iterator[tuple[int, Position]]:
    """Each position with its line number, as soon as it arrives. Skips blanks and comments."""
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
        if line.strip()[:1] in ("", ";", "#", "%") and len(line) <= MAX_LINE:
            continue
        try:
            yield number, read_position(game, line)
        except UserError as error:
            raise UserError(f"line {number}: {error}") from None
