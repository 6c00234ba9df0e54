"""Who takes part in a tournament: players by name, and the files that a command line names."""

import glob
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from othello_arena.errors import UserError
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.players.registry import is_registered
from othello_arena.players.trained import verify
from othello_arena.storage.model_file import SUFFIX as MODEL_SUFFIX
from othello_arena.storage.model_file import read_info
from othello_arena.storage.names import name_key
from othello_arena.storage.notices import cannot_use, printable

MAX_ENTRANTS = 100
PYTHON_SUFFIX = ".py"
FILE_SUFFIXES = (PYTHON_SUFFIX, MODEL_SUFFIX)


class Entrant(NamedTuple):
    name: str
    """A player's spec, or a file's stem."""
    path: Path | None = None

    @property
    def is_code(self) -> bool:
        return self.path is not None and self.path.suffix.lower() == PYTHON_SUFFIX


def typed_entrants(words: Sequence[str], game: Game) -> list[Entrant]:
    """Read a command line's players. This alone turns text into a file to run; it runs none."""
    _check_count(len(words))
    entrants = [entrant for word in words for entrant in _entrants_of(word, game)]
    _check_count(len(entrants))
    earlier: dict[str, Entrant] = {}
    for entrant in entrants:
        other = earlier.setdefault(name_key(entrant.name), entrant)
        if other is not entrant and (entrant.path or other.path):
            both = f"{other.path or other.name} and {entrant.path or entrant.name}"
            raise UserError(printable(f"{both} would both be named '{entrant.name}'."))
        if entrant.path:
            _check_file(entrant, entrant.path, game)
    return entrants


def check_field(entrants: Sequence[Entrant]) -> None:
    if len(entrants) < 2 or len({name_key(one.name) for one in entrants}) < len(entrants):
        raise UserError(_("A tournament needs two players or more, each named once."))


def _check_count(count: int) -> None:
    if count > MAX_ENTRANTS:
        raise UserError(f"A tournament takes at most {MAX_ENTRANTS} players, not {count}.")


def _entrants_of(word: str, game: Game) -> Iterator[Entrant]:
    if Path(word).suffix.lower() not in FILE_SUFFIXES or is_registered(word, game):
        yield Entrant(word)
        return
    # Windows' shells leave a pattern for the program to expand.
    matches = [] if Path(word).exists() else sorted(glob.glob(word))  # noqa: PTH207
    for path in map(Path, matches or [word]):
        yield Entrant(printable(unicodedata.normalize("NFC", path.stem)), path)


def _check_file(entrant: Entrant, path: Path, game: Game) -> None:
    if not path.is_file():
        raise UserError(cannot_use(path, "there is no such file"))
    if is_registered(entrant.name, game):
        reason = f"there is already a player named '{entrant.name}', so rename the file"
        raise UserError(cannot_use(path, reason))
    if not entrant.is_code:
        verify(path, info := read_info(path))
        if info.game != game.id:
            raise UserError(cannot_use(path, f"it plays {info.game}, not {game.id}"))
