"""PGN, as Othello programs and sites have borrowed it from chess. Black moves first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import itemgetter

from othello_arena.games.game import GAMES, Game, Position, Side
from othello_arena.games.notation import UnreadableError, board_string, move_words, normalise
from othello_arena.i18n import _
from othello_arena.records.record import Heading, Record, iso_date, one_line, read_setup, replayed
from othello_arena.records.transcript import moves_among

TAG = re.compile(r'\[\s*(\w+)\s*["“]((?:\\.|[^\\\n]){0,2000}?)["”]\s*\]')
RESULT = re.compile(r"(?<!\S)(?:(\d{1,2})-(\d{1,2})|1/2-1/2|½-½|\*)(?!\S)")
TOKEN = re.compile(
    rf"(?P<tag>{TAG.pattern})|(?P<comment>\{{[^{{}}]*\}}|[;%#].*|\$\d+)|(?P<result>{RESULT.pattern})"
    r"|(?P<bracket>[()])|(?P<text>(?:(?:\d+\.|[a-hA-H]\d)\s+)+|[^\s\[{;%#$()]+|\S)"
)
"""A run of plain moves is one token, for speed."""
FEN = re.compile(r"([pP1-8/]{7,})\S*\s+([bw])\b.*")
FEN_MARKS = str.maketrans("pP", "XO") | {ord(str(run)): "-" * run for run in range(1, 9)}
ESCAPE = re.compile(r'\\([\\"])')
LINE = re.compile(r"\S.{0,78}(?= |$)")


@dataclass
class Section:
    """One game's part of a file."""

    tags: dict[str, str] = field(default_factory=dict)
    text: list[str] = field(default_factory=list)
    result: str = ""
    depth: int = 0
    """Of the variations that are open."""


def split(text: str) -> Iterator[Section]:
    """Leaves out comments, variations, and titles between games."""
    othello = GAMES["othello"]
    for section in _sections(text):
        if section.tags or moves_among(othello, normalise(" ".join(section.text))):
            yield section


def read(section: Section, game: Game) -> Record:
    """`game` is for a section that does not name its own."""
    if section.depth:
        raise UnreadableError(_("it is cut short or damaged"))
    tags = section.tags
    game = GAMES.get(tags.get("variant", "").lower(), game)
    start = _read_fen(game, tags["fen"]) if tags.get("fen") else game.start
    heading = Heading(
        (tags.get("black", ""), tags.get("white", "")),
        iso_date(tags.get("date", "")) or tags.get("utcdate", ""),
        next((tags[key] for key in ("event", "site") if tags.get(key, "?") != "?"), ""),
        _lead(tags.get("result", section.result)),
    )
    return replayed(game, start, move_words(game, normalise(" ".join(section.text))), heading)


def write(record: Record) -> str:
    game, result = record.game, _result(record)
    tags = {
        "Event": record.event or "?",
        "Site": "?",
        "Date": ".".join([*(record.date or "????").split("-"), "??", "??"][:3]),
        "Round": "?",
        "Black": record.names[0] or "?",
        "White": record.names[1] or "?",
        "Result": result,
    }
    if game.id != "othello":
        tags["Variant"] = game.id
    if record.start != game.start:
        tags |= {"SetUp": "1", "FEN": _write_fen(game, record.start)}
    words = ["1..."] if record.moves and record.start.side == Side.SECOND else []
    for ply, (side, name) in enumerate(record.turns(), record.start.side):
        word = "--" if name == "pass" else name
        words.append(word if side else f"{ply // 2 + 1}. {word}")
    lines = [f'[{key} "{_escaped(value)}"]' for key, value in tags.items()]
    return "\n".join([*lines, "", *LINE.findall(" ".join([*words, result])), ""])


def _sections(text: str) -> Iterator[Section]:
    section = Section()
    for token in TOKEN.finditer(text):
        if token.lastgroup == "tag":
            key, value = token[2].lower(), ESCAPE.sub(itemgetter(1), token[3])
            if section.text or section.depth or (key == "event" and key in section.tags):
                yield section
                section = Section()
            section.tags.setdefault(key, value)  # Edax follows its date with an empty one
        elif token.lastgroup == "bracket":
            section.depth = max(section.depth + (1 if token[0] == "(" else -1), 0)
        elif token.lastgroup == "result" and not section.depth:
            section.result = token[0]
            yield section
            section = Section()
        elif token.lastgroup == "text" and not section.depth:
            section.text.append(token[0])
    yield section


def _lead(result: str) -> int | None:
    found = RESULT.fullmatch(result.strip())
    if not found or found[0] in ("*", "0-0"):
        return None
    return int(found[1]) - int(found[2]) if found[1] else 0


def _result(record: Record) -> str:
    if record.outcome is None:
        return "*"
    winner, score, resigned = record.outcome
    if resigned or record.game.family == "connect":
        return {Side.FIRST: "1-0", Side.SECOND: "0-1", None: "1/2-1/2"}[winner]
    cells = len(record.game.cells)
    return f"{(cells + score) // 2}-{(cells - score) // 2}"


def _read_fen(game: Game, text: str) -> Position:
    """Edax's form, with the last row first and `p` for black; or a board string."""
    if fen := FEN.fullmatch(text.strip()):
        text = "".join(reversed(fen[1].translate(FEN_MARKS).split("/"))) + " " + fen[2]
    return read_setup(game, text)


def _write_fen(game: Game, position: Position) -> str:
    cells = board_string(game, position, "pP-").split()[0]
    rows = "/".join(cells[row * game.columns :][: game.columns] for row in range(game.rows)[::-1])
    return f"{re.sub('-+', lambda run: str(len(run[0])), rows)} {'bw'[position.side]} - - 0 1"


def _escaped(value: str) -> str:
    return one_line(value).replace("\\", "\\\\").replace('"', '\\"')
