"""Opponents' names. A name is a label that a user reads and types, and never a path or a key."""

import re
import unicodedata
from collections.abc import Callable
from itertools import count

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.storage.notices import is_printable

MAX_NAME_LENGTH = 40
BLANK_CATEGORIES = ("Cf", "Mn", "Me", "Zs")
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
"""The Hangul fillers and the empty Braille cell: letters to Unicode, but nothing to the eye."""


def name_key(name: str) -> str:
    """Names that differ only in case, width or outer spaces are one name."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def validate_name(name: str) -> str:
    """The name without outer spaces, or a UserError that says why it cannot be used."""
    name = name.strip()
    if not name:
        raise UserError(_("Give it a name."))
    if len(name) > MAX_NAME_LENGTH:
        raise UserError(_("A name has at most {limit} characters.").format(limit=MAX_NAME_LENGTH))
    if ":" in name:
        raise UserError(_("A name cannot hold ':', which starts a player's settings."))
    if not is_printable(name):
        raise UserError(_("A name cannot hold line breaks or control characters."))
    return name


def checked_name(name: str) -> str:
    """As `validate_name`, for a name that is being given now: it must also be visible."""
    if all(c in BLANK_LETTERS or unicodedata.category(c) in BLANK_CATEGORIES for c in name):
        raise UserError(_("Give it a name."))
    return validate_name(name)


def first_free(wish: str, is_free: Callable[[str], bool]) -> str:
    """The name itself if it is free, and otherwise with the lowest number that makes it so."""
    stem = wish[: MAX_NAME_LENGTH - 6].rstrip()
    return next(filter(is_free, (f"{stem} {n}" if n > 1 else wish for n in count(1))))


def file_hint(game: str, name: str) -> str:
    """A file name to suggest for an export, from the name's ASCII letters and digits."""
    letters = re.sub("[^a-z0-9]+", "-", name_key(name)).strip("-")[:20]
    return f"{game}-{letters}" if letters else game
