"""Numba's compiler, less the work whose result our kernels never use.

Numba optimises every function twice and makes machine code for it, and then does both again for
the copy that each caller gets.
"""

from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typeinfer import TypeInferer

ENVIRONMENT_PREFIX = "_ZN08NumbaEnv"

recursive_functions: set[Callable[..., Any]] = set()
"""The kernels that call themselves. Each returns an `int64`."""
_recursive_libraries: set[JITCodeLibrary] = set()


class Pipeline(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        state = self.state
        kind = _InlineLibrary if state.flags.no_cpython_wrapper else _KernelLibrary
        state.library = kind(state.targetctx.codegen(), function.__qualname__)
        state.library.enable_object_caching()
        note_library(function, state.library)
        return super().compile_extra(function)


def note_library(function: Callable[..., Any], library: JITCodeLibrary) -> None:
    """Record the library that a function is compiled into, or was loaded into from the cache."""
    if function in recursive_functions:
        _recursive_libraries.add(library)


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Code that is optimised in one pass. Recursive callees, which are never inlined, join later.

    A recursive caller takes them first, since a search gains from what LLVM infers about them.
    """

    _linking_libraries: list[JITCodeLibrary]
    _final_module: llvm.ModuleRef

    def finalize(self) -> None:
        callees = dict.fromkeys(self._linking_libraries)
        late = [] if self in _recursive_libraries else _recursive_libraries
        self._linking_libraries = [one for one in callees if one not in late]
        self.late = [one for one in callees if one in late]
        for one in callees:
            if isinstance(one, _InlineLibrary):
                (self.late if late else self._linking_libraries).extend(one.late)
        super().finalize()

    def _optimize_final_module(self) -> None:
        # The pass before this one only serves to prune reference counts, and kernels have none.
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)
        for library in dict.fromkeys(self.late):
            self._final_module.link_in(library._get_module_for_linking(), preserve=True)


class _InlineLibrary(_KernelLibrary):
    """Code that runs only inside its callers, and so is optimised and emitted only there."""

    def _optimize_final_module(self) -> None:
        self._finalized = True
        self._get_module_for_linking()  # which keeps the code for the callers
        # All that Numba looks up in the machine code is the function's environment.
        names = (one.name for one in self._final_module.global_variables)
        lines = [
            f'@"{name}" = common global ptr null' for name in names if ENVIRONMENT_PREFIX in name
        ]
        empty = self._codegen._create_empty_module(self.name)
        self._final_module = llvm.parse_assembly("\n".join([str(empty), *lines]))


def _return_type_so_far(inferer: Any, infer: Any = TypeInferer.return_types_from_partial) -> Any:
    return numba.int64 if inferer.func_id.func in recursive_functions else infer(inferer)


# To type one recursive call, Numba infers the whole function again. Telling it the answer takes a
# third off the time to compile the search.
TypeInferer.return_types_from_partial = _return_type_so_far
