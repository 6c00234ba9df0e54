"""Reads games from a file or a pipe, and gives each as soon as it is complete."""

from collections.abc import Callable, Iterator
from io import BufferedIOBase
from itertools import chain

from othello_arena.games.game import Game
from othello_arena.games.text_line import is_comment
from othello_arena.records import wthor
from othello_arena.records.decoding import decode
from othello_arena.records.files import MAX_BYTES, check_size, no_games
from othello_arena.records.record import Found
from othello_arena.records.scan import find_games

CHUNK_BYTES = 1 << 20


def find_in_stream(
    stream: BufferedIOBase, game: Game, skipped: Callable[[int], object]
) -> Iterator[tuple[Found, int | None]]:
    """Each game, with its first line's number if it is plain text.

    `skipped` gets the number of each line that is neither a game nor a comment. Raises
    UnreadableError if there are such lines and no game.
    """
    chunks = iter(lambda: stream.read1(CHUNK_BYTES), b"")
    first = next(chunks, b"")
    if wthor.is_wthor(first):
        data = first + stream.read(MAX_BYTES)
        check_size(len(data))
        yield from ((found, None) for found in wthor.find(data, None))
        return
    text, texts = _PendingText(skipped), decode(chain([first], chunks))
    short_file = stream.seekable() and len(first) < CHUNK_BYTES
    for more in () if short_file else texts:
        text.pending += more
        lines = text.pending[: text.pending.rfind("\n") + 1]
        games = list(find_games(lines, game, whole=False)) if "\n" in more else []
        # A writer that stops at the end of a line may be waiting for the answer.
        waiting = lines == text.pending and not stream.seekable()
        if games and not (waiting and games[-1].complete):
            games = [found for found in games if found.end < games[-1].end]
        yield from text.take(games)
        if len(text.pending) > CHUNK_BYTES:  # too long to scan again for every chunk
            break
    rest, size = [text.pending], len(text.pending)
    for more in texts:
        rest.append(more)
        check_size(size := size + len(more))
    text.pending = "".join(rest)
    games = list(find_games(text.pending, game, whole=not text.games))
    if not games and not text.games and any(map(_has_words, text.pending.split("\n"))):
        raise no_games()
    yield from text.take(games)
    text.skip(text.pending)


class _PendingText:
    """What has come since the last game that was given."""

    def __init__(self, skipped: Callable[[int], object]) -> None:
        self.pending = ""
        self.games = 0
        self._line = 1
        self._skipped = skipped

    def take(self, games: list[Found]) -> Iterator[tuple[Found, int | None]]:
        end = 0
        for found in games:
            self.skip(self.pending[end : found.at])
            self.games += 1
            yield found, self._line if found.plain else None
            self._line += self.pending.count("\n", max(end, found.at), found.end)
            end = found.end
        self.pending = self.pending[end:]

    def skip(self, text: str) -> None:
        for number, line in enumerate(text.split("\n"), self._line):
            if _has_words(line):
                self._skipped(number)
        self._line += text.count("\n")


def _has_words(line: str) -> bool:
    """A GGS archive counts its games with one digit."""
    return sum(map(str.isalnum, line[:200])) > 1 and not is_comment(line)
