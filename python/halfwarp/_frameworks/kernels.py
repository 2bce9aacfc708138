"""Gives a command that has Triton's or Numba's kernels as its sources to the program, as launch files."""

import importlib
import itertools
import os
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol, TypeVar

import numpy as np

from .._call import Call
from .._errors import Error, InputError, warn
from .._flags import by_flag_name, flags_from, values_of
from .._results import Arrays, Report, Result, Table
from .launch_files import Files, add_launch_file, fastest, raise_recorded_error
from .memory import Memory
from .model import Invocation, Lowered, Target

AnyReport = TypeVar("AnyReport", bound=Report)

_DEFAULT_GPU = "a100"  # the program's own is too old for either framework
_SIZES = ("grid", "block", "shared")


class Kernel(Protocol):
    """What @triton.jit or @cuda.jit makes."""

    def __getitem__(self, configuration: Any, /) -> Callable[..., Any]: ...


def framework_of(source: object) -> str | None:
    packages = {kind.__module__.partition(".")[0].removesuffix("_cuda") for kind in type(source).__mro__}
    return next((name for name in ("triton", "numba") if name in packages), None)


def module_for(kernel: object) -> Any:
    if (framework := framework_of(kernel)) is None:
        raise InputError(f"expected a kernel made by @triton.jit or @cuda.jit, not {kernel!r:.60}")
    return importlib.import_module(f"halfwarp.{framework}")


def has_kernel(sources: object) -> bool:
    return any(framework_of(source) for _, source in _named(sources))


def _named(sources: object) -> list[tuple[str | None, Any]]:
    if isinstance(sources, Mapping):
        return list(sources.items())
    return [(None, source) for source in (sources if isinstance(sources, list | tuple) else [sources])]


def launch_kernels(
    command: str,
    sources: object,
    args: Any,
    given: dict[str, Any],
    launch: Callable[[list[str], dict[str, Any], Files], AnyReport],
) -> AnyReport:
    """`launch` makes the call, from the paths of the launch files, the options that are left, and all the files."""
    is_in_place = given.pop("in_place", False)
    kernels = [_Source(name, kernel, args, given, index) for index, (name, kernel) in enumerate(_named(sources))]
    options = {name: value for name, value in given.items() if not any(name in each.taken for each in kernels)}
    sizes = [options.pop(name, None) for name in _SIZES]
    gpus = [each for names in values_of(options.pop("gpu", None) or _DEFAULT_GPU) for each in names.split(",")]
    axes = _take_axes(options, kernels)
    if command == "exec":
        raise InputError("exec takes a whole CUDA program; run and launch take a kernel")
    if command not in ("compare", "sweep") and (axes or len(gpus) * len(kernels) > 1):
        raise InputError("run and explain take one kernel on one GPU; compare and sweep take several")
    flags = by_flag_name(options)
    if misplaced := [name for name in ("launch", "kernel", "expect", "symbol", "define", "save") if name in flags]:
        raise InputError(f"{misplaced[0]}= does not apply to a Triton or Numba kernel")
    settings = {name: flags[name] for name in ("set", "plugin", "scheduler") if name in flags}
    if command in ("compare", "sweep"):
        settings.pop("scheduler", None)  # there may be several, and an autotuner's choice must serve them all

    files: Files = {}
    points: dict[str, dict[str, Any]] = {}
    paths = []
    for gpu in (os.path.abspath(each) if os.path.isfile(each) else each for each in gpus):
        target = _target(gpu, settings)
        for source, point in itertools.product(kernels, _points(axes)):
            choices = source.lower(point, sizes, target)
            lowered = choices[0] if len(choices) == 1 else _tuned(choices, source.memory, gpu, settings, flags)
            words = [source.name or lowered.name, *(f"{name}={value}" for name, value in point.items())]
            label = re.sub(r"[^\w=. -]", "_", " ".join(words + [f"on {target.name}"] * (len(gpus) > 1)))
            while f"{label}.yaml" in points:
                label += "'"
            points[f"{label}.yaml"] = {"program": source.name or lowered.name, **point}
            paths.append(add_launch_file(files, label, lowered, source.memory, gpu))
            raise_recorded_error(lowered, paths[-1], files, settings)

    if command == "run":
        options["save"] = [buffer.name for buffer in kernels[0].memory.buffers]
    try:
        result = launch(paths, options, files)
    except Error as error:
        if isinstance(error.result, Result) and error.result.arrays:
            kernels[0].collect(error.result, is_in_place=False)
        raise
    if isinstance(result, Result):
        kernels[0].collect(result, is_in_place)
    for row in result.rows if isinstance(result, Table) else ():
        row |= points[row.get("program", next(iter(points)))]
    return result


