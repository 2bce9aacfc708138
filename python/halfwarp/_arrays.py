"""Turns a Python value into the elements that a parameter takes, or says why it cannot."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from ._call import Array
from ._errors import InputError
from ._signatures import Parameter

_DTYPES = {f"{kind}{bits}": f"{kind}{bits // 8}" for kind in "iuf" for bits in (8, 16, 32, 64)}
_DTYPES |= {"bool": "?", "pred": "?", "char": "i1"}

# NumPy lacks these, so they travel as float32. Each has its size, and its name in the package ml_dtypes.
_NARROW_FLOATS = {"bf16": (2, "bfloat16"), "e4m3": (1, "float8_e4m3fn"), "e5m2": (1, "float8_e5m2")}


@dataclass
class Elements:
    array: Array  # a copy, in C order and this computer's byte order
    prefix: str = ""  # the type to which the program must round it, as in "bf16:"

    def stored(self) -> Array:
        """The same bytes, in a form that the program reads."""
        array = np.atleast_1d(self.array)
        if array.dtype.kind == "c":
            return array.view(array.real.dtype)
        return array.reshape(-1).view(np.uint8) if array.dtype.names else array

    def restored(self, saved: Array) -> Array:
        return saved.reshape(-1).view(self.array.dtype).reshape(self.array.shape)


def as_array(value: Any, name: str) -> Array:
    """Shares the value's memory, if it has any."""
    if np.ma.is_masked(value):
        raise InputError(f"'{name}' has masked elements, which a kernel cannot see; use its filled()")
    try:
        if hasattr(value, "requires_grad"):
            value = value.detach()
        if hasattr(value, "__dlpack__") and not hasattr(value, "__array__"):
            return np.from_dlpack(value)
        return np.asarray(memoryview(value) if isinstance(value, bytes) else value)
    except (TypeError, ValueError, RuntimeError, BufferError) as error:
        raise InputError(f"'{name}' does not convert to an array: {error}") from None


def has_own_type(value: Any) -> bool:
    """Python's numbers, and lists of them, say nothing of their width."""
    if isinstance(value, (list, tuple)):
        return all(has_own_type(each) for each in value)
    return isinstance(value, np.generic) or not isinstance(value, (int, float, complex, range))


def elements_for(value: Any, parameter: Parameter) -> Elements:
    name, wanted = parameter.name, parameter.type
    array = as_array(value, name)
    if array.size == 0:
        raise InputError(f"'{name}' is empty, and a buffer needs at least one element")
    own = next((key for key, (_, known) in _NARROW_FLOATS.items() if known == array.dtype.name), None)
    if own:
        array, wanted = array.astype(np.float32), wanted or own
    if array.dtype.names:
        return Elements(_records(array, parameter))
    is_exact = array.dtype == object and all(isinstance(each, (int, float)) for each in array.flat)
    if array.dtype.kind not in "biufc" and not (is_exact and wanted):
        held = type(value).__name__ if array.ndim == 0 else f"an array of {array.dtype}"
        raise InputError(f"'{name}' must hold numbers, but it is {held}")
    if wanted in _NARROW_FLOATS:
        if array.dtype.kind == "u" and array.itemsize == _NARROW_FLOATS[wanted][0]:
            return Elements(_copy(array))  # its bits
        return Elements(_converted(array, np.dtype(np.float32), parameter), f"{wanted}:")
    if wanted not in _DTYPES or (wanted == "char" and array.dtype == np.uint8):
        return Elements(_copy(array))
    dtype = np.dtype(_DTYPES[wanted])
    if array.dtype.kind == "c" and parameter.declared.startswith(("float2", "double2")):
        dtype = np.dtype(f"c{2 * dtype.itemsize}")
    if dtype.kind in "iu" and array.dtype.kind == "f" and not has_own_type(value):
        array = np.array(value, dtype=object)  # NumPy makes floats of a list with large integers, and loses digits
    return Elements(_converted(array, dtype, parameter))


def _copy(array: Array) -> Array:
    return array.astype(array.dtype.newbyteorder("="), order="C")


def _converted(array: Array, dtype: np.dtype[Any], parameter: Parameter) -> Array:
    """Floats are rounded, as an assignment in C rounds them. Any other change of a value is an error."""
    if array.dtype == dtype:
        return _copy(array)
    takes = f"'{parameter.name}' takes {dtype}" + (f" ({parameter.declared})" if parameter.declared else "")
    if array.dtype.kind == "c" and dtype.kind != "c":
        raise InputError(f"{takes}, but these numbers are complex; pass their real parts, or a view() of their floats")
    try:
        with np.errstate(all="ignore"):
            converted = array.astype(dtype, order="C")
            if dtype.kind in "fc":
                changed = np.isinf(converted) & (abs(array) != np.inf)
            else:
                changed = converted != array
                if dtype.kind != "b" and array.dtype.kind == "f":  # a cast may clamp to a value that compares as equal
                    changed |= array >= np.float64(np.iinfo(dtype).max + 1)
    except (OverflowError, ValueError) as error:
        raise InputError(f"{takes}, which cannot hold all that is given: {error}") from None
    if np.any(changed):
        place = np.argwhere(changed)[0].tolist()
        raise InputError(f"{takes}, which cannot hold {array[tuple(place)]}" + (f", at {place}" if place else ""))
    return converted


def _records(array: Array, parameter: Parameter) -> Array:
    """A structured array is an array of C structures, so it must be laid out as they are."""
    array = _copy(array)
    aligned = _as_in_c(array.dtype, parameter.name)
    if not _is_aligned(array.dtype) or array.itemsize % aligned.alignment != 0:
        raise InputError(f"'{parameter.name}' lacks the padding that C gives a structure; give its dtype align=True")
    if parameter.type and any(aligned[name].base != _DTYPES.get(parameter.type) for name in aligned.names or ()):
        raise InputError(f"'{parameter.name}' takes {parameter.type} elements, but these are records of {array.dtype}")
    return array


def _as_in_c(dtype: np.dtype[Any], name: str) -> np.dtype[Any]:
    if dtype.base.names:
        fields = [(field, _as_in_c(dtype.base[field], name)) for field in dtype.base.names]
        return np.dtype((np.dtype(fields, align=True), dtype.shape))
    if dtype.hasobject:
        raise InputError(f"'{name}' must hold numbers, but one of its fields holds Python objects")
    return dtype


def _is_aligned(dtype: np.dtype[Any]) -> bool:
    fields = (dtype.base.fields or {}).values()
    return all(field[1] % _as_in_c(field[0], "").alignment == 0 and _is_aligned(field[0]) for field in fields)
