"""The log of errors that are the program's fault."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.storage.directories import data_directory

LOG_BYTES = 500_000
OLD_LOGS = 2


def log_path() -> Path:
    return data_directory() / "othello-arena.log"


def explain(error: BaseException) -> str:
    """One line for the user. Unless the mistake is theirs, the traceback goes to the log."""
    if isinstance(error, UserError):
        return str(error)
    cause = f"{type(error).__name__}: {error}".splitlines()[0]
    with suppress(OSError):
        _append(error)
        return _("Something went wrong ({cause}). The details are in {log}.").format(
            cause=cause, log=log_path()
        )
    return _("Something went wrong ({cause}), and the log could not be written.").format(
        cause=cause
    )


def _append(error: BaseException) -> None:
    log_path().parent.mkdir(parents=True, exist_ok=True)
    # Opened for each entry, so that a second copy of the program can rotate it on Windows too.
    handler = RotatingFileHandler(log_path(), "a", LOG_BYTES, OLD_LOGS, "utf-8", errors="replace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(threadName)s %(message)s"))
    logger = logging.Logger("othello_arena")
    logger.addHandler(handler)
    logger.error("failed", exc_info=error)
    handler.close()
