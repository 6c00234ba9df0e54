"""`compile`: fills the compile cache."""

import click

from othello_arena.learning.warm_up import compile_everything


@click.command("compile")
def command() -> None:
    """Compile every kernel now, so that no later command waits for it."""
    for part in compile_everything():
        click.echo(part)
