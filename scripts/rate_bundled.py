"""Measures `trained/ratings.json`: matches among the built-in opponents, with Random at zero.

    python -m scripts.rate_bundled [GAME...]

A few games against the ladder put the opponents in order. Each then plays those just below it, from
balanced openings, and one fit to all the results gives the ratings and their standard errors.
"""

import json
import sys

import numpy as np

from othello_arena.arena.ladder import Ladder
from othello_arena.arena.match import play_match
from othello_arena.arena.rating import fit_ratings
from othello_arena.arena.roster import RATINGS_FILE, roster
from othello_arena.games.game import GAMES, Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.levels import level_specs
from othello_arena.players.registry import create_player
from othello_arena.resources import bundled

NEIGHBOURS = 3
GAMES_PER_PAIR = 400
GAMES_BY_DEPTH = {6: 200, 8: 100, 10: 60, 60: 30}
"""Fewer for the levels that search at least this deep, except on a board solved in an instant."""
TINY_BOARD = 25


def rate(game: Game) -> dict[str, list[int]]:
    rng, cancel = np.random.default_rng(1), Cancel()
    depths = {spec: limits.depth for spec, limits in level_specs(game).items()}
    specs = [o.spec for o in roster(game).opponents if o.origin in ("built-in", "bundled")]
    players = {s: create_player(s + (",threads=1" if s in depths else ""), game) for s in specs}
    if len(game.cells) <= TINY_BOARD:
        depths = {}
    games = {
        spec: min(
            [GAMES_PER_PAIR, *(n for d, n in GAMES_BY_DEPTH.items() if depths.get(spec, 0) >= d)]
        )
        for spec in specs
    }

    ladder, slow = Ladder(game), [spec for spec in depths if games[spec] < GAMES_PER_PAIR]
    quick = [spec for spec in specs if spec not in slow]
    order = sorted(quick, key=lambda spec: ladder.rate(players[spec], 0, 60, rng, cancel)) + slow

    results = {}
    for place, spec in enumerate(order):
        below = order[max(place - NEIGHBOURS, 0) : place]
        for other in [s for s in order[:place] if s in depths][-1:] if spec in slow else below:
            pair = players[spec], players[other]
            results[spec, other] = play_match(game, pair, games[spec], rng, cancel, "balanced")
    ratings = sorted(fit_ratings(results, {"random": 0}).items(), key=lambda item: item[1])
    return {spec: [round(value), round(error)] for spec, (value, error) in ratings}


if __name__ == "__main__":
    path = bundled("trained") / RATINGS_FILE
    for id in sys.argv[1:] or GAMES:
        measured = rate(GAMES[id])
        print(id, measured, flush=True)
        games = json.loads(path.read_text()) | {id: measured}
        lines = [f"{json.dumps(name)}: {json.dumps(ratings)}" for name, ratings in games.items()]
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
