"""The user's list of outside engines. Every function here reads or writes `engines.json`."""

from collections.abc import Callable
from contextlib import closing

import msgspec
import numpy as np

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, boards_of
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.players.outside import ENGINES, OutsideEngine, OutsidePlayer
from othello_arena.players.registry import is_taken
from othello_arena.storage.names import checked_name, name_key

type Report = Callable[[str], None]


def list_engines(report: Report) -> list[OutsideEngine]:
    """Return the stored engines. A damaged list is set aside, and `report` is told."""
    return ENGINES.load(report) or []


def add_engine(engine: OutsideEngine, report: Report, cancel: Cancel) -> None:
    """Store the engine if it starts and plays a legal first move. Raises UserError otherwise."""
    engine = msgspec.structs.replace(engine, name=checked_name(engine.name))
    list_engines(report)
    if is_taken(engine.name):
        raise UserError(_("There is already a player named '{name}'.").format(name=engine.name))
    game = GAMES[engine.game]
    with closing(OutsidePlayer(game, engine)) as player:
        player.choose(boards_of(game.start), np.random.default_rng(), cancel)
    ENGINES.save([*list_engines(report), engine])


def remove_engine(name: str, report: Report) -> None:
    """Remove the engine from the list, and leave its program alone."""
    engines = list_engines(report)
    others = [engine for engine in engines if name_key(engine.name) != name_key(name)]
    if others == engines:
        raise UserError(_("There is no outside engine named '{name}'.").format(name=name))
    ENGINES.save(others)
