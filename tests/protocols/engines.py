"""Commands that start the engines of the tests."""

import shutil
import sys
from pathlib import Path

RHINO = shutil.which("gtp-rhino") or shutil.which("/usr/games/gtp-rhino")


def command(*words):
    return " ".join(f'"{word}"' for word in words)


def mock(*arguments):
    return command(sys.executable, "-S", Path(__file__).with_name("mock_engine.py"), *arguments)


def served(spec, protocol):
    """To be run in the repository's root."""
    return command(sys.executable, "-m", "othello_arena", "serve", spec, "--protocol", protocol)
