import pytest

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES
from othello_arena.players.registry import create_player, find_player, is_reserved, list_players
from othello_arena.storage.model_store import model_path

OTHELLO = GAMES["othello"]


def test_each_game_lists_its_own_players_once(game):
    entries, problems = list_players(game)
    names = [entry.name for entry in entries]
    assert not problems
    assert len(names) == len(set(names))
    assert {"human", "random", "mcts", "engine", "patterns"} <= set(names)
    assert ("count-stone" in names, "rules" in names) == (
        game.family == "othello",
        game.family == "connect",
    )
    assert all(map(is_reserved, names))


def test_the_bundled_models_are_listed_unread(monkeypatch):
    monkeypatch.setattr("othello_arena.players.registry.verify", lambda *_: pytest.fail("read"))
    assert "patterns" in [entry.name for entry in list_players(OTHELLO).entries]


def test_names_are_found_in_any_case_or_width():
    assert find_player(" Ｒａｎｄｏｍ", OTHELLO).name == "random"


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("nobody", "Unknown player 'nobody'"),
        ("human", "only in the window"),
        ("rules", "does not play othello; it plays connect4, connect3"),
        ("dqn", "it plays connect3, connect4, othello4, othello6.$"),
        ("random:depth=2", "random: There is no setting 'depth'"),
        ("engine:depth=0", "engine: 'depth' must be a whole number"),
        ("engine: Depth = two", "not 'two'"),
    ],
)
def test_a_bad_spec_is_explained(spec, message):
    with pytest.raises(UserError, match=message):
        create_player(spec, OTHELLO)


def test_a_damaged_model_is_reported_and_the_rest_are_listed():
    everyone, path = list_players(OTHELLO).entries, model_path("othello", "mine")
    path.parent.mkdir(parents=True)
    path.write_bytes(b"not a model")
    entries, (problem,) = list_players(OTHELLO)
    assert [entry.name for entry in entries] == [entry.name for entry in everyone]
    assert path.name in problem
    with pytest.raises(UserError, match=path.name):
        create_player("mine", OTHELLO)
