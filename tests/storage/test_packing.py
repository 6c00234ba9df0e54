import numpy as np
import pytest
import safetensors.numpy

from othello_arena.storage.model_file import (
    PACKED_STATE,
    ModelFileError,
    ModelInfo,
    copy_model,
    read_tensors,
    write_model,
)
from othello_arena.storage.packing import pack, unpack

INFO = ModelInfo(name="Pip", game="othello", method="patterns", settings={}, seed=0)


@pytest.mark.parametrize("length", range(9))
def test_any_length_comes_back(length):
    tensors = {"odd": np.arange(length, dtype=np.uint8), "turned": np.eye(3, 2).T}
    np.testing.assert_equal(unpack(pack(tensors, 8), 1000, 8), tensors)


def test_a_large_checkpoint_is_compressed_and_survives_a_copy(tmp_path):
    state = {"ledger": np.arange(1 << 21, dtype=np.float32).reshape(-1, 2)}
    write_model(tmp_path / "a", INFO, {}, state)
    copy_model(tmp_path / "a", tmp_path / "b", name="Max")
    assert (tmp_path / "b").stat().st_size < state["ledger"].nbytes / 2
    np.testing.assert_equal(read_tensors(tmp_path / "b", "state"), state)


@pytest.mark.parametrize("kept", [0, 5, 40])
def test_a_cut_checkpoint_is_called_damaged(tmp_path, kept):
    packed = {PACKED_STATE: pack({"w": np.arange(100)}, 8)[:kept]}
    safetensors.numpy.save_file(packed, tmp_path / "a", {"format": "3"})
    with pytest.raises(ModelFileError, match="damaged"):
        read_tensors(tmp_path / "a", "state")
