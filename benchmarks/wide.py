"""Times every player, learner, subcommand and screen, and flags what misses a floor.

    python -m benchmarks.wide [SECTION...] [--seed N] [--ntest COMMAND] [--rhino COMMAND]
        [--pons COMMAND] [--bitbully] [--openspiel]

The sections are players, learners, commands, peers and screens. Inputs are made from the seed, so
nothing was tuned to them. All times are wall times with a full compile cache. The status is 1 if a
floor was missed.
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import cycle, islice, pairwise
from pathlib import Path

import numpy as np

from benchmarks import connect_solver, endgame
from benchmarks.common import empty_home, seconds
from othello_arena.arena.roster import roster
from othello_arena.arena.start_lines import random_positions
from othello_arena.arena.tournament import play_tournament
from othello_arena.cli.main import COMMANDS
from othello_arena.games.game import GAMES, Game, Position, boards_of
from othello_arena.games.notation import board_string, read_position
from othello_arena.games.rules import Boards
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import Method, all_methods
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.runner import Progress, Runner, Stage
from othello_arena.players.engine import exact_solver
from othello_arena.players.outside import OutsideEngine, OutsidePlayer
from othello_arena.players.player import Player
from othello_arena.players.registry import create_player
from othello_arena.records.files import FORMATS, write_games
from othello_arena.records.record import Record

OTHELLO, CONNECT4 = GAMES["othello"], GAMES["connect4"]

# The floors, in seconds.
MAX_MOVE, MAX_CLICK = 1.1, 0.1
MAX_SILENCE, MAX_STOP = 1.0, 2.0
LIGHT_COMMAND, LIGHT_COMMAND_GOAL = 1.5, 0.6

SECONDS_PER_PLAYER, MIN_MOVES, MAX_BATCH = 0.25, 6, 4096
SECONDS_PER_LEARNER = 2
MANY_GAMES = 30_000

type Options = argparse.Namespace
type Row = tuple[str, bool]
"""A line of a table, and whether it keeps its floor."""


def players(options: Options) -> Iterator[Row]:
    """One move at a time as in the window, and a batch as in a match, from all phases of a game."""
    yield f"{'ms a move':<30}{'median':>9}{'most':>9}{'in a batch':>12}{'of':>6}", True
    for game in GAMES.values():
        rng = np.random.default_rng(options.seed)
        plies = rng.integers(len(game.cells) * 3 // 4, size=2 * MAX_BATCH + 1)
        boards = random_positions(game, len(plies), plies, rng)
        everyone = {one.spec: create_player(one.spec, game) for one in roster(game).opponents}
        for name, player in (
            everyone | (_peer_players(options) if game is OTHELLO else {})
        ).items():
            yield _time_player(f"{game.id} {name}", player, boards, rng)


def _peer_players(options: Options) -> dict[str, Player]:
    engines = [OutsideEngine("GRhino", "gtp", options.rhino)] if options.rhino else []
    for depth in (4, 14) if options.ntest else ():
        engines.append(OutsideEngine(f"NTest at depth {depth}", "nboard", options.ntest, "", depth))
    return {f"({engine.name})": OutsidePlayer(OTHELLO, engine) for engine in engines}


def _time_player(name: str, player: Player, boards: Boards, rng: np.random.Generator) -> Row:
    def choose(first: int, count: int) -> float:
        return seconds(lambda: player.choose(boards[first : first + count], rng, Cancel()))

    # No position is asked twice, or the answer would come from the player's table.
    choose(2 * MAX_BATCH, 1)  # loads its kernels
    times: list[float] = []
    while len(times) < MIN_MOVES or (sum(times) < SECONDS_PER_PLAYER and len(times) < MAX_BATCH):
        times.append(choose(len(times), 1))
    batch = min(int(SECONDS_PER_PLAYER / statistics.mean(times)), MAX_BATCH)
    batched = f"{1000 * choose(MAX_BATCH, batch) / batch:12.4f}{batch:6}" if batch > 1 else ""
    line = f"{name:<30}{1000 * statistics.median(times):9.3f}{1000 * max(times):9.1f}{batched}"
    return line, max(times) <= MAX_MOVE or isinstance(player, OutsidePlayer)


def learners(options: Options) -> Iterator[Row]:
    """A run as the window makes it: the wait to begin, between two reports, and to stop."""
    heading = f"{'games/s':>11}{'rating':>8}{'begin':>7}{'silence':>9}{'stop':>6}"
    yield f"{f'after {SECONDS_PER_LEARNER} s':<22}{heading}", True
    for method in all_methods():
        for id in method.games:
            yield _time_learner(method, GAMES[id], options.seed)


def _time_learner(method: Method, game: Game, seed: int) -> Row:
    reports: list[float] = []

    def listen(progress: Progress) -> None:
        if progress.stage is Stage.RUNNING:
            reports.append(time.perf_counter())

    began = time.perf_counter()
    runner = Runner(RunConfig(method, game, f"wide {method.name}", seconds=60, seed=seed), listen)
    runner.start()
    try:
        while not runner.join(0.05) and runner.progress.seconds < SECONDS_PER_LEARNER:
            pass
    finally:
        asked = time.perf_counter()
        runner.abandon()
        stop = seconds(runner.join)
    name, progress = f"{method.name} {game.id}", runner.progress
    if progress.problem or not progress.info:
        return f"{name:<22}{progress.problem}", False
    silence = max(later - earlier for earlier, later in pairwise(sorted([*reports, asked])))
    figures = f"{progress.games_per_second:11,.0f}{progress.info.rating:8.0f}"
    waits = f"{reports[0] - began:7.2f}{silence:9.2f}{stop:6.2f}"
    return f"{name:<22}{figures}{waits}", silence <= MAX_SILENCE and stop <= MAX_STOP


def commands(options: Options) -> Iterator[Row]:
    """Whole processes. A light one is the median of three, and a heavy one has no floor."""
    light = [
        "--help",
        "players",
        "train patterns --name {run} --games 100",
        "match engine:level=3 random --games 10",
        "tournament random count-stone engine:level=3 --games 4",
        "move engine:level=5 one.txt",
        "solve one.txt",
        "solve one-connect4.txt --game connect4",
        "puzzles --level 3 --count 1 --seed 1",
        "explore f5d6c3d3c4",
        "perft 6",
        "convert one.pgn --to sgf",
        "serve engine --protocol gtp",
        "engines list",
    ]
    heavy = [
        "compile",
        "match random random --games 1000000",
        "match engine:level=6 mcts --games 20",
        "tournament random count-stone engine:level=3 engine:level=5 --games 1000",
        "move engine:level=5 many.txt",
        "solve many.txt",
        "solve many-connect4.txt --game connect4",
        "review one.pgn",
        "puzzles --level 5 --count 20 --seed 1",
        "explore f5d6c3d3c4 --games many.transcript",
        "perft 11",
        *(f"convert many.{format} --to transcript" for format in FORMATS),
    ]
    untimed = set(COMMANDS) - {line.split()[0] for line in light + heavy}
    yield f"{'seconds':<74}{''.join(f' not timed: {name}' for name in untimed)}", not untimed
    with tempfile.TemporaryDirectory() as folder:
        files = _write_inputs(Path(folder), np.random.default_rng(options.seed))

        def run(line: str, number: int = 0) -> float:
            return _subcommand(*(files.get(w, w) for w in line.format(run=number).split()))

        for line in light:
            median = statistics.median(run(line, number) for number in range(3))
            note = "  above the goal" if median > LIGHT_COMMAND_GOAL else ""
            yield f"{line.format(run='N'):<74}{median:6.2f}{note}", median <= LIGHT_COMMAND
        for line in heavy:
            yield f"{line:<74}{run(line):6.2f}", True


def _subcommand(*arguments: str) -> float:
    line = [sys.executable, "-m", "othello_arena", *arguments]
    return seconds(lambda: subprocess.run(line, input=b"", capture_output=True, check=True))


def _write_inputs(folder: Path, rng: np.random.Generator) -> dict[str, str]:
    """`many` is 1,000 endings or 30,000 games. Returns each file's path by its name."""
    texts = {}
    for suffix, game, plies in (("", OTHELLO, 46), ("-connect4", CONNECT4, 20)):
        boards = random_positions(game, 1000, plies, rng).tolist()
        lines = [board_string(game, Position.of(*board)) for board in boards]
        texts |= {f"one{suffix}.txt": lines[0], f"many{suffix}.txt": "\n".join(lines)}
    records = _games(OTHELLO, 3000, 2, rng)
    texts["one.pgn"] = write_games(records[:1], "pgn")
    for format in FORMATS:
        texts[f"many.{format}"] = write_games(islice(cycle(records), MANY_GAMES), format)
    for name, text in texts.items():
        (folder / name).write_text(text)
    return {name: str(folder / name) for name in texts}


