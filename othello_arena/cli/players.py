"""`players`: the registry."""

import json

import click

from othello_arena.arena.roster import measured_ratings
from othello_arena.cli.options import game_option, json_option
from othello_arena.games.game import Game
from othello_arena.players.registry import Entry, list_players
from othello_arena.settings import fields


@click.command("players")
@game_option
@json_option
def command(game: Game, as_json: bool) -> None:
    """List everyone who plays a game."""
    entries, problems = list_players(game)
    for problem in problems:
        click.echo(f"Skipped. {problem}", err=True)
    if as_json:
        click.echo(json.dumps([_describe(game, entry) for entry in entries]))
        return
    width = max(len(entry.name) for entry in entries)
    for entry in entries:
        settings = ", ".join(field.name for field in fields(entry.settings))
        takes = f" Takes {settings}." if settings else ""
        click.echo(f"{entry.name:{width}}  {entry.description}{takes}")


def _describe(game: Game, entry: Entry) -> dict[str, object]:
    measured = measured_ratings(game).get(entry.name)
    return {
        "name": entry.name,
        "description": entry.description,
        "games": entry.games,
        "settings": [field.name for field in fields(entry.settings)],
        "method": entry.model and entry.model.method,
        "rating": measured.value if measured else entry.model and entry.model.rating,
    }
