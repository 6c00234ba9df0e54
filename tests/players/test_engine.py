"""How the engine is put together: each level's evaluator, and the opening book."""

import shutil

import numpy as np
import pytest

from othello_arena.evaluation import loader
from othello_arena.evaluation.evaluator import ProbCutParams
from othello_arena.games.game import GAMES, boards_of
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.players.engine import ENGINES, engine_model, exact_solver, hint_player
from othello_arena.players.levels import ENGINE_LEVELS
from othello_arena.players.player import choose_move
from othello_arena.players.registry import create_player
from othello_arena.players.trained import bundled_path
from othello_arena.search.book.book import BookEntry
from othello_arena.storage.model_file import ModelFileError, read_info, write_model
from tests.processes import run_python

OTHELLO, SIX, FOUR = GAMES["othello"], GAMES["othello6"], GAMES["connect4"]

WITHOUT_LEARNING = """
import sys
sys.modules["othello_arena.learning"] = sys.modules["othello_arena.players.methods"] = None
import numpy as np
from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.players.engine import EngineSettings, engine_player
from othello_arena.players.player import choose_move
game = GAMES["connect4"]
engine = engine_player(game, EngineSettings())
print(game.move_name(choose_move(game, engine, game.start, np.random.default_rng(), Cancel())))
"""


def seeded_game(game, spec):
    player, rng, moves = create_player(spec, game), np.random.default_rng(1), []
    position = game.start
    while game.legal_moves(position):
        moves.append(choose_move(game, player, position, rng, Cancel()))
        position = game.play(position, moves[-1])
    return moves


def choices(game, player, line, rng):
    boards = boards_of(read_position(game, line)).repeat(12, 0)
    return set(map(game.move_name, player.choose(boards, rng, Cancel())))


def test_a_new_evaluator_for_the_top_level_leaves_the_other_levels_alone(tmp_path, monkeypatch):
    *lower, top = ENGINE_LEVELS[SIX.id]
    specs = [f"engine:level={level + 1}" for level in range(len(lower))] + ["engine:depth=3"]
    before = [seeded_game(SIX, spec) for spec in specs]

    patterns, old = bundled_path(SIX, "patterns"), engine_model(SIX)
    new = old._replace(weights=-old.weights, probcut=ProbCutParams(base=3.0))
    shutil.copy(patterns, tmp_path)
    path = tmp_path / "engine" / "othello6-new.safetensors"
    write_model(path, read_info(patterns), new.tensors(), {})
    monkeypatch.setattr(loader, "bundled", lambda _folder: tmp_path)
    monkeypatch.setitem(
        ENGINE_LEVELS, SIX.id, (*lower, top._replace(evaluator="engine/{game}-new"))
    )

    after = [seeded_game(SIX, spec) for spec in specs]
    assert after[:-1] == before[:-1]
    assert after[-1] != before[-1]
    assert engine_model(SIX).probcut == new.probcut


@pytest.mark.parametrize("name", ["othello4-patterns", "{game}-genetic"])
def test_a_file_of_another_game_or_kind_is_refused(name):
    with pytest.raises(ModelFileError, match="the engine cannot use it in othello6"):
        loader.bundled_evaluator(SIX, name)


def test_it_plays_without_the_learning_methods():
    assert run_python("-c", WITHOUT_LEARNING) == (0, "4\n", "")


class TwoLineBook:
    """Both lines end in an X-square, which no search would choose."""

    def __init__(self):
        self._entries = {}
        for line, names in (("f5f6e6f4", {"g7"}), ("d3c3c4e3", {"b2", "c2"})):
            position = read_position(OTHELLO, line)
            moves = [m for m in OTHELLO.legal_moves(position) if OTHELLO.move_name(m) in names]
            self._entries[position.me, position.opp] = BookEntry(0.5, tuple(moves))

    def probe(self, position):
        return self._entries.get((position.me, position.opp))


@pytest.fixture
def othello_book(monkeypatch):
    parts = ENGINES["othello"]._replace(book=lambda _game: TwoLineBook())
    monkeypatch.setitem(ENGINES, "othello", parts)


@pytest.mark.usefixtures("othello_book")
def test_othello_plays_from_a_book_without_searching(rng):
    for player in (create_player("engine:seconds=3600", OTHELLO), hint_player(OTHELLO)):
        assert choices(OTHELLO, player, "f5f6e6f4", rng) == {"g7"}
        assert choices(OTHELLO, player, "d3c3c4e3", rng) == {"b2", "c2"}


@pytest.mark.usefixtures("othello_book")
def test_a_position_that_the_book_lacks_is_searched(rng):
    lines = ("f5f6e6f4", "e6f4e3f6g5d6e7f5", "f5f6e6f4")  # in the second, c5 wins every disc
    boards = boards_of(*(read_position(OTHELLO, line) for line in lines))
    moves = create_player("engine:seconds=0.005", OTHELLO).choose(boards, rng, Cancel())
    assert list(map(OTHELLO.move_name, moves)) == ["g7", "c5", "g7"]


@pytest.mark.usefixtures("othello_book")
@pytest.mark.parametrize(
    "spec", ["engine:seconds=0.005,book=off", "engine:depth=4", "engine:level=7,seconds=0.005"]
)
def test_the_book_is_left_out_when_off_or_below_full_strength(spec, rng):
    assert "g7" not in choices(OTHELLO, create_player(spec, OTHELLO), "f5f6e6f4", rng)


@pytest.mark.parametrize(("switch", "exact"), [("on", True), ("off", False)])
def test_connect_four_knows_the_first_move_s_score_only_from_its_book(switch, exact):
    player = create_player(f"engine:seconds=0.01,book={switch}", FOUR)
    (scores,) = player.score_moves(boards_of(FOUR.start), Cancel())
    assert (np.nanmax(scores) == 1) == exact


def test_the_solver_searches_a_book_position_only_when_the_book_is_off():
    position = read_position(FOUR, "4221755442")
    booked, searched = (
        exact_solver(FOUR, 1, book=book).solve(position, Cancel()) for book in (True, False)
    )
    assert booked.score == searched.score
    assert booked.nodes == 0 < searched.nodes
