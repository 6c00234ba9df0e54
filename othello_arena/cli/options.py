"""Options and input that several subcommands share."""

import io
import json
from collections.abc import Callable, Iterator
from typing import Any

import click

from othello_arena.errors import UserError
from othello_arena.games.game import ALL_GAMES, GAMES, OTHELLO_GAMES, Game, Position
from othello_arena.games.notation import MAX_LINE, read_position

type Command = Callable[..., Any]

PLAYER_HELP = (
    "A player is a name that the command 'players' lists, with any settings after a colon: "
    "random, engine:level=5, mine:depth=4,exact=14. The full engine takes a second a move."
)
POSITION_HELP = (
    "FILE has a position on each line: start, the moves so far (f5d6c3, 4453), or a board. "
    "For a single one, pipe it in and give - as the FILE."
)


def _game_option(ids: tuple[str, ...]) -> Callable[[Command], Command]:
    return click.option(
        "--game",
        type=click.Choice(ids, case_sensitive=False),
        default="othello",
        show_default=True,
        callback=lambda _context, _option, id: GAMES[id],
    )


game_option = _game_option(ALL_GAMES)
othello_option = _game_option(OTHELLO_GAMES)
seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**62), metavar="N", help="Makes chance repeat."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
positions_argument = click.argument("file", type=click.File("rb"))


def print_json(**values: object) -> None:
    click.echo(json.dumps(values))


def warn(message: str) -> None:
    click.echo(message, err=True)


def read_positions(game: Game, file: io.BufferedReader) -> Iterator[tuple[int, Position]]:
    """Each position with its line number, as soon as it arrives. Skips blanks and comments."""
    if file.isatty():
        warn("Type a position on each line, such as start. Ctrl-C ends.")
    if not file.peek():
        warn("The file is empty.")
    text = io.TextIOWrapper(file, json.detect_encoding(file.peek()), "replace")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
        if "\0" in line:
            raise UserError(f"line {number}: this is not text")
        if line.strip()[:1] in ("", ";", "#", "%") and len(line) <= MAX_LINE:
            continue
        try:
            yield number, read_position(game, line)
        except UserError as error:
            raise UserError(f"line {number}: {error}") from None
