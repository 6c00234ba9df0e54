"""A group of tensors as one compressed tensor."""

from compression import zstd
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

MAX_HEADER_BYTES = 1 << 16


def pack(tensors: dict[str, NDArray[Any]], stride: int = 1) -> NDArray[np.uint8]:
    """Compress their safetensors form. Bytes `stride` apart go side by side first, since the like
    bytes of neighbouring numbers compress better."""
    whole = safetensors.numpy.save({name: np.require(t, None, "C") for name, t in tensors.items()})
    return np.frombuffer(zstd.compress(_transposed(whole, stride, (-1, stride)), 1), np.uint8)


def unpack(packed: NDArray[np.uint8], max_bytes: int, stride: int = 1) -> dict[str, NDArray[Any]]:
    whole = zstd.ZstdDecompressor().decompress(packed.tobytes(), max_bytes + MAX_HEADER_BYTES)
    return safetensors.numpy.load(_transposed(whole, stride, (stride, -1)))


def _transposed(content: bytes, stride: int, shape: tuple[int, int]) -> bytes:
    """The bytes after the last whole stride stay where they are."""
    length = len(content) - len(content) % stride
    return np.frombuffer(content, np.uint8, length).reshape(shape).T.tobytes() + content[length:]
