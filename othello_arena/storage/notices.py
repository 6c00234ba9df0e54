"""What the user is told about a file."""

import unicodedata
from collections.abc import Callable
from pathlib import Path

from othello_arena.i18n import N_, _

NEWER = N_("it was made by a newer version of Othello Arena")
UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
MAX_REASON_LENGTH = 200

type Report = Callable[[str], None]
"""Is told of each file that cannot be used, in one line."""


def is_printable(text: str) -> bool:
    return not any(unicodedata.category(character) in UNPRINTABLE for character in text)


def printable(value: object) -> str:
    """Paths and damaged files can hold characters that a terminal would obey or a font refuse."""
    return "".join(character if is_printable(character) else "?" for character in str(value))


def cannot_use(path: Path, reason: object) -> str:
    line = _("Cannot use {path}: {reason}.").format(
        path=path, reason=str(reason)[:MAX_REASON_LENGTH]
    )
    return printable(line)
