"""A kernel's arguments, as --arg flags and .npy files."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ._arrays import Elements, as_array, elements_for, has_own_type
from ._call import Array, Call
from ._errors import InputError, warn
from ._signatures import Kernel, Parameter

Args = Sequence[Any] | Mapping[str, Any]


@dataclass
class _Buffer:
    name: str
    given: Any
    memory: Array
    elements: Elements


@dataclass
class Arguments:
    call: Call
    kernels: list[Kernel] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # of all the arguments, in their order
    buffer_of: dict[str, str] = field(default_factory=dict)  # for those that are arrays; two may share a buffer
    _buffers: list[_Buffer] = field(default_factory=list)

    def add_all(self, args: Args, has_launch_file: bool) -> None:
        if not isinstance(args, (list, tuple, Mapping)):
            raise InputError(f"args is a list with an entry for each parameter, or a dict, not {type(args).__name__}")
        counts = {len(kernel.parameters) for kernel in self.kernels}
        if (
            not isinstance(args, Mapping)
            and counts != {len(args)}
            and not (has_launch_file and len(args) < min(counts))
        ):
            raise InputError(f"args has {len(args)}, but the parameters are {self._signatures()}")
        for key, value in args.items() if isinstance(args, Mapping) else enumerate(args):
            parameter = self._parameter(key, has_launch_file)
            self.names.append(parameter.name)
            self.call.words.append(f"--arg={parameter.name}={self._word(value, parameter)}")
        self._buffers = [replace(buffer, given=None, memory=buffer.elements.array) for buffer in self._buffers]

    def symbol_word(self, name: str, value: Any) -> str:
        if isinstance(value, (str, os.PathLike)):
            return os.fsdecode(value)
        found = {kernel.variables.get(name, Parameter(name)) for kernel in self.kernels}
        variable = found.pop() if len(found) == 1 else Parameter(name)
        if variable.type is None and isinstance(value, (int, float)):
            return repr(value + 0)  # which the program gives the variable's type
        return self._file(self._elements(value, variable))

    def expectation_word(self, name: str, value: Any) -> str:
        is_text = isinstance(value, (str, os.PathLike))
        return os.fsdecode(value) if is_text else self._file(elements_for(value, Parameter(name)))

    def arrays_from(self, saved: Mapping[str, Array]) -> dict[str, Array]:
        """The program's buffers, in the forms in which they were given."""
        arrays = dict(saved)
        for buffer in self._buffers:
            if buffer.name in saved:
                arrays[buffer.name] = buffer.elements.restored(saved[buffer.name])
        return {name: arrays[buffer] for name, buffer in self.buffer_of.items() if buffer in arrays} | arrays

    def _signatures(self) -> str:
        listed = (f"{kernel.name}({', '.join(each.name for each in kernel.parameters)})" for kernel in self.kernels)
        several = len({kernel.name for kernel in self.kernels}) > 1
        return ", ".join(dict.fromkeys(listed)) + ("; kernel= chooses one kernel" if several else "")

    def _parameter(self, key: int | str, has_launch_file: bool) -> Parameter:
        if isinstance(key, int):
            found = [kernel.parameters[key] for kernel in self.kernels]
        else:
            found = [each for kernel in self.kernels for each in kernel.parameters if each.name == key]
        if not found and has_launch_file:
            return Parameter(str(key))  # one of the file's buffers
        if not found:
            raise InputError(f"there is no parameter '{key}' in {self._signatures()}")
        if len(set(found)) > 1:
            types = " and ".join(dict.fromkeys(each.declared or f"{each.kind} of {each.type}" for each in found))
            raise InputError(f"one value cannot be both {types}, for '{found[0].name}' in {self._signatures()}")
        # A name that is no parameter's is only a label, so the program goes by the position.
        return found[0] if len({each.name for each in found}) == 1 else replace(found[0], name=f"argument{key}")

    def _word(self, value: Any, parameter: Parameter) -> str:
        name, kind = parameter.name, parameter.kind
        if isinstance(value, (str, os.PathLike)):
            text = os.fsdecode(value)
            if text in self.buffer_of:
                self.buffer_of[name] = self.buffer_of[text]
            elif kind.startswith("pointer") and re.search(r":|\.[A-Za-z]\w+$", text):  # a fill or a file
                self.buffer_of[name] = name
            return text
        if value is None and kind.startswith("pointer"):
            return "0"
        is_number = isinstance(value, (int, float, complex, np.number, np.bool_))
        if kind == "pointer" and is_number:
            raise InputError(f"'{name}' is a pointer, so it takes an array, not the number {value}")
        if kind == "number" or (is_number and kind != "structure"):
            return _number(value, parameter)
        if kind in ("structure", "shared"):
            return self._file(self._elements(value, parameter))
        return self._buffer(value, parameter)

    def _elements(self, value: Any, parameter: Parameter) -> Elements:
        elements = elements_for(value, parameter)
        if parameter.type is not None:
            return elements
        name, dtype = parameter.name, elements.array.dtype
        if not has_own_type(value):
            raise InputError(f"the type of the elements of '{name}' is not known; give a NumPy array with its dtype")
        fields = [dtype[field].base for field in dtype.names] if dtype.names else [dtype]
        wide = next((each for each in fields if each.kind in "if" and each.itemsize == 8), None)
        if wide is not None and not any(each.has_wide_accesses for each in self.kernels):
            warn(f"'{name}' holds {wide}, but the kernel accesses nothing so wide; it may need {wide.name[:-2]}32")
        elif not dtype.names and dtype != np.uint8 and parameter.declared and "void" not in parameter.declared:
            warn(
                f"'{name}' takes {parameter.declared}, whose layout is not known, so it gets the bytes of this {dtype} "
                "array unchanged; a structured array with the same fields says that you mean that"
            )
        return elements

    def _buffer(self, value: Any, parameter: Parameter) -> str:
        name = parameter.name
        new = _Buffer(name, value, as_array(value, name), self._elements(value, parameter))
        for old in self._buffers:
            is_same = old.given is value or _layout(old.memory) == _layout(new.memory)
            if is_same and (old.elements.array.dtype, old.elements.prefix) == (
                new.elements.array.dtype,
                new.elements.prefix,
            ):
                self.buffer_of[name] = old.name
                return old.name
            if is_same or np.shares_memory(old.memory, new.memory):
                raise InputError(
                    f"'{old.name}' and '{name}' share memory, but as different views or types, which two buffers "
                    "cannot do; pass a copy(), or the whole array and an offset"
                )
        self._buffers.append(new)
        self.buffer_of[name] = name
        return self._file(new.elements)

    def _file(self, elements: Elements) -> str:
        return elements.prefix + self.call.add_file(f"array{len(self.call.files)}.npy", elements.stored())


def _layout(array: Array) -> tuple[object, ...]:
    return array.ctypes.data, array.dtype, array.size if array.flags.c_contiguous else (array.shape, array.strides)


def _number(value: Any, parameter: Parameter) -> str:
    array = elements_for(value, parameter).array
    if array.ndim != 0 or array.dtype.kind not in "biuf":
        raise InputError(f"'{parameter.name}' takes one number, not {array.dtype} of shape {array.shape}")
    if array.dtype.kind == "f" and parameter.type is None:
        # PTX may declare a float as plain bits, and the program would take 2.0 for the integer 2.
        bits = 32 if parameter.kind == "number" else 64
        if not has_own_type(value) or 8 * array.itemsize != bits:
            raise InputError(f"'{parameter.name}' is {bits} bits of no known type; give an int, or a numpy.float{bits}")
        array = array.view(f"u{array.itemsize}")
    text = repr(int(array) if array.dtype.kind != "f" else float(array))
    is_structure = parameter.declared and parameter.type in ("f16", "bf16")  # as CUDA's __half is
    return f"{{{parameter.type}:{text}}}" if is_structure else text
