"""Compiles a @triton.jit kernel for a launch, as Triton would with a GPU."""

import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import triton

if tuple(map(int, triton.__version__.split(".")[:2])) < (3, 5):
    raise ImportError(f"halfwarp needs Triton 3.5 or later, and this is {triton.__version__}")

from triton._C.libtriton import ir
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource, make_backend
from triton.compiler.errors import CompileTimeAssertionFailure
from triton.runtime import Autotuner, Heuristics, JITFunction
from triton.runtime.jit import create_function_from_signature

from ._errors import InputError
from ._frameworks.lines import on_python_lines
from ._frameworks.memory import DeviceArray
from ._frameworks.model import Invocation, Lowered, Scalar, Target, parameter_count

OPTIONS = ("num_warps", "num_stages", "num_ctas", "maxnreg", "debug", "enable_fp_fusion", "launch_cooperative_grid")

_OLDEST = (7, 0)
_BEFORE_HOPPER = (8, 9)
_PTX_VERSION = 86  # given, so that Triton does not ask ptxas for one
_NOT_EMULATED = re.compile(r"^\s*(?:@\S+\s+)?(wgmma|tcgen05|tensormap|cp\.(?:reduce\.)?async\.bulk)\.", re.MULTILINE)

_compiled: dict[str, tuple[str, dict[str, Any]]] = {}


@dataclass
class _Pointer:
    """All that Triton asks of a tensor when it specialises a kernel."""

    dtype: str
    address: int

    def data_ptr(self) -> int:
        return self.address


def parameter_names(kernel: Any) -> list[str]:
    return list(_innermost(kernel).arg_names)


def sizes_from(configuration: Any) -> dict[str, Any]:
    return {"grid": configuration}


def lower(kernel: Any, call: Invocation, target: Target) -> Iterator[Lowered]:
    """Gives one launch, or one for each configuration among which an autotuner would choose."""
    if call.block is not None or call.shared is not None:
        raise InputError("Triton chooses a kernel's block and shared memory itself; give num_warps instead")
    if call.grid is None:
        raise InputError("a Triton kernel needs a grid")
    choices = list(_choices(kernel, dict(call.given)))
    failures = []
    for added, tuning in choices:
        try:
            lowered = _lower_choice(_innermost(kernel), call, added, target)
        except CompileTimeAssertionFailure as failure:
            failures.append(failure)
            continue
        lowered.tuning = tuning
        yield lowered
    if len(failures) == len(choices):
        raise failures[0]


def _innermost(kernel: Any) -> Any:
    while isinstance(kernel, Autotuner | Heuristics):
        kernel = kernel.fn
    if not isinstance(kernel, JITFunction):
        raise InputError(f"{kernel!r} cannot be compiled; it must be made by @triton.jit, without TRITON_INTERPRET")
    if kernel.is_gluon():
        raise InputError("Gluon kernels are not supported")
    return kernel


