"""Reads older model files as the present format, in memory. The next save writes that format."""

import json
import zlib
from collections.abc import Callable
from compression import zstd
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.storage.ids import derived_id

FORMAT_1_SNAPSHOT_BYTES = 17 << 20

type Metadata = dict[str, str]


class ModelMigration(NamedTuple):
    metadata: Callable[[Metadata], Metadata]
    tensor: Callable[[str, NDArray[Any]], NDArray[Any]]
    """Takes the tensor's key, and the tensor."""


def _add_id(metadata: Metadata) -> Metadata:
    """The metadata holds the times of training, so two people's namesakes get different ids."""
    names = [metadata.get("name"), *json.loads(metadata.get("former_names", "[]"))]
    return metadata | {"id": derived_id(metadata), "format_1_names": json.dumps(names)}


def _zlib_to_zstd(key: str, tensor: NDArray[Any]) -> NDArray[Any]:
    if key.startswith("age/"):
        with suppress(zlib.error):  # a damaged snapshot is reported when someone plays it
            whole = zlib.decompressobj().decompress(tensor.tobytes(), FORMAT_1_SNAPSHOT_BYTES)
            return np.frombuffer(zstd.compress(whole, 1), np.uint8)
    return tensor


MODEL_MIGRATIONS = (
    ModelMigration(_add_id, _zlib_to_zstd),
    ModelMigration(dict, lambda _key, tensor: tensor),  # all that format 3 adds is optional
)
"""The first turns format 1 into 2, and so on."""
