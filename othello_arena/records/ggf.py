"""GGF, the format of the GGS server and of NBoard."""

import re
from functools import lru_cache

from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import board_string, normalise
from othello_arena.games.tokens import PASS_WORDS
from othello_arena.records.properties import MOVE_KEYS, Properties, written
from othello_arena.records.record import (
    Heading,
    Record,
    not_played_here,
    othello_of_size,
    read_setup,
    replayed,
)

RESULT = re.compile(r"([-+]?\d+(?:\.\d*)?)(?::(\w))?")
"""Black's score, and a mark: `r` resigned, `t` out of time, `l` adjourned or `s` agreed."""


def read(properties: Properties) -> Record:
    name, board = normalise(properties["GM"]), properties["BO"].split(maxsplit=1)
    if name in GAMES and GAMES[name].family == "connect":
        game = GAMES[name]
    elif name in ("", "othello", "reversi"):
        size = board[0] if board else re.sub(r"^\D*(\d*).*", r"\1", properties["TY"])
        game = othello_of_size(size or "8")
    else:
        raise not_played_here(properties["GM"])
    if "a" in properties["TY"].lower() and re.fullmatch(r"[\dabkrsw]+", properties["TY"].lower()):
        raise not_played_here("Anti-Othello")
    start = read_setup(game, board[-1]) if board else game.start
    result = RESULT.match(properties["RE"])
    score, mark = result.groups() if result else (None, None)
    heading = Heading(
        (properties["PB"], properties["PW"]),
        properties["DT"],
        properties["PC"],
        float(score) if score and mark != "l" else None,
        resigned=mark == "r",
        timed_out=mark == "t",
    )
    return replayed(game, start, list(map(read_word, properties.moves)), heading, properties.sides)


@lru_cache(maxsize=1024)
def read_word(move: str) -> str:
    """The move alone, from `F5/evaluation/time`."""
    word = normalise(move.partition("/")[0])
    return "pass" if word in PASS_WORDS else word


def write_word(name: str) -> str:
    return "PA" if name == "pass" else name.upper()


def write(record: Record, clock: int = 0) -> str:
    """`clock` is the seconds that each side has."""
    game = record.game
    heading = written(
        GM="Othello" if game.family == "othello" else game.id,
        PC=record.event,
        DT=record.date.replace("-", "."),
        PB=record.names[0],
        PW=record.names[1],
        RE=_result(record),
        TI=f"{clock // 60}:{clock % 60:02}" if clock else "",
        TY=str(game.columns),
        BO=f"{game.columns} {board_string(game, record.start, '*O-')}",
    )
    moves = "".join([f"{MOVE_KEYS[side]}[{write_word(name)}]" for side, name in record.turns()])
    return f"(;{heading}{moves};)"


def _result(record: Record) -> str:
    if record.outcome is None:
        return "?"
    winner, score, resigned, timed_out = record.outcome
    if not resigned or winner is None:  # NBoard refuses the mark of an agreed score
        return f"{score:+.3f}"
    cells = len(record.game.cells)
    return (
        f"{score or (cells if winner == Side.FIRST else -cells):+.3f}:{'t' if timed_out else 'r'}"
    )
