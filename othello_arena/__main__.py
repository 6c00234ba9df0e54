"""Opens the window, or runs a subcommand."""

import os
import sys
import threading

from othello_arena.storage.log import earlier_crash, explain, record_crashes


def main() -> None:
    # NumPy's thread pool takes longer to start than our few small matrices take to multiply.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _provide_streams()
    record_crashes()
    sys.excepthook = lambda _kind, error, _traceback: _tell(error)
    threading.excepthook = lambda failure: _tell(failure.exc_value or failure.exc_type())
    if sys.argv[1:]:
        from othello_arena.cli import main as command_line

        # With nobody at a terminal the news would go unread, so it waits for a later launch.
        if sys.stderr.isatty() and (notice := earlier_crash()):
            print(notice, file=sys.stderr)
        command_line.run()
    else:
        from othello_arena.ui import app

        app.run()


def _provide_streams() -> None:
    """A windowed executable has none, and libraries write to them without asking."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115


def _tell(error: BaseException) -> None:
    if not isinstance(error, KeyboardInterrupt):
        print(f"Error: {explain(error)}", file=sys.stderr)


if __name__ == "__main__":
    main()
