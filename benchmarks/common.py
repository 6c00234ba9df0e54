"""What several benchmarks need."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from othello_arena.arena.match import Tally


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def cpu_seconds(work: Callable[[], object]) -> float:
    """Of this process, and of the children that end meanwhile, which Windows does not count."""

    def used() -> float:
        times = os.times()
        return time.process_time() + times.children_user + times.children_system

    began = used()
    work()
    return used() - began


def command(*arguments: object) -> tuple[Any, float]:
    """Runs a subcommand. Returns what it printed as JSON, and the whole process's seconds."""
    began = time.perf_counter()
    line = [sys.executable, "-m", "othello_arena", *map(str, arguments), "--json"]
    output = subprocess.run(line, check=True, capture_output=True).stdout
    return json.loads(output), time.perf_counter() - began


@contextmanager
def empty_home() -> Iterator[None]:
    """Keeps a benchmark's models out of the user's data directory."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["OTHELLO_ARENA_HOME"] = home
        yield


def share(tally: Tally) -> str:
    """The points won, with their standard error."""
    mean = tally.points / tally.games
    variance = (tally.wins + tally.draws / 4) / tally.games - mean**2
    error = (variance / tally.games) ** 0.5
    return f"{mean:.1%} ± {error:.1%} (+{tally.wins} ={tally.draws} -{tally.losses})"
