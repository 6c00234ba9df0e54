"""The registry's entries that come from files: trained opponents and outside engines."""

from functools import cache
from pathlib import Path
from typing import Annotated, cast

import msgspec

from othello_arena.games.game import ALL_GAMES, Game
from othello_arena.i18n import N_, _
from othello_arena.players.ages import stored_player
from othello_arena.players.entry import Listing, PlayerEntry
from othello_arena.players.methods import METHODS, load_method
from othello_arena.players.outside import (
    ENGINES,
    GtpSettings,
    NBoardSettings,
    OutsideEngine,
    outside_player,
)
from othello_arena.players.player import Player
from othello_arena.players.trained import missing_method
from othello_arena.resources import bundled
from othello_arena.settings import Settings, option
from othello_arena.storage.model_file import ModelFileError, ModelInfo
from othello_arena.storage.model_store import own_models, scan

type AgeSetting = Annotated[
    float, option(N_("Age"), N_("Plays as it did after so many seconds of training."), 0, 1e12)
]


def trained_players() -> Listing:
    entries, problems = [], []
    for (models, skipped), is_bundled in ((scan(bundled("trained")), True), (own_models(), False)):
        problems += skipped
        for path, info in models.items():
            if info.game in ALL_GAMES and info.method in METHODS:
                entries.append(_trained_entry(path, info, is_bundled))
            else:
                unknown = _("this version does not know its game or method")
                reason = missing_method(info) if info.game in ALL_GAMES else None
                problems.append(str(ModelFileError(path, reason or unknown)))
    return Listing(entries, problems)


def outside_players() -> Listing:
    problems: list[str] = []
    return Listing(list(map(_outside_entry, ENGINES.load(problems.append) or [])), problems)


def _outside_entry(engine: OutsideEngine) -> PlayerEntry:
    nboard = engine.protocol == "nboard"
    return PlayerEntry(
        engine.name,
        engine.name,
        N_("Another program, through NBoard.") if nboard else N_("Another program, through GTP."),
        (engine.game,),
        NBoardSettings if nboard else GtpSettings,
        lambda game, settings: outside_player(game, engine, settings),
        outside=True,
    )


def _trained_entry(path: Path, info: ModelInfo, is_bundled: bool) -> PlayerEntry:
    method = load_method(info.method)

    def build(_game: Game, settings: Settings) -> Player:
        return stored_player(path, settings, getattr(settings, "age", None))

    return PlayerEntry(
        info.name,
        method.title if is_bundled else "",
        method.player_description,
        (info.game,),
        method.player_settings if is_bundled else _with_age(method.player_settings),
        build,
        info,
        path,
    )


@cache
def _with_age(settings: type[Settings]) -> type[Settings]:
    age = [("age", AgeSetting | None, None)]
    return cast(type[Settings], msgspec.defstruct("Aged", age, bases=(settings,)))
