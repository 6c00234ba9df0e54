"""The folder of the user's models: which file is which model, and who may write it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.storage.directories import data_directory
from othello_arena.storage.documents import Document
from othello_arena.storage.files import SaveError
from othello_arena.storage.ids import Id, derived_id
from othello_arena.storage.locks import try_lock
from othello_arena.storage.model_file import SUFFIX, ModelFileError, ModelInfo, read_info
from othello_arena.storage.names import first_free, name_key, validate_name
from othello_arena.storage.notices import cannot_use


class Sighting(msgspec.Struct, frozen=True):
    """A model as it was last seen."""

    game: str
    name: str
    file: str


INDEX = Document("models.json", dict[Id, Sighting])
"""Every model that has been here, in order of arrival.

It decides which of two namesakes keeps the name, and names a model that is damaged or gone.
"""


class Scan(NamedTuple):
    models: dict[Path, ModelInfo]
    problems: list[str]
    """One line for each file that had to be skipped."""


def models_directory() -> Path:
    return data_directory() / "models"


def bin_directory() -> Path:
    return models_directory() / "deleted"


def model_path(game: str, id: Id) -> Path:
    """Where a new model goes. One that was copied into the folder may have any file name."""
    return models_directory() / f"{game}-{id}{SUFFIX}"


def model_spec(id: Id) -> str:
    """How seats, results and tournaments refer to one of the user's models."""
    return f"@{id}"


def scan(folder: Path) -> Scan:
    """The models in a folder, as their files describe them."""
    models, problems = {}, []
    for path in sorted(folder.glob(f"*{SUFFIX}")):
        try:
            info = read_info(path)
            models[path] = replace(info, name=validate_name(info.name))
        except ModelFileError as error:
            problems.append(str(error))
        except UserError:
            problems.append(cannot_use(path, _("its name is not one that an opponent can have")))
    return Scan(models, problems)


def own_models() -> Scan:
    """The user's models, with distinct ids, and within each game distinct names.

    Files that were copied in by hand may share either. The one that was here first keeps it.
    """
    models, problems = scan(models_directory())
    index = INDEX.load(problems.append) or {}
    models = _with_distinct_names(_with_distinct_ids(models, index), index)
    seen = {info.id: Sighting(info.game, info.name, _text(path)) for path, info in models.items()}
    if index | seen != index:
        with suppress(SaveError):  # the models still play from a read-only folder
            INDEX.save(index | seen)
    return Scan(models, problems)


def last_known_names() -> dict[str, str]:
    """By spec, also of the models that are gone."""
    return {model_spec(id): sighting.name for id, sighting in _index().items()}


def files_named(game: str, name: str) -> Iterator[Path]:
    """Those of the models with that name or spec, including any that can no longer be read."""
    listed = own_models().models
    known = {(id, seen.game, seen.name): seen.file for id, seen in _index().items()}
    damaged = {who: models_directory() / Path(file).name for who, file in known.items()}
    files = {who: path for who, path in damaged.items() if path not in listed and path.is_file()}
    files |= {(info.id, info.game, info.name): path for path, info in listed.items()}
    for (id, its_game, its_name), path in files.items():
        if its_game == game and name_key(name) in (name_key(its_name), model_spec(id)):
            yield path


def is_name_used(game: str, name: str) -> bool:
    """A damaged model keeps its name, in case it is mended."""
    return any(files_named(game, name))


@contextmanager
def locked(id: Id, name: str) -> Iterator[None]:
    """Keep other runs and copies of the program from writing a model. `name` is for the error."""
    lock = try_lock(id)
    if lock is None:
        raise UserError(_("'{name}' is being trained right now.").format(name=name))
    try:
        yield
    finally:
        lock.release()


@contextmanager
def name_reserved(game: str, name: str) -> Iterator[None]:
    """Keep others from giving this name to a model before ours is saved under it."""
    with locked(derived_id(game, ascii(name_key(name))), name):
        yield


def _index() -> dict[Id, Sighting]:
    return INDEX.load(lambda _notice: None) or {}


def _with_distinct_ids(
    models: dict[Path, ModelInfo], index: dict[Id, Sighting]
) -> dict[Path, ModelInfo]:
    def precedence(path: Path) -> tuple[bool, float]:
        seen = index.get(models[path].id)
        with suppress(OSError):
            return seen is None or seen.file != _text(path), path.stat().st_ctime
        return True, 0.0

    by_id: dict[Id, Path] = {}
    for path in sorted(models, key=precedence):
        id = models[path].id
        by_id[derived_id(id, _text(path)) if id in by_id else id] = path
    return {path: replace(models[path], id=id) for id, path in by_id.items()}


def _with_distinct_names(
    models: dict[Path, ModelInfo], index: dict[Id, Sighting]
) -> dict[Path, ModelInfo]:
    arrival = {id: place for place, id in enumerate(index)}
    order = sorted(models, key=lambda path: arrival.get(models[path].id, len(arrival)))
    owners = {(models[p].game, name_key(models[p].name)): p for p in reversed(order)}

    def named(path: Path) -> ModelInfo:
        info = models[path]
        name = first_free(
            info.name, lambda name: owners.setdefault((info.game, name_key(name)), path) == path
        )
        return replace(info, name=name)

    return {path: named(path) for path in order}


def _text(path: Path) -> str:
    """The file's name as JSON can hold it."""
    return path.name.encode(errors="replace").decode()
