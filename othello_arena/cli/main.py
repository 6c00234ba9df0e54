"""The command line's entry point: finds the subcommand, and turns any error into one line."""

import gc
import importlib
import signal
import sys

import click

from othello_arena import __version__
from othello_arena.storage.log import explain

COMMANDS = {
    "players": "List everyone who plays a game.",
    "train": "Train an opponent.",
    "sweep": "Compare a method's settings, as a table and a figure.",
    "match": "Play a series of games between two players.",
    "tournament": "Play a round robin, and rate its players.",
    "move": "Print a player's move in each position of a file.",
    "solve": "Print the exact score of each position of a file.",
    "review": "Grade the moves of a file's games, and say why.",
    "puzzles": "Print puzzles, each with one winning first move.",
    "explore": "Print a position's opening, and how each move has scored.",
    "perft": "Count the leaves of the game tree.",
    "convert": "Print the games of a file in another format.",
    "serve": "Be another program's NBoard or GTP engine.",
    "engines": "Add, list or remove outside engines.",
    "compile": "Compile everything now, so that no later command waits.",
}
"""Each subcommand's module and summary. With the summaries here, `--help` imports no module."""
HIDDEN = ("sweep-worker",)
"""The subcommands that the program starts for itself."""
INTERRUPTED = 130
GC_THRESHOLD = 200_000
"""Allocations between collections of the youngest generation."""


class Commands(click.Group):
    """Imports only the module of the subcommand that is asked for."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in (*COMMANDS, *HIDDEN):
            return None
        module = importlib.import_module(f"othello_arena.cli.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command


@click.group(
    cls=Commands,
    commands=list(map(click.Command, COMMANDS)),  # only the names, for "Did you mean"
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__)
@click.pass_context
def commands(context: click.Context) -> None:
    """Play Othello and Connect, and raise your own AI.

    With no command, opens the window; with FILE in its place, opens that file there.
    """
    if sys.stderr.isatty() and context.invoked_subcommand not in ("compile", *HIDDEN):
        from othello_arena.cli.compiling import announce_compiling

        announce_compiling()


def run() -> None:
    # Python handles a signal only between kernels, which can run for hours. The default ends the
    # process at once; a command that has something to save installs its own handler. Child
    # processes need no handler: `ChildProcess` ends them however this process ends.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Imports and compiling make objects that are never freed. Scanning them repeatedly, and once
    # more at exit, would take a third of a short command's time.
    gc.set_threshold(GC_THRESHOLD)
    status = main(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def main(arguments: list[str]) -> int:
    try:
        status = commands.main(arguments, "othello-arena", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.UsageError as error:
        cause = error.format_message().removesuffix(".")
        path = error.ctx.command_path if error.ctx else "othello-arena"
        return _fail(f"{cause}{'' if cause[-1] == '?' else '.'} See '{path} --help'.", 2)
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
