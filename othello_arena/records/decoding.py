"""Turns the bytes of a game file into text whose lines end in a line feed."""

import codecs
import io
from collections.abc import Iterable, Iterator

from othello_arena.games.notation import UnreadableError
from othello_arena.i18n import _

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932", "cp1252")


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """Each chunk's text as soon as it comes. The first that is not ASCII decides the encoding."""
    newlines, decoder = io.IncrementalNewlineDecoder(None, translate=True), None
    for chunk in chunks:
        # ASCII says nothing of what follows it, and most commands are spared a slow import.
        if not decoder and not (chunk.isascii() and b"\0" not in chunk.rstrip(b"\0")):
            decoder = codecs.getincrementaldecoder(_encoding(chunk))("replace")
        yield newlines.decode(decoder.decode(chunk) if decoder else chunk.decode())
    yield newlines.decode(decoder.decode(b"", final=True) if decoder else "", final=True)


def _encoding(data: bytes) -> str:
    import chardet

    # Nothing matches a file that cp1252 cannot decode and that has only a few Japanese letters.
    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=ENCODINGS, no_match_encoding="cp932"
    )
    if not found["encoding"]:
        raise UnreadableError(_("This is not a game file: it is not text, and not WTHOR."))
    return found["encoding"]
