"""PGN, as Othello programs and sites have borrowed it from chess. Black moves first."""

import re
from dataclasses import dataclass, field
from operator import itemgetter

from othello_arena.games.board_text import GAMES_BY_CELLS, find_board
from othello_arena.games.game import GAMES, Game, Position, Side
from othello_arena.games.move_run import of_family
from othello_arena.games.notation import board_string, move_words, normalise
from othello_arena.games.text_line import GAME_NAME
from othello_arena.records import pgn_notes
from othello_arena.records.record import (
    FaultyMoveError,
    Heading,
    Record,
    damaged,
    disc_lead,
    iso_date,
    not_played_here,
    one_line,
    read_setup,
    replayed,
)

_TAG_OPENING = r'\[\s*+\w++\s*+["“”]'
TAG = re.compile(
    r'\[\s*+(?P<key>\w++)\s*+(?:"(?P<value>(?:[^"\\\n]++|\\.)*+)"\s*+\]'
    rf'|["“”](?P<loose>(?:(?!{_TAG_OPENING}).)*?)["“”]\s{{0,9}}\](?![^\s\[]))'
)
"""A loose value has curly quotes, or quotes that were not escaped."""
RESULT = re.compile(r"(?<!\S)(?:(\d{1,2})-(\d{1,2})|1/2-1/2|½-½|\*)(?!\S)")
TOKEN = re.compile(
    rf"(?P<tag>{TAG.pattern})|(?P<comment>\{{[^{{}}]*+\}}|[;%#].*|\$\d+)|(?P<result>{RESULT.pattern})"
    r"|(?P<tree>\n(?=\(;[A-Z]))|(?P<prose>\n(?=\n(?!pass|black|white)[^\W\d]{3}))"
    r"|(?P<bracket>[()])"
    r"|(?P<text>(?:(?:\d++\.|[a-hA-H]\d)\s+(?=\w))++(?<!\n\n)|[^\s\[{;%#$()]++|\S)"
)
"""A run of plain moves is one token, for speed. A tree or a paragraph of prose ends a game."""
USUAL_RULES = re.compile(r"(?:(?:standard|normal|xot|othello|reversi|8x8|from position)\W*)*|\?|-")
COLUMNS = re.compile(r"1\.\s*[1-7](?![\d.])|[1-7]{3}")
ONCE_PER_GAME = ("event", "black", "white")
FEN = re.compile(r"([pP1-8/]{7,}+)\S*+\s++([bw])\b.*")
FEN_MARKS = str.maketrans("pP", "XO") | {ord(str(run)): "-" * run for run in range(1, 9)}
ESCAPE = re.compile(r'\\([\\"])')
LINE_WIDTH = 79
LINE = re.compile(rf"\S.{{0,{LINE_WIDTH - 1}}}(?= |$)")
OPEN_COMMENT = re.compile(r"\{[^{}]*+\Z")
NOTE_MARKS = "({;$?!？！"
TIME_FORFEIT = re.compile(r"time ?(?:forfeit|out)?|.*\bon time", re.IGNORECASE)


@dataclass
class Section:
    """One game's part of a file."""

    tags: dict[str, str] = field(default_factory=dict)
    text: list[str] = field(default_factory=list)
    result: str = ""
    depth: int = 0
    """Of the variations that are open."""
    movetext: str = ""
    """All that follows the tags, with its comments and variations."""


def scan(text: str, at: int, *, whole: bool = True) -> tuple[Section, int]:
    """The game whose first tag is at `at`, and where it ends. Unless `whole`, more may follow."""
    section, stop, end = Section(), len(text), len(text)
    for token in TOKEN.finditer(text, at):
        kind = token.lastgroup
        if kind == "text":
            if not section.depth:
                section.text.append(token[0])
        elif kind == "tag":
            key, value = token["key"].lower(), token["value"] or token["loose"] or ""
            if section.text or section.depth or (key in section.tags and key in ONCE_PER_GAME):
                stop = end = token.start()
                break
            if "\\" in value:
                value = ESCAPE.sub(itemgetter(1), value)
            section.tags.setdefault(key, value)  # Edax follows its date with an empty one
            at = token.end()
        elif kind == "bracket":
            section.depth = max(section.depth + (1 if token[0] == "(" else -1), 0)
        elif kind == "result" and not section.depth:
            section.result, (stop, end) = token[0], token.span()
            break
        elif kind == "tree" or (kind == "prose" and section.text and not section.depth):
            stop, end = token.span()
            break
        elif not whole and OPEN_COMMENT.match(text, token.start()):
            break
    section.movetext = text[at:stop]
    return section, end


