import json
import os
import sys

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from othello_arena.errors import UserError
from othello_arena.evaluation.ntuple.network import NTupleNetwork
from othello_arena.games.game import GAMES
from othello_arena.players.registry import create_player, list_players
from othello_arena.storage.ids import derived_id
from othello_arena.storage.model_file import ModelInfo, read_info, read_tensors, write_model
from othello_arena.storage.model_store import model_path, models_directory, scan
from othello_arena.storage.names import checked_name

GAME = GAMES["othello4"]
INFO = ModelInfo(
    id=derived_id("mine"), name="mine", game=GAME.id, method="patterns", settings={}, seed=1
)


def store(name="mine", **tensors):
    path = model_path(GAME.id, id := derived_id(name))
    write_model(
        path, replace(INFO, id=id, name=name), NTupleNetwork.zeros(GAME).tensors() | tensors, {}
    )
    return path


def in_header(entry, **changes):
    """Spoils a file's header, leaving it a well-formed safetensors file."""

    def spoil(stored):
        end = 8 + int.from_bytes(stored[:8], "little")
        header = json.loads(stored[8:end])
        header[entry] |= changes
        text = json.dumps(header).encode()
        return len(text).to_bytes(8, "little") + text + stored[end:]

    return spoil


def in_metadata(**changes):
    return in_header("__metadata__", **changes)


def as_bytes_of(dtype):
    def spoil(stored):
        size = len(stored) - 8 - int.from_bytes(stored[:8], "little")
        return in_header("model/weights", dtype=dtype, shape=[size])(stored)

    return spoil


DAMAGE = {
    "empty": lambda stored: b"",
    "cut in the header": lambda stored: stored[:50],
    "cut in the weights": lambda stored: stored[:-1],
    "a pickle": lambda stored: b"\x80\x04K\x01." * 9,
    "endless header": lambda stored: b"\xff" * 8 + stored[8:],
    "foreign": in_metadata(format="pt"),
    "newer": in_metadata(format="4"),
    "id as a path": in_metadata(id="../../x"),
    "endless version": in_metadata(format="9" * 5000),
    "unknown game": in_metadata(game="chess"),
    "unknown method": in_metadata(method="magic"),
    "negative seed": in_metadata(seed="-1"),
    "NaN rating": in_metadata(rating="NaN"),
    "huge rating": in_metadata(rating="1e300"),
    "huge count": in_metadata(games="9" * 40),
    "negative time": in_metadata(seconds="-1"),
    "huge metric": in_metadata(curve='[[1, 1, 1, 0, 1, {"error": 1e300}]]'),
    "nested": in_metadata(settings="[" * 100_000),
    "escape in the name": in_metadata(name="\x1b[2J\x00"),
    "colon in the name": in_metadata(name="a:b"),
    "no name": in_metadata(name=" "),
    "long name": in_metadata(name="a" * 400),
    "half floats": in_header("model/weights", dtype="F16"),
    "brain floats": in_header("model/weights", dtype="BF16"),
    "tiny floats": as_bytes_of("F8_E4M3"),
    "escape in a type": in_header("model/weights", dtype="\x1b[2J\n" * 999),
}


def assert_named_and_skipped(path):
    store("sound")
    entries, (problem,) = list_players(GAME)
    assert [entry.name for entry in entries if entry.path and not entry.title] == ["sound"]
    assert str(path) in problem
    assert problem.isprintable()
    assert len(problem) < len(str(path)) + 250


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_file_is_named_skipped_and_left_alone(damage):
    path = store()
    path.write_bytes(damaged := DAMAGE[damage](path.read_bytes()))
    assert_named_and_skipped(path)
    with pytest.raises(UserError):
        create_player("mine", GAME)
    assert path.read_bytes() == damaged


@pytest.mark.parametrize("weights", [np.zeros((1, 1), np.int16), np.full((3, 3), np.nan)])
def test_wrong_weights_never_reach_a_kernel(weights):
    assert_named_and_skipped(store(weights=weights))
    with pytest.raises(UserError, match="weights"):
        create_player("mine", GAME)


def test_a_folder_in_a_models_place_is_skipped():
    (folder := models_directory() / "folder.safetensors").mkdir(parents=True)
    assert_named_and_skipped(folder)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.integers(0, 400), byte=st.integers(0, 255))
def test_any_changed_byte_loads_or_is_refused(place, byte):
    path = store()
    stored = bytearray(path.read_bytes())
    stored[place] = byte
    path.write_bytes(stored)
    models, problems = scan(path.parent)
    assert len(models) + len(problems) == 1
    assert all(problem.isprintable() for problem in list_players(GAME).problems)


def test_metadata_that_could_not_be_read_back_is_never_written():
    path = store()
    with pytest.raises(ValueError, match="rating"):
        write_model(path, replace(INFO, rating=float("nan")), {}, {})
    assert read_info(path) == INFO


@pytest.mark.parametrize("name", ["私のAI", "../x", "CON", "a\\b", ".", "*?<>|", "🙂" * 40, "x."])
def test_a_name_is_a_label_and_never_a_path(name):
    path = store(checked_name(name))
    assert path.parent == models_directory()
    assert path.stem.replace("-", "").isalnum()
    assert path.name.isascii()
    assert read_info(path).name == name
    assert create_player(name.swapcase(), GAME)


@pytest.mark.parametrize(
    "folder",
    [
        "対戦 記録",
        pytest.param(
            os.fsdecode(b"caf\xe9") if sys.platform == "linux" else "",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="paths must be Unicode"),
            id="not UTF-8",
        ),
    ],
)
def test_models_open_from_any_folder(tmp_path, monkeypatch, folder):
    monkeypatch.setenv("OTHELLO_ARENA_HOME", str(tmp_path / folder))
    path = store()
    assert read_info(path) == INFO
    assert not read_tensors(path, "model")["weights"].any()
    path.write_bytes(b"")
    assert scan(path.parent)[1][0].isprintable()
