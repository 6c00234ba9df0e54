"""The places that a screen can lead to, as plain values. The router makes each one's screen."""

from dataclasses import dataclass

from othello_arena.coach import opening_names
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.play.session import GameSession
from othello_arena.play.subject import Subject
from othello_arena.storage.ids import Id


class Route:
    """A screen, and what it needs in order to open."""


class Back(Route):
    """The screen that a sub-screen was opened from, as it was left. Otherwise, the menu."""


class Menu(Route): ...


class Unfinished(Route): ...


class Select(Route): ...


class Options(Route): ...


class TwoPeople(Route): ...


@dataclass(frozen=True)
class Board(Route):
    session: GameSession


@dataclass(frozen=True)
class Challenge(Route):
    """Choosing an opponent for a practice game that goes on after `moves`."""

    game: Game
    start: Position
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class HowToPlay(Route):
    game: Game


class Learn(Route): ...


@dataclass(frozen=True)
class Lessons(Route):
    game: Game


@dataclass(frozen=True)
class Lesson(Route):
    game: Game
    id: str


@dataclass(frozen=True)
class Puzzles(Route):
    game: Game
    daily: bool = False


@dataclass(frozen=True)
class Drills(Route):
    game: Game
    only: tuple[Id, ...] = ()
    """The drills to go through, due or not. With none, it is those that are due."""


@dataclass(frozen=True)
class Openings(Route):
    game: Game


@dataclass(frozen=True)
class Opening(Route):
    game: Game
    opening: opening_names.Opening
    side: Side


class Games(Route): ...


@dataclass(frozen=True)
class Review(Route):
    subject: Subject


class Editor(Route): ...


class Arena(Route): ...


class Train(Route):
    """The form for a new run, or the live panel if a run is going."""


class Live(Route): ...


class Gallery(Route): ...


@dataclass(frozen=True)
class Story(Route):
    """The page of one of the user's own opponents: its ages, and its games against the user."""

    game: Game
    spec: str


class Compare(Route): ...


class Glossary(Route): ...


class Profiles(Route): ...


class Progress(Route): ...


class Settings(Route): ...
