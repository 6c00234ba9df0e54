"""A Python file as a player. Whatever the file does, each position gets a move or a fault."""

import math
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import msgspec
import psutil

from othello_arena.errors import UserError
from othello_arena.games.encoding import legal_cells
from othello_arena.games.game import Game, Move
from othello_arena.games.rules import CELLS, Boards
from othello_arena.jit.cancel import Cancel
from othello_arena.players.files.messages import Fault, Limits, Reply, Setup, out_of_time
from othello_arena.resources import PACKAGE
from othello_arena.storage.child_process import ChildProcess, crash_name
from othello_arena.storage.directories import data_directory

LOADING_SECONDS = 30.0
"""For the file's top level, imports included. The program's own start has no limit."""
GRACE_SECONDS = 0.5
"""For the process to interrupt a late move by itself, and to exit once its pipe has closed."""
WATCH_SECONDS = 0.05
MAX_REPLY_BYTES = 4096
ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",  # each file has one core, as others play beside it
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",  # the order of a set of moves must not undo a seed
    "PYTHONUTF8": "1",
}
DECODER = msgspec.json.Decoder(Reply)
GARBLED = Fault("exit", "it wrote on the tournament's own pipe")


class FilePlayer:
    """The process starts when it is first needed, and again after it has ended."""

    def __init__(self, path: Path, game: Game, limits: Limits, seed: int) -> None:
        self._path, self._game, self._setup = path.absolute(), game, Setup(game.id, limits, seed)
        self._process: _Process | None = None
        self._unloadable: Fault | None = None

    def answers(self, boards: Boards, cancel: Cancel) -> list[Move | Fault]:
        """Ask for a move in each position, which must have one."""
        answers: list[Move | Fault] = []
        allowed, seconds = legal_cells(self._game, boards), self._setup.limits.move_seconds
        while (done := len(answers)) < len(boards):
            if isinstance(process := self._started(cancel), Fault):
                return answers + [process] * (len(boards) - done)
            request: object = boards[done:].tolist()
            for legal in allowed[done:]:
                reply, request = process.reply(seconds, request), None
                if isinstance(reply, int) and 0 <= reply < CELLS and legal[reply]:
                    answers.append(reply)
                    continue
                answers.append(fault := reply if isinstance(reply, Fault) else GARBLED)
                if fault is GARBLED or process.is_spent():
                    self.close()
                    break
        return answers

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def _started(self, cancel: Cancel) -> _Process | Fault:
        """A file that has failed to load is not tried again."""
        if not (self._process or self._unloadable):
            self._setup = self._setup._replace(seed=self._setup.seed + 1)
            self._process = _Process(self._path, self._setup.limits, cancel)
            if isinstance(fault := self._process.reply(math.inf, self._setup), Fault):
                raise UserError(f"No process could be started for {self._path}: {fault.detail}.")
            seconds = max(LOADING_SECONDS, self._setup.limits.move_seconds)
            if isinstance(fault := self._process.reply(seconds), Fault):
                self._unloadable = fault._replace(cause="start-up")
                self.close()
        started = self._unloadable or self._process
        assert started
        return started


class _Process:
    """A thread kills it when it passes a limit or is cancelled, which ends a wait for a reply."""

    def __init__(self, path: Path, limits: Limits, cancel: Cancel) -> None:
        host = ["--play-file"] if getattr(sys, "frozen", False) else ["-m", f"{__package__}.host"]
        self._child = ChildProcess(
            [sys.executable, *host, path],
            memory_limit=limits.megabytes << 20,
            cwd=PACKAGE.parent,
            env=os.environ | ENVIRONMENT | {"OTHELLO_ARENA_HOME": str(data_directory())},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._limits, self._cancel, self._closed = limits, cancel, threading.Event()
        self._waiting: tuple[float, float] | None = None  # since when, and for how many seconds
        self._verdict: Fault | None = None
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._watchdog.start()

    def reply(self, seconds: float, request: object = None) -> Reply:
        """Send any request, and wait for the next reply."""
        assert self._child.stdin
        assert self._child.stdout
        self._waiting = time.monotonic(), seconds
        if request is not None:
            with suppress(OSError):  # the missing reply tells how it ended
                self._child.stdin.write(msgspec.json.encode(request) + b"\n")
                self._child.stdin.flush()
        line = self._child.stdout.readline(MAX_REPLY_BYTES)
        self._waiting = None
        self._cancel.check()
        if not line:
            self._verdict = self._verdict or self._ending()
            return self._verdict
        try:
            reply: Reply = DECODER.decode(line)
        except ValueError:
            return GARBLED
        return reply

    def is_spent(self) -> bool:
        """Whether it has ended, or holds so much memory that its next games would fail too."""
        return self._verdict is not None or self._megabytes() > self._limits.megabytes / 2

    def close(self) -> None:
        self._closed.set()
        self._watchdog.join()
        self._child.kill()
        with suppress(OSError), self._child:  # closes the pipes, and reaps it
            pass

    def _watch(self) -> None:
        while not self._closed.wait(WATCH_SECONDS):
            if waiting := self._waiting:
                since, seconds = waiting
                if self._megabytes() > self._limits.megabytes:
                    self._verdict = self._limits.out_of_memory
                elif time.monotonic() > since + seconds + GRACE_SECONDS:
                    self._verdict = out_of_time(seconds)
                if self._verdict or self._cancel.cancelled:
                    self._child.kill()

    def _megabytes(self) -> int:
        with suppress(psutil.Error):
            memory = psutil.Process(self._child.pid).memory_info()
            return int(memory.rss - getattr(memory, "shared", 0)) >> 20
        return 0

    def _ending(self) -> Fault:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(GRACE_SECONDS)
        status = self._child.returncode or 0
        if crash := crash_name(status):
            return Fault("exit", f"it was ended by {crash}")
        return Fault("exit", f"it exited with status {status}")
