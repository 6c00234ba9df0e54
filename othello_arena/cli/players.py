"""`players`: the registry."""

import json

import click
from rich.cells import cell_len, set_cell_size

from othello_arena.arena.roster import measured_rating
from othello_arena.cli.options import PLAYER_HELP, game_option, json_option, warn
from othello_arena.games.game import Game
from othello_arena.players.entry import PlayerEntry
from othello_arena.players.registry import list_players
from othello_arena.settings import fields


@click.command("players", epilog=PLAYER_HELP)
@game_option
@json_option
def command(game: Game, as_json: bool) -> None:
    """List everyone who plays a game, with their ratings on the Elo scale."""
    entries, problems = list_players(game)
    for problem in problems:
        warn(f"Skipped. {problem}")
    if as_json:
        click.echo(json.dumps([_describe(game, entry) for entry in entries]))
        return
    width = max(cell_len(entry.name) for entry in entries)
    for entry in entries:
        settings = ", ".join(field.name for field in fields(entry.settings))
        takes = f" Takes {settings}." if settings else ""
        rating = "" if (value := _rating(game, entry)) is None else round(value)
        click.echo(f"{set_cell_size(entry.name, width)}  {rating:>5}  {entry.description}{takes}")


def _rating(game: Game, entry: PlayerEntry) -> float | None:
    if measured := measured_rating(game, entry.name):
        return measured.value
    return entry.model.rating if entry.model else None


def _describe(game: Game, entry: PlayerEntry) -> dict[str, object]:
    return {
        "name": entry.name,
        "description": entry.description,
        "games": entry.games,
        "settings": [field.name for field in fields(entry.settings)],
        "method": entry.model and entry.model.method,
        "rating": _rating(game, entry),
    }
