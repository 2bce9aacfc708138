"""A function for each of the program's commands."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from ._arguments import Args, Arguments
from ._call import Call
from ._errors import InputError, warn
from ._flags import by_flag_name, flags_from, values_of
from ._frameworks.kernels import Kernel, has_kernel, launch_kernels
from ._frameworks.launch_files import Files
from ._results import Explanation, ProgramResult, Report, Result, Table
from ._signatures import kernels_of
from ._sources import Source, Sources, add_sources

Size = int | str | Sequence[int | str]
Axes = Mapping[str, Iterable[Any] | str] | str | Sequence[str]
AnyReport = TypeVar("AnyReport", bound=Report)

_RECORDING_FLAGS = {"sm", "cycles", "launch-index", "max-events"}


def run(
    source: Source | Kernel,
    *,
    grid: Size | None = None,
    block: Size | None = None,
    args: Args = (),
    gpu: Source | None = None,
    kernel: str | None = None,
    shared: int | str | None = None,
    **options: Any,
) -> Result:
    """Runs a kernel, and gives its arrays and counters. The arrays in `args` are not changed.

    `source` is a path, or the text of CUDA, OpenCL, PTX or assembly. `args` has a number or an array for each of the
    kernel's parameters, in order or by name, and each is converted to its parameter's type. Every flag of
    `halfwarp run` is a keyword too, such as `define={"TILE": 16}`, `check=True` and `functional=True`.
    """
    options |= {"grid": grid, "block": block, "gpu": gpu, "kernel": kernel, "shared": shared}
    return launch(Result, "run", source, args, options)


def explain(
    source: Sources | Kernel,
    *,
    grid: Size | None = None,
    block: Size | None = None,
    args: Args = (),
    gpu: Source | None = None,
    **options: Any,
) -> Explanation:
    """Measures what each problem of a kernel costs, and gives a row for each. It takes the arguments of `run`.

    It also takes a whole program, with no `block`, and with the program's own arguments as `argv`.
    """
    return launch(Explanation, "explain", source, args, options | {"grid": grid, "block": block, "gpu": gpu})


def compare(
    source: Sources | Kernel,
    *more: Source | Kernel,
    vary: Axes | None = None,
    grid: Size | None = None,
    block: Size | None = None,
    args: Args = (),
    gpu: Source | Sequence[Source] | None = None,
    **options: Any,
) -> Table:
    """Runs sources, GPUs, schedulers and the values in `vary` side by side, and gives a row for each run.

    `vary` is such as `{"TILE": [8, 16]}`. The sources may be a dict from a name to a text. The rest is as for `run`.
    """
    options |= {"vary": vary, "grid": grid, "block": block, "gpu": gpu}
    return launch(Table, "compare", _together(source, more), args, options)


def sweep(
    source: Sources | Kernel,
    *more: Source | Kernel,
    vary: Axes | None = None,
    grid: Size | None = None,
    block: Size | None = None,
    args: Args = (),
    gpu: Source | Sequence[Source] | None = None,
    **options: Any,
) -> Table:
    """As `compare`, for many points. A point that cannot be launched gets a row with its `status` and `error`."""
    options |= {"vary": vary, "grid": grid, "block": block, "gpu": gpu}
    return launch(Table, "sweep", _together(source, more), args, options)


def exec(
    source: Sources, *, args: Sequence[Any] = (), gpu: Source | None = None, input: str = "", **options: Any
) -> ProgramResult:
    """Compiles and runs a whole CUDA program, with `args` as its command line and `input` as its standard input.

    What it prints is shown. If it returns a status other than 0, that is a KernelError.
    """
    if "vary" in options or len(values_of(gpu)) > 1 or "," in str(gpu):
        raise InputError("exec runs a program once; call it in a loop for several GPUs or values")
    argv = options.pop("argv", args)
    return launch(ProgramResult, "exec", source, (), options | {"gpu": gpu, "argv": argv, "input": input})


def _together(first: Any, more: Sequence[Any]) -> Any:
    if more and has_kernel(first):
        return [first, *more]
    if more and not isinstance(first, (str, os.PathLike)):
        raise InputError("give the sources one by one, or all in one list or dict")
    return [first, *more] if isinstance(first, (str, os.PathLike)) else first


def launch(
    kind: type[AnyReport], command: str, sources: Any, args: Args, given: dict[str, Any], files: Files | None = None
) -> AnyReport:
    """Takes this package's own options out of `given`, and makes flags of the rest."""
    if has_kernel(sources):
        return launch_kernels(
            command, sources, args, given, lambda paths, rest, files: launch(kind, command, paths, (), rest, files)
        )
    page = given.pop("page", command == "sweep" or None)  # a sweep's plot needs no recording
    call = Call(command, files=files or {}, passed_on=values_of(given.pop("argv", ())), input=given.pop("input", ""))
    call.is_attached = kind is ProgramResult
    paths = add_sources(call, sources, given.pop("language", None))
    if isinstance(given.get("save"), Mapping):
        raise InputError("save= lists the names of arrays to bring back; numpy.save can then write them")
    saves = values_of(given.pop("save", ()))
    call.words += values_of(given.pop("flags", ()))
    options = by_flag_name(given)
    arguments = _add_arguments(call, paths, args, options)
    call.words += flags_from(options)
    if kind is Result:
        call.saves = list(dict.fromkeys([*arguments.buffer_of.values(), *saves]))
    elif saves:
        raise InputError(f"{command} gives back no arrays, so it takes no save=")

    # Host code may do anything, so it is never run again for the sake of a page.
    is_program = command == "exec" or (command == "explain" and not _is_launch(paths, call.words))
    writes_page = any(word.partition("=")[0] == "--html" for word in call.words)
    is_implied = page is None and ((is_program and "ipykernel" in sys.modules) or _RECORDING_FLAGS & options.keys())
    answer = call.make(with_page=bool(page or is_implied) and not writes_page)
    if not writes_page:  # the page itself says where its recording ends
        answer.warnings = [warning for warning in answer.warnings if "The recording was cut" not in warning]
    if "html" in options and os.path.isfile(options["html"]):
        answer.page = Path(options["html"]).read_text(encoding="utf-8")
    result = kind(answer, None if is_program or writes_page or page is False else call)
    if isinstance(result, Result):
        result.arrays.update(arguments.arrays_from(answer.saved))
        result.arrays.positions = arguments.names
        print(result.output, end="")

    for warning in answer.warnings:
        warn(warning)
    error = answer.error()
    if is_program and not isinstance(error, InputError):
        print(answer.stderr.replace(f"halfwarp: error: {error}\n", ""), end="", file=sys.stderr)
    if error:
        error.result = result if "launches" in answer.data or "runs" in answer.data else None
        raise error
    return result


