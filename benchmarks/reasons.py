"""How many mistakes and blunders get a reason, and how long a review with reasons takes.

    python -m benchmarks.reasons [--games 30] [--file FILE]

The games are between engine levels 4 to 6, or are spread evenly over FILE. Times are CPU seconds.
"""

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.common import empty_home
from othello_arena.analysis.analyser import analyser_for
from othello_arena.analysis.review import Grade, Review
from othello_arena.coach.explain import explain_review
from othello_arena.coach.reason import Reason
from othello_arena.games.game import GAMES, Game
from othello_arena.jit.cancel import Cancel
from othello_arena.play.session import GameSession
from othello_arena.players.player import choose_move
from othello_arena.players.registry import create_player
from othello_arena.records.files import read_file
from othello_arena.records.record import Record

LEVELS = (4, 5, 6)
REPEATED = 3


def played(game: Game, rng: np.random.Generator) -> Record:
    players = [create_player(f"engine:level={level}", game) for level in rng.choice(LEVELS, 2)]
    session = GameSession(game, ("", ""))
    while session.outcome is None:
        position = session.position
        session.play(choose_move(game, players[position.side], position, rng, Cancel()))
    return session.as_record(("", ""))


def explained(record: Record) -> list[list[Reason]]:
    """Review with new tables. Returns the reasons of each mistake and blunder."""
    review, analyser = Review(record), analyser_for(record.game)
    list(review.analyse(analyser, Cancel()))
    reasons = explain_review(review, analyser, Cancel())
    return [reasons[node] for node in reasons if review.move_reviews[node].grade >= Grade.MISTAKE]


def measure(name: str, records: list[Record]) -> None:
    earlier = [explained(record) for record in records[:REPEATED]]  # this also loads the kernels
    times, results = [], []
    for record in records:
        began = time.process_time()
        results.append(explained(record))
        times.append(time.process_time() - began)
    kinds = Counter(reasons[0].kind for result in results for reasons in result)
    share = 1 - kinds["line"] / max(kinds.total(), 1)
    print(f"{name}: {share:.1%} of {kinds.total()} mistakes and blunders have a reason")
    print("  first reasons:", ", ".join(f"{kind} {n}" for kind, n in kinds.most_common()))
    print(f"  a review: median {statistics.median(times):.2f} s, most {max(times):.2f} s")
    print(f"  repeats exactly: {earlier == results[:REPEATED]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=30, help="of each kind")
    parser.add_argument("--file", type=Path, help="review its games instead")
    options, rng = parser.parse_args(), np.random.default_rng(1)
    with empty_home():
        if options.file:
            records = read_file(options.file).records
            spread = records[:: max(len(records) // options.games, 1)]
            measure(options.file.name, spread[: options.games])
            return
        for name in ("othello", "connect4"):
            measure(name, [played(GAMES[name], rng) for _ in range(options.games)])


if __name__ == "__main__":
    main()
