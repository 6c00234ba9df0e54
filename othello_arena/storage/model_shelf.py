"""The folder of the user's models: their names, their files and who may train them."""

import hashlib
import re
import unicodedata
from pathlib import Path

import filelock

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.storage.directories import data_directory
from othello_arena.storage.files import saving
from othello_arena.storage.model_file import SUFFIX, ModelFileError, ModelInfo, read_info

LONGEST_NAME = 40
UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}


def models_directory() -> Path:
    return data_directory() / "models"


def name_key(name: str) -> str:
    """Names that differ only in case, width or outer spaces are one name."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def checked_name(name: str) -> str:
    """The name without outer spaces, or a UserError that says why it cannot be used."""
    name = name.strip()
    if not name:
        raise UserError(_("Give it a name."))
    if len(name) > LONGEST_NAME:
        raise UserError(_("A name has at most {limit} characters.").format(limit=LONGEST_NAME))
    if ":" in name:
        raise UserError(_("A name cannot hold ':', which starts a player's settings."))
    if any(unicodedata.category(character) in UNPRINTABLE for character in name):
        raise UserError(_("A name cannot hold line breaks or control characters."))
    return name


def model_path(game: str, name: str) -> Path:
    """A name is a label, so only its plain letters reach the path, as a hint for people."""
    key = name_key(name)
    hint = re.sub("[^a-z0-9]+", "-", key).strip("-")[:20]
    digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:12]
    return models_directory() / f"{'-'.join(filter(None, (game, hint, digest)))}{SUFFIX}"


def scan(folder: Path) -> tuple[dict[Path, ModelInfo], list[str]]:
    """The models in a folder, and a line about each file that had to be skipped."""
    models, problems = {}, []
    for path in sorted(folder.glob(f"*{SUFFIX}")):
        try:
            models[path] = read_info(path)
        except ModelFileError as error:
            problems.append(str(error))
    return models, problems


def lock_for_training(game: str, name: str) -> filelock.BaseFileLock:
    """Held until released or the process ends, so that only one run writes a model."""
    path = data_directory() / "locks" / model_path(game, name).with_suffix(".lock").name
    lock = filelock.FileLock(path, blocking=False, thread_local=False)
    with saving(path):
        try:
            lock.acquire()
        except filelock.Timeout:
            raise UserError(_("'{name}' is being trained right now.").format(name=name)) from None
    return lock
