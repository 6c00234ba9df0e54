"""Confirms by a match that a run has overtaken a built-in opponent.

A rating only nominates the opponent. The match is a group-sequential sign test, played a few
plies at a time between learning steps, so that a slow opponent cannot hold up the run.
"""

import math
import time
from collections.abc import Generator, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import numpy as np

from othello_arena.arena.batch import GameBatch
from othello_arena.arena.match import Tally, usual_openings
from othello_arena.arena.roster import measured_ratings
from othello_arena.arena.start_lines import random_positions, starting_positions
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.players.player import Player
from othello_arena.players.registry import BUILT_IN, create_player
from othello_arena.storage.model_file import CurvePoint, Milestone

LOOKS = (10, 20, 40, 80, 160, 320)
"""The numbers of games after which the score is tested."""
SIGNIFICANCE_SIGMAS = 3.0
"""Higher than usual, because a run tries again at every rating. 10-0 is the shortest proof."""
BATCH_GAMES = 10

type Match = Generator[Tally | None, None, Tally | None]
"""Yields None after each pair of plies, and an undecided score. Returns a significant score."""


def z_score(tally: Tally) -> float:
    """The sign test's statistic: (wins - losses) / sqrt(wins + losses)."""
    return (tally.wins - tally.losses) / math.sqrt(tally.wins + tally.losses or 1)


def sequential_match(
    game: Game, players: tuple[Player, Player], rng: np.random.Generator, cancel: Cancel
) -> Match:
    """Play until the first player's lead is significant, or too small to become so."""
    tally = Tally()
    for games in LOOKS:
        pairs = (games - tally.games) // 2
        starts = starting_positions(game, usual_openings(players), pairs, rng).repeat(2, axis=0)
        for first in range(0, len(starts), BATCH_GAMES):
            batch = GameBatch(game, starts[first : first + BATCH_GAMES])
            for _plies in batch.play_on(players, rng, cancel):
                yield None
            tally = tally.plus(Tally.of(batch.scores))
        if z_score(tally) >= SIGNIFICANCE_SIGMAS:
            return tally
        if z_score(tally) * math.sqrt(LOOKS[-1] / games) < SIGNIFICANCE_SIGMAS:
            break
        yield tally
    return None


@dataclass
class _Challenge:
    opponent: str
    point: CurvePoint
    """Of the snapshot that plays."""
    match: Match
    seconds: float = 0.0


class MilestoneMatches:
    """The matches under way: at most one against each opponent that is still to be overtaken."""

    def __init__(self, game: Game, seed: int, reached: Iterable[Milestone], stop: Cancel) -> None:
        self._game, self._seed, self._stop = game, seed, stop
        names = {entry.name for entry in BUILT_IN}
        overtaken = {milestone.opponent for milestone in reached}
        self._ahead = {
            spec: rating.value
            for spec, rating in measured_ratings(game).items()
            if spec.partition(":")[0] in names and spec not in overtaken
        }
        self._challenges: dict[str, _Challenge] = {}
        self._newest: tuple[Player, CurvePoint]
        self._opponent = cache(lambda spec: create_player(spec, game))

    def warm_up(self) -> None:
        """Load the kernels of the opponents that the rating ladder does not use."""
        rng = np.random.default_rng(0)
        boards = random_positions(self._game, 1, len(self._game.cells), rng)
        for spec in self._ahead:
            if not spec.startswith("engine"):
                self._opponent(spec).choose(boards, rng, self._stop)

    def challenge(self, player: Player, point: CurvePoint) -> None:
        """Offer a newer snapshot, to meet each opponent that is rated below it."""
        self._newest = player, point
        for spec in self._ahead:
            if spec not in self._challenges:
                self._begin(spec)

    def play(self, seconds: float) -> list[Milestone]:
        """Share about that much time among the matches. Returns the milestones just confirmed."""
        reached = []
        while self._challenges and seconds > 0 and not self._stop.cancelled:
            challenge = min(self._challenges.values(), key=lambda one: one.seconds)
            began = time.perf_counter()
            with suppress(CancelledError):
                if milestone := self._advance(challenge):
                    reached.append(milestone)
            spent = time.perf_counter() - began
            challenge.seconds += spent
            seconds -= spent
        return reached

    def _begin(self, spec: str) -> None:
        """Drop any match against this opponent. Start the newest snapshot's, if it rates higher."""
        self._challenges.pop(spec, None)
        player, point = self._newest
        if point.rating > self._ahead[spec]:
            match = self._match(player, spec, point.rounds)
            self._challenges[spec] = _Challenge(spec, point, match)

    def _match(self, player: Player, spec: str, rounds: int) -> Match:
        # A generator of its own, so that no match changes what a seeded run learns.
        rng = np.random.default_rng([self._seed, rounds, *spec.encode()])
        players = player, self._opponent(spec)
        return (yield from sequential_match(self._game, players, rng, self._stop))

    def _advance(self, challenge: _Challenge) -> Milestone | None:
        spec, point, newest = challenge.opponent, challenge.point, self._newest[1]
        try:
            undecided = next(challenge.match)
        except StopIteration as end:
            del self._challenges[spec]
            if end.value:
                del self._ahead[spec]
                return Milestone(spec, point.seconds, point.games, point.rating, *end.value)
            if newest is not point:
                self._begin(spec)
        else:
            # A close match is long, and a clearly stronger snapshot will decide it sooner.
            if undecided and newest.rating - newest.error > point.rating + point.error:
                self._begin(spec)
        return None
