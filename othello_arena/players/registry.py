"""Every player by name. A new kind of player is one module and one entry in BUILT_IN."""

import difflib

from othello_arena.errors import UserError
from othello_arena.games.game import ALL_GAMES, CONNECT_GAMES, OTHELLO_GAMES, Game
from othello_arena.i18n import N_, _
from othello_arena.players.count_stone import count_stone_player
from othello_arena.players.engine import EngineSettings, engine_player
from othello_arena.players.entry import Listing, PlayerEntry
from othello_arena.players.mcts_player import MctsPlayer, MctsSettings
from othello_arena.players.methods import BUILT_IN_METHODS
from othello_arena.players.player import Player
from othello_arena.players.random_player import random_player
from othello_arena.players.rules_player import RulesSettings, rules_player
from othello_arena.players.stored import outside_players, trained_players
from othello_arena.players.trained import load_model, verify
from othello_arena.settings import Settings, changed
from othello_arena.storage.model_file import ModelFileError
from othello_arena.storage.model_store import files_named, last_known_names
from othello_arena.storage.names import name_key

HUMAN = "human"
KEYWORDS = ("self", "simple")
"""What a learner's `opponent` may be besides a player, so that no new player may be called so."""
SCRIPT_PLAYERS: dict[str, PlayerEntry] = {}
"""Players that a script has added for as long as it runs, by the keys of their names."""


def _human(_game: Game, _settings: Settings) -> Player:
    raise UserError(_("'human' plays only in the window."))


BUILT_IN = (
    PlayerEntry(HUMAN, N_("You"), N_("A person at this computer."), ALL_GAMES, Settings, _human),
    PlayerEntry(
        "random",
        N_("Random"),
        N_("Plays any legal move."),
        ALL_GAMES,
        Settings,
        lambda game, _settings: random_player(game),
    ),
    PlayerEntry(
        "count-stone",
        N_("Count Stone"),
        N_("Flips as many discs as it can."),
        OTHELLO_GAMES,
        Settings,
        lambda game, _settings: count_stone_player(game),
    ),
    PlayerEntry(
        "rules",
        N_("Rules"),
        N_("Follows a checklist: win, block, fork, take the centre."),
        CONNECT_GAMES,
        RulesSettings,
        rules_player,
    ),
    PlayerEntry(
        "mcts",
        N_("Monte Carlo"),
        N_("Plays a thousand random games before each move."),
        ALL_GAMES,
        MctsSettings,
        MctsPlayer,
    ),
    PlayerEntry(
        "engine",
        N_("Engine"),
        N_("Searches ahead with well-trained patterns."),
        ALL_GAMES,
        EngineSettings,
        engine_player,
    ),
)


def is_reserved(name: str) -> bool:
    """Whether it is a keyword, or the name of anyone but the user's trained opponents."""
    names = (name_key(entry.name) for entry in (*BUILT_IN, *outside_players().entries))
    return name_key(name) in {*KEYWORDS, *BUILT_IN_METHODS, *SCRIPT_PLAYERS, *names}


def is_taken(name: str) -> bool:
    """Whether it is reserved, or a trained opponent has it in any game."""
    names = (name_key(entry.name) for entry in trained_players().entries)
    return is_reserved(name) or name_key(name) in names


def is_registered(name: str, game: Game) -> bool:
    """Whether a player of this game answers to it."""
    return any(game.id in entry.games for entry in _named(name_key(name)))


def list_players(game: Game) -> Listing:
    """All who play this game. It reads the user's models, so keep it off the window's thread."""
    everyone, problems = _all_players()
    entries = []
    for entry in everyone:
        if game.id in entry.games:
            try:
                if entry.is_own_model and entry.path and entry.model:
                    verify(entry.path, entry.model)
                entries.append(entry)
            except ModelFileError as error:
                problems.append(str(error))
    return Listing(entries, problems)


def create_player(spec: str, game: Game, **changes: object) -> Player:
    """From `NAME[:key=value,...]`, with any further settings."""
    name, options = read_spec(spec)
    entry = find_player(name, game)
    try:
        settings = changed(entry.settings(), {**options, **changes})
    except UserError as error:
        raise UserError(f"{entry.name}: {error}") from None
    return entry.build(game, settings)


def create_seated_player(spec: str, game: Game) -> Player:
    """From a stored spec. A name there never means a model that has been given it since."""
    name, _options = read_spec(spec)
    if (entry := find_player(name, game)).is_own_model and entry.spec != name:
        raise _gone(name)
    return create_player(spec, game)


def read_spec(spec: str) -> tuple[str, dict[str, str]]:
    """The name, and the settings as they were typed."""
    name, _colon, options = spec.partition(":")
    pairs = (option.partition("=") for option in options.split(",") if option.strip())
    return name, {key.strip().lower(): value.strip() for key, _equals, value in pairs}


def find_player(name: str, game: Game) -> PlayerEntry:
    key = name_key(name)
    named = [entry for entry in BUILT_IN if entry.name == key] or _named(key)
    for entry in named:
        if game.id in entry.games:
            return entry
    for path in files_named(game.id, name):
        load_model(path)  # it was skipped, and this raises the reason
    if named:
        games = ", ".join(dict.fromkeys(id for entry in named for id in entry.games))
        raise UserError(
            _("'{name}' does not play {game}; it plays {games}.").format(
                name=name, game=game.id, games=games
            )
        )
    if gone := last_known_names().get(key):
        raise _gone(gone)
    everyone, problems = _all_players()
    names = [entry.name for entry in everyone if game.id in entry.games]
    unknown = _("Unknown player {name!r}.").format(name=name)
    for guess in difflib.get_close_matches(key, names, 1):
        unknown = _("Unknown player {name!r}. Did you mean {guess!r}?").format(
            name=name, guess=guess
        )
    raise UserError(" ".join([unknown, *problems[:1]]))  # it may be in a file that was skipped


def _named(key: str) -> list[PlayerEntry]:
    """The model with that spec, those with that name, and those who had it before a renaming."""
    entries = _all_players().entries
    renamed = (e for e in entries if e.model and key in map(name_key, e.model.former_names))
    named = (entry for entry in entries if name_key(entry.name) == key)
    return [*(entry for entry in entries if entry.spec == key), *named, *renamed]


def _gone(name: str) -> UserError:
    return UserError(_("'{name}' is no longer among your opponents.").format(name=name))


def _all_players() -> Listing:
    trained, outside = trained_players(), outside_players()
    entries = [*BUILT_IN, *trained.entries, *outside.entries, *SCRIPT_PLAYERS.values()]
    return Listing(entries, trained.problems + outside.problems)
