"""The syntax that SGF and GGF share: `(;KEY[value]KEY[value]...)`."""

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache

from othello_arena.games.game import Side
from othello_arena.games.notation import UnreadableError
from othello_arena.i18n import _
from othello_arena.records.record import one_line

# One of its docstrings has an invalid escape, which Python reports wherever it has no bytecode.
with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
    from sgfmill import sgf_grammar

OPENING = re.compile(r"\(\s*;\s*[A-Za-z]+\s*\[")
MOVE_KEYS = ("B", "W")

# Whole runs are matched at once: a token at a time, reading took three times as long.
_VALUE = r"\[([^\\\]]*(?:\\.[^\\\]]*)*)\]"
_TREE = re.compile(r"\(\s*;")
_UP_TO_BRACKET = re.compile(rf"(?:[A-Za-z;\s]+|{_VALUE})*(?P<bracket>[()]?)", re.DOTALL)
_PROPERTY = re.compile(rf"([^\[]*){_VALUE}", re.DOTALL)
_SIDES = dict(zip(MOVE_KEYS, Side, strict=True))


class Properties:
    """Those of one game's main line, which is all that comes before the first `)`."""

    def __init__(self, main_line: str) -> None:
        if not main_line:
            raise UnreadableError(_("it is cut short or damaged"))
        self.sides: list[Side] = []
        self.moves: list[str] = []
        self.later_keys: set[str] = set()
        """Those that appear after the first move."""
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
                    self.later_keys.add(key)

    def __getitem__(self, key: str) -> str:
        """The first value, or nothing."""
        return _text(self._values[key][0]) if key in self._values else ""

    def values(self, key: str) -> Iterator[str]:
        return map(_text, self._values.get(key, ()))


def split(text: str) -> Iterator[str]:
    """Each game's main line. A damaged game's is empty, and the next is still found."""
    # A game that was cut short would swallow the next, so a line that opens one starts afresh.
    for piece in re.split(r"\n(?=[\d \t]*\(;(?:GM|FF)\[)", text):
        end = 0
        while tree := _TREE.search(piece, end):
            main_line, depth, end = "", 1, tree.end()
            while depth and (run := _UP_TO_BRACKET.match(piece, end)):
                end = run.end()
                if not run["bracket"]:
                    break
                depth += 1 if run["bracket"] == "(" else -1
                if run["bracket"] == ")":
                    main_line = main_line or piece[tree.start() : end]
            yield main_line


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
    """Leaves out the empty ones."""
    return "".join(
        f"{key}[{sgf_grammar.escape_text(one_line(value).encode()).decode()}]"
        for key, value in values.items()
        if value
    )
