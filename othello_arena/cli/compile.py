"""`compile`: fills the compile cache."""

import click

from othello_arena.app.precompile import compile_everything, help_compile
from othello_arena.jit.threads import thread_count


@click.command("compile")
@click.option("--one-core", is_flag=True, help="Leave the other cores free.")
@click.option("--helping", is_flag=True, hidden=True)
def command(one_core: bool, helping: bool) -> None:
    """Compile every kernel now, so that no later command waits for it."""
    if helping:
        help_compile()
        return
    for part in compile_everything(two_cores=thread_count(0) > 1 and not one_core):
        click.echo(part)
