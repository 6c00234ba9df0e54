"""Worker processes, which end with this one however it ends.

They are processes because a learner written in Python holds the GIL. cloudpickle sends a script's
own classes by value, so a worker never runs that script again, as multiprocessing would.
"""

import copyreg
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, Self, cast

import cloudpickle
import msgspec
import psutil

from othello_arena.errors import UserError
from othello_arena.i18n import _, current_language, set_language
from othello_arena.storage.log import explain
from othello_arena.storage.own_process import start_subcommand

NICENESS = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)
EMITTED, RETURNED, FAILED = range(3)

type Job[T] = Callable[[Callable[[Any], None]], T]
"""Runs in the worker, and is given a function that sends a value back."""

# A script's class may declare its settings with `option`, whose result cannot pickle itself.
copyreg.pickle(msgspec.Meta, lambda meta: (partial(msgspec.Meta, **dict(meta.__rich_repr__())), ()))


class Worker:
    """Does one job at a time. `kill` may be called from any thread."""

    def __init__(self, in_background: bool = False) -> None:
        # Each worker has one core, so the libraries' own pools would only get in each other's way.
        environment = {"OMP_NUM_THREADS": "1"} | os.environ
        self._process = start_subcommand(
            ["sweep-worker"], environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._in_background = in_background

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._process.end()
        self._replies.close()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        self._process.kill()

    def call[T](self, job: Job[T], receive: Callable[[Any], object] = lambda _value: None) -> T:
        """Wait for the job's result. Raises UserError if it fails or the worker dies."""
        try:
            packed = cloudpickle.dumps(job)
        except (pickle.PicklingError, TypeError) as error:
            refusal = _("The script's code cannot be sent to another process: {cause}.")
            raise UserError(refusal.format(cause=error)) from error
        try:
            setting = Path.cwd(), sys.path, current_language(), self._in_background
            _send(self._jobs, (*setting, packed))
            while (reply := pickle.load(self._replies))[0] == EMITTED:
                receive(reply[1])
        except OSError, EOFError, pickle.UnpicklingError:
            self._process.end(grace=1.0)
            died = _("Its process ended with status {status}. It may have run out of memory.")
            raise UserError(died.format(status=self._process.returncode)) from None
        if reply[0] == FAILED:
            raise UserError(reply[1])
        return cast(T, reply[1])


def serve() -> None:
    """Do the jobs that arrive on standard input, until it ends."""
    jobs, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A learner that prints or asks for input must not disturb the pipes.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdout = sys.stderr

    def reply(kind: int, value: object) -> None:
        _send(replies, (kind, value))

    while jobs.peek():
        folder, sys.path, language, in_background, packed = pickle.load(jobs)
        if in_background:  # set here, since on Windows the parent may have started only a launcher
            with suppress(psutil.Error):
                psutil.Process().nice(NICENESS)
        try:
            os.chdir(folder)
            set_language(language)
            reply(RETURNED, pickle.loads(packed)(partial(reply, EMITTED)))
        except Exception as error:  # noqa: BLE001 - the parent tells the user
            reply(FAILED, explain(error))


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
