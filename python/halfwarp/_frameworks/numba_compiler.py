"""Has Numba make a kernel's PTX with no driver. All that reaches into Numba's compiler is here."""

import dis
import functools
import inspect
import re
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import numba
from numba import cuda

from .._errors import InputError
from .lines import on_python_lines

if numba.config.ENABLE_CUDASIM:
    raise ImportError("Numba makes no PTX while NUMBA_ENABLE_CUDASIM is set")

from numba.cuda import codegen, cudaimpl, dispatcher
from numba.cuda.cudadrv.error import NvvmSupportError

_EXTERNAL_FUNCTION = re.compile(r"\.extern\s+\.func\s*(?:\([^)]*\))?\s*(\w+)")

_compile_function = dispatcher.compile_cuda
_find_template = dispatcher.CUDADispatcher.get_call_template


def is_cuda_function(value: object) -> bool:
    return isinstance(value, dispatcher.CUDADispatcher)


def oldest_capability() -> tuple[int, int]:
    try:
        return (7, 5) if cuda.runtime.get_version() >= (13, 0) else (5, 0)
    except OSError:  # no toolkit, which compile_kernel reports
        return 5, 0


def stand_in_for_driver(capability: tuple[int, int]) -> ExitStack:
    """Answers the questions that Numba's compiler has for the driver, until the result is closed."""
    device = SimpleNamespace(compute_capability=capability)
    stack = ExitStack()
    for owner, name, replacement in (
        (dispatcher, "get_current_device", lambda: device),
        (codegen.CUDACodeLibrary, "_ensure_cc", lambda _, given: given or capability),
        (dispatcher._Kernel, "bind", lambda _: None),
        (dispatcher, "compile_cuda", _compile_with_lines),
        (dispatcher.CUDADispatcher, "get_call_template", _find_template_with_stars),
    ):
        stack.enter_context(patch.object(owner, name, replacement))
    return stack


def _compile_with_lines(*arguments: Any, **options: Any) -> Any:
    """For the kernel, and for each device function that it calls."""
    return _compile_function(*arguments, **options | {"lineinfo": not options.get("debug")})


def _find_template_with_stars(function: Any, kinds: tuple[Any, ...], keywords: Any) -> Any:
    """In Numba 0.68, min and max take *args, which its built-in CUDA target fails to gather."""
    try:
        return _find_template(function, kinds, keywords)
    except TypeError:
        if not function.py_func.__code__.co_flags & inspect.CO_VARARGS:
            raise
    return _find_template(function, function._compiler.fold_argument_types(kinds, keywords)[1], keywords)


@functools.lru_cache(maxsize=256)
def compile_kernel(kernel: Any, name: str, kinds: tuple[Any, ...], capability: tuple[int, int]) -> tuple[Any, str]:
    """Gives Numba's record of the kernel, and PTX in which it is called `name`."""
    options = kernel.targetoptions | {"lineinfo": not kernel.targetoptions.get("debug")}
    options.pop("lto", None)
    try:
        with stand_in_for_driver(capability):
            compiled = dispatcher._Kernel(kernel.py_func, kinds, **options)
            ptx = compiled.library.get_asm_str()
    except NvvmSupportError as error:
        raise InputError(
            f"Numba needs NVVM, libdevice and the CUDA runtime, though no GPU, and it says: {error}\n"
            "  install them with: conda install -c conda-forge cuda-nvvm-impl cuda-nvvm-tools cuda-cudart\n"
            '  or with: pip install "numba-cuda[cu12]"'
        ) from error
    for function in _EXTERNAL_FUNCTION.findall(ptx):
        if function.startswith("cudaCG"):
            raise InputError(f"{name} uses cuda.cg, which is not supported; end the kernel where it syncs the grid")
        if function != "vprintf":
            raise InputError(
                f"{name} calls {function}, which Numba would link in from another file, and that is not supported; "
                "it may do so for arithmetic on float16, and for a device function under debug=True"
            )
    ptx = _with_shared_arrays_named(ptx.replace(compiled.entry_name, name), compiled.type_annotation)
    return compiled, on_python_lines(ptx, [Path(module.__file__).parent for module in (numba, cuda)])


def _with_shared_arrays_named(ptx: str, code: Any) -> str:
    """Numba numbers shared arrays as it meets them, and meets the kernel's own last."""
    variables = [
        statement.target.name.partition(".")[0]
        for _, block in sorted(code.blocks.items())
        for statement in block.body
        if getattr(getattr(statement, "value", None), "op", "") == "call"
        and getattr(code.typemap[statement.value.func.name], "typing_key", None) is cuda.shared.array
    ]
    for number, variable in enumerate(variables, cudaimpl._unique_smem_id - len(variables) + 1):
        if variable.isascii() and variable.isidentifier():
            ptx = re.sub(rf"\b_cudapy_smem_{number}\b", rf"\g<0>${variable}", ptx)  # reports show what follows a $
    return ptx


def has_raise(function: Any, callers: tuple[Any, ...] = ()) -> bool:
    """Whether it, or a device function that it names, has a raise or an assert."""
    if any(step.opname == "RAISE_VARARGS" for step in dis.get_instructions(function.py_func)):
        return True
    names = inspect.getclosurevars(function.py_func)
    called = filter(is_cuda_function, [*names.globals.values(), *names.nonlocals.values()])
    return any(has_raise(each, (*callers, function)) for each in called if each not in callers)
