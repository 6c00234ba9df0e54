"""SGF, in which Othello is game 2."""

import re
from functools import cache, lru_cache

from othello_arena.errors import UserError
from othello_arena.games.game import Game, Position, Side
from othello_arena.games.notation import PASS_WORDS, UnreadableError, normalise, validate_position
from othello_arena.i18n import _
from othello_arena.records.properties import MOVE_KEYS, Properties, written
from othello_arena.records.record import Heading, Record, not_played_here, othello_of_size, replayed

OTHELLO = "2"
SETUP_KEYS = ("AB", "AW", "AE")
LEADS = {"b+": 1, "w+": -1, "0": 0, "dr": 0}
"""By the first two characters of a result."""
TWO_LETTERS = re.compile("[a-h]{2}")


def is_sgf(properties: Properties) -> bool:
    """As against GGF, which names its game in words and has none of these."""
    return properties["GM"].isdigit() or any(properties[key] for key in ("FF", "SZ", "AB"))


def read(properties: Properties) -> Record:
    if properties["GM"] not in ("", OTHELLO):
        raise not_played_here("Go" if properties["GM"] == "1" else f"GM[{properties['GM']}]")
    if properties.later_keys.intersection(SETUP_KEYS):
        raise UnreadableError(_("it changes the board by hand after the first move"))
    game = othello_of_size(properties["SZ"] or "8")
    heading = Heading(
        (properties["PB"], properties["PW"]),
        properties["DT"],
        properties["EV"] or properties["PC"],
        LEADS.get(properties["RE"].lower()[:2]),
    )
    words = list(map(_word, properties.moves))
    return replayed(game, _start(game, properties), words, heading, properties.sides)


def write(record: Record) -> str:
    game, start = record.game, record.start
    if game.family != "othello":
        raise UserError(_("SGF cannot hold Connect games. Use another format."))
    heading = written(
        FF="4",
        GM=OTHELLO,
        CA="UTF-8",
        SZ=str(game.columns),
        EV=record.event,
        DT=record.date,
        PB=record.names[0],
        PW=record.names[1],
        RE=_result(record),
    )
    for key, side in zip(SETUP_KEYS, Side, strict=False):
        if discs := start.discs(side):
            heading += key + "".join(f"[{game.move_name(c)}]" for c in game.cells if discs >> c & 1)
    moves = [
        f";{MOVE_KEYS[side]}[{'' if name == 'pass' else name}]" for side, name in record.turns()
    ]
    return f"(;{heading}PL[{MOVE_KEYS[start.side]}]{''.join(moves)})"


@lru_cache(maxsize=1024)
def _word(point: str) -> str:
    """Programs write f5 either so, or as `fe` in the manner of Go."""
    word = normalise(point)
    if word in ("", "tt", *PASS_WORDS):
        return "pass"
    return f"{word[0]}{ord(word[1]) - ord('a') + 1}" if TWO_LETTERS.fullmatch(word) else word


def _start(game: Game, properties: Properties) -> Position:
    """The usual four discs are there unless the file puts something else on their cells."""
    black, white, empty = (_cells(game, properties, key) for key in SETUP_KEYS)
    untouched = ~(black | white | empty)
    discs = black & ~white | game.start.me & untouched, white | game.start.opp & untouched
    side = next(iter(properties.sides), Side.FIRST)
    if properties["PL"] and "PL" not in properties.later_keys:
        side = Side(properties["PL"].upper() in ("W", "2"))
    return validate_position(game, Position(discs[side], discs[side.other], side))


def _cells(game: Game, properties: Properties, key: str) -> int:
    """`a1:c2` is a rectangle."""
    cells, places = 0, _places(game)
    for value in filter(None, properties.values(key)):
        corners = [_word(corner) for corner in value.split(":")]
        if not set(corners) <= places.keys():
            raise UnreadableError(_("its starting position cannot be read"))
        (left, top), (right, bottom) = places[corners[0]], places[corners[-1]]
        for row in range(top, bottom + 1):
            cells |= sum(1 << game.cell_at(column, row) for column in range(left, right + 1))
    return cells


@cache
def _places(game: Game) -> dict[str, tuple[int, int]]:
    return {game.move_name(cell): game.locate(cell) for cell in game.cells}


def _result(record: Record) -> str:
    if record.outcome is None:
        return ""
    winner, score, resigned = record.outcome
    return "0" if winner is None else f"{MOVE_KEYS[winner]}+{'R' if resigned else abs(score)}"
