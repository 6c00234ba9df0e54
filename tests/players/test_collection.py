import os

import numpy as np
import pytest

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES
from othello_arena.players import collection
from othello_arena.players.registry import create_player, find_player
from othello_arena.players.trained import load_model
from othello_arena.storage.model_file import read_info, read_tensors, write_model
from othello_arena.storage.model_store import lock_for_training, model_path, models_directory, scan
from tests.players.raised import raise_opponent

GAME = GAMES["othello4"]


def names():
    return sorted(info.name for info in scan(models_directory())[0].values())


def contents(name):
    return [read_tensors(model_path(GAME.id, name), part) for part in ("model", "state", "age")]


def test_a_renamed_opponent_is_whole_and_answers_to_its_old_name():
    pip = raise_opponent("Pip")
    before = contents("Pip")
    collection.rename(collection.rename(pip, "私"), "../Max")
    assert names() == ["../Max"]
    np.testing.assert_equal(contents("../Max"), before)
    assert find_player("pip", GAME).name == "../Max"
    raise_opponent("Pip")
    assert find_player("pip", GAME).name == "Pip"


def test_a_name_can_change_its_case_alone():
    collection.rename(raise_opponent("pip"), "PIP")
    assert names() == ["PIP"]


@pytest.mark.parametrize("name", ["MAX", "random", "", "a:b", "Broken"])
def test_renaming_overwrites_nothing(name):
    pip = raise_opponent("Pip")
    raise_opponent("Max")
    model_path(GAME.id, "Broken").write_bytes(b"damaged")
    with pytest.raises(UserError):
        collection.rename(pip, name)
    assert names() == ["Max", "Pip"]
    assert model_path(GAME.id, "Broken").read_bytes() == b"damaged"


def test_one_in_training_can_be_copied_but_not_moved():
    pip, lock = raise_opponent("Pip"), lock_for_training(GAME.id, "Pip")
    for move in (collection.delete, lambda info: collection.rename(info, "Max")):
        with pytest.raises(UserError, match="being trained"):
            move(pip)
    collection.duplicate(pip)
    lock.release()
    assert names() == ["Pip", "Pip 2"]


def test_a_deleted_opponent_comes_back_even_if_its_name_was_taken():
    binned = collection.delete(raise_opponent("Pip", seed=1))
    raise_opponent("Pip", seed=2)
    assert collection.restore(binned).seed == 1
    assert (names(), find_player("Pip", GAME).model.seed) == (["Pip", "Pip 2"], 2)


def test_the_bin_keeps_a_month():
    old, recent = (raise_opponent(name) for name in ("Old", "Recent"))
    os.utime(model_path(GAME.id, "Recent"), (0, 0))
    os.utime(binned := collection.delete(old), (0, 0))
    assert collection.delete(recent).exists()
    assert not binned.exists()


def test_an_exported_file_is_imported_once_and_beside_a_namesake(tmp_path):
    pip, file = raise_opponent("Pip", seed=1), tmp_path / "gift.safetensors"
    before = contents("Pip")
    collection.export(pip, file)
    assert collection.take_in(file) == pip
    collection.delete(pip)
    raise_opponent("Pip", seed=2)
    assert collection.take_in(file).name == "Pip 2"
    np.testing.assert_equal(contents("Pip 2"), before)


def test_exporting_cannot_overwrite_another_opponent():
    pip, _max = raise_opponent("Pip"), raise_opponent("Max")
    with pytest.raises(UserError, match="folder"):
        collection.export(pip, model_path(GAME.id, "Max"))
    assert names() == ["Max", "Pip"]


def test_a_file_that_is_no_model_is_refused(tmp_path):
    (file := tmp_path / "x.safetensors").write_bytes(b"hello")
    with pytest.raises(UserError, match="damaged"):
        collection.take_in(file)
    assert names() == []


@pytest.mark.parametrize(("age", "weight"), [(0, 1), (1.4, 1), (3, 2), (9, 3), (None, 3)])
def test_an_age_picks_the_nearest_snapshot(age, weight):
    raise_opponent("Pip")
    assert load_model(model_path(GAME.id, "Pip"), age).weights.max() == weight


@pytest.mark.parametrize("packed", [{}, {"1": np.ones(9, np.uint8)}])
def test_a_damaged_snapshot_is_named_and_the_grown_model_still_plays(packed):
    raise_opponent("Pip")
    path = model_path(GAME.id, "Pip")
    write_model(path, read_info(path), read_tensors(path, "model"), {}, packed)
    create_player("Pip:depth=1", GAME)
    with pytest.raises(UserError, match="damaged"):
        create_player("Pip:age=1,depth=1", GAME)
