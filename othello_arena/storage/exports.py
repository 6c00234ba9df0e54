"""Writes a file that the user names, as a shell's redirection would."""

import os
from pathlib import Path

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.resources import bundled
from othello_arena.storage.directories import data_directory
from othello_arena.storage.files import saving
from othello_arena.storage.notices import printable


def check_export_path(path: Path) -> None:
    """Raise UserError if writing there would overwrite or litter the program's own data."""
    target = Path(os.path.realpath(path))
    for folder in (data_directory(), data_directory() / "models", bundled("trained")):
        if target.is_relative_to(os.path.realpath(folder)):
            refusal = _("Othello Arena keeps its own data in {folder}. Choose another folder.")
            raise UserError(refusal.format(folder=printable(folder)))


def write_export(path: Path, content: bytes) -> None:
    """Follows a link, keeps a file's owner and mode, and writes into a pipe. Raises UserError."""
    check_export_path(path)
    with saving(path):
        if path.is_file():
            _overwrite(path, content)
        else:
            path.write_bytes(content)


def _overwrite(path: Path, content: bytes) -> None:
    """The file grows first, so that a full disk is met before any old byte is touched."""
    old_size = path.stat().st_size
    try:
        with path.open("ab") as file:
            file.write(content[old_size:])
    except OSError:
        os.truncate(path, old_size)
        raise
    with path.open("r+b") as file:
        file.write(content[:old_size])
        file.truncate(len(content))
