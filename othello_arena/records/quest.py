"""JSON, as Othello Quest serves a game, and any other object that has a list of moves."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from othello_arena.games.game import GAMES, Outcome, Side
from othello_arena.games.notation import move_words, normalise, read_position
from othello_arena.records.record import (
    Found,
    Heading,
    Record,
    damaged,
    not_played_here,
    replayed,
)

OPENING = re.compile(r'(?:\[\s*+)?\{\s*+"[^"\n{]*+"\s*+:')
GAME_TYPES = ("reversi", "reversi1", "reversix", "othello")
"""Quest's are the five-minute game, the one-minute game and XOT."""
_REST_OF_LINE = re.compile(r"[^\n]{0,100000}")

type Json = dict[str, Any]


def scan(text: str, at: int) -> tuple[list[Found], int]:
    """The games of the JSON value that starts at `at`, and where it ends."""
    # A value on a line of its own is decoded alone, so that a damaged one spares the next.
    line = _REST_OF_LINE.match(text, at) if not at or text[at - 1] == "\n" else None
    alone = line and line[0].rstrip().endswith("}") and text.startswith("\n{", line.end())
    source, start = (line[0], 0) if line and alone else (text, at)
    try:
        value, end = json.JSONDecoder().raw_decode(source, start)
        games = list(_games(value))
    except ValueError, RecursionError:
        end = at + len(source) - start
        return [Found(_damaged, at, end, complete=False)], end
    end += at - start
    return [Found(partial(read, game), at, end) for game in games], end


def read(entry: Json) -> Record:
    if (game_type := _text(entry, "gtype").lower()) not in ("", *GAME_TYPES):
        raise not_played_here(game_type)
    game, position = GAMES["othello"], _position(entry)
    start = read_position(game, _text(position, "startPos"))
    steps = position["moves"] if isinstance(position["moves"], list) else [position["moves"]]
    words = [word for step in steps for word in _words(step)]
    players = entry.get("players")
    if not isinstance(players, list):
        players = [entry.get("black"), entry.get("white")]
    first, second = map(_name, [*players, "", ""][:2])
    date = _text(entry, "created") or _text(entry, "date")
    record = replayed(game, start, words, Heading((first, second), date))
    if record.outcome or not steps:
        return record
    # A last step such as LOSE:RESIGN is from the side whose turn it is.
    mover, status = Side((start.side + len(record.moves)) % 2), _text(steps[-1], "s")
    winners = {"WIN": mover, "LOSE": mover.other, "DRAW": None}
    if (verdict := status.partition(":")[0]) in winners:
        timed_out = verdict != "DRAW" and ":TIME" in status
        return record._replace(outcome=Outcome(winners[verdict], 0, True, timed_out))
    return record


def _games(value: object) -> Iterator[Json]:
    if isinstance(value, dict) and isinstance(_position(value).get("moves"), list | str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _games(item)


def _position(entry: Json) -> Json:
    position = entry.get("position")
    return position if isinstance(position, dict) else entry


def _words(step: object) -> list[str]:
    if isinstance(step, dict) and "m" not in step and step.keys() <= {"s", "t"}:
        return []
    move = normalise(_text(step, "m") or _text(step, "move") or str(step))
    return ["pass"] if move == "-" else move_words(GAMES["othello"], move) or move.split()


def _name(player: object) -> str:
    return player if isinstance(player, str) else _text(player, "name") or _text(player, "id")


def _text(holder: object, key: str) -> str:
    value = holder.get(key) if isinstance(holder, dict) else None
    return value if isinstance(value, str) else ""


def _damaged() -> Record:
    raise damaged()