class _Source:
    """One kernel, and its arguments."""

    def __init__(self, name: str | None, kernel: Any, args: Any, options: Mapping[str, Any], index: int) -> None:
        self.name, self.kernel, self.module = name, kernel, module_for(kernel)
        self.parameters: list[str] = self.module.parameter_names(kernel)
        self.keywords = [*self.parameters, *self.module.OPTIONS]
        self.given = name_arguments(self.parameters, args)
        free = set(self.keywords) - set(self.given) - {"grid", "gpu", "vary"}
        blank = {name for name in ("block", "shared", "kernel") if options.get(name) is None}
        self.taken = {name: value for name, value in options.items() if name in free - blank}
        self.given |= self.taken
        if unknown := [name for name in self.given if name not in self.keywords]:
            raise InputError(f"there is no parameter '{unknown[0]}'; the kernel has {', '.join(self.parameters)}")
        self.memory = Memory(self.given, f"array{index}_")

    def lower(self, point: dict[str, Any], sizes: list[Any], target: Target) -> list[Lowered]:
        invocation = Invocation(self.given | point, self.memory.arguments | point, *sizes)
        return list(self.module.lower(self.kernel, invocation, target))

    def collect(self, result: Result, is_in_place: bool) -> None:
        """Turns the buffers that came back into arrays like those that were given."""
        contents = {name: array.reshape(-1).view(np.uint8) for name, array in result.arrays.items()}
        result.arrays = Arrays({each.name: each.within(contents[each.buffer.name]) for each in self.memory.arrays})
        result.arrays.positions = self.parameters
        for warning in self.memory.stray_writes(contents):
            result.warnings.append(warning)
            warn(warning)
        if is_in_place:
            self.memory.write_back(contents)


def name_arguments(parameters: list[str], args: Any) -> dict[str, Any]:
    if isinstance(args, Mapping):
        return dict(args)
    if not isinstance(args, list | tuple):
        raise InputError(f"args is a list with an entry for each parameter, or a dict, not {type(args).__name__}")
    if len(args) > len(parameters):
        raise InputError(f"there are {len(args)} arguments, but the kernel has only {', '.join(parameters)}")
    return dict(zip(parameters, args, strict=False))


def _take_axes(options: dict[str, Any], kernels: list[_Source]) -> dict[str, list[Any]]:
    """Takes from `vary` what needs a new compilation. The program varies the rest itself."""
    vary = options.get("vary")
    if not isinstance(vary, Mapping):
        return {}
    ours = [name for name in vary if all(name in kernel.keywords for kernel in kernels)]
    options["vary"] = {name: values for name, values in vary.items() if name not in ours} or None
    if bad := [name for name in ours if isinstance(vary[name], str) or not len(vary[name])]:
        raise InputError(f"give the values of {bad[0]} as a list")
    return {name: list(vary[name]) for name in ours}


def _points(axes: dict[str, list[Any]]) -> Iterator[dict[str, Any]]:
    return (dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values()))


def _target(gpu: str, settings: dict[str, Any]) -> Target:
    answer = Call("gpus", [gpu, *flags_from({name: settings[name] for name in settings if name != "scheduler"})]).make()
    if error := answer.error():
        raise error
    chip, host = answer.data["settings"], answer.data["settings"]["host"]
    return Target(answer.data["gpu"], (host["capability_major"], host["capability_minor"]), chip["warp_size"])


def _tuned(
    choices: list[Lowered], memory: Memory, gpu: str, settings: dict[str, Any], flags: dict[str, Any]
) -> Lowered:
    if "functional" not in flags:
        return fastest(choices, memory, gpu, settings)
    choices[0].warnings.append(f"a functional run times nothing, so this is the autotuner's first: {choices[0].tuning}")
    return choices[0]
