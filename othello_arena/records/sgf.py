"""SGF, in which Othello is game 2."""

import re
from functools import cache, lru_cache

from othello_arena.games.game import Game, Position, Side
from othello_arena.games.notation import UnreadableError, normalise, validate_position
from othello_arena.games.rules import PASS
from othello_arena.games.tokens import PASS_WORDS
from othello_arena.i18n import _
from othello_arena.records.properties import MOVE_KEYS, Properties, written
from othello_arena.records.record import (
    Heading,
    Record,
    disc_lead,
    not_played_here,
    othello_of_size,
    replayed,
)

OTHELLO = "2"
SETUP_KEYS = ("AB", "AW", "AE")
RESULT = re.compile(r"([bw])\+(\d{1,3})?|0|draw")
TWO_LETTERS = re.compile("[a-h]{2}")


def is_sgf(properties: Properties) -> bool:
    """GGF has the same syntax, but names its game in words and has none of these properties."""
    return properties["GM"].isdigit() or any(properties[key] for key in ("FF", "SZ", "AB"))


def read(properties: Properties) -> Record:
    if properties["GM"] not in ("", OTHELLO):
        raise not_played_here("Go" if properties["GM"] == "1" else f"GM[{properties['GM']}]")
    if "anti" in properties["RU"].lower():
        raise not_played_here("Anti-Othello")
    if properties.later_keys.intersection(SETUP_KEYS):
        raise UnreadableError(_("it changes the board by hand after the first move"))
    game = othello_of_size(properties["SZ"] or "8")
    heading = Heading(
        (properties["PB"], properties["PW"]),
        properties["DT"],
        properties["EV"] or properties["PC"],
        _lead(properties["RE"]),
    )
    words = list(map(_word, properties.moves))
    record = replayed(game, _start(game, properties), words, heading, properties.sides)
    turns = list(properties.values("PL"))
    if (
        len(turns) > 1
        and game.legal_moves(end := record.end()) == [PASS]
        and _side(turns[-1]) != end.side
    ):
        return record._replace(moves=(*record.moves, PASS))
    return record


def write(record: Record) -> str:
    """Passes are left out, as Edax stops at one. After a last pass, `PL` says whose turn it is."""
    game, start = record.game, record.start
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
    moves = [f";{MOVE_KEYS[side]}[{name}]" for side, name in record.turns() if name != "pass"]
    if record.moves[-1:] == (PASS,):
        moves.append(f";PL[{MOVE_KEYS[record.end().side]}]")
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
    turns = list(properties.values("PL"))
    if len(turns) > ("PL" in properties.later_keys) and turns[0]:
        side = _side(turns[0])
    return validate_position(game, Position(discs[side], discs[side.other], side))


def _side(colour: str) -> Side:
    return Side(colour.upper() in ("W", "2"))


def _lead(result: str) -> int | None:
    if not (found := RESULT.match(result.lower())):
        return None
    if not found[1]:
        return 0
    return (disc_lead(int(found[2] or 0)) or 1) * (1 if found[1] == "b" else -1)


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
