"""Every player by name. A new kind of player is one module and one entry in BUILT_IN."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple, cast

import msgspec

from othello_arena.errors import UserError
from othello_arena.games.game import ALL_GAMES, CONNECT_GAMES, OTHELLO_GAMES, Game
from othello_arena.i18n import N_, _
from othello_arena.players.count_stone import count_stone_player
from othello_arena.players.engine import EngineSettings, engine_player
from othello_arena.players.mcts_player import MctsPlayer, MctsSettings
from othello_arena.players.outside import (
    ENGINES,
    GtpSettings,
    NBoardSettings,
    OutsideEngine,
    outside_player,
)
from othello_arena.players.player import Player
from othello_arena.players.random_player import random_player
from othello_arena.players.rules_player import RulesSettings, rules_player
from othello_arena.players.trained import KINDS, load_model, verify
from othello_arena.resources import bundled
from othello_arena.settings import Settings, changed, option
from othello_arena.storage.model_file import ModelFileError, ModelInfo
from othello_arena.storage.model_shelf import model_path, models_directory, name_key, scan

HUMAN = "human"
GROWN_UP = -1.0

AgeSetting = Annotated[
    float, option(N_("Age"), N_("Plays as it did after so many seconds of training."), 0, 1e12)
]


@dataclass(frozen=True)
class Entry:
    """`title` and `description` are untranslated. A user's own opponent has no title."""

    name: str
    title: str
    description: str
    games: tuple[str, ...]
    settings: type[Settings]
    build: Callable[[Game, Any], Player]
    model: ModelInfo | None = None
    path: Path | None = None
    outside: OutsideEngine | None = None


class Listing(NamedTuple):
    entries: list[Entry]
    problems: list[str]
    """One line for each model file that was skipped."""


def _human(_game: Game, _settings: Settings) -> Player:
    raise UserError(_("'human' plays only in the window."))


BUILT_IN = (
    Entry(HUMAN, N_("You"), N_("A person at this computer."), ALL_GAMES, Settings, _human),
    Entry(
        "random",
        N_("Random"),
        N_("Plays any legal move."),
        ALL_GAMES,
        Settings,
        lambda game, _settings: random_player(game),
    ),
    Entry(
        "count-stone",
        N_("Count Stone"),
        N_("Flips as many discs as it can."),
        OTHELLO_GAMES,
        Settings,
        lambda game, _settings: count_stone_player(game),
    ),
    Entry(
        "rules",
        N_("Rules"),
        N_("Follows a checklist: win, block, fork, take the centre."),
        CONNECT_GAMES,
        RulesSettings,
        rules_player,
    ),
    Entry(
        "mcts",
        N_("Monte Carlo"),
        N_("Plays a thousand random games before each move."),
        ALL_GAMES,
        MctsSettings,
        MctsPlayer,
    ),
    Entry(
        "engine",
        N_("Engine"),
        N_("Searches ahead with well-trained patterns."),
        ALL_GAMES,
        EngineSettings,
        engine_player,
    ),
)


def is_reserved(name: str) -> bool:
    """Whether a built-in, bundled or outside opponent has this name."""
    outside = (name_key(entry.name) for entry in _outside_players().entries)
    return name_key(name) in {*KINDS, *(entry.name for entry in BUILT_IN), *outside}


def is_taken(name: str) -> bool:
    """Whether anyone has this name, in any game."""
    names = (name_key(entry.name) for entry in _all_players().entries)
    return name_key(name) in {*KINDS, *names}


def list_players(game: Game) -> Listing:
    """All who play this game. It reads every model file, so keep it off the window's thread."""
    everyone, problems = _all_players()
    entries = []
    for entry in everyone:
        if game.id in entry.games:
            try:
                if entry.path and entry.model:
                    verify(entry.path, entry.model)
                entries.append(entry)
            except ModelFileError as error:
                problems.append(str(error))
    return Listing(entries, problems)


def create_player(spec: str, game: Game) -> Player:
    """From `NAME[:key=value,...]`."""
    name, _colon, options = spec.partition(":")
    entry = find_player(name, game)
    try:
        settings = changed(entry.settings(), _read_options(options))
    except UserError as error:
        raise UserError(f"{entry.name}: {error}") from None
    return entry.build(game, settings)


def find_player(name: str, game: Game) -> Entry:
    key = name_key(name)
    named = [entry for entry in BUILT_IN if entry.name == key] or _named(key)
    for entry in named:
        if game.id in entry.games:
            return entry
    if (path := model_path(game.id, name)).is_file():
        load_model(path)  # it was skipped, and this raises the reason
    if named:
        games = ", ".join(id for entry in named for id in entry.games)
        raise UserError(
            _("'{name}' does not play {game}; it plays {games}.").format(
                name=name, game=game.id, games=games
            )
        )
    raise UserError(_("Unknown player {name!r}.").format(name=name))


def _named(key: str) -> list[Entry]:
    """Those who have the name, and then those who had it before they were renamed."""
    entries = _all_players().entries
    renamed = (e for e in entries if e.model and key in map(name_key, e.model.former_names))
    return [*(entry for entry in entries if name_key(entry.name) == key), *renamed]


def _read_options(options: str) -> dict[str, str]:
    pairs = (option.partition("=") for option in options.split(",") if option.strip())
    return {key.strip().lower(): value.strip() for key, _equals, value in pairs}


def _all_players() -> Listing:
    entries, problems = list(BUILT_IN), []
    for folder, is_bundled in ((bundled("trained"), True), (models_directory(), False)):
        models, skipped = scan(folder)
        problems += skipped
        for path, info in models.items():
            if info.game in ALL_GAMES and info.method in KINDS:
                entries.append(_trained_entry(path, info, is_bundled))
            else:
                unknown = _("this version does not know its game or method")
                problems.append(str(ModelFileError(path, unknown)))
    outside = _outside_players()
    return Listing(entries + outside.entries, problems + outside.problems)


def _outside_players() -> Listing:
    problems: list[str] = []
    return Listing(list(map(_outside_entry, ENGINES.load(problems.append) or [])), problems)


def _outside_entry(engine: OutsideEngine) -> Entry:
    nboard = engine.protocol == "nboard"
    return Entry(
        engine.name,
        engine.name,
        N_("Another program, through NBoard.") if nboard else N_("Another program, through GTP."),
        (engine.game,),
        NBoardSettings if nboard else GtpSettings,
        lambda game, settings: outside_player(game, engine, settings),
        outside=engine,
    )


def _trained_entry(path: Path, info: ModelInfo, is_bundled: bool) -> Entry:
    kind = KINDS[info.method]

    def build(game: Game, settings: Settings) -> Player:
        age = getattr(settings, "age", GROWN_UP)
        return kind.player(game, load_model(path, None if age == GROWN_UP else age), settings)

    return Entry(
        info.name,
        kind.title if is_bundled else "",
        kind.description,
        (info.game,),
        kind.settings if is_bundled else _with_age(kind.settings),
        build,
        info,
        path,
    )


@cache
def _with_age(settings: type[Settings]) -> type[Settings]:
    age = [("age", AgeSetting, GROWN_UP)]
    return cast(type[Settings], msgspec.defstruct("Aged", age, bases=(settings,)))
