"""What every player must do in every game that it plays."""

import threading

import numpy as np
import pytest

from othello_arena.arena.match import play_match
from othello_arena.arena.start_lines import random_positions
from othello_arena.games.game import GAMES, Position, Side, boards_of
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.players.levels import ENGINE_LEVELS, level_specs
from othello_arena.players.methods import METHODS
from othello_arena.players.player import Scorer
from othello_arena.players.registry import BUILT_IN, HUMAN, create_player
from othello_arena.players.trained import bundled_path

QUICK = {"engine": "engine:depth=3", "mcts": "mcts:playouts=200"}
REPEATABLE = [
    *((id, QUICK.get(e.name, e.name)) for e in BUILT_IN for id in e.games if e.name != HUMAN),
    *(
        (id, method)
        for method in METHODS
        for id in GAMES
        if bundled_path(GAMES[id], method).exists()
    ),
    *((id, f"engine:level={level}") for id in GAMES for level in (1, len(ENGINE_LEVELS[id]) // 2)),
]
TIMED = [(id, f"{name}:seconds=0.005") for id in GAMES for name in ("engine", "mcts")]


def some_positions(game, rng):
    return random_positions(game, 24, rng.integers(len(game.cells), size=24), rng)


@pytest.mark.parametrize(("id", "spec"), REPEATABLE + TIMED)
def test_it_chooses_and_scores_only_legal_moves(id, spec, rng):
    game = GAMES[id]
    player, boards = create_player(spec, game), some_positions(game, rng)
    untouched = boards.copy()
    legal = [game.legal_moves(Position(me, opp, Side.FIRST)) for me, opp in boards.tolist()]
    moves = player.choose(boards, rng, Cancel())
    assert all(move in allowed for move, allowed in zip(moves, legal, strict=True))
    if isinstance(player, Scorer):
        scores = player.score_moves(boards, Cancel())
        assert [np.flatnonzero(np.isfinite(row)).tolist() for row in scores] == legal
    assert (boards == untouched).all()


@pytest.mark.parametrize(("id", "spec"), REPEATABLE)
def test_a_seed_repeats_its_moves(id, spec, rng):
    game = GAMES[id]
    boards = some_positions(game, rng)
    first, second = (
        create_player(spec, game).choose(boards, np.random.default_rng(5), Cancel())
        for _ in range(2)
    )
    assert first.tolist() == second.tolist()


@pytest.mark.parametrize(
    ("id", "spec"), [(id, spec) for id, spec in REPEATABLE if spec not in ("random", "count-stone")]
)
def test_it_beats_random(id, spec, rng):
    game = GAMES[id]
    players = create_player(spec, game), create_player("random", game)
    tally = play_match(game, players, 100, rng, Cancel())
    assert tally.wins > tally.losses


@pytest.mark.parametrize("id", ["othello", "connect4"])
@pytest.mark.parametrize(
    "spec", ["engine:seconds=3600,book=off", "engine:depth=40", "mcts:playouts=1000000000"]
)
def test_an_endless_search_can_be_cancelled(id, spec, rng):
    game, cancel = GAMES[id], Cancel()
    player = create_player(spec, game)
    threading.Timer(0.05, cancel.cancel).start()
    with pytest.raises(CancelledError):
        player.choose(boards_of(game.start), rng, cancel)


@pytest.mark.parametrize("id", ["othello", "othello6", "connect4"])
def test_each_level_varies_its_games(id, rng):
    game = GAMES[id]
    for spec, limits in level_specs(game).items():
        if limits.depth <= 4:
            player, lines = create_player(spec, game), set()
            for _ in range(6):
                position = game.start
                for _ply in range(6):  # against someone who always tries the same thing
                    position = game.play(
                        position, player.choose(boards_of(position), rng, Cancel())[0]
                    )
                    if len(moves := game.legal_moves(position)) < 2:
                        break
                    position = game.play(position, moves[len(moves) // 2])
                    if len(game.legal_moves(position)) < 2:
                        break
                lines.add(position)
            assert len(lines) > 1
