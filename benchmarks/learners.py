"""How well and how fast Q-learning, the evolved network and the deep Q-network learn.

    python -m benchmarks.learners [--seeds N] [ROW...]
    python -m benchmarks.learners --table [--seeds N] [q-learning|genetic|dqn...]

The first form prints the timed rows, and wants a quiet machine. The second prints the table in
docs/benchmarks.md, whose runs go by count. Every figure is the median over the seeds, but for the
table's DQN. Each model is trained by the real runner, ratings and checkpoints included, and is
judged as it was saved.
"""

import argparse
import statistics
import uuid
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.common import empty_home
from othello_arena.arena.batch import FINISHED, GameBatch
from othello_arena.arena.match import play_match
from othello_arena.games.game import GAMES, Game, Position, Side, boards_of
from othello_arena.games.rules import Boards
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.common.transitions import TERMINAL, all_action_transitions
from othello_arena.learning.learner import get_method
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.runner import Runner
from othello_arena.players.player import Player, no_scores
from othello_arena.players.registry import create_player
from othello_arena.search.connect.solver import ConnectSolver

CONNECT3 = GAMES["connect3"]
MATCH_GAMES = {"othello4": 200_000, "othello": 20_000, "connect3": 10_000}
JUDGED_GAMES = 4000
DQN_EPISODES = {"classic": 20_000, "default": 100_000}


class Trained(NamedTuple):
    game: Game
    player: Player
    seconds: float


@cache
def train(
    method: str,
    game: str,
    seed: int,
    seconds: float | None = None,
    preset: str | None = None,
    **changes: object,
) -> Trained:
    name = uuid.uuid4().hex
    runner = Runner(
        RunConfig(get_method(method), GAMES[game], name, seconds, preset, changes, seed)
    )
    runner.start()
    try:
        runner.join()
    finally:
        runner.abandon()
    if runner.progress.problem:
        raise SystemExit(runner.progress.problem)
    return Trained(GAMES[game], create_player(name, GAMES[game]), runner.progress.seconds)


def wins(trained: Trained, opponent: Player | str = "random") -> float:
    """The percentage won from the usual start, with colours alternating."""
    game, rng = trained.game, np.random.default_rng(0)
    other = create_player(opponent, game) if isinstance(opponent, str) else opponent
    tally = play_match(game, (trained.player, other), MATCH_GAMES[game.id], rng, Cancel(), "start")
    return 100 * tally.wins / tally.games


@cache
def critical_positions() -> tuple[Boards, NDArray[np.bool_]]:
    """Positions of random Connect Three games that allow a mistake, and their sound moves."""
    rng, random = np.random.default_rng(0), create_player("random", CONNECT3)
    starts = boards_of(CONNECT3.start).repeat(JUDGED_GAMES, axis=0)
    games, visited = GameBatch(CONNECT3, starts, np.zeros(JUDGED_GAMES, np.int8)), []
    while len(ongoing := np.flatnonzero(games.seats != FINISHED)):
        visited.append(games.boards[ongoing])
        games.play(ongoing, random.choose(visited[-1], rng, Cancel()))
    boards = np.concatenate(visited)
    distinct, inverse = np.unique(boards, axis=0, return_inverse=True)
    solver, results = ConnectSolver(CONNECT3), no_scores(distinct)
    for row, board in zip(results, distinct.tolist(), strict=True):
        position = Position(*board, Side(sum(map(int.bit_count, board)) % 2))
        for move, score in solver.solve_moves(position, Cancel()).items():
            row[move] = np.sign(score)
    results = results[inverse]
    best = np.nanmax(results, axis=1, keepdims=True)
    critical = (results < best).any(axis=1)
    return boards[critical], (results == best)[critical]


def keeps_value(trained: Trained) -> float:
    """The percentage of critical positions in which a won game stays won, and a drawn one drawn."""
    boards, sound = critical_positions()
    moves = trained.player.choose(boards, np.random.default_rng(0), Cancel())
    return 100 * float(sound[np.arange(len(boards)), moves].mean())


def beats_every_defence(trained: Trained) -> bool:
    """Whether it always wins Connect Three moving first, however it breaks its ties."""
    from othello_arena.learning.dqn.player import TIE_BREAK_NOISE

    boards = boards_of(CONNECT3.start)
    while len(boards):
        scores = trained.player.score_moves(boards, Cancel())
        origins, own = all_action_transitions(CONNECT3, boards)
        picked = scores[origins, own.moves] >= np.nanmax(scores, axis=1)[origins] - TIE_BREAK_NOISE
        _origins, replies = all_action_transitions(
            CONNECT3, own.next_states[picked & (own.signs != TERMINAL)]
        )
        drawn = picked & (own.signs == TERMINAL) & (own.rewards == 0)
        if drawn.any() or (replies.signs == TERMINAL).any():
            return False
        boards = np.unique(replies.next_states, axis=0)
    return True


