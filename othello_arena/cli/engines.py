"""`engines`: other programs as opponents."""

import json
from pathlib import Path
from typing import Any

import click
import msgspec

from othello_arena.cli.options import json_option, othello_option, warn
from othello_arena.errors import UserError
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.outside import PROTOCOLS, OutsideEngine
from othello_arena.players.outside_list import add_engine, list_engines, remove_engine
from othello_arena.protocols.process import EngineError, split_command


@click.group("engines")
def command() -> None:
    """Add, list or remove outside NBoard and GTP engines."""


@command.command()
@click.argument("name")
@click.argument("command")
@click.option("--protocol", type=click.Choice(PROTOCOLS, case_sensitive=False), required=True)
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, resolve_path=True),
    help="Where it runs. Default: the program's own folder if COMMAND gives its full path and "
    "names no file in this one; otherwise here.",
)
@click.option("--depth", type=int, help="The depth of an NBoard engine. Default: 12.")
@click.option("--timeout", type=float, help="Seconds after which it counts as hung. Default: 60.")
@othello_option
def add(command: str, folder: str | None, game: Game, **options: Any) -> None:
    """Try the engine that COMMAND starts, and keep it as the player NAME."""
    given = {key: value for key, value in options.items() if value is not None}
    if "depth" in given and given["protocol"] == "gtp":
        raise UserError("GTP cannot set a depth; put it in the engine's command.")
    given |= {"command": command, "folder": folder or _default_folder(command), "game": game.id}
    try:
        engine = msgspec.convert(given, OutsideEngine)
    except msgspec.ValidationError as error:
        raise UserError(str(error).replace("$.", "--")) from None
    add_engine(engine, warn, Cancel())
    click.echo(f"Added {engine.name}.")


def _default_folder(command: str) -> str:
    """The current folder if the command may depend on it, and otherwise the program's own."""
    try:
        program, *arguments = split_command(command)
    except EngineError:
        return ""  # starting the engine reports it
    if Path(program).is_absolute() and not any(map(_names_local_file, arguments)):
        return ""
    return str(Path.cwd())


def _names_local_file(argument: str) -> bool:
    """Whether it is a relative path that exists, as in `bot.py`, `--book=book.dat` or `-m bot`."""
    name = argument.rpartition("=")[2]
    paths = (argument, name, f"{name.replace('.', '/')}.py")
    return any(path and not Path(path).is_absolute() and Path(path).exists() for path in paths)


@command.command("list")
@json_option
def show(as_json: bool) -> None:
    """List the engines that were added."""
    engines = list_engines(warn)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(engines)))
        return
    if not engines:
        warn("There are none yet. 'engines add' adds one.")
    for engine in engines:
        click.echo(f"{engine.name}  {engine.protocol}  {engine.game}  {engine.command}")


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Forget an engine. Its program is left alone."""
    remove_engine(name, warn)
    click.echo(f"Removed {name}.")
