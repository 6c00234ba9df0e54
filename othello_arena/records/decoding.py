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
        # ASCII is the same in every encoding, which spares most commands a slow import.
        if not decoder and not _is_ascii_text(chunk):
            decoder = codecs.getincrementaldecoder(_encoding(chunk))("replace")
        yield newlines.decode(decoder.decode(chunk) if decoder else chunk.decode())
    yield newlines.decode(decoder.decode(b"", final=True) if decoder else "", final=True)


def _is_ascii_text(data: bytes) -> bool:
    """Some programs pad the last line or record with zeros."""
    unpadded = data.rstrip(b"\0")
    return data.isascii() and b"\0" not in (unpadded if unpadded.endswith((b"\n", b")")) else data)


def _encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data), include_encodings=ENCODINGS)
    if not found["encoding"]:
        raise UnreadableError(_("This is not a game file: it is not text, and not WTHOR."))
    return found["encoding"]
