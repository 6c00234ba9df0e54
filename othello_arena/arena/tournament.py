"""A round robin. Every pair plays the same openings, each once with either colour."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from othello_arena.arena.batch import GameBatch
from othello_arena.arena.cross_table import CrossTable, Played
from othello_arena.arena.ladder import Ladder
from othello_arena.arena.rating import Rating
from othello_arena.arena.roster import known_rating
from othello_arena.arena.start_lines import distinct_openings
from othello_arena.errors import UserError
from othello_arena.games.game import Game, Move, boards_of
from othello_arena.games.line import Line, play_while_legal
from othello_arena.games.notation import move_names
from othello_arena.games.rules import Moves
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import Player
from othello_arena.players.registry import create_player
from othello_arena.records.record import Record
from othello_arena.storage.names import name_key

MAX_GAMES = 10_000
"""The most games for each pair."""
CALIBRATION_GAMES = 24


def play_tournament(
    game: Game,
    specs: Sequence[str],
    games: int,
    rng: np.random.Generator,
    cancel: Cancel,
    interval: float = math.inf,
) -> Iterator[CrossTable]:
    """Yield the table as it fills. Each pair plays `games`, rounded up to an even number.

    No opening is used twice, so no game is counted twice; a tiny board may allow fewer games.
    Rounds stop growing at about `interval` seconds a yield, and then a seed no longer fixes them.
    """
    if len(specs) < 2 or len(set(map(name_key, specs))) < len(specs):
        raise UserError(_("A tournament needs two players or more, each named once."))
    players = {spec: create_player(spec, game) for spec in specs}
    openings = distinct_openings(game, (games + 1) // 2, rng)
    pairs = list(combinations(specs, 2))
    known = _known_ratings(game, players, rng, cancel)
    table = CrossTable(tuple(specs), known, 2 * len(openings) * len(pairs))
    yield table
    done, size = 0, 1
    while done < len(openings):
        # Rounds double in length: the first results come at once, and the later ones in bulk.
        batch, slowest = openings[done : done + size], 0.0
        for a, b in pairs:
            began = time.monotonic()
            played = list(_play(game, {a: players[a], b: players[b]}, batch, rng, cancel))
            slowest = max(slowest, time.monotonic() - began)
            yield (table := replace(table, games=(*table.games, *played)))
        done += len(batch)
        if 2 * slowest <= interval:
            size = min(2 * size, done)


def _known_ratings(
    game: Game, players: dict[str, Player], rng: np.random.Generator, cancel: Cancel
) -> dict[str, Rating]:
    """Return the ratings known beforehand. If there is none, rate the first player now."""
    known = {spec: rating for spec in players if (rating := known_rating(game, spec))}
    first = next(iter(players))
    return known or {first: Ladder(game).rate(players[first], 0, CALIBRATION_GAMES, rng, cancel)}


class _RecordedBatch(GameBatch):
    """A batch that keeps each game's moves, passes excepted."""

    def __init__(self, game: Game, openings: list[Line]) -> None:
        starts = boards_of(*(line.end for line in openings)).repeat(2, axis=0)
        super().__init__(game, starts)
        self.lines: list[list[Move]] = [list(line.moves) for line in openings for _colour in (0, 1)]

    def play(self, games: NDArray[np.intp], moves: Moves) -> None:
        super().play(games, moves)
        for index, move in zip(games.tolist(), moves.tolist(), strict=True):
            self.lines[index].append(move)


def _play(
    game: Game,
    pair: dict[str, Player],
    openings: list[Line],
    rng: np.random.Generator,
    cancel: Cancel,
) -> Iterator[Played]:
    games, (a, b) = _RecordedBatch(game, openings), pair
    games.finish((pair[a], pair[b]), rng, cancel)
    names = move_names(game)
    for index, moves in enumerate(games.lines):
        line, _used = play_while_legal(game, game.start, [names[move] for move in moves])
        seats = (a, b) if index % 2 == openings[index // 2].end.side else (b, a)
        yield Played(Record(game, game.start, line.moves, game.outcome(line.end), seats), line.end)
