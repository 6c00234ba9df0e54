"""The log of errors that are the program's fault."""

import faulthandler
import logging
import re
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.storage.directories import data_directory
from othello_arena.storage.notices import MAX_REASON_LENGTH, printable

LOG_BYTES = 500_000
OLD_LOGS = 2
# On Windows faulthandler also notes exceptions that a library went on to handle, by their code.
FATAL = re.compile("Fatal Python error|Windows fatal exception: (?!code)")


def log_path() -> Path:
    return data_directory() / "othello-arena.log"


def explain(error: BaseException) -> str:
    """One line for the user. Unless the mistake is theirs, the traceback goes to the log."""
    if isinstance(error, UserError):
        return str(error)
    cause = printable(f"{type(error).__name__}: {error}".splitlines()[0][:MAX_REASON_LENGTH])
    with suppress(OSError):
        _append("failed", error)
        return _("Something went wrong ({cause}). The details are in {log}.").format(
            cause=cause, log=printable(log_path())
        )
    return _("Something went wrong ({cause}), and the log could not be written.").format(
        cause=cause
    )


def record_crashes() -> None:
    """A crash in compiled code leaves no time to write the log, so a file is held open for it."""
    with suppress(OSError):
        data_directory().mkdir(parents=True, exist_ok=True)
        faulthandler.enable(_crash_path().open("ab"))


def earlier_crash() -> str | None:
    """Moves what a crash left behind into the log. Returns a line for the user, once."""
    with suppress(OSError):
        stacks = _crash_path().read_text("utf-8", errors="replace")
        if FATAL.search(stacks):
            _append(f"an earlier launch crashed\n{stacks}")
            _crash_path().write_bytes(b"")
            return _("Othello Arena crashed last time. The details are in {log}.").format(
                log=printable(log_path())
            )
    return None


def _crash_path() -> Path:
    return data_directory() / "crash.log"


class _LogFile(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """Logging would swallow a failure, and the user would be sent to an empty log."""
        raise OSError


def _append(message: str, error: BaseException | None = None) -> None:
    log_path().parent.mkdir(parents=True, exist_ok=True)
    # Opened for each entry, so that a second copy of the program can rotate it on Windows too.
    with closing(_LogFile(log_path(), "a", LOG_BYTES, OLD_LOGS, "utf-8", errors="replace")) as file:
        file.setFormatter(logging.Formatter("%(asctime)s %(threadName)s %(message)s"))
        logger = logging.Logger("othello_arena")
        logger.addHandler(file)
        logger.error(message, exc_info=error)
