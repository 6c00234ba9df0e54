"""Memory that a search needs without allocating: stack buffers, references and prefetches."""

from typing import Any

from llvmlite import ir
from numba import config, types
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
    """Put a NamedTuple behind one pointer, valid until the calling kernel returns.

    Numba passes a tuple field by field, seven words an array, which would dominate a recursion.
    """

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return cgutils.alloca_once_value(builder, args[0])

    return ReferenceType(named_tuple)(named_tuple), emit


@intrinsic
def stack_buffer(_typing: Any, length: Any, item: Any) -> Any:
    """Reserve a constant number of uninitialised items, valid until the calling kernel returns.

    The result is a bare pointer, except under NUMBA_BOUNDSCHECK, which checks only arrays.
    """
    if not isinstance(length, types.IntegerLiteral):
        return None
    buffer = types.Array(item.dtype, 1, "C") if config.BOUNDSCHECK else types.CPointer(item.dtype)

    def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        data_type = context.get_data_type(item.dtype)
        with builder.goto_entry_block():
            data = builder.alloca(data_type, length.literal_value)
        if not config.BOUNDSCHECK:
            return data
        from numba.np.arrayobj import populate_array  # slow to import, and seldom needed

        count = context.get_constant(types.intp, length.literal_value)
        size = context.get_constant(types.intp, context.get_abi_sizeof(data_type))
        array = context.make_array(buffer)(context, builder)
        return populate_array(array, data, [count], [size], size, meminfo=None)._getvalue()

    return buffer(length, item), emit


def vector_address(context: Any, builder: Any, array: Any, args: Any, vector: Any) -> Any:
    """Emit the address of a vector in the array `args[0]`, from the flat index `args[1]`."""
    view, start = context.make_array(array)(context, builder, args[0]), args[1]
    if config.BOUNDSCHECK:
        for end in (start, builder.add(start, start.type(vector.count - 1))):
            cgutils.do_boundscheck(context, builder, end, view.nitems)
    return builder.bitcast(builder.gep(view.data, [start]), vector.as_pointer())


@intrinsic
def prefetch(_typing: Any, array: Any, _index: Any) -> Any:
    """Start loading an item into the processor's cache."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        item = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        address = builder.bitcast(item, cgutils.voidptr_t)
        signature = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INDEX, INDEX, INDEX])
        function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        read, keep_close, data_cache = INDEX(0), INDEX(3), INDEX(1)
        builder.call(function, [address, read, keep_close, data_cache])
        return context.get_dummy_value()

    return types.void(array, types.uint64), emit
