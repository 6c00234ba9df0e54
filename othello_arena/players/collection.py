"""Renaming, copying, deleting, importing and exporting the user's own opponents.

Nothing here overwrites a model, or moves one that is being trained.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.players.registry import is_reserved
from othello_arena.players.trained import load_model
from othello_arena.storage.files import saving, with_retries, write_atomically
from othello_arena.storage.model_file import (
    MAX_FORMER_NAMES,
    SUFFIX,
    ModelInfo,
    copy_model,
    read_info,
    reading,
)
from othello_arena.storage.model_store import (
    MAX_NAME_LENGTH,
    checked_name,
    lock_for_training,
    model_path,
    models_directory,
    name_key,
    scan,
)

BIN_DAYS = 30


def rename(info: ModelInfo, name: str) -> ModelInfo:
    """It still answers to its old names, which results and saved games refer to."""
    name = checked_name(name)
    with _locked(info.game, info.name):
        path = _path_of(info)
        if name_key(name) == name_key(info.name):
            return copy_model(path, path, name, _names(info, name))
        with _locked(info.game, name):
            if not _is_free(_shelved(info.game), info.game, name):
                taken = _("There is already an opponent named '{name}'.")
                raise UserError(taken.format(name=name))
            renamed = copy_model(path, model_path(info.game, name), name, _names(info, name))
        with saving(path):
            with_retries(path.unlink)
    return renamed


def duplicate(info: ModelInfo) -> ModelInfo:
    return _adopt(_path_of(info), info.game, info.name)


def export(info: ModelInfo, target: Path) -> None:
    path = _path_of(info)
    if target.resolve().parent == path.resolve().parent:
        raise UserError(_("That folder is where your opponents live. Choose another."))
    with reading(path):
        content = path.read_bytes()
    write_atomically(target, content)


def take_in(source: Path) -> ModelInfo:
    """Imports a file, under a new name if its own is taken. One that is here already is kept."""
    load_model(source)
    info = read_info(source)
    for own in _shelved(info.game).values():
        if own == replace(info, former_names=own.former_names):
            return own
    return _adopt(source, info.game, checked_name(info.name))


def delete(info: ModelInfo) -> Path:
    """Moves it to the bin, and returns its place there for `restore`."""
    folder = models_directory() / "deleted"
    with _locked(info.game, info.name):
        path = _path_of(info)
        binned = folder / f"{path.stem[:80]}-{secrets.token_hex(4)}{SUFFIX}"
        with saving(binned):
            path.touch()  # its days in the bin count from now
            with_retries(lambda: path.replace(binned))
    for old in folder.glob(f"*{SUFFIX}"):
        with suppress(OSError):
            if old.stat().st_mtime < time.time() - BIN_DAYS * 86_400:
                old.unlink()
    return binned


def restore(binned: Path) -> ModelInfo:
    info = read_info(binned)
    restored = _adopt(binned, info.game, info.name, info.former_names)
    with suppress(OSError):
        binned.unlink()
    return restored


def _adopt(source: Path, game: str, wish: str, former_names: tuple[str, ...] = ()) -> ModelInfo:
    shelved = _shelved(game)
    names = (f"{wish[: MAX_NAME_LENGTH - 6].rstrip()} {n}" if n > 1 else wish for n in count(1))
    name = next(name for name in names if _is_free(shelved, game, name))
    with _locked(game, name):
        if model_path(game, name).exists():  # another copy of the program was quicker
            return _adopt(source, game, name, former_names)
        return copy_model(source, model_path(game, name), name, former_names)


def _names(info: ModelInfo, new: str) -> tuple[str, ...]:
    """The very first always stays in front, since its face is drawn from that."""
    first, *later = *info.former_names, info.name
    return first, *[name for name in later if name not in (first, new)][1 - MAX_FORMER_NAMES :]


def _shelved(game: str) -> dict[Path, ModelInfo]:
    return {path: info for path, info in scan(models_directory())[0].items() if info.game == game}


def _is_free(shelved: dict[Path, ModelInfo], game: str, name: str) -> bool:
    used = name_key(name) in (name_key(info.name) for info in shelved.values())
    return not (used or is_reserved(name) or model_path(game, name).exists())


def _path_of(info: ModelInfo) -> Path:
    for path, own in _shelved(info.game).items():
        if own.name == info.name:
            return path
    raise UserError(_("Unknown player {name!r}.").format(name=info.name))


@contextmanager
def _locked(game: str, name: str) -> Iterator[None]:
    lock = lock_for_training(game, name)
    try:
        yield
    finally:
        lock.release()