def _add_arguments(call: Call, paths: list[str], args: Args, options: dict[str, Any]) -> Arguments:
    arguments = Arguments(call)
    if isinstance(axes := options.get("vary"), Mapping):  # it is read twice, and a generator cannot be
        options["vary"] = {key: values_of(values) for key, values in axes.items()}
    has_args = not isinstance(args, (list, tuple, Mapping)) or len(args) > 0
    has_size = any(size in options for size in ("block", "local", "global"))
    if has_args and has_size and not isinstance(args, Mapping) and not any(map(_is_launch_file, paths)):
        options.setdefault("launch", "none")  # the call describes the whole launch, so a file's checks do not apply
    if has_args or isinstance(options.get("symbol"), Mapping):
        arguments.kernels = kernels_of(call, paths, options)
    if has_args:
        named = options.get("launch")
        arguments.add_all(args, named != "none" if named else any(map(_has_launch_file, paths)))
    for flag, word_for in (("symbol", arguments.symbol_word), ("expect", arguments.expectation_word)):
        if isinstance(values := options.get(flag), Mapping):
            options[flag] = {name: word_for(name, each) for name, each in values.items()}
    return arguments


def _is_launch_file(path: str) -> bool:
    return path.lower().endswith((".yaml", ".yml"))


def _has_launch_file(path: str) -> bool:
    return _is_launch_file(path) or os.path.exists(os.path.splitext(path)[0] + ".yaml")


def _is_launch(paths: list[str], words: list[str]) -> bool:
    flags = {word.partition("=")[0] for word in words}
    return bool(flags & {"--block", "--local", "--global", "--launch"}) or _has_launch_file(paths[0])
