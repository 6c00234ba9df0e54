"""SGF, in which Othello is game 2."""

import re
from functools import cache, lru_cache

from othello_arena.games.game import Game, Position, Side
from othello_arena.games.notation import UnreadableError, normalise, validate_position
from othello_arena.games.rules import PASS
from othello_arena.games.tokens import PASS_WORDS
from othello_arena.games.tree import GameNode
from othello_arena.i18n import _
from othello_arena.records.annotations import NoteReader, Tree
from othello_arena.records.properties import (
    MOVE_KEYS,
    Properties,
    escaped,
    long_text,
    tokens,
    written,
)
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
SIGNS = {"?!": "DO[]", "?": "BM[1]", "??": "BM[2]", "!?": "IT[]", "!": "TE[1]", "!!": "TE[2]"}
NOTE_KEYS = ("C", "DO", "BM", "IT", "TE")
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
    if properties.later_keys.keys() & SETUP_KEYS:
        raise _set_up_late()
    game = othello_of_size(properties["SZ"] or "8")
    heading = Heading(
        (properties["PB"], properties["PW"]),
        properties["DT"],
        properties["EV"] or properties["PC"],
        _lead(properties["RE"]),
        timed_out=properties["RE"][1:3].lower() == "+t",
    )
    words = list(map(_word, properties.moves))
    record = replayed(game, _start(game, properties), words, heading, properties.sides)
    turns = list(properties.values("PL"))
    if (
        len(turns) > 1
        and properties.later_keys.get("PL", 0) == len(words)
        and game.legal_moves(end := record.end()) == [PASS]
        and _side(turns[-1]) != end.side
    ):
        return record._replace(moves=(*record.moves, PASS))
    return record


def read_notes(record: Record, text: str) -> Record:
    """Add the variations, comments and signs of the record's whole text."""
    reader, moved = NoteReader(record), False
    try:
        for key, value in tokens(text):
            if reader.full:
                break
            if key == "(":
                reader.open(instead=False)
            elif key == ")":
                reader.close()
            elif key in MOVE_KEYS:
                reader.play([_word(value)], _side(key))
            elif key == "PL" and value:
                reader.give_turn(_side(value))
            elif key == "C":
                reader.comment(long_text(value))
            elif key in NOTE_KEYS:
                reader.sign(_sign(key, value))
            elif key in SETUP_KEYS and moved:
                reader.fault(_set_up_late())
            moved = moved or key in (*MOVE_KEYS, ")")
    except UnreadableError as error:
        reader.fault(error)
    return reader.finish()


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
    heading += f"PL[{MOVE_KEYS[start.side]}]"
    if record.notes:
        tree = Tree.of(record)
        return f"(;{heading}{_notes(tree, tree.root)}{_sequence(tree, tree.root)})"
    moves = [f";{MOVE_KEYS[side]}[{name}]" for side, name in record.turns() if name != "pass"]
    if record.moves[-1:] == (PASS,):
        moves.append(f";PL[{MOVE_KEYS[record.end().side]}]")
    return f"(;{heading}{''.join(moves)})"


def _sequence(tree: Tree, node: GameNode) -> str:
    """All that follows a node. An empty first subtree ends the game where variations go on."""
    lines = [_node(tree, child) + _sequence(tree, child) for child in node.children]
    if lines and node is tree.end:
        lines.insert(0, ";")
    return "".join(f"({line})" for line in lines) if len(lines) > 1 else "".join(lines)


def _node(tree: Tree, node: GameNode) -> str:
    assert node.move is not None
    side, notes = node.position.side, _notes(tree, node)
    if node.move != PASS:
        return f";{MOVE_KEYS[side.other]}[{node.game.move_name(node.move)}]{notes}"
    implied = len(node.children) == 1 and node is not tree.end and not notes
    return "" if implied else f";PL[{MOVE_KEYS[side]}]{notes}"


def _notes(tree: Tree, node: GameNode) -> str:
    comment = f"C[{escaped(node.comment)}]" if node.comment else ""
    return SIGNS.get(tree.signs.get(node, ""), "") + comment


def _sign(key: str, value: str) -> str:
    """The value 2 doubles a sign."""
    signs = [sign for sign, written in SIGNS.items() if written.startswith(key)]
    return signs[-1 if value.strip() == "2" else 0]


def _set_up_late() -> UnreadableError:
    return UnreadableError(_("it changes the board by hand after the first move"))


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
    winner, score, resigned, timed_out = record.outcome
    margin = "T" if timed_out else "R" if resigned else abs(score)
    return "0" if winner is None else f"{MOVE_KEYS[winner]}+{margin}"
