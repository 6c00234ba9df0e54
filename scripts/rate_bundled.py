"""Measures `trained/ratings.json`: matches among the built-in opponents, with Random at zero.

python -m scripts.rate_bundled [GAME...]
"""

import itertools
import json
import sys

import numpy as np

from othello_arena.arena.match import play_match
from othello_arena.arena.openings import VARIED_PLIES
from othello_arena.arena.rating import fit_ratings
from othello_arena.arena.roster import RATINGS_FILE, roster
from othello_arena.games.game import GAMES, Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.engine import LEVELS
from othello_arena.players.registry import create_player
from othello_arena.resources import bundled

GAMES_A_PAIR = 200


def rate(game: Game) -> dict[str, list[int]]:
    specs = [opponent.spec for opponent in roster(game).opponents if opponent.origin != "user"]
    top = f"engine:level={len(LEVELS[game.id])}"
    players = {
        spec: create_player(spec + (",depth=6" if spec == top else ""), game) for spec in specs
    }
    rng, results = np.random.default_rng(1), {}
    for a, b in itertools.combinations(specs, 2):
        pair = players[a], players[b]
        results[a, b] = play_match(game, pair, GAMES_A_PAIR, rng, Cancel(), VARIED_PLIES[game.id])
    ratings = sorted(fit_ratings(results, {"random": 0}).items(), key=lambda item: item[1])
    return {spec: [round(value), round(error)] for spec, (value, error) in ratings}


if __name__ == "__main__":
    path = bundled("trained") / RATINGS_FILE
    for id in sys.argv[1:] or GAMES:
        measured = rate(GAMES[id])
        print(id, measured, flush=True)
        path.write_text(json.dumps(json.loads(path.read_text()) | {id: measured}, indent=1) + "\n")
