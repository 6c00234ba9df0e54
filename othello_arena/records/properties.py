"""The syntax that SGF and GGF share: `(;KEY[value]KEY[value]...)`."""

import re
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from othello_arena.games.game import Side
from othello_arena.games.notation import UnreadableError
from othello_arena.i18n import _
from othello_arena.records.record import damaged, one_line

# One of its docstrings has an invalid escape, which Python reports wherever it has no bytecode.
with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
    from sgfmill import sgf_grammar

OPENING = re.compile(r"\(\s*+;[\s;]*+(?:[A-Za-z]++\s*+\[|GM|FF)")
MOVE_KEYS = ("B", "W")

# Whole runs are matched at once: a token at a time, reading took three times as long.
_VALUE = r"\[([^\\\]]*+(?:\\.[^\\\]]*+)*+)\]"
_UP_TO_BRACKET = re.compile(
    r"(?:[A-Za-z;\s]++|\[[^\\\]]*+(?:\\.[^\\\]]*+)*+\])*+([()]?)", re.DOTALL
)
_ROOT = re.compile(r"\(;(?:GM|FF)\[")
_ROOT_LINE = re.compile(rf"\n[\d \t]*+{_ROOT.pattern}")
_PROPERTY = re.compile(rf"([^\[]*){_VALUE}", re.DOTALL)
_TOKEN = re.compile(rf"[;\s]*+(?:([()])|([A-Za-z;\s]*+){_VALUE})", re.DOTALL)
_MISDECODED = re.compile(r"[^\x00-\x7f]\\\][;\s]*+[A-Z]{1,2}\[")
"""A Shift_JIS letter may end in a backslash. Misread, it would swallow the next property."""
_SIDES = dict(zip(MOVE_KEYS, Side, strict=True))


class Properties:
    """The properties of one game's main line, which is all that comes before the first `)`."""

    def __init__(self, main_line: str) -> None:
        if not main_line:
            raise damaged()
        if not main_line.isascii() and _MISDECODED.search(main_line):
            raise UnreadableError(_("a name in it cannot be decoded: save the file as UTF-8"))
        self.sides: list[Side] = []
        self.moves: list[str] = []
        self.later_keys: dict[str, int] = {}
        """Those that appear after the first move, and how many moves precede the last of each."""
        self._values: dict[str, list[str]] = {}
        key = ""
        for before, value in _PROPERTY.findall(main_line, 0, main_line.rfind("]") + 1):
            key = _key(before, key)
            if key in _SIDES:
                self.sides.append(_SIDES[key])
                self.moves.append(value)
            else:
                self._values.setdefault(key, []).append(value)
                if self.moves:
                    self.later_keys[key] = len(self.moves)

    def __getitem__(self, key: str) -> str:
        """The first value, or an empty string."""
        return _text(self._values[key][0]) if key in self._values else ""

    def has_any(self, keys: Iterable[str]) -> bool:
        return not self._values.keys().isdisjoint(keys)

    def values(self, key: str) -> Iterator[str]:
        return map(_text, self._values.get(key, ()))


class Extent(NamedTuple):
    main_line: str
    """Empty if it is damaged."""
    end: int
    closed: bool
    """False if the main line or a variation is damaged or cut short."""


class TreeScanner:
    """Finds where each game of a text ends, in time that is linear in the text's length."""

    def __init__(self, text: str) -> None:
        self._text, self._limit = text, 0

    def scan(self, at: int) -> Extent:
        """Measure the game that opens at `at`."""
        text = self._text
        if self._limit <= at:
            # A game that was cut short would swallow the next, so a line that opens one ends it.
            root = _ROOT_LINE.search(text, at)
            self._limit = root.start() if root else len(text)
        main_line, depth, end = "", 1, at + 1
        while depth and (run := _UP_TO_BRACKET.match(text, end, self._limit)):
            end = run.end()
            if not run[1]:
                unclosed = text.startswith("[", end)
                root = None if unclosed else _ROOT.search(text, end, self._limit)
                return Extent(main_line, root.start() if root else self._limit, closed=False)
            depth += 1 if run[1] == "(" else -1
            if run[1] == ")":
                main_line = main_line or text[at:end]
        return Extent(main_line, end, closed=True)


def split(text: str) -> Iterator[str]:
    """The main line of each game. A damaged game's is empty."""
    trees, end = TreeScanner(text), 0
    while opening := OPENING.search(text, end):
        main_line, end, _closed = trees.scan(opening.start())
        yield main_line


def tokens(text: str) -> Iterator[tuple[str, str]]:
    """Each bracket, and each property's key and raw value. Raises UnreadableError at damage."""
    key, at = "", 0
    while token := _TOKEN.match(text, at):
        at = token.end()
        yield (token[1], "") if token[1] else (key := _key(token[2], key), token[3])
    if text[at:].strip():
        raise damaged()


def long_text(value: str) -> str:
    """Unescape a value in which line breaks count."""
    return str(sgf_grammar.text_value(value.encode()).decode())


@lru_cache(maxsize=1024)
def _key(before: str, previous: str) -> str:
    """A further value has no name before it. Old files write `AddBlack` for `AB`."""
    *_others, name = previous, *re.findall("[A-Za-z]+", before)
    if not (key := "".join(filter(str.isupper, name))):
        raise UnreadableError(_("its property names are not in capitals"))
    return key


@lru_cache(maxsize=1024)
def _text(value: str) -> str:
    return str(sgf_grammar.simpletext_value(value.encode()).decode().strip())


def written(**values: str) -> str:
    """Properties as text, without those that are empty."""
    return "".join(f"{key}[{escaped(one_line(value))}]" for key, value in values.items() if value)


def escaped(value: str) -> str:
    """An opening bracket is escaped too, so that no text looks like a property."""
    return str(sgf_grammar.escape_text(value.encode()).decode()).replace("[", "\\[")