def _choices(kernel: Any, given: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    """Each set of keywords that the kernel's decorators may add, and a description of it."""
    if isinstance(kernel, Heuristics):
        derived: dict[str, Any] = {}
        for name, heuristic in kernel.values.items():
            derived[name] = heuristic(given | derived)
        yield from ((derived | added, tuning) for added, tuning in _choices(kernel.fn, given | derived))
    elif isinstance(kernel, Autotuner):
        for config in _configurations(kernel, given):
            tuned = config.all_kwargs()
            tuning = ", ".join(f"{name}={value}" for name, value in tuned.items() if name != "num_ctas")
            yield from ((tuned | added, tuning) for added, _ in _choices(kernel.fn, given | tuned))
    else:
        yield {}, ""


def _configurations(tuner: Any, given: dict[str, Any]) -> Sequence[Any]:
    way_round = "launch kernel.fn to choose a configuration yourself"
    if any(config.pre_hook for config in tuner.configs) or tuner.user_defined_pre_hook:
        raise InputError(f"an autotuner's pre_hook is not supported; {way_round}")
    if twice := sorted({name for config in tuner.configs for name in config.all_kwargs() if name in given}):
        raise InputError(f"the autotuner sets {', '.join(twice)}; {way_round}")
    # Triton clears these only in a launch that tunes, so no program can rely on it.
    if unclear := [name for name in tuner.reset_to_zero if np.any(np.asarray(given[name] != 0))]:
        raise InputError(f"the autotuner has '{unclear[0]}' in reset_to_zero, so it must start as zeros")
    if len(tuner.configs) == 1:
        return list(tuner.configs)
    constexprs = {parameter.name for parameter in _innermost(tuner).params if parameter.is_constexpr}
    tuner.nargs = {name: value for name, value in given.items() if name in tuner.arg_names}
    try:
        return list(tuner.prune_configs({name: given[name] for name in given if name in constexprs}))
    finally:
        tuner.nargs = None


def _lower_choice(kernel: Any, call: Invocation, added: Mapping[str, Any], target: Target) -> Lowered:
    keywords = {**call.on_device, **added}
    keywords["debug"] = keywords.get("debug", kernel.debug) or triton.knobs.runtime.debug
    if keywords.get("num_ctas", 1) != 1:
        raise InputError("num_ctas must be 1, because thread block clusters are not emulated")
    capability, warnings = target.compiled_as("Triton", _OLDEST)
    ptx, metadata, values = _compile(kernel, keywords, capability)
    if lacking := _NOT_EMULATED.search(ptx):
        ptx, metadata, values = _compile(kernel, keywords, _BEFORE_HOPPER)
        warnings.append(
            f"on {target.name}, Triton would use {lacking[1]}, which is not emulated; this is its code for compute "
            "capability 8.9, with mma and cp.async, so the timing is not what that card would give"
        )
    if metadata["global_scratch_size"] or metadata["profile_scratch_size"]:
        raise InputError(f"{kernel.__name__} needs scratch memory from Triton's allocator, which is not supported")
    arguments = [flat for name, kind, value in values for flat in _flattened(name, kind, value)]
    arguments += [0] * (parameter_count(ptx) - len(arguments))  # the pointers to that scratch memory
    defaults = {parameter.name: parameter.default for parameter in kernel.params if parameter.has_default}
    grid = call.grid({**defaults, **call.given, **added}) if callable(call.grid) else call.grid
    return Lowered(
        metadata["name"],
        ptx,
        grid,
        32 * metadata["num_warps"],
        metadata["shared"],
        arguments,
        warnings,
        is_cooperative=metadata["launch_cooperative_grid"],
    )


def _for_triton(value: Any) -> Any:
    if isinstance(value, tuple):
        return getattr(type(value), "_make", tuple)([_for_triton(item) for item in value])
    if isinstance(value, DeviceArray):
        return _pointer_to(value)
    return value.item() if isinstance(value, np.generic) else value


def _pointer_to(array: DeviceArray) -> _Pointer:
    if array.host.dtype.kind in "cmMSU" or array.host.dtype.names:
        raise InputError(f"'{array.name}' holds {array.host.dtype}, and Triton has no such type")
    return _Pointer(array.type_name, array.address)


def _compile(
    kernel: Any, keywords: dict[str, Any], capability: tuple[int, int]
) -> tuple[str, dict[str, Any], list[tuple[str, Any, Any]]]:
    """Gives the PTX, Triton's facts about it, and the name, type and value of each of the kernel's parameters."""
    backend = make_backend(GPUTarget("cuda", 10 * capability[0] + capability[1], 32))
    try:
        kernel.signature.bind(**{name: keywords[name] for name in kernel.arg_names if name in keywords})
    except TypeError as error:
        raise InputError(f"{kernel.__name__}: {error}") from None
    bind = create_function_from_signature(kernel.signature, kernel.params, backend)
    plain = {name: _for_triton(value) for name, value in keywords.items()} | {"ptx_version": _PTX_VERSION}
    bound, specialisation, options = bind(**plain)
    options, signature, constexprs, attributes = kernel._pack_args(backend, plain, bound, specialisation, options)
    source = ASTSource(kernel, signature, constexprs, attributes)
    digest = source.hash()  # which also finds the globals that the kernel uses
    used = [scope.get(name) for (name, _), (_, scope) in kernel.used_global_vals.items()]
    key = repr((digest, signature, constexprs, options, used, kernel.fn.__code__.co_filename))
    if key not in _compiled:
        _compiled[key] = _run_stages(source, backend, options)
    return *_compiled[key], [(name, kind, keywords.get(name, bound[name])) for name, kind in signature.items()]


def _run_stages(source: Any, backend: Any, options: Any) -> tuple[str, dict[str, Any]]:
    """triton.compile would go on to ptxas, and its cache would give the lines of another file with the same text."""
    context = ir.context()
    ir.load_dialects(context)
    backend.load_dialects(context)
    helpers = backend.get_codegen_implementation(options)
    module = source.make_ir(backend.target, options, helpers, backend.get_module_map(), context)
    stages: dict[str, Any] = {}
    backend.add_stages(stages, options, source.language)
    del stages["cubin"]
    metadata = {"target": backend.target, **vars(options)}
    for stage in stages.values():
        module = stage(module, metadata)
    return on_python_lines(module, [Path(triton.__file__).parent]), metadata


def _flattened(name: str, kind: Any, value: Any) -> Iterator[DeviceArray | Scalar]:
    if kind == "constexpr":
        return
    if isinstance(kind, tuple):
        for item_kind, item in zip(kind, value, strict=True):
            yield from _flattened(name, item_kind, item)
    elif kind.startswith("*") and isinstance(value, DeviceArray):
        yield value
    elif kind in ("fp32", "fp64"):
        yield float(np.float32(value) if kind == "fp32" else value)
    elif re.fullmatch(r"[iu]\d+", kind):
        yield int(operator.index(_for_triton(value)))
    else:
        raise InputError(f"'{name}' has Triton's type {kind}, which halfwarp cannot pass")
