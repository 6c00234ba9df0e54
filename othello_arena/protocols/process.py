"""An outside engine's process, with line-by-line input and output."""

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
from typing import cast

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.storage.child_process import ChildProcess, crash_name

MAX_LINE_LENGTH = 4096
MAX_UNREAD_LINES = 1000
"""Older lines are dropped, so that an engine that prints without end cannot fill the memory."""
MAX_ERROR_BYTES = 1 << 20
MAX_QUOTE_LENGTH = 200
CANCEL_POLL = 0.005
GRACE = 1.0
"""Seconds for an engine to save its files and exit by itself."""
QUIT = b"quit\n"
"""The same command in both protocols."""


class EngineError(UserError):
    """An outside engine failed. The message says what it did, without its name."""


def split_command(command: str) -> list[str]:
    """Split as a shell would, but run none. Windows paths keep their backslashes."""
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


class EngineProcess:
    """A running engine. It ends on `close`, when this object is dropped, or with this process."""

    def __init__(self, command: str, folder: str, timeout: float) -> None:
        self.timeout = timeout
        self._child = _launch(split_command(command), folder)
        self._ending = weakref.finalize(self, _end, self._child, GRACE)
        assert self._child.stderr
        self._output = _LineReader(cast(io.RawIOBase, self._child.stdout))
        # Polled on the asking thread, so that it is known which request each message followed.
        self._stderr = self._child.stderr
        os.set_blocking(self._stderr.fileno(), False)
        self._errors = b""
        self._asked_before = False

    def send(self, *lines: str) -> None:
        """Send one request. The answer to the one before must have been read."""
        self._read_errors()
        if self._asked_before and self._child.poll() is None:
            self._errors = b""  # it survived them: they were a greeting or a warning
        self._asked_before = True
        assert self._child.stdin
        with suppress(OSError):  # the wait for an answer reports how the engine died
            self._child.stdin.write("".join(f"{line}\n" for line in lines).encode())

    def lines(self, cancel: Cancel) -> Iterator[str]:
        """Yield its output lines. Raises EngineError when they end, or after `timeout` seconds."""
        deadline, output = time.monotonic() + self.timeout, self._output
        while time.monotonic() < deadline:
            cancel.check()
            self._read_errors()
            output.changed.clear()
            ended = output.ended
            if output.lines:
                yield output.lines.popleft()
            elif ended:
                raise EngineError(self._cause_of_death())
            elif not output.changed.wait(CANCEL_POLL) and self._child.poll():
                self._child.kill()  # it has failed, and a child of its own holds the pipe open
        raise EngineError(_("it gave no answer in {seconds:g} s").format(seconds=self.timeout))

    def close(self, *, at_once: bool = False) -> None:
        if self._ending.detach():
            _end(self._child, 0 if at_once else GRACE)

    def _read_errors(self) -> None:
        if written := self._stderr.read(MAX_ERROR_BYTES):
            self._errors = (self._errors + written)[-MAX_LINE_LENGTH:]

    def _cause_of_death(self) -> str:
        """Describe how it ended, with the last line of error output since its last answer."""
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(GRACE)
        self._read_errors()
        last_lines = self._errors.decode(errors="replace").strip().splitlines()[-1:]
        words = "".join(last_lines).strip()[:MAX_QUOTE_LENGTH]
        status = self._child.returncode or 0
        if crash := crash_name(status):
            if words:
                message = _("it was ended by {cause}, after saying {words!r}")
                return message.format(cause=crash, words=words)
            return _("it was ended by {cause}").format(cause=crash)
        if words:
            return _("it quit, saying {words!r}").format(words=words)
        if status:
            return _("it quit with status {status}").format(status=status)
        return _("it quit without an answer")


class _LineReader:
    """Collects a pipe's non-empty lines on a thread, since Windows cannot `select` on a pipe."""

    def __init__(self, pipe: io.RawIOBase) -> None:
        self.lines: deque[str] = deque(maxlen=MAX_UNREAD_LINES)
        self.changed = threading.Event()
        self.ended = False
        threading.Thread(target=self._read, args=(pipe,), daemon=True).start()

    def _read(self, pipe: io.RawIOBase) -> None:
        with io.TextIOWrapper(io.BufferedReader(pipe), "utf-8", "replace") as text:
            while line := text.readline(MAX_LINE_LENGTH):
                if line := line.strip():
                    self.lines.append(line)
                    self.changed.set()
        self.ended = True
        self.changed.set()


def _launch(arguments: list[str], folder: str) -> ChildProcess:
    if folder and not Path(folder).is_dir():
        raise EngineError(_("there is no folder {folder}").format(folder=folder))
    program = shutil.which(Path(folder, arguments[0]).absolute()) or shutil.which(arguments[0])
    if not program:
        raise EngineError(_("there is no program {program}").format(program=arguments[0]))
    try:
        return ChildProcess(
            [Path(program).absolute(), *arguments[1:]],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder or Path(program).parent,  # engines keep their data beside them
        )
    except (OSError, ValueError) as error:
        raise EngineError(_("it cannot be started ({reason})").format(reason=error)) from None


def _end(child: ChildProcess, grace: float) -> None:
    assert child.stderr
    with child.stderr:
        child.end(QUIT, grace)
