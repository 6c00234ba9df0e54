"""Renaming, copying, deleting, importing and exporting the user's own opponents.

Each acts on the model with the given id. Nothing here overwrites another model, or moves one that
is being trained.
"""

import secrets
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.players.registry import is_reserved
from othello_arena.players.trained import load_model
from othello_arena.storage.exports import write_export
from othello_arena.storage.files import saving, with_retries
from othello_arena.storage.ids import new_id
from othello_arena.storage.model_file import (
    MAX_FORMER_NAMES,
    SUFFIX,
    ModelInfo,
    copy_model,
    read_info,
    reading,
)
from othello_arena.storage.model_store import (
    bin_directory,
    is_name_used,
    locked,
    model_path,
    name_reserved,
    own_models,
)
from othello_arena.storage.names import checked_name, first_free, name_key, validate_name

BIN_DAYS = 30


def rename(info: ModelInfo, name: str) -> ModelInfo:
    """It still answers to its old names on the command line, until another takes them."""
    name = checked_name(name)
    with locked(info.id, info.name), name_reserved(info.game, name):
        path, info = _find(info)
        if name_key(name) != name_key(info.name) and not _is_free(info.game, name):
            raise UserError(_("There is already an opponent named '{name}'.").format(name=name))
        return _store(path, path, id=info.id, name=name, former_names=_former_names(info, name))


def duplicate(info: ModelInfo) -> ModelInfo:
    path, info = _find(info)
    return _adopt(path, _as_newcomer(replace(info, id=new_id())))


def export(info: ModelInfo, target: Path) -> None:
    path, info = _find(info)
    with reading(path):
        content = path.read_bytes()
    write_export(target, content)


def take_in(source: Path) -> ModelInfo:
    """Import a file, under a new name if its own is taken. One that is here already is kept."""
    load_model(source)
    info = read_info(source)
    for own in own_models().models.values():
        if _training_of(own) == _training_of(info) and (own.id == info.id or own.name == info.name):
            return own
    from_the_bin = source.resolve().parent == bin_directory().resolve()
    return _adopt(source, info if from_the_bin else _as_newcomer(info))


def delete(info: ModelInfo) -> Path:
    """Move it to the bin, and return its place there for `restore`."""
    with locked(info.id, info.name):
        path, info = _find(info)
        binned = bin_directory() / f"{info.game}-{info.id}-{secrets.token_hex(4)}{SUFFIX}"
        with saving(binned):
            path.touch()  # its days in the bin count from now
            with_retries(lambda: path.replace(binned))
    for old in bin_directory().glob(f"*{SUFFIX}"):
        with suppress(OSError):
            if old.stat().st_mtime < time.time() - BIN_DAYS * 86_400:
                old.unlink()
    return binned


def restore(binned: Path) -> ModelInfo:
    """It comes back with its id, and so with its results."""
    restored = _adopt(binned, read_info(binned))
    with suppress(OSError):
        binned.unlink()
    return restored


def _adopt(source: Path, info: ModelInfo) -> ModelInfo:
    """Copy a file into the folder. Its name and its id are changed only if they are taken."""
    name = first_free(validate_name(info.name), partial(_is_free, info.game))
    id, ids = info.id, {own.id for own in own_models().models.values()}
    if id in ids or model_path(info.game, id).exists():
        id, info = new_id(), _as_newcomer(info)
    with locked(id, name), name_reserved(info.game, name):
        names = {"former_names": info.former_names, "format_1_names": info.format_1_names}
        return _store(source, model_path(info.game, id), id=id, name=name, **names)


def _store(source: Path, target: Path, **changes: object) -> ModelInfo:
    stored = copy_model(source, target, **changes)
    return own_models().models.get(target, stored)


def _as_newcomer(info: ModelInfo) -> ModelInfo:
    """Without the names that it had elsewhere, which may mean other models here."""
    return replace(info, former_names=(), format_1_names=())


def _training_of(info: ModelInfo) -> ModelInfo:
    return replace(_as_newcomer(info), id="", name="")


def _former_names(info: ModelInfo, new: str) -> tuple[str, ...]:
    """The very first always stays in front, since its face is drawn from that."""
    first, *later = *info.former_names, info.name
    return first, *[name for name in later if name not in (first, new)][1 - MAX_FORMER_NAMES :]


def _is_free(game: str, name: str) -> bool:
    return not (is_name_used(game, name) or is_reserved(name))


def _find(info: ModelInfo) -> tuple[Path, ModelInfo]:
    """Its file, and its metadata as it is now."""
    for path, own in own_models().models.items():
        if own.id == info.id:
            return path, own
    raise UserError(_("Unknown player {name!r}.").format(name=info.name))
