"""Memory that a search needs without allocating: stack buffers, references and prefetches."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, lower_getattr_generic, models, register_model

from othello_arena.jit.compiler import intrinsic

INDEX = ir.IntType(32)


class ReferenceType(types.Type):  # type: ignore[misc]
    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(f"reference({target})")


class ReferenceModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, reference: ReferenceType) -> None:
        pointer = manager.lookup(reference.target).get_value_type().as_pointer()
        super().__init__(manager, reference, pointer)


class ReferenceFields(AttributeTemplate):  # type: ignore[misc]
    key = ReferenceType

    def generic_resolve(self, reference: ReferenceType, name: str) -> Any:
        return reference.target[reference.target.fields.index(name)]


def _load_field(_context: Any, builder: Any, reference: Any, pointer: Any, name: str) -> Any:
    field = reference.target.fields.index(name)
    return builder.load(builder.gep(pointer, [INDEX(0), INDEX(field)]))


register_model(ReferenceType)(ReferenceModel)
infer_getattr(ReferenceFields)
lower_getattr_generic(ReferenceType)(_load_field)


@intrinsic
def reference(_typing: Any, named_tuple: Any) -> Any:
    """A NamedTuple behind one pointer, valid until the calling kernel returns.

    Numba passes a tuple field by field, seven words an array, which would dominate a recursion.
    """

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return cgutils.alloca_once_value(builder, args[0])

    return ReferenceType(named_tuple)(named_tuple), emit


@intrinsic
def stack_buffer(_typing: Any, length: Any, item: Any) -> Any:
    """A constant number of uninitialised items, valid until the calling kernel returns."""
    if not isinstance(length, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        with builder.goto_entry_block():
            return builder.alloca(context.get_data_type(item.dtype), length.literal_value)

    return types.CPointer(item.dtype)(length, item), emit


@intrinsic
def prefetch(_typing: Any, array: Any, _index: Any) -> Any:
    """Starts loading an item into the processor's cache."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        item = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        address = builder.bitcast(item, cgutils.voidptr_t)
        signature = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INDEX, INDEX, INDEX])
        function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        read, keep_close, data_cache = INDEX(0), INDEX(3), INDEX(1)
        builder.call(function, [address, read, keep_close, data_cache])
        return context.get_dummy_value()

    return types.void(array, types.uint64), emit
