"""Digests of the source that kernels are compiled from, which tell the cache when they are stale.

A kernel's machine code holds whatever it inlines, and the value of each constant that it reads, so
it depends on more than its own file.
"""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from othello_arena.resources import PACKAGE

FRONT_ENDS = ("ui", "cli", "app", "api", "__main__")
"""No layer below imports these, so editing them recompiles nothing. All the rest is the core."""


def in_core(module: str) -> bool:
    package, _dot, rest = module.partition(".")
    return package == PACKAGE.name and rest.partition(".")[0] not in FRONT_ENDS


def plugin_digest(function: Callable[..., Any]) -> bytes | None:
    """Digest the package that defines a function, or for a lone module the files beside it.

    Returns None if the source cannot be read, as in a notebook.
    """
    file = Path(function.__code__.co_filename).absolute()
    packages = getattr(function.__globals__.get("__spec__"), "parent", "").split(".")
    root = Path(*file.parts[: -len(packages)])
    try:
        if not file.is_file():
            return None
        if root.name == packages[0]:
            return _digest(root, root.rglob("*.py"))
        return _digest(file.parent, {file, *file.parent.glob("*.py")})
    except OSError:
        return None


def _core_digest() -> bytes:
    if not (PACKAGE / "jit" / "sources.py").is_file():
        raise FileNotFoundError(f"the sources are missing from {PACKAGE}")
    packages = (path for path in PACKAGE.iterdir() if path.name not in FRONT_ENDS)
    modules = (path for path in PACKAGE.glob("*.py") if path.stem not in FRONT_ENDS)
    return _digest(PACKAGE, [*modules, *(file for one in packages for file in one.rglob("*.py"))])


def _digest(root: Path, files: Iterable[Path]) -> bytes:
    digest = hashlib.sha256()
    for file in sorted(filter(Path.is_file, files), key=str):  # an editor's lock may be a dead link
        digest.update(repr(file.parts[len(root.parts) :]).encode() + file.read_bytes())
    return digest.digest()


# Taken on import: were it later, an edit in between would file old code under the new digest.
CORE_DIGEST = _core_digest()
