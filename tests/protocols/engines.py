"""Commands that start the engines of the tests, and ways to wait for them."""

import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.processes import PATIENCE

RHINO = shutil.which("gtp-rhino") or shutil.which("/usr/games/gtp-rhino")


def command(*words):
    return " ".join(f'"{word}"' for word in words)


def mock(*arguments):
    return command(sys.executable, "-S", Path(__file__).with_name("mock_engine.py"), *arguments)


def served(spec, protocol):
    """To be run in the repository's root."""
    return command(sys.executable, "-m", "othello_arena", "serve", spec, "--protocol", protocol)


def wait_until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def wait_until_ended(*pids):
    wait_until(lambda: all(map(has_ended, pids)), seconds=20)


def descendants_of(pid):
    return [process.pid for process in psutil.Process(pid).children(recursive=True)]
