"""An opponent that grows with the user: training to a level, and its snapshots' spacing and size.

python -m benchmarks.growth [--seeds N] [--seconds S] [levels] [snapshots]
"""

import argparse
from itertools import pairwise

import numpy as np

from benchmarks.common import empty_home
from othello_arena.arena.ladder import Ladder
from othello_arena.arena.match import play_match
from othello_arena.arena.roster import measured_ratings, spec_at
from othello_arena.games.game import GAMES, Game
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import get_method
from othello_arena.learning.training.blocking import train_to_end
from othello_arena.learning.training.config import RunConfig
from othello_arena.players.registry import create_player

LEVELS = (1, 2, 4)
MATCH_GAMES = 400
SHARE_FLOOR, SHARE_CEILING = 0.45, 0.70
RATING_GAMES = 100
PATTERNS = get_method("patterns")


def levels(game: Game, seeds: int) -> None:
    for level in LEVELS:
        spec, shares, games = f"engine:level={level}", [], []
        goal = measured_ratings(game)[spec].value
        for seed in range(1, seeds + 1):
            name = f"level {level} seed {seed}"
            info = train_to_end(RunConfig(PATTERNS, game, name, seed=seed, rating=goal)).info
            assert info
            players = create_player(name, game), create_player(spec, game)
            rng = np.random.default_rng(seed)
            shares.append(play_match(game, players, MATCH_GAMES, rng, Cancel(), "start").share)
            games.append(info.games)
        inside = sum(SHARE_FLOOR <= share <= SHARE_CEILING for share in shares)
        print(
            f"{game.id}, level {level}: {min(shares):.1%} to {max(shares):.1%} of the points, "
            f"mean {np.mean(shares):.1%}, within bounds for {inside} of {seeds} seeds, "
            f"after {min(games):,} to {max(games):,} games",
            flush=True,
        )


def snapshots(game: Game, seconds: float) -> None:
    progress = train_to_end(RunConfig(PATTERNS, game, "whole", seconds, seed=1))
    info, path = progress.info, progress.path
    assert info
    assert path
    stored = {spec_at(info.name, age): age.rating for age in info.ages} | {info.name: info.rating}
    ladder, rng = Ladder(game), np.random.default_rng(1)
    afresh = [
        ladder.rate(create_player(spec, game), rating, RATING_GAMES, rng, Cancel()).value
        for spec, rating in stored.items()
    ]
    print(f"{game.id}, {seconds:g} s: {info.games:,} games, {path.stat().st_size / 1e6:.1f} MB")
    for label, ratings in (("stored", list(stored.values())), ("rated afresh", afresh)):
        gap = max(later - earlier for earlier, later in pairwise(ratings))
        print(f"  {label}, widest gap {gap:.0f}:", *(f"{rating:.0f}" for rating in ratings))
    for found in info.discoveries:
        print(
            f"  {found.skill} after {found.games:,} games: "
            f"{found.share:.0%}, against {found.chance:.0%} by chance"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=("levels", "snapshots"))
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    parts = options.parts or ("levels", "snapshots")
    with empty_home():
        for game in (GAMES["othello"], GAMES["connect4"]):
            if "levels" in parts:
                levels(game, options.seeds)
            if "snapshots" in parts:
                snapshots(game, options.seconds)


if __name__ == "__main__":
    main()