def _games(game: Game, count: int, level: int, rng: np.random.Generator) -> list[Record]:
    pair = f"engine:level={level}", f"engine:level={level + 1}"
    *_earlier, table = play_tournament(game, pair, count, rng, Cancel())
    return [played.record for played in table.games]


def peers(options: Options) -> Iterator[Row]:
    """One thread and no book. The floor is the peer's speed."""
    rng = np.random.default_rng(options.seed)
    yield f"{'ms a position':<40}{'ours':>9}  peer", True
    for empties, count in ((14, 40), (20, 10)) if options.ntest else ():
        yield _beside_ntest(options.ntest, empties, _games(OTHELLO, 2 * count, 6, rng)[::2])
    solvers = {"Pons": partial(connect_solver.pons, options.pons)} if options.pons else {}
    solvers |= {"BitBully": connect_solver.bitbully} if options.bitbully else {}
    for plies, count in ((20, 200), (12, 20)) if solvers else ():
        records = _games(CONNECT4, 2 * count, 6, rng)[::2]
        moves = [record.moves[:plies] for record in records if len(record.moves) > plies + 2]
        lines = ["".join(map(CONNECT4.move_name, line)) for line in moves]
        solve = partial(exact_solver(CONNECT4, 1).solve, cancel=Cancel())
        problems = [[line, str(solve(read_position(CONNECT4, line)).score)] for line in lines]
        ours = connect_solver.mean_seconds(partial(connect_solver.ours, 1), problems)
        for name, start in solvers.items():
            theirs = connect_solver.mean_seconds(start, problems)
            yield _beside(f"solve {len(lines)} of connect4, {plies} plies in", ours, name, theirs)
    if options.openspiel:
        from benchmarks import rules

        for id in rules.OPEN_SPIEL_NAMES:
            ours, theirs = rules.mcts_seconds(id)
            yield _beside(f"{rules.SIMULATIONS} playouts in {id}", ours, "OpenSpiel", theirs)