type Measure = Callable[[int], float]
"""Takes the seed."""

ROWS: dict[str, dict[str, Measure]] = {
    "q-learning": {
        "4x4, 2 s: % won against Random": lambda seed: wins(
            train("q-learning", "othello4", seed, 2)
        )
    },
    "q-learning-classic": {
        "4x4, 100,000 games: seconds": lambda seed: (
            train("q-learning", "othello4", seed, preset="classic").seconds
        )
    },
    "genetic-4x4": {
        "30 s: % won against Random": lambda seed: wins(train("genetic", "othello4", seed, 30))
    },
    "genetic-8x8": {
        "30 s: % won against Random": lambda seed: wins(train("genetic", "othello", seed, 30))
    },
    "genetic-classic": {
        "8x8, 100 generations: seconds": lambda seed: (
            train("genetic", "othello", seed, preset="classic").seconds
        )
    },
    "dqn-60": {
        "% of values kept": lambda seed: keeps_value(train("dqn", "connect3", seed, 60)),
        "beats every defence (1 is yes)": lambda seed: beats_every_defence(
            train("dqn", "connect3", seed, 60)
        ),
    },
    "dqn-10": {
        "% of values kept": lambda seed: keeps_value(train("dqn", "connect3", seed, 10)),
        "beats every defence (1 is yes)": lambda seed: beats_every_defence(
            train("dqn", "connect3", seed, 10)
        ),
    },
}


def q_table(preset: str, seed: int, games: int = 100_000, opponent: str = "self") -> Trained:
    return train("q-learning", "othello4", seed, preset=preset, games=games, opponent=opponent)


def network(preset: str, seed: int, game: str = "othello4") -> Trained:
    return train("genetic", game, seed, preset=preset, generations=100)


def dqn(preset: str, _seed: int) -> Trained:
    """Always the first seed, because one classic run takes many minutes."""
    return train("dqn", "connect3", 1, preset=preset, episodes=DQN_EPISODES[preset], threads=1)


class Experiment(NamedTuple):
    title: str
    published: str
    measure: Callable[[str, int], float]
    """Takes the preset and the seed."""


TABLE = {
    "q-learning": (
        Experiment(
            "Q table, 10,000 games against Random",
            "62.2%",
            lambda *run: wins(q_table(*run, 10_000, "random")),
        ),
        Experiment(
            "Q table, 10,000 games against itself",
            "68.2%",
            lambda *run: wins(q_table(*run, 10_000)),
        ),
        Experiment(
            "Q table, 100,000 games against itself", "96.4%", lambda *run: wins(q_table(*run))
        ),
        Experiment(
            "Q table, 100,000 games against Random",
            "",
            lambda *run: wins(q_table(*run, 100_000, "random")),
        ),
    ),
    "genetic": (
        Experiment("Evolved network", "98.6%", lambda *run: wins(network(*run))),
        Experiment(
            "Evolved network, wins against the classic self-taught Q table",
            "54.6%",
            lambda preset, seed: wins(network(preset, seed), q_table("classic", seed).player),
        ),
        Experiment("Evolved network, 8×8", "", lambda *run: wins(network(*run, "othello"))),
    ),
    "dqn": (
        Experiment(
            "DQN, wins against noisy Rules", "", lambda *run: wins(dqn(*run), "rules:noise=0.15")
        ),
        Experiment("DQN, keeps the value", "", lambda *run: keeps_value(dqn(*run))),
    ),
}


def timed_rows(names: list[str], seeds: range) -> Iterator[str]:
    for name in names:
        for title, measure in ROWS[name].items():
            values = [measure(seed) for seed in seeds]
            each = " ".join(f"{value:.2f}" for value in values)
            yield f"{name}, {title}: {statistics.median(values):.2f} ({each})"


def table_rows(methods: list[str], seeds: range) -> Iterator[str]:
    yield "| Experiment | Published | `classic` | Default |\n|---|---|---|---|"
    for method in methods:
        for title, published, measure in TABLE[method]:
            classic, default = (
                statistics.median(measure(preset, seed) for seed in seeds)
                for preset in ("classic", "default")
            )
            yield f"| {title} | {published} | {classic:.1f}% | {default:.1f}% |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--table", action="store_true")
    arguments = parser.parse_args()
    known, rows = (TABLE, table_rows) if arguments.table else (ROWS, timed_rows)
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"{unknown[0]} is not one of {', '.join(known)}")
    with empty_home():
        for line in rows(arguments.names or list(known), range(1, arguments.seeds + 1)):
            print(line, flush=True)


if __name__ == "__main__":
    main()
