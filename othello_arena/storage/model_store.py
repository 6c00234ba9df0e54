"""The folder of the user's models: their names, their files and who may train them."""

import hashlib
import re
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.storage.directories import data_directory
from othello_arena.storage.locks import try_lock
from othello_arena.storage.model_file import SUFFIX, ModelFileError, ModelInfo, read_info
from othello_arena.storage.notices import cannot_use, is_printable

if TYPE_CHECKING:
    from filelock import BaseFileLock

MAX_NAME_LENGTH = 40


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
    if len(name) > MAX_NAME_LENGTH:
        raise UserError(_("A name has at most {limit} characters.").format(limit=MAX_NAME_LENGTH))
    if ":" in name:
        raise UserError(_("A name cannot hold ':', which starts a player's settings."))
    if not is_printable(name):
        raise UserError(_("A name cannot hold line breaks or control characters."))
    return name


def file_hint(game: str, name: str) -> str:
    """A name is a label, so only its plain letters reach a path, as a hint for people."""
    letters = re.sub("[^a-z0-9]+", "-", name_key(name)).strip("-")[:20]
    return f"{game}-{letters}" if letters else game


def model_path(game: str, name: str) -> Path:
    digest = hashlib.sha256(name_key(name).encode(errors="replace")).hexdigest()[:12]
    return models_directory() / f"{file_hint(game, name)}-{digest}{SUFFIX}"


def scan(folder: Path) -> tuple[dict[Path, ModelInfo], list[str]]:
    """The models in a folder, and a line about each file that had to be skipped."""
    models, problems = {}, []
    for path in sorted(folder.glob(f"*{SUFFIX}")):
        try:
            info = read_info(path)
            models[path] = replace(info, name=checked_name(info.name))
        except ModelFileError as error:
            problems.append(str(error))
        except UserError:
            problems.append(cannot_use(path, _("its name is not one that an opponent can have")))
    return models, problems


def lock_for_training(game: str, name: str) -> BaseFileLock:
    """Held until released or the process ends, so that only one run writes a model."""
    lock = try_lock(model_path(game, name).stem)
    if lock is None:
        raise UserError(_("'{name}' is being trained right now.").format(name=name))
    return lock