def _beside_ntest(command: str, empties: int, records: list[Record]) -> Row:
    positions = [found for record in records if (found := endgame.ending_of(record, empties))]
    solver = exact_solver(OTHELLO, 1)
    ours = seconds(lambda: [solver.solve(position, Cancel()) for position in positions])
    engine = OutsideEngine("NTest", "nboard", command, depth=endgame.NTEST_DEPTH)
    with closing(OutsidePlayer(OTHELLO, engine)) as ntest:
        ntest.choose(boards_of(*positions), np.random.default_rng(), Cancel())
    count = len(positions)
    task = f"solve {count} of othello, {empties} empty"
    return _beside(task, ours / count, "NTest", ntest.seconds / count)


def _beside(task: str, ours: float, peer: str, theirs: float) -> Row:
    figures = f"{1000 * ours:9.2f}  {peer} {1000 * theirs:.2f}, ratio {theirs / ours:.1f}"
    return f"{task:<40}{figures}", ours <= theirs


def screens(_options: Options) -> Iterator[Row]:
    """Each line of that benchmark ends with the milliseconds that a click took to show."""
    command = [sys.executable, "-m", "benchmarks.screens"]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    for line in output.splitlines():
        click = re.search(r" (\d+\.\d)$", line)
        yield line, not click or float(click[1]) <= 1000 * MAX_CLICK


SECTIONS: dict[str, Callable[[Options], Iterator[Row]]] = {
    section.__name__: section for section in (players, learners, commands, peers, screens)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--seed", type=int, default=1)
    for peer in ("ntest", "rhino", "pons"):
        parser.add_argument(f"--{peer}", metavar="COMMAND", help="by its full path")
    for package in ("bitbully", "openspiel"):
        parser.add_argument(f"--{package}", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")
    misses = 0
    with empty_home():
        _subcommand("compile")
    for name in options.sections or SECTIONS:
        began = time.perf_counter()
        print(f"== {name}", flush=True)
        with empty_home():
            for line, kept in SECTIONS[name](options):
                print(line.rstrip() if kept else f"{line}  MISSES ITS FLOOR", flush=True)
                misses += not kept
        print(f"({time.perf_counter() - began:.0f} s)\n")
    print(f"Floors missed: {misses}")
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
