"""`compile`: fills the compile cache."""

import click

from othello_arena.app.precompile import compile_as_worker, compile_everything
from othello_arena.jit.threads import thread_count


@click.command("compile")
@click.option("--one-core", is_flag=True, help="Leave the other cores free.")
@click.option("--worker", is_flag=True, hidden=True)
def command(one_core: bool, worker: bool) -> None:
    """Compile every kernel now, so that no later command waits for it."""
    if worker:
        compile_as_worker()
        return
    for job in compile_everything(two_cores=thread_count(0) > 1 and not one_core):
        click.echo(job)
