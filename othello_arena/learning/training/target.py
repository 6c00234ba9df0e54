"""The model file that a run writes, locked against other runs and processes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.learning.training.config import RunConfig
from othello_arena.players.registry import find_player
from othello_arena.storage.ids import Id, new_id
from othello_arena.storage.model_file import ModelInfo
from othello_arena.storage.model_store import (
    is_name_used,
    locked,
    model_path,
    model_spec,
    name_reserved,
)


class Target(NamedTuple):
    id: Id
    path: Path
    earlier: ModelInfo | None
    """What the file holds now, if the run resumes it."""


@contextmanager
def claim_target(config: RunConfig) -> Iterator[Target]:
    """Raises UserError if the model is being trained, or cannot be made or resumed."""
    if not config.keep:
        id = new_id()
        yield Target(id, model_path(config.game.id, id), None)
        return
    if config.resume:
        id = config.id or _existing(config, config.name).id
        with locked(id, config.name):
            yield _existing(config, model_spec(id))  # read again, now that nobody can change it
        return
    id = config.id or new_id()
    with name_reserved(config.game.id, config.name), locked(id, config.name):
        if is_name_used(config.game.id, config.name):
            taken = _("An opponent named '{name}' already exists. Resume it, or pick another name.")
            raise UserError(taken.format(name=config.name))
        yield Target(id, model_path(config.game.id, id), None)


def _existing(config: RunConfig, spec: str) -> Target:
    entry = find_player(spec, config.game)
    if not (entry.is_own_model and entry.model and entry.path):
        raise UserError(_("'{name}' is the name of a built-in opponent.").format(name=config.name))
    if entry.model.method != config.method.name:
        other = _("'{name}' was trained by {method}.")
        raise UserError(other.format(name=config.name, method=entry.model.method))
    return Target(entry.model.id, entry.path, entry.model)
