"""What passes between halfwarp and the module for one framework."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .._errors import InputError
from .memory import DeviceArray

Scalar = int | float


@dataclass(frozen=True)
class Target:
    """The GPU to compile for."""

    name: str
    capability: tuple[int, int]
    warp_size: int

    def compiled_as(self, framework: str, oldest: tuple[int, int]) -> tuple[tuple[int, int], list[str]]:
        """The capability to compile for, with a warning if the framework does not go back as far as this GPU."""
        if self.warp_size != 32:
            raise InputError(f"{framework} needs warps of 32 threads, but those of {self.name} have {self.warp_size}")
        if self.capability >= oldest:
            return self.capability, []
        return oldest, [
            f"{framework} cannot compile for {self.name}, so this is its code for compute capability "
            f"{oldest[0]}.{oldest[1]}, which that card could not run"
        ]


@dataclass(frozen=True)
class Invocation:
    """A launch as the user wrote it."""

    given: Mapping[str, Any]  # the arguments and the framework's options, by name
    on_device: Mapping[str, Any]  # the same, with a DeviceArray for each array
    grid: Any
    block: Any
    shared: Any


@dataclass
class Lowered:
    """A launch as PTX, with one argument for each of its parameters."""

    name: str
    ptx: str
    grid: Any
    block: Any
    shared: Any
    arguments: list[DeviceArray | Scalar]
    warnings: list[str] = field(default_factory=list)
    is_cooperative: bool = False
    max_registers: int | None = None
    tuning: str = ""  # which of an autotuner's configurations this is
    # Variables in which the kernel records an exception, and what makes it from their values.
    error_variables: tuple[str, ...] = ()
    error_from: Callable[[list[int]], BaseException | None] = lambda _: None


def parameter_count(ptx: str) -> int:
    entry = re.search(r"\.entry\s+[^\s(]+\s*\(([^)]*)\)", ptx)
    return entry[1].count(".param ") if entry else 0
