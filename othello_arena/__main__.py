"""Opens the window, with any files that are named, or runs a subcommand."""

import os
import sys
import threading
from pathlib import Path

from othello_arena.cli.streams import provide_streams
from othello_arena.storage.log import earlier_crash, explain, record_crashes


def main() -> None:
    if sys.argv[1:2] == ["--play-file"]:  # a frozen build has no `python -m` to start the host with
        from othello_arena.players.files.host import serve

        serve(sys.argv[2:])
    # NumPy's thread pool takes longer to start than our few small matrices take to multiply.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    provide_streams()
    record_crashes()
    sys.excepthook = lambda _kind, error, _traceback: _tell(error)
    threading.excepthook = lambda failure: _tell(failure.exc_value or failure.exc_type())
    arguments = sys.argv[1:]
    if arguments and not _names_a_file(arguments[0]):
        from othello_arena.cli import main as command_line

        # With nobody at a terminal the news would go unread, so it waits for a later launch.
        if sys.stderr.isatty() and (notice := earlier_crash()):
            print(notice, file=sys.stderr)
        command_line.run()
    else:
        from othello_arena.ui import app

        app.run([Path(argument).absolute() for argument in arguments])


def _names_a_file(word: str) -> bool:
    """No subcommand has a suffix, and a subcommand wins over a file of the same name."""
    from othello_arena.cli.main import COMMANDS, HIDDEN

    if word.startswith("-") or word in (*COMMANDS, *HIDDEN):
        return False
    return bool(Path(word).suffix) or Path(word).is_file()


def _tell(error: BaseException) -> None:
    if not isinstance(error, KeyboardInterrupt):
        print(f"Error: {explain(error)}", file=sys.stderr)


if __name__ == "__main__":
    main()
