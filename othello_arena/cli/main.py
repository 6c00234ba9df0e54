"""The command line's entry point: finds the subcommand, and turns any error into one line."""

import importlib
import io
import signal
import sys

import click

from othello_arena.storage.log import explain

COMMANDS = (
    "players",
    "train",
    "match",
    "tournament",
    "move",
    "solve",
    "perft",
    "convert",
    "serve",
    "engines",
    "compile",
)
INTERRUPTED = 130


class Commands(click.Group):
    """Imports only the module of the subcommand that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"othello_arena.cli.{cmd_name}").command
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="othello-arena")
def commands() -> None:
    """Play Othello and Connect, and raise your own AI. With no command, opens the window."""


def run() -> None:
    # Python handles a signal only between kernels, which can run for hours. The default ends the
    # process at once; a command that has something to save installs its own handler.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(main(sys.argv[1:]))


def main(arguments: list[str]) -> int:
    try:
        status = commands.main(arguments, "othello-arena", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except click.Abort:
        return INTERRUPTED
    except Exception as error:  # noqa: BLE001 - the traceback goes to the log
        return _fail(explain(error), 1)
    return int(status or 0)


def _fail(message: str, status: int) -> int:
    click.echo(f"Error: {' '.join(message.split())}", err=True)
    return status
