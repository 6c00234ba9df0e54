"""Options and input that several subcommands share."""

import json
import tempfile
from collections.abc import Callable, Iterator
from io import BufferedReader
from pathlib import Path
from typing import Any

import click

from othello_arena.errors import UserError
from othello_arena.games.game import ALL_GAMES, GAMES, OTHELLO_GAMES, Game, Position
from othello_arena.records.stream import find_in_stream
from othello_arena.storage.exports import check_export_path
from othello_arena.storage.files import saving

type Command = Callable[..., Any]

PLAYER_HELP = (
    "A player is NAME[:key=value,...], such as random, engine:level=5 or mine:depth=4,exact=14. "
    "The command 'players' lists the names and their settings. The engine's levels are 1 to 10 "
    "(11 in othello, 3 in othello4 and connect3). The top one, its default, takes a second a move."
)
POSITION_HELP = (
    "FILE has a position on each line: start, the moves so far (f5d6c3, 4453), or a board. "
    "It may also be any game file, in which a game stands for its last position. "
    "For a single position, pipe it in and give - as the FILE."
)
SKIPPED_LINES_SHOWN = 5


def _game_option(ids: tuple[str, ...]) -> Callable[[Command], Command]:
    return click.option(
        "--game",
        type=click.Choice(ids, case_sensitive=False),
        default="othello",
        show_default=True,
        help="Which game to play, or to read moves as.",
        callback=lambda _context, _option, id: GAMES[id],
    )


game_option = _game_option(ALL_GAMES)
othello_option = _game_option(OTHELLO_GAMES)
seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**62), metavar="N", help="Makes the run reproducible."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
positions_argument = click.argument("file", type=click.File("rb"))
OUTPUT_PATH = click.Path(dir_okay=False, readable=False, writable=True, path_type=Path)


def check_writable(path: Path) -> None:
    """Raise UserError now if the file could not be written once the work is done."""
    check_export_path(path)
    with saving(path):
        try:
            path.stat()  # click has checked a file that exists
        except FileNotFoundError:
            tempfile.TemporaryFile(dir=path.resolve().parent).close()


def print_json(**values: object) -> None:
    click.echo(json.dumps(values))


def warn(message: str) -> None:
    click.echo(message, err=True)


def read_positions(chosen: Game, file: BufferedReader) -> Iterator[tuple[str, Game, Position]]:
    """Each game's place in the file and its last position, as soon as it has arrived.

    Stops at a faulty game, so that answers and positions never get out of step.
    """
    if file.isatty():
        warn("Type a position on each line, such as start. Ctrl-C ends.")
    if not file.peek():
        warn("The file is empty.")
    skipped: list[int] = []
    games = {chosen}
    for number, (found, line) in enumerate(find_in_stream(file, chosen, skipped.append), 1):
        place = f"line {line}" if line else f"game {number}"
        try:
            record = found.read()
        except UserError as error:
            raise UserError(f"{place}: {error}") from None
        if record.game not in games:
            games.add(record.game)
            warn(f"Note: {place} is read as {record.game.id}.")
        yield place, record.game, record.end()
    if skipped:
        lines = ", ".join(map(str, skipped[:SKIPPED_LINES_SHOWN]))
        more = ", ..." if len(skipped) > SKIPPED_LINES_SHOWN else ""
        warn(f"Note: no position was found on line {lines}{more}.")
