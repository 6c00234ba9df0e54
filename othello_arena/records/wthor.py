"""WTHOR, the French federation's database: a file of games a year, and two lists of names."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from othello_arena.games.game import GAMES
from othello_arena.games.notation import UnreadableError
from othello_arena.i18n import _
from othello_arena.records.record import Found, Heading, Record, replayed

HEADER = struct.Struct("<4xIHHBB2x")
"""After the date of the file: games, names, the year of the games, board size, kind of games."""
GAME = struct.Struct("<HHHBx60s")
"""Tournament, black, white, black's discs, and each move as ten times its row plus its column."""
CENTURIES = (19, 20, 21)
PLAYER_BYTES, TOURNAMENT_BYTES = 20, 26
MAX_NAMES = 1 << 16
WORDS = [
    f"{'abcdefgh'[code % 10 - 1]}{code // 10}" if 1 <= code % 10 <= 8 and code > 10 else str(code)
    for code in range(256)
]


class Names(NamedTuple):
    players: dict[int, str]
    tournaments: dict[int, str]


def is_wthor(data: bytes) -> bool:
    """It starts with the date on which it was made, in bytes that no text starts with."""
    return len(data) >= HEADER.size and data[0] in CENTURIES and data[2] <= 12 and data[3] <= 31


def count(data: bytes) -> int:
    return (len(data) - HEADER.size) // GAME.size


def find(data: bytes, folder: Path | None) -> Iterator[Found]:
    """With the names that `folder` has. A file that was cut short ends with a short game."""
    games, name_count, year, size, kind = HEADER.unpack_from(data)
    if name_count and not games:
        raise UnreadableError(_("This WTHOR file holds only names. Open a .wtb file beside it."))
    if size not in (0, 8) or kind:
        raise UnreadableError(_("Only WTHOR files of 8×8 games can be read."))
    end = max(len(data), min(HEADER.size + games * GAME.size, len(data) + 1))
    names = Names(_list(folder, ".jou", PLAYER_BYTES), _list(folder, ".trn", TOURNAMENT_BYTES))
    starts = range(HEADER.size, end, GAME.size)
    return (Found(partial(read, data[at : at + GAME.size], year, names)) for at in starts)


def read(data: bytes, year: int, names: Names) -> Record:
    if len(data) < GAME.size:
        raise UnreadableError(_("the file is cut short here"))
    tournament, black, white, discs, moves = GAME.unpack(data)
    game = GAMES["othello"]
    heading = Heading(
        (names.players.get(black, ""), names.players.get(white, "")),
        str(year),
        names.tournaments.get(tournament, ""),
        2 * discs - len(game.cells),
    )
    return replayed(game, game.start, [WORDS[code] for code in moves.rstrip(b"\0")], heading)


def _list(folder: Path | None, suffix: str, width: int) -> dict[int, str]:
    """Empty if the file is not there, in any letter case: the games are still worth having."""
    data = b""
    with suppress(OSError):
        paths = {path.name.lower(): path for path in folder.iterdir()} if folder else {}
        if path := paths.get(f"wthor{suffix}") or paths.get(f"wth{suffix}"):
            with path.open("rb") as file:
                data = file.read(HEADER.size + MAX_NAMES * width)
    starts = range(HEADER.size, len(data), width)
    return dict(enumerate(data[at : at + width].split(b"\0")[0].decode("latin-1") for at in starts))
