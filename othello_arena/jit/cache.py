"""Keeps compiled kernels between launches.

Numba's own cache notices an edit only in a function's own file, so callers elsewhere would keep
the old code. It also needs a writable folder near the source, and has an index that two processes
can scramble. This one keeps a checksummed file for each kernel and signature, in a folder named
after everything that the machine code depends on.
"""

import hashlib
import pickle
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target

from othello_arena.resources import PACKAGE
from othello_arena.storage.directories import cache_directory
from othello_arena.storage.files import SaveError, write_atomically

KERNEL_PACKAGES = ("jit", "games", "evaluation", "search", "players", "arena", "learning")
FOLDERS_KEPT = 3  # so that two installed versions do not evict each other
CHECKSUM_BYTES = 32


def _digest_sources() -> str:
    digest = hashlib.sha256()
    for package in KERNEL_PACKAGES:
        sources = sorted((PACKAGE / package).rglob("*.py"))
        if not sources:
            raise FileNotFoundError(f"the sources of {package}/ are missing from {PACKAGE}")
        for source in sources:
            digest.update(source.read_bytes())
    return digest.hexdigest()


# Taken on import: were it later, an edit in between would file old code under the new digest.
SOURCES = _digest_sources()


@cache
def kernel_folder() -> Path:
    versions = (sys.version, numba.__version__, np.__version__)
    options = (int(numba.config.OPT), numba.config.BOUNDSCHECK)
    processor = cpu_target.target_context.codegen().magic_tuple()
    digest = hashlib.sha256(repr((SOURCES, versions, options, processor)).encode())
    folder = cache_directory() / "kernels" / digest.hexdigest()[:16]
    if not folder.exists():
        _remove_stale_folders(folder.parent)
    return folder


def _remove_stale_folders(parent: Path) -> None:
    with suppress(OSError):
        newest_first = sorted(parent.iterdir(), key=lambda path: -path.stat().st_mtime)
        for stale in newest_first[FOLDERS_KEPT - 1 :]:
            shutil.rmtree(stale, ignore_errors=True)


class KernelCache:
    """The part of Numba's cache interface that a dispatcher calls."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__qualname__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            stored = self._path(signature).read_bytes()
        except OSError:
            return None
        checksum, payload = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
        if hashlib.sha256(payload).digest() != checksum:
            return None
        return CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        payload = serialize.dumps(compiled._reduce())
        stored = hashlib.sha256(payload).digest() + payload
        with suppress(SaveError):  # without a cache the next launch is slower, no more
            write_atomically(self._path(signature), stored, durable=False)

    def _path(self, signature: Any) -> Path:
        key = hashlib.sha256(f"{self._name}{signature}".encode()).hexdigest()[:16]
        return kernel_folder() / f"{self._name.rpartition('.')[2]}-{key}"
