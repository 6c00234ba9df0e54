"""Options and output that several subcommands share."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from othello_arena.games.game import ALL_GAMES, GAMES, OTHELLO_GAMES
from othello_arena.storage.exports import check_export_path
from othello_arena.storage.files import saving

type Command = Callable[..., Any]

PLAYER_HELP = (
    "A player is NAME[:key=value,...], such as random, engine:level=5 or mine:depth=4,exact=14. "
    "The command 'players' lists the names and their settings. The engine's levels are 1 to 10 "
    "(11 in othello, 3 in othello4 and connect3). The top one, its default, takes a second a move."
)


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
OUTPUT_PATH = click.Path(dir_okay=False, readable=False, writable=True, path_type=Path)


def check_writable(path: Path) -> None:
    """Raise UserError now if the file could not be written once the work is done."""
    check_export_path(path)
    with saving(path):
        try:
            path.stat()  # click has checked a file that exists
        except FileNotFoundError:
            (target := path.resolve()).touch()  # only this shows that Windows takes the name
            target.unlink()


def print_json(**values: object) -> None:
    click.echo(json.dumps(values))


def warn(message: str) -> None:
    click.echo(message, err=True)
