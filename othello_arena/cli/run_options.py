"""What `train` and `sweep` share: a subcommand for each method, and the options of a run."""

from collections.abc import Callable

import click

from othello_arena.cli.options import Command, game_option
from othello_arena.learning.learner import Method, get_method
from othello_arena.players.methods import METHODS
from othello_arena.settings import Field, fields

METAVARS = {bool: "on|off", int: "N", float: "NUMBER", str: "TEXT"}


class MethodGroup(click.Group):
    """Makes a method's subcommand when it is asked for, so that a script's own has one too."""

    def __init__(
        self, name: str, make_command: Callable[[Method], click.Command], help: str
    ) -> None:
        super().__init__(name, help=help, subcommand_metavar="METHOD [OPTIONS]")
        self._make_command = make_command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(METHODS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        self.commands = {name: click.Command(name) for name in METHODS}  # for "Did you mean"
        return self._make_command(get_method(cmd_name)) if cmd_name in METHODS else None


def run_options(method: Method) -> Callable[[Command], Command]:
    """Add the parameters `game`, `preset`, `seconds` and `changes`: the settings that were given.

    Those stay text, which RunConfig validates as it does the window's.
    """
    options = (
        game_option,
        click.option(
            "--preset", type=click.Choice(list(method.presets)), help="A set of the settings below."
        ),
        click.option(
            "--seconds", type=float, help="Time to train. Default: 60, or the count if set."
        ),
        *map(_setting_option, fields(method.settings)),
    )

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _setting_option(field: Field) -> Callable[[Command], Command]:
    def collect(context: click.Context, _option: click.Parameter, value: str | None) -> None:
        changes = context.params.setdefault("changes", {})
        if value is not None:
            changes[field.name] = value

    default = ("on" if field.default else "off") if field.kind is bool else field.default
    return click.option(
        f"--{field.name.replace('_', '-')}",
        f"setting_{field.name}",
        metavar="|".join(field.choices) or METAVARS[field.kind],
        help=field.help if field.default is None else f"{field.help} Default: {default}.",
        expose_value=False,
        callback=collect,
    )
