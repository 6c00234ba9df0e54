"""The tokeniser for moves in plain text, in English or Japanese."""

import re
import unicodedata
from enum import StrEnum, auto
from typing import NamedTuple

PASS_WORDS = ("pass", "pa", "ps", "--", "パス")
_PASS = "|".join(PASS_WORDS)
CELL = re.compile("[a-h][1-8]")
"""On the largest board, so that a move off a small one is reported and not skipped."""

# Move numbers and colours match outside the group. What is not a move is kept, to be reported.
MOVE_WORDS = {
    "othello": re.compile(
        rf"\d+\.|(?<![a-z\d])\d+(?!\d)|[黒白]|(?:black|white|[bw])\b"
        rf"|([a-z]\d|(?:{_PASS})(?=[a-z]\d|{_PASS}|[^a-z]|$)|[^\W_ー]+|\ufffd)"
    ),
    "connect": re.compile(r"(?<!\S)\d\d?\.(?=\.*\s|\d\s)|([a-g]\d|\d|[^\W_]+|\ufffd)"),
}


class Kind(StrEnum):
    LINK = auto()
    FIGURE = auto()
    """A date, a time, a rating, a result or a signed score."""
    NUMBER = auto()
    """A move number."""
    FILLER = auto()
    """A word that may stand before a move, such as its colour."""
    PASS = auto()
    DIGITS = auto()
    CELLS = auto()
    """Cell names with no gap between them, typos included."""
    WORD = auto()
    COLON = auto()
    """Whatever closes a label."""
    SEMICOLON = auto()
    COMMENT = auto()
    """A `#`, `%` or `//`, which starts a comment unless it is part of a label."""


class Token(NamedTuple):
    kind: Kind
    text: str
    gap: str
    """The spaces and punctuation before it."""


_FILLER = (
    r"(?:black|white|red|yellow|moves|plays|transcript|col|column|[bwxo])\b"
    r"|[黒白赤黄]番?|[先後]手|棋譜|手順"
)
_PATTERNS = {
    Kind.LINK: r"(?:https?://|www\.)[!-~]+",
    Kind.FIGURE: (
        r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d|\d\d?(?::\d\d)+"
        r"|(?:19|20)\d\d(?:\d{4})?|(?<![\d-])(?:\d\d-\d\d?|\d-\d\d|1-0|0-1)(?!-)|1[/⁄]2-1[/⁄]2"
        r"|(?<![\w.])[-+−]\d++(?:\.\d++)?|\d++(?:\.\d++)? ?(?:m?s|秒)"
        r"|(?:rating|elo|レート)\W{0,3}\d{3,4})(?![a-z\d])"
    ),
    Kind.NUMBER: (
        r"(?:move|ply|turn) ?#?\d\d?\b|第?\d\d? ?(?:手目?|(?:st|nd|rd|th)\b)|^\d\d?:(?!\d\d)"
        r"|(?<!\d\.)\d\d?(?:\)|\.(?=\.*\s|\d\s|\.*[a-h]\d)|(?=[a-h]\d))"
    ),
    Kind.FILLER: (
        rf"(?:{_FILLER})(?=\W{{0,9}}(?:[a-h]?\d|{_PASS}|{_FILLER}))|[bw](?=[a-h]\d(?![a-z\d]))"
        r"|(?<=\d)列目?"
    ),
    Kind.PASS: r"(?:pass|pa|ps)(?![a-z\d])|パス|(?<!-)--(?!-)",
    Kind.DIGITS: r"\d++(?:[a-z]\d++)*+(?![a-z])(?:(?<=\d{4})|(?![^\W_ー列]))",
    Kind.WORD: (
        r"[a-z]++(?:['’-][a-z]++(?!\d))++|(?:[a-z\d]|(?<=\d)\.(?=[a-h]\d))++"
        r"|[^\W\x00-\x7fー][^\W\x00-\x7f]*+|\ufffd"
    ),
    Kind.COLON: r":(?![a-h]\d(?![a-z]\d))|=|(?<!\d)[\]】」』》〉]",
    Kind.SEMICOLON: ";",
    Kind.COMMENT: r"[#%]|//",
}
_TOKEN = re.compile(
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()), re.IGNORECASE
)
_CELLS_AT_START = re.compile(r"(?:[a-h][1-8]){2}|f5|d3|c4|e6")
_CIRCLED = [*range(0x2460, 0x2474), *range(0x3251, 0x3260), *range(0x32B1, 0x32C0)]
_FOLDS = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f"), "") | {
    code: f" {number}. " for number, code in enumerate(_CIRCLED, 1)
}


def fold(text: str) -> str:
    """Half width, with no invisible characters, and ① as `1.`. Letter case is kept."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_FOLDS))


def tokenise(line: str) -> list[Token]:
    """Of a folded line. Punctuation that means nothing goes into the next token's `gap`."""
    tokens, end = [], 0
    for found in _TOKEN.finditer(line):
        kind = Kind(found.lastgroup or "")
        if kind is Kind.WORD and _is_cells(found[0].lower()):
            kind = Kind.CELLS
        tokens.append(Token(kind, found[0], line[end : found.start()]))
        end = found.end()
    return tokens


def split_moves(family: str, text: str) -> list[str]:
    words = MOVE_WORDS[family].findall(text)
    return ["pass" if word in PASS_WORDS else word for word in words if word]


def _is_cells(word: str) -> bool:
    """As against a name with a digit in it, such as `game2` or `c3po`."""
    cells = len(CELL.findall(word))
    if not cells:
        return False
    rest = re.sub(rf"{CELL.pattern}|{_PASS}", "", word)
    return not rest or bool(_CELLS_AT_START.match(word)) or (cells > 1 and len(rest) <= 2 * cells)
