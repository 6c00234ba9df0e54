"""A round robin. Every pair plays the same openings, each once with either colour."""

import math
import os
import time
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import combinations

import numpy as np
import psutil

from othello_arena.arena.cross_table import CrossTable
from othello_arena.arena.entrants import Entrant, check_field
from othello_arena.arena.ladder import Ladder
from othello_arena.arena.rating import Rating
from othello_arena.arena.roster import known_rating
from othello_arena.arena.series import Contestant, Series
from othello_arena.arena.start_lines import distinct_openings
from othello_arena.games.game import Game
from othello_arena.games.line import Line
from othello_arena.jit.cancel import Cancel
from othello_arena.players.files.messages import Limits
from othello_arena.players.files.player import FilePlayer
from othello_arena.players.player import Player
from othello_arena.players.registry import create_player
from othello_arena.players.trained import load_model, player_of
from othello_arena.storage.model_file import read_info

type Pair = tuple[Entrant, Entrant]

MAX_GAMES = 10_000
"""The most games for each pair."""
CALIBRATION_GAMES = 24
MAX_OPEN_FILES = 40
"""The most files that are loaded at once. Each Python file's process takes about 80 MB."""
LARGE_FIELD, LARGE_FIELD_OPENINGS = 11, 50
"""From so many players, a pair's first series has so many openings, and not one."""


def play_tournament(
    game: Game,
    specs: Sequence[str],
    games: int,
    rng: np.random.Generator,
    cancel: Cancel,
    interval: float = math.inf,
) -> Iterator[CrossTable]:
    """Yield the table as it fills, with every game's record. A spec is never a file."""
    tournament = Tournament(game, list(map(Entrant, specs)), games, rng, cancel)
    yield (table := tournament.empty_table)
    for series in tournament.play(interval):
        yield (table := replace(table, games=(*table.games, *series.records())))


class Tournament:
    """Each pair plays `games`, rounded up to an even number.

    No opening is used twice, so no game is counted twice; a tiny board may allow fewer games.
    """

    def __init__(
        self,
        game: Game,
        entrants: Sequence[Entrant],
        games: int,
        rng: np.random.Generator,
        cancel: Cancel,
        limits: Limits = Limits(),  # noqa: B008 - it is immutable
    ) -> None:
        check_field(entrants)
        self._game, self._entrants, self._rng, self._cancel = game, entrants, rng, cancel
        self._named = {one: create_player(one.name, game) for one in entrants if not one.path}
        self._models: dict[Entrant, Player] = {}
        self._programs = {
            one: FilePlayer(one.path, game, limits, int(rng.integers(2**31)))
            for one in entrants
            if one.path and one.is_code
        }
        self._openings = distinct_openings(game, (games + 1) // 2, rng)
        planned = 2 * len(self._openings) * math.comb(len(entrants), 2)
        names = tuple(one.name for one in entrants)
        self.empty_table = CrossTable(names, self._known_ratings(), planned)

    def play(self, interval: float = math.inf) -> Iterator[Series]:
        """Yield each pair's games, a few at a time. Closing it ends the files' processes.

        Series stop growing at about `interval` seconds, and then a seed no longer fixes them.
        """
        done, size = 0, LARGE_FIELD_OPENINGS if len(self._entrants) >= LARGE_FIELD else 1
        with closing(self):
            while done < len(self._openings):
                # Series double in length: the first results come at once, and the rest in bulk.
                openings, slowest = self._openings[done : done + size], 0.0
                began = time.monotonic()
                for series in self._play_all_pairs(openings):
                    slowest = max(slowest, time.monotonic() - began)
                    yield series
                    began = time.monotonic()
                done += len(openings)
                if 2 * slowest <= interval:
                    size = min(2 * size, done)

    def close(self, keeping: Collection[Entrant] = ()) -> None:
        """Unload the files. Each is loaded again if it has more games to play."""
        self._models = {one: model for one, model in self._models.items() if one in keeping}
        for one, program in self._programs.items():
            if one not in keeping:
                program.close()

    def _play_all_pairs(self, openings: list[Line]) -> Iterator[Series]:
        files = len(self._entrants) - len(self._named)
        group = MAX_OPEN_FILES // 2 if files > MAX_OPEN_FILES else len(self._entrants)
        for stage in schedule(self._entrants, group):
            self.close(keeping={one for pairs in stage for pair in pairs for one in pair})
            for pairs in stage:
                yield from self._play_round(pairs, openings)

    def _play_round(self, pairs: list[Pair], openings: list[Line]) -> Iterator[Series]:
        """Pairs of Python files play side by side. Other players may want every core."""

        def play(pair: Pair) -> Series:
            series = Series(self._game, (pair[0].name, pair[1].name), openings)
            players = self._player(pair[0]), self._player(pair[1])
            return series.play_out(players, self._rng, self._cancel)

        programs = [pair for pair in pairs if pair[0].is_code and pair[1].is_code]
        yield from (play(pair) for pair in pairs if pair not in programs)
        if programs:
            with ThreadPoolExecutor(_physical_cores()) as pool:
                yield from pool.map(play, programs)

    def _player(self, entrant: Entrant) -> Contestant:
        if not entrant.path:
            return self._named[entrant]
        if entrant.is_code:
            return self._programs[entrant]
        if entrant not in self._models:
            method, model = read_info(entrant.path).method, load_model(entrant.path)
            self._models[entrant] = player_of(self._game, method, model)
        return self._models[entrant]

    def _known_ratings(self) -> dict[str, Rating]:
        """The named players' ratings. If none has one, rate the first now. A file never has one."""
        game = self._game
        known = {one.name: it for one in self._named if (it := known_rating(game, one.name))}
        if known or not self._named:
            return known
        first, player = next(iter(self._named.items()))
        return {
            first.name: Ladder(game).rate(player, 0, CALIBRATION_GAMES, self._rng, self._cancel)
        }


def schedule[T](players: Sequence[T], group: int) -> list[list[list[tuple[T, T]]]]:
    """Sort all pairs into stages, and each stage into rounds in which nobody plays twice.

    The players are split into groups of that size, and a stage needs only two groups.
    """
    stages: dict[tuple[int, int], dict[int, list[tuple[T, T]]]] = {}
    for first, second in combinations(range(len(players)), 2):
        rounds = stages.setdefault((first // group, second // group), {})
        rounds.setdefault((first + second) % group, []).append((players[first], players[second]))
    # A group's last stage is with the next group, which then stays loaded for its own.
    order = sorted(stages, key=lambda groups: (groups[0], groups[0] != groups[1], -groups[1]))
    return [list(stages[groups].values()) for groups in order]


def _physical_cores() -> int:
    """Two files on one core's two threads would each lose much of their time."""
    return min(psutil.cpu_count(logical=False) or 1, os.process_cpu_count() or 1)
