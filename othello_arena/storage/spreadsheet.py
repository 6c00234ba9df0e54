"""Tables as CSV files that a spreadsheet opens safely."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from othello_arena.storage.exports import write_export

type Row = Iterable[str | float]

FORMULA_SIGNS = ("=", "+", "-", "@")


def write_csv(path: Path, rows: Iterable[Row]) -> None:
    """With a byte order mark, without which Excel garbles Japanese."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    write_export(path, text.getvalue().encode("utf-8-sig"))


def _inert(value: str | float) -> str | float:
    """An apostrophe keeps a spreadsheet from running someone's name as a formula."""
    risky = unicodedata.normalize("NFKC", str(value)).lstrip().startswith(FORMULA_SIGNS)
    return f"'{value}" if risky and isinstance(value, str) else value