def read(section: Section, game: Game) -> Record:
    """`game` is for a section that does not name its own, and is not a game on the 8x8 board."""
    record = _read_main_line(section, game)
    if section.depth:  # so the main line may have gone on
        raise FaultyMoveError(str(damaged()), record, "(")
    has_notes = any(map(section.movetext.__contains__, NOTE_MARKS))
    return pgn_notes.read(record, section.movetext) if has_notes else record


def _read_main_line(section: Section, game: Game) -> Record:
    tags, text = section.tags, normalise(" ".join(section.text))
    heading = Heading(
        (tags.get("black", ""), tags.get("white", "")),
        iso_date(tags.get("date", "")) or tags.get("utcdate", ""),
        next((tags[key] for key in ("event", "site") if tags.get(key, "?") != "?"), ""),
        _lead(tags.get("result", section.result)),
        timed_out="termination" in tags and bool(TIME_FORFEIT.fullmatch(tags["termination"])),
    )
    named = _variant(normalise(tags.get("variant", "")))
    if tags.get("fen"):
        game, start = _read_fen(named or game, tags["fen"])
        return replayed(game, start, move_words(game, text), heading)
    if named:
        return replayed(named, named.start, move_words(named, text), heading)
    if COLUMNS.match(text):
        game = of_family("connect", game)
    try:
        return replayed(game, game.start, move_words(game, text), heading)
    except FaultyMoveError as error:
        if game is (usual := GAMES["othello"]) or not move_words(usual, text):
            raise
        try:
            return replayed(usual, usual.start, move_words(usual, text), heading)
        except FaultyMoveError as other:
            raise max(error, other, key=lambda fault: len(fault.legal_part.moves)) from None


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
        "Variant": game.id,
    }
    if record.start != game.start:
        tags |= {"SetUp": "1", "FEN": _write_fen(game, record.start)}
    if record.outcome and record.outcome.timed_out:
        tags["Termination"] = "time forfeit"
    lines = [f'[{key} "{_escaped(value)}"]' for key, value in tags.items()]
    return "\n".join([*lines, "", *_movetext(record, result), ""])


def _movetext(record: Record, result: str) -> list[str]:
    """In lines, which break only outside comments."""
    if not record.notes:
        first = record.start.side
        words = [
            pgn_notes.move_text(ply, name, numbered=ply == first)
            for ply, (_side, name) in enumerate(record.turns(), first)
        ]
        return LINE.findall(" ".join([*words, result]))
    lines: list[str] = []
    for word in [*pgn_notes.write(record), result]:
        if lines and len(lines[-1]) + len(word) < LINE_WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _variant(name: str) -> Game | None:
    """None if it leaves the board's size open. Raises UnreadableError for other rules."""
    if name in GAMES:
        return GAMES[name]
    if named := GAME_NAME.fullmatch(name) or GAME_NAME.fullmatch(f"othello {name}"):
        return GAMES[named.lastgroup or ""]
    if not USUAL_RULES.fullmatch(name):
        raise not_played_here(name)
    return None


def _lead(result: str) -> int | None:
    found = RESULT.fullmatch(result.strip())
    if not found or found[0] in ("*", "0-0"):
        return None
    difference = int(found[1]) - int(found[2]) if found[1] else 0
    return difference if found[0] in ("1-0", "0-1") else disc_lead(difference)


def _result(record: Record) -> str:
    if record.outcome is None:
        return "*"
    winner, score, resigned, _timed_out = record.outcome
    if resigned or not record.game.scores_in_discs:
        return {Side.FIRST: "1-0", Side.SECOND: "0-1", None: "1/2-1/2"}[winner]
    cells = len(record.game.cells)
    return f"{(cells + score) // 2}-{(cells - score) // 2}"


def _read_fen(game: Game, text: str) -> tuple[Game, Position]:
    """Edax's form, with the last row first and `p` for black; or a board string."""
    if fen := FEN.fullmatch(text.strip()):
        text = "".join(reversed(fen[1].translate(FEN_MARKS).split("/"))) + " " + fen[2]
    if found := find_board(normalise(text)):
        game = GAMES_BY_CELLS.get(len(found[0].marks), game)
    return game, read_setup(game, text)


def _write_fen(game: Game, position: Position) -> str:
    cells = board_string(game, position, "pP-").split()[0]
    rows = "/".join(cells[row * game.columns :][: game.columns] for row in range(game.rows)[::-1])
    return f"{re.sub('-+', lambda run: str(len(run[0])), rows)} {'bw'[position.side]} - - 0 1"


def _escaped(value: str) -> str:
    return one_line(value).replace("\\", "\\\\").replace('"', '\\"')
