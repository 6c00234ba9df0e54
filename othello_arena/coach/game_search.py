"""Search in the list of games, which also knows openings: by name, and by moves in any order."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from othello_arena.coach.game_index import GameIndex
from othello_arena.coach.opening_names import catalogue
from othello_arena.games.game import GAMES, Game, Position
from othello_arena.games.line import play_while_legal
from othello_arena.games.notation import move_words, normalise
from othello_arena.play.archive import Archive
from othello_arena.storage.imported import ListedGame

SPACE_BETWEEN_CELLS = re.compile(r"(?<=[a-h][1-8])\s+(?=[a-h][1-8])")
TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
REMEMBERED_POSITIONS = 256
"""More than there are named openings, as typing a name asks about the same ones again."""


class GameSearch:
    """Searches an archive as it was read. Games are indexed on the first search that needs it."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._indexed = cache(self._index)
        self._reaching = lru_cache(REMEMBERED_POSITIONS)(self.reaching)

    def search(
        self, query: str, game: str | None = None, imported: bool | None = None
    ) -> list[ListedGame]:
        """Find the games that match each word as `Archive.search` does, or by their opening.

        A word may be in the name of an opening that the game passes through, or be moves that
        lead to one of its positions. Games that need neither come first, because many openings
        are named after players.
        """
        words = SPACE_BETWEEN_CELLS.sub("", normalise(query)).split()
        kinds = [one for one in GAMES.values() if game in (None, one.id)]
        found = self.archive.search("", game, imported)
        literal = set(map(id, found))
        for word in dict.fromkeys(words):
            matches = set(map(id, self.archive.search(word)))
            literal &= matches
            for kind in kinds:
                for position in _positions(kind, word):
                    matches.update(map(id, self._reaching(kind, position)))
            found = [entry for entry in found if id(entry) in matches]
        return sorted(found, key=lambda entry: id(entry) not in literal)

    def reaching(self, game: Game, position: Position) -> list[ListedGame]:
        """Find the games that pass through a position, in any orientation."""
        games, index = self._indexed(game)
        return [games[row] for row in index.visits(position).rows.tolist()]

    def _index(self, game: Game) -> tuple[list[ListedGame], GameIndex]:
        games = [entry for entry in self.archive.games if entry.game == game.id]
        return games, GameIndex(game, ((entry.start, entry.moves) for entry in games))


def _positions(game: Game, word: str) -> Iterator[Position]:
    """Yield the positions that a word stands for."""
    names = move_words(game, word)
    line, used = play_while_legal(game, game.start, names)
    if line.moves and "".join(names[:used]) == word:
        yield line.end
    for opening in catalogue(game):
        if any(_folded(word) in _folded(name) for name in opening.all_names):
            yield opening.position


@lru_cache(maxsize=1024)
def _folded(text: str) -> str:
    return normalise(text).translate(TO_HIRAGANA)
