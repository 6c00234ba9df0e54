"""The opponents on offer in a game, with their ratings, weakest first."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple

import msgspec

from othello_arena.arena.rating import Rating
from othello_arena.games.game import Game
from othello_arena.i18n import _, ngettext
from othello_arena.players.cast import Character
from othello_arena.players.characters import character_of, style_of
from othello_arena.players.entry import PlayerEntry
from othello_arena.players.levels import level_specs
from othello_arena.players.registry import HUMAN, find_player, list_players
from othello_arena.players.trained import missing_method
from othello_arena.resources import bundled
from othello_arena.storage.model_file import ModelInfo, SnapshotInfo
from othello_arena.storage.model_store import model_spec, own_models
from othello_arena.storage.names import name_key
from othello_arena.storage.snapshots import key_of

RATINGS_FILE = "ratings.json"
DEFAULT_ERROR = 60.0
"""The standard error assumed for a model's rating that is not on its learning curve."""


@dataclass(frozen=True)
class Opponent:
    """An opponent as the window lists it. Its text is already translated."""

    spec: str
    title: str
    description: str
    origin: Literal["built-in", "bundled", "user", "outside"]
    rating: float | None
    model: ModelInfo | None = None
    character: Character | None = None
    level: int | None = None


class Roster(NamedTuple):
    opponents: list[Opponent]
    problems: list[str]


@cache
def measured_ratings(game: Game) -> dict[str, Rating]:
    """Load the ratings of the opponents that come with the program, by spec."""
    stored = (bundled("trained") / RATINGS_FILE).read_bytes()
    return msgspec.json.decode(stored, type=dict[str, dict[str, Rating]])[game.id]


def measured_rating(game: Game, spec: str) -> Rating | None:
    *_lower, top_level = level_specs(game)
    return measured_ratings(game).get(top_level if name_key(spec) == "engine" else name_key(spec))


def known_rating(game: Game, spec: str) -> Rating | None:
    """Look up a measured or trained rating. Changed settings have none. It reads model files."""
    if measured := measured_rating(game, spec):
        return measured
    name = spec.partition(":")[0]
    if info := find_player(name, game).model:
        ratings = {spec_at(name, age): age.rating for age in info.ages} | {name: info.rating}
        if spec in ratings:
            return with_error(info, ratings[spec])
    return None


def with_error(info: ModelInfo, rating: float) -> Rating:
    """Pair one of a model's ratings with the standard error that it was measured with."""
    errors = {point.rating: point.error for point in info.curve}
    return Rating(rating, errors.get(rating) or DEFAULT_ERROR)


def spec_at(name: str, age: SnapshotInfo) -> str:
    return f"{name}:age={key_of(age)}"


def snapshots_of(opponent: Opponent) -> list[Opponent]:
    """List a trained opponent's snapshots as opponents, from the earliest."""
    if (info := opponent.model) is None:
        return []
    return [
        replace(
            opponent,
            spec=spec_at(opponent.spec, age),
            title=_title_at(opponent.title, age),
            rating=age.rating,
            model=_info_at(info, age),
        )
        for age in info.ages
    ]


def _title_at(name: str, age: SnapshotInfo) -> str:
    if age.games is None:
        return _("{name} at {seconds:g} s").format(name=name, seconds=age.seconds)
    if age.games == 0:
        return _("{name}, newborn").format(name=name)
    words = ngettext("{name} after {count:,} game", "{name} after {count:,} games", age.games)
    return words.format(name=name, count=age.games)


def _info_at(info: ModelInfo, age: SnapshotInfo) -> ModelInfo:
    then = min(info.curve, key=lambda point: abs(point.seconds - age.seconds), default=info)
    games = then.games if age.games is None else age.games
    return msgspec.structs.replace(
        info, seconds=age.seconds, rating=age.rating, games=games, ages=()
    )


def with_snapshots(opponents: list[Opponent]) -> dict[str, Opponent]:
    """Index the opponents and their snapshots by spec."""
    return {one.spec: one for opponent in opponents for one in (opponent, *snapshots_of(opponent))}


def typed_spec(spec: str, names: Mapping[str, str]) -> str:
    """Write a stored spec as a user would type it. `names` is from `last_known_names`."""
    name, colon, settings = spec.partition(":")
    return names.get(name, name) + colon + settings


def roster(game: Game) -> Roster:
    """List the opponents. It reads every model file, so keep it off the window's thread."""
    entries, problems = list_players(game)
    opponents = [opponent for entry in entries for opponent in _opponents(game, entry)]
    opponents.sort(key=lambda opponent: math.inf if opponent.rating is None else opponent.rating)
    return Roster(opponents, problems)


def unplayable() -> list[Opponent]:
    """List the user's models whose method is not loaded, in every game. It reads their files."""
    return [
        Opponent(model_spec(info.id), info.name, reason, "user", info.rating, info)
        for info in own_models().models.values()
        if (reason := missing_method(info))
    ]


def _opponents(game: Game, entry: PlayerEntry) -> list[Opponent]:
    ratings = {spec: rating.value for spec, rating in measured_ratings(game).items()}
    if entry.name == HUMAN:
        return []
    if entry.name == "engine":
        return [
            _level(game, level, spec, ratings.get(spec))
            for level, spec in enumerate(level_specs(game), 1)
        ]
    name, description, model = entry.name, _(entry.description), entry.model
    if entry.outside:
        return [Opponent(name, name, description, "outside", None)]
    if model and entry.is_own_model:
        return [Opponent(entry.spec, name, description, "user", model.rating, model)]
    origin: Literal["bundled", "built-in"] = "bundled" if model else "built-in"
    return [Opponent(name, _(entry.title), description, origin, ratings.get(name), model)]


def _level(game: Game, level: int, spec: str, rating: float | None) -> Opponent:
    character = character_of(game, level)
    title = _("{name} (level {level})").format(name=_(character.name), level=level)
    return Opponent(spec, title, style_of(game, level), "built-in", rating, None, character, level)
