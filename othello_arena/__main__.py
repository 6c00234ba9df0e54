"""Opens the window, or runs a subcommand."""

import os
import sys


def main() -> None:
    # NumPy's thread pool takes longer to start than our few small matrices take to multiply.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.argv[1:]:
        from othello_arena.cli import main as command_line

        command_line.run()
    else:
        from othello_arena.ui import app

        app.run()


if __name__ == "__main__":
    main()
