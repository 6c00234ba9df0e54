import os
import shutil

import numpy as np
import pytest

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES
from othello_arena.players import collection
from othello_arena.players.registry import create_player, create_seated_player, find_player
from othello_arena.players.trained import load_model
from othello_arena.storage.model_file import read_info, read_tensors, write_model
from othello_arena.storage.model_store import locked, model_spec, models_directory, scan
from tests.players.own_models import path_of, store_opponent

GAME = GAMES["othello4"]


def names():
    return sorted(info.name for info in scan(models_directory())[0].values())


def contents(name):
    return [read_tensors(path_of(GAME.id, name), part) for part in ("model", "state", "age")]


def test_a_renamed_opponent_is_whole_and_answers_to_its_old_name():
    pip = store_opponent("Pip")
    before = contents("Pip")
    collection.rename(collection.rename(pip, "私"), "../Max")
    assert names() == ["../Max"]
    np.testing.assert_equal(contents("../Max"), before)
    assert find_player("pip", GAME).name == "../Max"
    store_opponent("Pip")
    assert find_player("pip", GAME).name == "Pip"


def test_a_name_can_change_its_case_alone():
    collection.rename(store_opponent("pip"), "PIP")
    assert names() == ["PIP"]


@pytest.mark.parametrize("name", ["MAX", "random", "", "a:b", "Broken", "\u200b", "\u3164 \u2060"])
def test_renaming_overwrites_nothing(name):
    pip = store_opponent("Pip")
    store_opponent("Max")
    store_opponent("Broken")
    path_of(GAME.id, "Broken").write_bytes(b"damaged")
    with pytest.raises(UserError):
        collection.rename(pip, name)
    assert names() == ["Max", "Pip"]
    assert path_of(GAME.id, "Broken").read_bytes() == b"damaged"


def test_one_in_training_can_be_copied_but_not_moved():
    pip = store_opponent("Pip")
    with locked(pip.id, "Pip"):
        for move in (collection.delete, lambda info: collection.rename(info, "Max")):
            with pytest.raises(UserError, match="being trained"):
                move(pip)
        assert collection.duplicate(pip).id != pip.id
    assert names() == ["Pip", "Pip 2"]


def test_a_deleted_opponent_comes_back_even_if_its_name_was_taken():
    binned = collection.delete(store_opponent("Pip", seed=1))
    store_opponent("Pip", seed=2)
    assert collection.restore(binned).seed == 1
    assert (names(), find_player("Pip", GAME).model.seed) == (["Pip", "Pip 2"], 2)


def test_the_bin_keeps_a_month():
    old, recent = (store_opponent(name) for name in ("Old", "Recent"))
    os.utime(path_of(GAME.id, "Recent"), (0, 0))
    os.utime(binned := collection.delete(old), (0, 0))
    assert collection.delete(recent).exists()
    assert not binned.exists()


def test_an_exported_file_is_imported_once_and_beside_a_namesake(tmp_path):
    pip, file = store_opponent("Pip", seed=1), tmp_path / "gift.safetensors"
    before = contents("Pip")
    collection.export(pip, file)
    assert collection.take_in(file) == pip
    collection.delete(pip)
    store_opponent("Pip", seed=2)
    assert collection.take_in(file).name == "Pip 2"
    np.testing.assert_equal(contents("Pip 2"), before)


def test_exporting_cannot_overwrite_another_opponent():
    pip, _max = store_opponent("Pip"), store_opponent("Max")
    with pytest.raises(UserError, match="folder"):
        collection.export(pip, path_of(GAME.id, "Max"))
    assert names() == ["Max", "Pip"]


def test_a_file_that_is_no_model_is_refused(tmp_path):
    (file := tmp_path / "x.safetensors").write_bytes(b"hello")
    with pytest.raises(UserError, match="damaged"):
        collection.take_in(file)
    assert names() == []


@pytest.mark.parametrize(("age", "weight"), [(0, 1), (1.4, 1), (3, 2), (9, 3), (None, 3)])
def test_an_age_picks_the_nearest_snapshot(age, weight):
    store_opponent("Pip")
    assert load_model(path_of(GAME.id, "Pip"), age).weights.max() == weight


@pytest.mark.parametrize("packed", [{}, {"1": np.ones(9, np.uint8)}])
def test_a_damaged_snapshot_is_named_and_the_grown_model_still_plays(packed):
    store_opponent("Pip")
    path = path_of(GAME.id, "Pip")
    write_model(path, read_info(path), read_tensors(path, "model"), {}, packed)
    create_player("Pip:depth=1", GAME)
    with pytest.raises(UserError, match="damaged"):
        create_player("Pip:age=1,depth=1", GAME)


def test_a_seat_stays_with_its_model_through_renaming_deleting_and_a_reused_name():
    first = store_opponent("Pebble", seed=1)
    seat = find_player("Pebble", GAME).spec
    collection.rename(first, "Rock")
    second = store_opponent("Pebble", seed=2)
    assert (seat, find_player(seat, GAME).name) == (model_spec(first.id), "Rock")
    assert find_player("Pebble", GAME).model.id == second.id

    binned = collection.delete(first)
    with pytest.raises(UserError, match="'Rock' is no longer"):
        create_seated_player(seat, GAME)
    with pytest.raises(UserError, match="'Pebble' is no longer"):
        create_seated_player("Pebble", GAME)
    collection.restore(binned)
    assert find_player(seat, GAME).model.seed == 1
    assert create_seated_player(f"{seat}:age=1", GAME)


@pytest.fixture
def namesakes(tmp_path, home, monkeypatch):
    """Our Pebble, and another home's that was copied in by hand."""
    monkeypatch.setenv("OTHELLO_ARENA_HOME", str(tmp_path / "other"))
    store_opponent("Pebble", seed=2)
    foreign = path_of(GAME.id, "Pebble")
    monkeypatch.setenv("OTHELLO_ARENA_HOME", str(home))
    store_opponent("Pebble", seed=1)
    shutil.copy(foreign, models_directory() / "0.safetensors")
    return [find_player(name, GAME).model for name in ("Pebble", "Pebble 2")]


def test_the_namesake_that_was_here_first_keeps_the_name_even_when_saved_again(namesakes):
    assert [info.seed for info in namesakes] == [1, 2]
    collection.rename(namesakes[0], "PEBBLE")
    assert [find_player(name, GAME).model.seed for name in ("Pebble", "Pebble 2")] == [1, 2]


@pytest.mark.parametrize("chosen", [0, 1])
def test_each_action_hits_the_chosen_namesake(namesakes, chosen, tmp_path):
    info, other = namesakes[chosen], namesakes[1 - chosen]
    collection.export(info, tmp_path / "out.safetensors")
    assert read_info(tmp_path / "out.safetensors").seed == info.seed
    assert read_info(collection.delete(info)).seed == info.seed
    assert [left.seed for left in scan(models_directory()).models.values()] == [other.seed]


def test_a_file_copied_within_the_folder_is_another_model():
    pip = store_opponent("Pip")
    shutil.copy(path_of(GAME.id, "Pip"), models_directory() / "a copy.safetensors")
    copy = find_player("Pip 2", GAME).model
    assert find_player("Pip", GAME).model.id == pip.id != copy.id
    assert collection.rename(copy, "Max").id == copy.id
    assert names() == ["Max", "Pip"]
