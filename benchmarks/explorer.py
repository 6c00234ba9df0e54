"""The opening explorer and the search of games, over 100,000 stored games.

    python -m benchmarks.explorer

Times are processor time, so they leave out waiting for the disk. The games are random, except for
the worst case: copies of one game, all of which a search must replay to the end.
"""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.common import empty_home
from othello_arena.arena.batch import FINISHED, GameBatch
from othello_arena.coach.explorer import Collection, Explorer, explore
from othello_arena.coach.game_search import GameSearch
from othello_arena.games.game import GAMES, Game, Position, boards_of
from othello_arena.games.notation import move_names
from othello_arena.games.tree import GameNode
from othello_arena.jit.cancel import Cancel
from othello_arena.play.archive import Archive, listed
from othello_arena.players.registry import create_player
from othello_arena.records.files import read_games
from othello_arena.storage.imported import Imported

STORED = 100_000
QUERIES = ("f5d6c3", "t", "tiger", "rose bill", "虎", "4453")


def milliseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def random_transcripts(game: Game) -> list[str]:
    rng, player = np.random.default_rng(1), create_player("random", game)
    games = GameBatch(game, boards_of(game.start).repeat(STORED, 0), np.zeros(STORED, np.int8))
    names, lines = move_names(game), [""] * STORED
    while len(going := np.flatnonzero(games.seats != FINISHED)):
        moves = player.choose(games.boards[going], rng, Cancel())
        games.play(going, moves)
        for row, move in zip(going.tolist(), moves.tolist(), strict=True):
            lines[row] += names[move]
    return lines


def import_and_explore(game: Game, text: str, explorer: Explorer) -> None:
    Imported(print).add([listed(record, "many.txt") for record in read_games(text, game).records])
    assert explorer.explore(game, game.start)[0].games


def slowest(ask: Callable[[Position], object], nodes: list[GameNode]) -> float:
    return max(milliseconds(partial(ask, node.position)) for node in nodes)


def measure(game: Game) -> None:
    lines = random_transcripts(game)
    (record,) = read_games(max(lines, key=len), game).records
    nodes = GameNode(game, game.start).play_line(record.moves).path
    copies = [Collection.of(game, [listed(record, "")] * STORED)]
    explore(game, game.start, copies)  # loads the kernels
    explorer = Explorer(print)
    first = milliseconds(partial(import_and_explore, game, "\n".join(lines), explorer))
    print(f"{game.id}: import and first answer {first / 1000:.1f} s")
    again = milliseconds(partial(Explorer(print).explore, game, game.start))
    print(f"  first answer at the next launch {again / 1000:.1f} s")
    print(f"  slowest answer along a game {slowest(partial(explorer.explore, game), nodes):.0f} ms")
    worst = slowest(partial(explore, game, collections=copies), nodes)
    print(f"  the same over copies of that game {worst:.0f} ms")
    search = GameSearch(Archive(print))
    for query in QUERIES:
        print(f"  search for {query}: {milliseconds(partial(search.search, query)):.0f} ms")


def main() -> None:
    for name in ("othello", "connect4"):
        with empty_home():
            measure(GAMES[name])


if __name__ == "__main__":
    main()
