"""The ways to declare a kernel.

No kernel holds the GIL, allocates or counts references: the caller passes every buffer in.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numba.extending

from othello_arena.jit.cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])

OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
INLINE_OPTIONS = OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}

_versions: dict[Callable[..., Any], dict[type, Callable[..., Any]]] = {}


def kernel(function: F) -> F:
    """A cached kernel that Python, other kernels and the function itself can call.

    A call to itself must pass `i64(0)` and not a literal `0`: Numba would compile a second
    version for the literal, and the cached code could not find it at the next launch.
    """
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return cast(F, dispatcher)


def inline(function: F) -> F:
    """A piece of a kernel, meant to be called by kernels alone."""
    _compile_calls(function, lambda *_types: function)
    return function


def spliced(function: F) -> F:
    """A piece of a recursive kernel that calls that kernel back.

    Its source is pasted in before typing, so Numba sees plain recursion, which it can cache.
    """
    return cast(F, numba.njit(inline="always")(function))


def dispatched(declaration: F) -> F:
    """An inline function with a version for each NamedTuple class of its first argument.

    The version is picked while compiling, so one algorithm serves every game or model for free.
    """
    versions = _versions[declaration] = {}
    _compile_calls(declaration, lambda owner, *_types: versions.get(owner.instance_class))
    return declaration


def implements(declaration: Callable[..., Any], owner: type) -> Callable[[F], F]:
    """Registers the version of a `dispatched` function for one class."""

    def register(version: F) -> F:
        _versions[declaration][owner] = version
        return version

    return register


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """An operation written in LLVM's portable instructions."""
    return cast(Callable[..., Any], numba.extending.intrinsic(prefer_literal=True)(definition))


def _compile_calls(function: Callable[..., Any], pick: Callable[..., Any]) -> None:
    numba.extending.overload(function, jit_options=INLINE_OPTIONS, strict=False)(pick)
