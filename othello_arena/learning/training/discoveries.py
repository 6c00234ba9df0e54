"""Notices when a learner has found out a rule of thumb, from its moves in fixed positions."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.arena.start_lines import random_positions
from othello_arena.games.encoding import legal_cells
from othello_arena.games.game import GAMES, Game
from othello_arena.games.rules import Boards
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.training.skills import SKILLS, Mask
from othello_arena.players.player import Player
from othello_arena.storage.model_file import CurvePoint, Discovery, ModelInfo

SAMPLES = 6000
LOOKS = (40, 300)
"""Positions for each skill. The short look spares most of the cost where it clearly has none."""
SIGNIFICANCE_SIGMAS = 3.5
"""High, because a run looks again at every rating."""


class Probe(NamedTuple):
    """Positions in which some legal moves show a skill, and others do not."""

    boards: Boards
    good: Mask
    chances: NDArray[np.float64]
    """For each position, the probability that a random move shows it."""
    gain: float


@cache
def probes(game: Game) -> dict[str, Probe]:
    rng = np.random.default_rng(0)
    plies = rng.integers(len(game.cells) * 3 // 4, size=SAMPLES)
    boards = rng.permutation(np.unique(random_positions(game, SAMPLES, plies, rng), axis=0))
    legal, found = legal_cells(game, boards), {}
    for name, skill in SKILLS[game.family].items():
        good = skill.moves(game, boards) & legal
        chances = good.sum(axis=1) / legal.sum(axis=1)
        rows = np.flatnonzero((chances > 0) & (chances < 1))[: LOOKS[-1]]
        if len(rows) >= LOOKS[0]:
            found[name] = Probe(boards[rows], good[rows], chances[rows], skill.gain)
    return found


def new_discoveries(info: ModelInfo, player: Player, point: CurvePoint) -> Iterator[Discovery]:
    """Test a snapshot on each skill that the model has not shown before."""
    known = {discovery.skill for discovery in info.discoveries}
    rng = np.random.default_rng([info.seed, point.rounds])
    for name, probe in probes(GAMES[info.game]).items():
        if name not in known and (share := _proven_share(probe, player, rng)):
            chance = float(probe.chances.mean())
            yield Discovery(name, point.seconds, point.games, point.rating, share, chance)


def _proven_share(probe: Probe, player: Player, rng: np.random.Generator) -> float | None:
    """Return how often the player shows the skill, if that is clearly more than by chance."""
    for count in LOOKS:
        boards, good, chances = probe.boards[:count], probe.good[:count], probe.chances[:count]
        hits = good[np.arange(len(boards)), player.choose(boards, rng, Cancel())]
        surplus = hits.sum() - chances.sum()
        if surplus < probe.gain * (1 - chances).sum():
            return None
    significant = surplus >= SIGNIFICANCE_SIGMAS * math.sqrt((chances * (1 - chances)).sum())
    return float(hits.mean()) if significant else None
