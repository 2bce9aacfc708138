"""A launch's arrays, laid out on the GPU as they lie in the caller's memory.

A kernel finds an element from a pointer and strides, so a view keeps its gaps and its alignment, and views that
overlap share one buffer.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import as_array
from .._errors import InputError

ALIGNMENT = 256  # of what cudaMalloc returns
_ARRAY_PROTOCOLS = ("__array__", "__array_interface__", "__dlpack__", "__cuda_array_interface__", "data_ptr")
_FIRST_ADDRESS = 0x2000_0000_0000
_BUFFER_DISTANCE = 1 << 38  # so far that an overrun is a fault, and never reaches a neighbour


@dataclass
class Buffer:
    name: str
    address: int
    host_address: int
    contents: NDArray[np.uint8]
    arrays: list["DeviceArray"] = field(default_factory=list)

    def typed(self) -> NDArray[Any]:
        """The contents as elements, so that a fault's message counts in those."""
        kind = self.arrays[0].host.dtype
        if kind.kind not in "iuf" or kind.itemsize > 8 or self.contents.size % kind.itemsize:
            return self.contents
        return self.contents.view(kind)


@dataclass
class DeviceArray:
    """An argument that is an array."""

    name: str
    host: NDArray[Any]  # shares the caller's memory; not writeable if changing it would not reach the caller
    type_name: str  # may be one that NumPy lacks, such as bfloat16
    place_in_allocation: int
    buffer: Buffer = field(init=False, repr=False)

    @property
    def offset(self) -> int:
        return _address_of(self.host) - self.buffer.host_address

    @property
    def address(self) -> int:
        return self.buffer.address + self.offset

    def within(self, contents: NDArray[np.uint8]) -> NDArray[Any]:
        """This array, as a view of some state of its buffer."""
        return np.ndarray(self.host.shape, self.host.dtype, contents.data, self.offset, self.host.strides)


class Memory:
    """Copies the arrays among a kernel's arguments. `arguments` has a DeviceArray in the place of each."""

    def __init__(self, arguments: Mapping[str, Any], prefix: str) -> None:
        self.prefix = prefix  # of the names of its files
        self.arrays: list[DeviceArray] = []
        self.arguments = {name: self._adopt(name, value) for name, value in arguments.items()}
        names = [array.name for array in self.arrays]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"'{twice[0]}' names both a parameter and an item of a tuple; rename the parameter")
        self.buffers = [_buffer_for(group, index) for index, group in enumerate(_overlapping(self.arrays))]

    def _adopt(self, name: str, value: Any) -> Any:
        if isinstance(value, tuple):
            items = [self._adopt(f"{name}_{index}", item) for index, item in enumerate(value)]
            return getattr(type(value), "_make", tuple)(items)
        if not _is_array(value):
            return value
        self.arrays.append(_from_tensor(name, value) if hasattr(value, "data_ptr") else _from_array(name, value))
        return self.arrays[-1]

    def write_back(self, results: Mapping[str, NDArray[np.uint8]]) -> None:
        """Changes the caller's arrays to what the kernel left in each buffer."""
        changed = [array for array in self.arrays if _is_changed(array, results[array.buffer.name])]
        for array in changed:
            if not any(other.host.flags.writeable for other in changed if other.buffer is array.buffer):
                raise InputError(
                    f"the kernel wrote to '{array.name}', which cannot be changed in place; pass a writeable array"
                )
        for array in changed:
            if array.host.flags.writeable:
                array.host[...] = array.within(results[array.buffer.name])

    def stray_writes(self, results: Mapping[str, NDArray[np.uint8]]) -> Iterator[str]:
        """Warns of writes into the gaps of a view, which are no fault because they lie within its buffer."""
        for buffer in self.buffers:
            if any(array.host.flags.forc and array.host.nbytes == buffer.contents.size for array in buffer.arrays):
                continue
            rest = results[buffer.name].copy()
            for array in buffer.arrays:
                array.within(rest)[...] = array.within(buffer.contents)
            if not np.array_equal(rest, buffer.contents):
                yield (
                    f"the kernel wrote outside the elements of '{buffer.name}', and those writes are dropped; "
                    "that array is a view of a larger one, so check its strides"
                )


def _is_changed(array: DeviceArray, result: NDArray[np.uint8]) -> bool:
    return array.within(result).tobytes() != array.within(array.buffer.contents).tobytes()


def _is_array(value: Any) -> bool:
    if isinstance(value, np.generic | type | bytes):
        return False
    if isinstance(value, list) or any(hasattr(value, name) for name in _ARRAY_PROTOCOLS):
        return True
    try:
        memoryview(value)
    except TypeError:
        return False
    return True


