"""The syntax that SGF and GGF share: `(;KEY[value]KEY[value]...)`."""

import re
from collections.abc import Iterator

from sgfmill import sgf_grammar

from othello_arena.games.game import Side
from othello_arena.games.notation import UnreadableError
from othello_arena.i18n import _
from othello_arena.records.record import one_line

OPENING = re.compile(r"\(\s*;\s*[A-Za-z]+\s*\[")
MOVE_KEYS = ("B", "W")
_CLOSE = ("D", b")")


class Properties:
    """Those of one game's main line, which is all that comes before the first `)`."""

    def __init__(self, tokens: list[tuple[str, bytes]]) -> None:
        if _CLOSE not in tokens:
            raise UnreadableError(_("it is cut short or damaged"))
        self.sides: list[Side] = []
        self.moves: list[str] = []
        self.later_keys: set[str] = set()
        """Those that appear after the first move."""
        self._values: dict[str, list[bytes]] = {}
        key = ""
        for kind, token in tokens[: tokens.index(_CLOSE)]:
            if kind == "I":
                key = token.decode()
            elif kind == "V" and not key:
                raise UnreadableError(_("its property names are not in capitals"))
            elif kind == "V" and key in MOVE_KEYS:
                self.sides.append(Side.FIRST if key == "B" else Side.SECOND)
                self.moves.append(token.decode())
            elif kind == "V":
                self._values.setdefault(key, []).append(token)
                if self.moves:
                    self.later_keys.add(key)

    def __getitem__(self, key: str) -> str:
        """The first value, or nothing."""
        return next(self.values(key), "")

    def values(self, key: str) -> Iterator[str]:
        raw = self._values.get(key, ())
        return (sgf_grammar.simpletext_value(value).decode().strip() for value in raw)


def split(text: str) -> Iterator[list[tuple[str, bytes]]]:
    """Each game's tokens. After a damaged game it goes on with the next."""
    # A game that was cut short would swallow the next, so a line that opens one starts afresh.
    for piece in re.split(r"\n(?=[\d \t]*\(;(?:GM|FF)\[)", text):
        data, position = piece.encode(), 0
        while True:
            tokens, position = sgf_grammar.tokenise(data, position)
            if not tokens:
                break
            yield tokens


def written(**values: str) -> str:
    """Leaves out the empty ones."""
    return "".join(
        f"{key}[{sgf_grammar.escape_text(one_line(value).encode()).decode()}]"
        for key, value in values.items()
        if value
    )
