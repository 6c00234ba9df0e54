"""The metadata that a run starts from."""

import secrets
from pathlib import Path

import msgspec
from msgspec.structs import replace

from othello_arena.i18n import _
from othello_arena.learning.training.config import DEFAULT_SECONDS, RunConfig
from othello_arena.learning.training.snapshots import NEWBORN
from othello_arena.learning.training.target import Target
from othello_arena.settings import Settings
from othello_arena.storage.model_file import (
    MAX_AMOUNT,
    ModelFileError,
    ModelInfo,
)
from othello_arena.storage.names import checked_name

MAX_RESUMED_SECONDS, MAX_RESUMED_COUNT = MAX_AMOUNT / 2, 10**15
"""They leave room for any run below the file's limits, and keep a count exact as a float."""


def planned(config: RunConfig, settings: Settings, target: Target) -> ModelInfo:
    """Return it with the totals at which the run ends."""
    values, earlier = msgspec.structs.asdict(settings), target.earlier
    if earlier:
        _require_room(target.path, earlier)
    info = replace(earlier or _newborn(config, target), settings=values)
    seconds, rounds = config.seconds, values[config.method.rounds]
    if not seconds and not rounds:
        unfinished = earlier and earlier.interrupted and config.rating is None
        if unfinished and (info.planned_seconds or info.planned_rounds):
            return info
        seconds = DEFAULT_SECONDS
    return replace(
        info,
        planned_seconds=info.seconds + seconds if seconds else 0.0,
        planned_rounds=info.rounds + rounds if rounds else 0,
        planned_from=info.rounds,
        planned_rating=config.rating,
    )


def _newborn(config: RunConfig, target: Target) -> ModelInfo:
    return ModelInfo(
        id=target.id,
        name=checked_name(config.name) if config.keep else config.name,
        game=config.game.id,
        method=config.method.name,
        settings={},
        seed=secrets.randbelow(2**32) if config.seed is None else config.seed,
        infancy=config.method.infancy,
        ages=(NEWBORN,) if config.keep else (),
    )


def _require_room(path: Path, info: ModelInfo) -> None:
    limits = {"seconds": MAX_RESUMED_SECONDS} | dict.fromkeys(
        ("games", "rounds"), MAX_RESUMED_COUNT
    )
    for counter, limit in limits.items():
        if (value := getattr(info, counter)) > limit:
            reason = _("its '{counter}' is {value:g}, which is too large to train it further")
            raise ModelFileError(path, reason.format(counter=counter, value=value))
