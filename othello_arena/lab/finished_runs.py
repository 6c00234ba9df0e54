"""The curves of finished runs, kept on disk so that a stopped experiment goes on where it was."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from othello_arena import __version__
from othello_arena.errors import UserError
from othello_arena.jit.sources import CORE_DIGEST
from othello_arena.lab.trial import Curve
from othello_arena.learning.training.config import RunConfig
from othello_arena.players.registry import find_player, read_spec
from othello_arena.storage.directories import data_directory
from othello_arena.storage.files import write_atomically

MAX_KEPT = 10_000
"""More than the largest experiment has runs. Each takes about ten kilobytes."""


def run_key(config: RunConfig, test_games: int) -> str | None:
    """Hash all that a run's curve depends on: the code, the settings and the files that they name.

    Returns None if it depends on an outside player, which may have changed unseen.
    """
    method, settings = config.method, msgspec.structs.asdict(config.settings())
    if method.added and not method.version:
        return None
    named: list[object] = []
    for text in (value for value in settings.values() if isinstance(value, str)):
        path = Path(text)
        with suppress(UserError):
            entry = find_player(read_spec(text)[0], config.game)
            if entry.outside:
                return None
            path = entry.path or path
        if os.path.isfile(path):  # noqa: PTH113 - Path raises for text that cannot be a path
            named.append((path.absolute(), path.stat().st_mtime_ns, path.stat().st_size))
    code = (__version__, CORE_DIGEST, method.name, method.version)
    plan = (config.game.id, settings, config.seconds, config.rating, config.seed, test_games)
    return hashlib.sha256(repr((code, plan, named)).encode()).hexdigest()[:32]


def recall(key: str) -> Curve | None:
    """A damaged file only means that its run is done again."""
    with suppress(OSError, ValueError, RecursionError):
        curve = msgspec.json.decode(_path(key).read_bytes(), type=Curve)
        if curve.finished:
            return curve
    return None


def remember(key: str, curve: Curve) -> None:
    """Raises SaveError."""
    write_atomically(_path(key), msgspec.json.encode(curve))


def forget_oldest() -> None:
    with suppress(OSError):
        paths = list(_folder().glob("*.json"))
        if len(paths) > MAX_KEPT:
            for path in sorted(paths, key=lambda path: path.stat().st_mtime)[:-MAX_KEPT]:
                path.unlink()


def _folder() -> Path:
    return data_directory() / "experiments"


def _path(key: str) -> Path:
    return _folder() / f"{key}.json"
