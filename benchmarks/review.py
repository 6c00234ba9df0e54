"""How long a game takes to review, and how a hundred thousand games are listed and searched.

    python -m benchmarks.review [--games 20]

The games are between engine levels, from balanced openings.
"""

import argparse
import statistics
from functools import partial
from itertools import cycle, islice

import numpy as np

from benchmarks.common import empty_home, seconds
from othello_arena.analysis.analyser import EXACT_EMPTIES, analyser_for
from othello_arena.analysis.review import Review
from othello_arena.games.game import GAMES, Game
from othello_arena.jit.cancel import Cancel
from othello_arena.play.archive import Archive, listed
from othello_arena.play.session import GameSession
from othello_arena.play.starts import balanced_opening
from othello_arena.players.player import choose_move
from othello_arena.players.registry import create_player
from othello_arena.records.record import Record
from othello_arena.storage.imported import Imported

LISTED = 100_000


def played(game: Game, rng: np.random.Generator) -> Record:
    player = create_player("engine:depth=4", game)
    session = GameSession(game, ("", ""), opening=balanced_opening(game, rng))
    while session.outcome is None:
        session.play(choose_move(game, player, session.position, rng, Cancel()))
    return session.as_record(("", ""))


def import_many(records: list[Record]) -> None:
    Imported(print).add(
        listed(record._replace(names=(f"Player {row % 977}", f"Rival {row % 631}")), "many.pgn")
        for row, record in enumerate(islice(cycle(records), LISTED))
    )


def review(record: Record) -> None:
    """With new tables, as in the window."""
    list(Review(record).analyse(analyser_for(record.game), Cancel()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=20, help="of each kind")
    count, rng = parser.parse_args().games, np.random.default_rng(1)
    print(f"Othello is exact from {EXACT_EMPTIES} empties.")
    with empty_home():
        games = {name: [played(game, rng) for _ in range(count)] for name, game in GAMES.items()}
        for name, records in games.items():
            review(records[0])  # loads the kernels
            times = [seconds(partial(review, record)) for record in records]
            print(
                f"review, {name}: median {statistics.median(times):.2f} s, most {max(times):.2f} s"
            )
        print(f"import {LISTED:,} games: {seconds(partial(import_many, games['othello'])):.2f} s")
        print(f"list them: {seconds(partial(Archive, print)):.2f} s")
        search = partial(Archive(print).search, "player 12 rival")
        print(f"search them: {seconds(search) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