def _from_array(name: str, value: Any) -> DeviceArray:
    if hasattr(value, "__cuda_array_interface__"):
        raise InputError(f"'{name}' is on a real GPU; pass an array in the computer's own memory")
    host = as_array(value, name)
    if host.dtype.hasobject or not host.dtype.isnative:
        raise InputError(f"'{name}' holds {host.dtype}, which a GPU cannot read")
    if not np.may_share_memory(host, as_array(value, name)):  # each is a new copy, as of a list
        host = host.view()
        host.flags.writeable = False
    whole, owner = host, host.base
    while owner is not None:
        whole = owner if isinstance(owner, np.ndarray) else whole
        owner = getattr(owner, "base", None)
    return DeviceArray(name, host, host.dtype.name, _address_of(host) - _bounds(whole)[0])


def _from_tensor(name: str, tensor: Any) -> DeviceArray:
    """Reads PyTorch's tensor directly: its own conversion refuses bfloat16, and tensors that need gradients."""
    if not hasattr(tensor, "storage_offset"):
        raise InputError(f"'{name}' is a {type(tensor).__name__}; pass an array or a tensor")
    if str(tensor.device) != "cpu":
        raise InputError(f"'{name}' is on the device {tensor.device}; pass {name}.cpu()")
    if tensor.is_conj() or tensor.is_neg():
        raise InputError(f"the memory of '{name}' does not hold its values; pass {name}.resolve_conj().resolve_neg()")
    size, type_name = tensor.element_size(), str(tensor.dtype).removeprefix("torch.")
    kind = np.dtype(type_name if type_name in np.sctypeDict else f"u{size}")
    shape, strides = tuple(tensor.shape), tuple(step * size for step in tensor.stride())
    host = _memory_at(tensor.data_ptr(), kind, shape, strides, tensor) if tensor.numel() else np.empty(shape, kind)
    return DeviceArray(name, host, type_name, tensor.storage_offset() * size if tensor.numel() else 0)


def _memory_at(
    address: int, kind: np.dtype[Any], shape: tuple[int, ...], strides: tuple[int, ...], owner: Any
) -> NDArray[Any]:
    layout = {"version": 3, "data": (address, False), "typestr": kind.str, "shape": shape, "strides": strides}
    return np.asarray(SimpleNamespace(__array_interface__=layout, kept_alive=owner))


def _address_of(array: NDArray[Any]) -> int:
    return int(array.__array_interface__["data"][0])


def _bounds(array: NDArray[Any]) -> tuple[int, int]:
    """The address of its lowest byte, and that just past its highest."""
    start = _address_of(array)
    if array.size == 0:
        return start, start
    reaches = [(length - 1) * stride for length, stride in zip(array.shape, array.strides, strict=True)]
    below, above = sum(min(reach, 0) for reach in reaches), sum(max(reach, 0) for reach in reaches)
    return start + below, start + above + array.itemsize


def _overlapping(arrays: list[DeviceArray]) -> list[list[DeviceArray]]:
    """Groups arrays whose memory overlaps. Both the groups and their members keep the order of the arguments."""
    groups: list[list[int]] = []
    end = 0
    for index in sorted(range(len(arrays)), key=lambda index: _bounds(arrays[index].host)):
        low, high = _bounds(arrays[index].host)
        if low >= end:
            groups.append([])
        groups[-1].append(index)
        end = max(end, high)
    return [[arrays[index] for index in group] for group in sorted(map(sorted, groups))]


def _buffer_for(arrays: list[DeviceArray], index: int) -> Buffer:
    lowest = min(arrays, key=lambda array: _bounds(array.host))
    low, high = _bounds(lowest.host)[0], max(_bounds(array.host)[1] for array in arrays)
    # On a card the whole allocation would be aligned, and so x[1:] would not.
    padding = max(lowest.place_in_allocation + low - _address_of(lowest.host), 0) % ALIGNMENT
    contents = np.zeros(padding + high - low or 1, np.uint8)  # a buffer cannot be empty
    if high > low:
        contents[:] = _memory_at(low - padding, contents.dtype, contents.shape, (1,), arrays)
    name = arrays[0].name if arrays[0].name.isascii() else f"array{index}"
    buffer = Buffer(name, _FIRST_ADDRESS + index * _BUFFER_DISTANCE, low - padding, contents, arrays)
    for array in arrays:
        array.buffer = buffer
    return buffer
