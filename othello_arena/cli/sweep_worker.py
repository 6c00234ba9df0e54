"""`sweep-worker`: the hidden subcommand that an experiment's processes run."""

import click

from othello_arena.lab.worker import serve

command = click.command("sweep-worker", add_help_option=False)(serve)
