"""Decorators that declare kernels: functions that Numba compiles.

No kernel holds the GIL, allocates or counts references: the caller passes every buffer in.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
import numba.extending

from othello_arena.jit.cache import KernelCache, note_implementation
from othello_arena.jit.pipeline import Pipeline, recursive_functions

OPTIONS = {
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "pipeline_class": Pipeline,
}
INLINE_OPTIONS = OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}

_versions: dict[Callable[..., Any], dict[type, Callable[..., Any]]] = {}


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Declare a cached kernel that Python and other kernels can call."""
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return cast(F, dispatcher)


def recursive[F: Callable[..., Any]](function: F) -> F:
    """Declare a kernel that calls itself and returns an `int64`.

    Such a call must pass `i64(0)` and not a literal `0`: Numba would compile a second version
    for the literal, and the cached code could not find it at the next launch.
    """
    recursive_functions.add(function)
    return kernel(function)


def inline[F: Callable[..., Any]](function: F) -> F:
    """Declare a function that LLVM inlines into kernels. From Python it runs uncompiled."""
    _compile_calls(function, lambda *_types: function)
    return function


def spliced[F: Callable[..., Any]](function: F) -> F:
    """Declare a function that Numba inlines into kernels before type inference.

    It may call a recursive kernel back, as Numba then sees plain recursion, which it can cache.
    """
    return cast(F, numba.njit(inline="always")(function))


def dispatched[F: Callable[..., Any]](declaration: F) -> F:
    """Declare an inline function with static dispatch on its first argument's NamedTuple class.

    The version is picked at compile time, so one algorithm serves every game or model at no cost.
    """
    versions = _versions[declaration] = {}
    _compile_calls(declaration, lambda owner, *_types: versions.get(owner.instance_class))
    return declaration


def implements[F: Callable[..., Any]](
    declaration: Callable[..., Any], owner: type
) -> Callable[[F], F]:
    """Register the version of a `dispatched` function for one class."""

    def register(version: F) -> F:
        _versions[declaration][owner] = version
        note_implementation(owner, version)
        return version

    return register


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Declare an operation written in portable LLVM IR."""
    return cast(Callable[..., Any], numba.extending.intrinsic(prefer_literal=True)(definition))


def _compile_calls(function: Callable[..., Any], pick: Callable[..., Any]) -> None:
    numba.extending.overload(function, jit_options=INLINE_OPTIONS, strict=False)(pick)
