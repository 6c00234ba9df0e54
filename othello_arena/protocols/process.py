"""Another program, spoken to line by line."""

import io
import os
import shlex
import shutil
import subprocess
import threading
import time
import weakref
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

import psutil

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel

MAX_PLIES = 4096
KEPT_LINES = 1000
"""Of an engine that talks while nobody listens."""
CANCEL_POLL = 0.005
GRACE = 1.0
"""Seconds for an engine to save its files and leave by itself."""


class EngineError(UserError):
    """An outside engine failed. The message says what it did, without its name."""


def split_command(command: str) -> list[str]:
    """Quotes group words as in a shell, but no shell runs. Windows paths keep their backslashes."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape, words.quotes = "", '"'
    try:
        arguments = list(words)
    except ValueError:
        raise EngineError(_("its command has a quote that is never closed")) from None
    if not arguments:
        raise EngineError(_("its command is empty"))
    return arguments


class Process:
    """It ends with `close`, when this object is dropped, or when the program exits."""

    def __init__(self, command: str, folder: str, timeout: float) -> None:
        self.timeout = timeout
        self._child = _launch(split_command(command), folder)
        self._ending = weakref.finalize(self, _end, self._child, GRACE)
        self._output = _Listener(self._child.stdout, KEPT_LINES)
        self._complaint = _Listener(self._child.stderr, 1)

    def send(self, *lines: str) -> None:
        assert self._child.stdin
        with suppress(OSError):  # the wait for an answer tells how the engine died
            self._child.stdin.write("".join(f"{line}\n" for line in lines).encode())

    def lines(self, cancel: Cancel) -> Iterator[str]:
        """What the engine says, for as long as one answer may take."""
        deadline, output = time.monotonic() + self.timeout, self._output
        while time.monotonic() < deadline:
            cancel.check()
            output.news.clear()
            ended = output.ended
            if output.lines:
                yield output.lines.popleft()
            elif ended:
                raise EngineError(self._last_words())
            else:
                output.news.wait(CANCEL_POLL)
        raise EngineError(_("it gave no answer in {seconds:g} s").format(seconds=self.timeout))

    def close(self, *, at_once: bool = False) -> None:
        if self._ending.detach():
            _end(self._child, 0 if at_once else GRACE)

    def _last_words(self) -> str:
        self._complaint.thread.join(GRACE)
        if words := "".join(self._complaint.lines):
            return _("it quit, saying {words!r}").format(words=words[:200])
        return _("it quit without an answer")


class _Listener:
    """Keeps a pipe's latest lines. Only a thread can wait on a pipe on every system."""

    def __init__(self, pipe: IO[bytes] | None, kept: int) -> None:
        self.lines: deque[str] = deque(maxlen=kept)
        self.news = threading.Event()
        self.ended = False
        self.thread = threading.Thread(target=self._listen, args=(pipe,), daemon=True)
        self.thread.start()

    def _listen(self, pipe: io.RawIOBase) -> None:
        with io.TextIOWrapper(io.BufferedReader(pipe), "utf-8", "replace") as text:
            while line := text.readline(MAX_PLIES):
                if line := line.strip():
                    self.lines.append(line)
                    self.news.set()
        self.ended = True
        self.news.set()


def _launch(arguments: list[str], folder: str) -> subprocess.Popen[bytes]:
    if folder and not Path(folder).is_dir():
        raise EngineError(_("there is no folder {folder}").format(folder=folder))
    program = shutil.which(Path(folder, arguments[0]).absolute()) or shutil.which(arguments[0])
    if not program:
        raise EngineError(_("there is no program {program}").format(program=arguments[0]))
    try:
        return subprocess.Popen(
            [Path(program).absolute(), *arguments[1:]],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder or Path(program).parent,  # engines keep their data beside them
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, ValueError) as error:
        raise EngineError(_("it cannot be started ({reason})").format(reason=error)) from None


def _end(child: subprocess.Popen[bytes], grace: float) -> None:
    assert child.stdin
    descendants = []
    if child.poll() is None:
        with suppress(psutil.Error):
            descendants = psutil.Process(child.pid).children(recursive=True)
    with suppress(OSError), child.stdin:
        child.stdin.write(b"quit\n")  # the same word in both protocols
    with suppress(subprocess.TimeoutExpired):
        child.wait(grace)
    child.kill()
    for descendant in descendants:
        with suppress(psutil.Error):
            descendant.kill()
    child.wait()
