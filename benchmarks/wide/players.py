"""Every player's time for a move."""

import statistics
from collections.abc import Iterator

import numpy as np

from benchmarks.common import seconds
from benchmarks.wide.inputs import OTHELLO
from benchmarks.wide.table import Options, Row
from othello_arena.arena.roster import roster
from othello_arena.arena.start_lines import random_positions
from othello_arena.games.game import GAMES
from othello_arena.games.rules import Boards
from othello_arena.jit.cancel import Cancel
from othello_arena.players.outside import OutsideEngine, OutsidePlayer
from othello_arena.players.player import Player
from othello_arena.players.registry import create_player

MAX_MOVE = 1.1
"""The floor, in seconds."""
SECONDS_PER_PLAYER, MIN_MOVES, MAX_BATCH = 0.25, 6, 4096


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
