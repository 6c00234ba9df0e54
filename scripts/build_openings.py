"""Makes `trained/openings.json`: short random lines after which the engine sees an even game.

python -m scripts.build_openings
"""

import json

import numpy as np

from othello_arena.arena.batch import canonical_boards
from othello_arena.arena.start_lines import OPENINGS_FILE
from othello_arena.evaluation.evaluator import POINT
from othello_arena.games.game import GAMES, Game, Position, boards_of
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.players.engine import engine_model
from othello_arena.resources import bundled
from othello_arena.search.alphabeta.context import SearchTables
from othello_arena.search.alphabeta.iterative_deepening import RootParams
from othello_arena.search.alphabeta.parallel import search_batch
from othello_arena.search.alphabeta.score import strip_win_bonus

# Plies, random lines to try, and how many of the most even to keep. The two tiny boards have no
# even openings, so they keep all; playing each from both sides makes that fair.
RECIPES = {
    "othello": (8, 6000, 1000),
    "othello6": (6, 4000, 300),
    "othello4": (2, 200, 200),
    "connect4": (5, 3000, 500),
    "connect3": (2, 300, 300),
}
DEPTH = 8


def random_lines(game: Game, plies: int, tries: int) -> dict[Position, str]:
    """Lines without a pass or an end, none a mirror image of another."""
    rng, found = np.random.default_rng(1), {}
    for _try in range(tries):
        position, names = game.start, []
        while (moves := game.legal_moves(position)) not in ([], [PASS]):
            if len(names) == plies:
                key = canonical_boards(game, boards_of(position)).tobytes()
                found.setdefault(key, (position, "".join(names)))
                break
            move = moves[rng.integers(len(moves))]
            position, names = game.play(position, move), [*names, game.move_name(move)]
    return dict(found.values())


def even_lines(game: Game) -> list[str]:
    plies, tries, kept = RECIPES[game.id]
    lines = random_lines(game, plies, tries)
    tables = SearchTables(game.rules, engine_model(game), 1 << 20)
    (context,) = tables.contexts(Cancel(), selective=True)
    scores = search_batch(context, boards_of(*lines), RootParams(DEPTH))[:, 1]
    most_even = np.argsort(np.abs(scores), kind="stable")[:kept]
    worst = abs(strip_win_bonus(scores[most_even[-1]])) / POINT
    print(f"{game.id}: {len(most_even)} of {len(lines)} lines, all within {worst:.1f} points")
    return sorted(np.array(list(lines.values()))[most_even].tolist())


if __name__ == "__main__":
    openings = {id: even_lines(game) for id, game in GAMES.items()}
    (bundled("trained") / OPENINGS_FILE).write_text(json.dumps(openings) + "\n")
