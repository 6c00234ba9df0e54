"""The positions that `move` and `solve` read. Other commands start sooner without the formats."""

from collections.abc import Iterator
from io import BufferedReader

import click

from othello_arena.cli.options import warn
from othello_arena.errors import UserError
from othello_arena.games.game import Game, Position
from othello_arena.records.stream import find_in_stream

POSITION_HELP = (
    "FILE has a position on each line: start, the moves so far (f5d6c3, 4453), or a board. "
    "It may also be any game file, in which a game stands for its last position. "
    "For a single position, pipe it in and give - as the FILE."
)
SKIPPED_LINES_SHOWN = 5

positions_argument = click.argument("file", type=click.File("rb"))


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
