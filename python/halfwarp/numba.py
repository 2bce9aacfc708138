"""Compiles a @cuda.jit kernel for a launch, as Numba would with a GPU."""

import enum
import inspect
import operator
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numba import cuda

from ._errors import InputError
from ._frameworks.memory import DeviceArray
from ._frameworks.model import Invocation, Lowered, Scalar, Target, parameter_count
from ._frameworks.numba_compiler import (
    compile_kernel,
    has_raise,
    is_cuda_function,
    oldest_capability,
    stand_in_for_driver,
)

OPTIONS = ()

_ERROR_VARIABLES = ("errcode", "tidx", "tidy", "tidz", "ctaidx", "ctaidy", "ctaidz")


def allow_signatures() -> None:
    """Lets `@cuda.jit("void(float32[:])")` work with no GPU. Call it before such a kernel is defined.

    Numba compiles a function that has a signature at once, and asks the driver what to compile it for.
    """
    if not cuda.is_available():
        stand_in_for_driver((7, 5))  # and never closed


def parameter_names(kernel: Any) -> list[str]:
    if not is_cuda_function(kernel):
        raise InputError(f"{kernel!r} is not a kernel; it must be made by @cuda.jit")
    return list(inspect.signature(kernel.py_func).parameters)


def sizes_from(configuration: Any) -> dict[str, Any]:
    if not isinstance(configuration, tuple) or not 2 <= len(configuration) <= 4:
        raise InputError("a Numba kernel takes [blocks, threads], or [blocks, threads, stream, shared bytes]")
    grid, block, *rest = configuration  # the stream makes no difference, since each launch ends before the next
    return {"grid": grid, "block": block, "shared": rest[1] if len(rest) == 2 else None}


def lower(kernel: Any, call: Invocation, target: Target) -> Iterator[Lowered]:
    name, options = kernel.py_func.__name__, kernel.targetoptions
    if options.get("device"):
        raise InputError(f"{name} is a device function, so only a kernel can call it")
    if options.get("link") or options.get("extensions"):
        raise InputError(f"{name} has Numba's option 'link' or 'extensions', and neither is supported")
    if call.block is None:
        raise InputError("a Numba kernel needs a block")
    try:
        bound = inspect.signature(kernel.py_func).bind(**call.on_device)
    except TypeError as error:
        raise InputError(f"{name}: {error}") from None
    bound.apply_defaults()
    kinds = _types_for(kernel, tuple(kernel.typeof_pyval(_for_typing(value)) for value in bound.args))
    arguments = [flat for kind, value in zip(kinds, bound.args, strict=True) for flat in _flattened(kind, value)]

    capability, warnings = target.compiled_as("Numba", oldest_capability())
    plain_name = re.sub(r"\W", "_", name, flags=re.ASCII)
    compiled, ptx = compile_kernel(kernel, plain_name, kinds, capability)
    if parameter_count(ptx) != len(arguments):
        raise InputError(f"halfwarp cannot pass arguments of the types {kinds} to {name}")
    if not compiled.debug and has_raise(kernel):
        warnings.append(
            "as on a card, a raise or a failed assert only ends its thread, and is not reported; "
            "to see it, use @cuda.jit(debug=True, opt=False)"
        )
    can_raise = ptx.count(f"{plain_name}__errcode__") > 1  # it is always declared
    yield Lowered(
        plain_name,
        ptx,
        1 if call.grid is None else call.grid,
        call.block,
        call.shared or 0,
        arguments,
        warnings,
        max_registers=options.get("max_registers"),
        error_variables=tuple(f"{plain_name}__{part}__" for part in _ERROR_VARIABLES) if can_raise else (),
        error_from=lambda values: _exception(compiled, values),
    )


def _for_typing(value: Any) -> Any:
    if isinstance(value, tuple):
        return getattr(type(value), "_make", tuple)([_for_typing(item) for item in value])
    if not isinstance(value, DeviceArray):
        return value
    if value.type_name != value.host.dtype.name:
        raise InputError(f"'{value.name}' holds {value.type_name}, which halfwarp cannot pass to Numba")
    return value.within(value.buffer.contents)


def _types_for(kernel: Any, actual: tuple[Any, ...]) -> tuple[Any, ...]:
    """The arguments' own types, or the nearest of the kernel's signatures."""
    if kernel._can_compile:
        return actual
    fitting = []
    for formal in kernel.overloads:
        costs = [kernel.typingctx.can_convert(*pair) for pair in zip(actual, formal, strict=True)]
        if None not in costs:
            fitting.append((sorted(costs, reverse=True), formal))
    if not fitting:
        signatures = " or ".join(map(str, kernel.overloads))
        raise InputError(f"{kernel.py_func.__name__} takes {signatures}, but the arguments are {actual}")
    return tuple(min(fitting, key=lambda fit: fit[0])[1])


def _flattened(kind: Any, value: Any) -> Iterator[DeviceArray | Scalar]:
    if isinstance(value, DeviceArray):
        array = value.host
        # The first two are for counting references, which only the CPU's arrays do.
        yield from (0, 0, array.size, array.itemsize, value, *array.shape, *array.strides)
    elif isinstance(value, tuple):
        for item_kind, item in zip(kind, value, strict=True):
            yield from _flattened(item_kind, item)
    elif isinstance(value, enum.Enum):
        yield from _flattened(kind.dtype, value.value)
    elif isinstance(value, np.datetime64 | np.timedelta64):
        yield int(value.view(np.int64))
    elif re.fullmatch(r"u?int\d+", kind.name):
        yield int(np.dtype(kind.name).type(operator.index(value)))
    elif kind.name == "bool":
        yield int(bool(value))
    elif kind.name == "float16":
        yield int(np.float16(value).view(np.uint16))
    elif kind.name in ("float32", "float64"):
        yield float(np.dtype(kind.name).type(value))
    elif kind.name in ("complex64", "complex128"):
        number = np.dtype(kind.name).type(value)
        yield from (float(number.real), float(number.imag))
    else:
        raise InputError(f"halfwarp cannot pass a {type(value).__name__} to a Numba kernel")


def _exception(compiled: Any, values: list[int]) -> BaseException | None:
    code, thread, block = values[0], tuple(values[1:4]), tuple(values[4:])
    if code == 0:
        return None
    kind, arguments, place = compiled.call_helper.get_exception(code)
    where = f"{place[1]}:{place[2]}: " if place else ""
    error: BaseException = kind(": ".join([f"{where}in block {block}, thread {thread}", *map(str, arguments or ())]))
    return error
