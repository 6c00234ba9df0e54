"""Keeps compiled kernels between launches.

Numba's own cache notices an edit only in a function's own file, so callers elsewhere would keep
the old code. It also needs a writable folder near the source, and has an index that two processes
can scramble. This one keeps a checksummed file for each kernel and signature, in a folder named
after the core's source, the libraries' versions and the processor.

A plug-in's source goes into the checksum of its own kernels, and of the core's kernels that are
compiled for its classes. So an edit replaces those files, and leaves all others valid.

A frozen build ships such a folder for a baseline processor. It serves for whatever has not yet been
compiled for the user's own.
"""

import hashlib
import io
import pickle
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import serialize
from numba.core.compiler import CompileResult

from othello_arena.jit.baseline import Processor, baseline, host, runs_baseline
from othello_arena.jit.pipeline import note_library
from othello_arena.jit.sources import CORE_DIGEST, in_core, plugin_digest
from othello_arena.resources import PACKAGE
from othello_arena.storage.directories import cache_directory
from othello_arena.storage.files import SaveError, write_atomically

FOLDERS_KEPT = 3  # so that two installed versions do not evict each other
CHECKSUM_BYTES = 32

_class_digests: dict[type, list[bytes | None]] = {}


def folder_name(processor: Processor) -> str:
    versions = (sys.version_info, numba.__version__, np.__version__)
    options = (int(numba.config.OPT), numba.config.BOUNDSCHECK)
    described = repr((CORE_DIGEST, versions, options, processor))
    return hashlib.sha256(described.encode()).hexdigest()[:16]


@cache
def kernel_folder() -> Path:
    folder = cache_directory() / "kernels" / folder_name(host())
    if not folder.exists():
        _remove_stale_folders(folder.parent)
    return folder


@cache
def shipped_folder() -> Path | None:
    """Return a frozen build's own kernels, if it has any that this processor can run."""
    folder = PACKAGE / "kernels" / folder_name(baseline())
    return folder if folder.is_dir() and runs_baseline() else None


def _remove_stale_folders(parent: Path) -> None:
    with suppress(OSError):
        newest_first = sorted(parent.iterdir(), key=lambda path: -path.stat().st_mtime)
        for stale in newest_first[FOLDERS_KEPT - 1 :]:
            shutil.rmtree(stale, ignore_errors=True)


def note_implementation(owner: type, version: Callable[..., Any]) -> None:
    """Record a plug-in's source as part of every kernel that is compiled for its class."""
    if not in_core(owner.__module__):
        _class_digests.setdefault(owner, []).append(plugin_digest(version))


class _Pickler(serialize.NumbaPickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        """Store a script's class by name. Numba would store a copy, which is another type."""
        script = vars(sys.modules["__main__"])
        if isinstance(value, type) and script.get(value.__name__) is value:
            return NotImplemented
        return super().reducer_override(value)


class KernelCache:
    """The part of Numba's cache interface that a dispatcher calls."""

    uses_shipped = True
    """`compile` turns this off, since its job is to replace the shipped kernels."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._name = f"{function.__module__}.{function.__qualname__}"
        self._digests = [] if in_core(function.__module__) else [plugin_digest(function)]

    def load_overload(self, signature: Any, context: Any) -> Any:
        if (sources := self._plugin_sources(signature)) is None:
            return None
        own = self._path(signature)
        shipped = shipped_folder() if self.uses_shipped else None
        payload = _read(own, sources) or (shipped and _read(shipped / own.name, sources))
        if not payload:
            return None
        compiled = CompileResult._rebuild(context, *pickle.loads(payload))
        note_library(self._function, compiled.library)
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if (sources := self._plugin_sources(signature)) is None:
            return
        # The annotation is a listing of the source, with its path on this machine.
        _Pickler(buffer := io.BytesIO()).dump(compiled._replace(type_annotation=None)._reduce())
        payload = buffer.getvalue()
        stored = hashlib.sha256(sources + payload).digest() + payload
        with suppress(SaveError):  # without a cache the next launch is slower, no more
            write_atomically(self._path(signature), stored, durable=False)

    def _plugin_sources(self, signature: Any) -> bytes | None:
        """Join the digests of the plug-ins in this kernel. None if it cannot be cached."""
        digests = list(self._digests)
        for cls in _classes(signature):
            if getattr(sys.modules.get(cls.__module__), cls.__qualname__, None) is not cls:
                return None  # another launch could not find the class by its name
            digests += _class_digests.get(cls, ())
        return None if None in digests else b"".join(filter(None, digests))

    def _path(self, signature: Any) -> Path:
        # A signature shows only the names of its classes, which a plug-in may repeat.
        modules = [cls.__module__ for cls in _classes(signature)]
        key = hashlib.sha256(f"{self._name}{signature}{modules}".encode()).hexdigest()[:16]
        return kernel_folder() / f"{self._name.rpartition('.')[2]}-{key}"


def _read(path: Path, sources: bytes) -> bytes | None:
    """Return a kernel's file without its checksum. None if it is missing, stale or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, payload = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
    return payload if hashlib.sha256(sources + payload).digest() == checksum else None


def _classes(numba_types: Iterable[Any]) -> Iterator[type]:
    """Yield the NamedTuple classes in Numba types, through tuples and references."""
    for numba_type in numba_types:
        target = getattr(numba_type, "target", numba_type)
        if isinstance(target, numba.types.BaseNamedTuple):
            yield target.instance_class
        if isinstance(target, numba.types.BaseTuple):
            yield from _classes(target)
