"""Asks the program what a kernel's parameters are, so that Python's values can be given the right types."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ._call import FOLDER, Array, Call
from ._errors import Error
from ._flags import flags_from, values_of

_COMPILING_FLAGS = ("gpu", "set", "define", "launch", "case", "kernel", "include", "optimise", "plugin")
_LAUNCH_AXES = ("block", "local", "grid", "global", "regs", "gpu", "scheduler")

# The program names the floats and int itself. These are the other types of C, CUDA's vectors and OpenCL.
_C_TYPES = {
    "bool": "bool",
    "char": "char",
    "signed char": "i8",
    "uchar": "u8",
    "short": "i16",
    "ushort": "u16",
    "int": "i32",
    "uint": "u32",
    "long": "i64",
    "ulong": "u64",
    "longlong": "i64",
    "ulonglong": "u64",
    "float": "f32",
    "double": "f64",
    "half": "f16",
    "__nv_fp8_e4m3": "e4m3",
    "__nv_fp8_e5m2": "e5m2",
}

# Neither a variable's symbol nor an extern "C" kernel's holds types, but that of a template with the same types does.
_TWIN = """#include "{path}"
template <class T> struct halfwarp_element {{ using type = T; }};
template <class T, unsigned long N> struct halfwarp_element<T[N]> : halfwarp_element<T> {{}};
template <class... Parameters> __global__ void halfwarp_twin(Parameters...) {{}}
template <class... Parameters> auto halfwarp_twin_of(void (*)(Parameters...)) {{ return halfwarp_twin<Parameters...>; }}
void* halfwarp_use_twin() {{ return (void*)halfwarp_twin_of({function}); }}
"""


@dataclass(frozen=True)
class Parameter:
    name: str = field(compare=False)
    kind: str = "pointer_or_number"  # as in the JSON of disasm
    type: str | None = None  # of the number, or of what it points at, if that is known
    declared: str = field(default="", compare=False)  # the type as the source has it


@dataclass
class Kernel:
    name: str
    parameters: list[Parameter]
    has_wide_accesses: bool  # whether any instruction moves an element of 8 bytes to or from memory
    variables: dict[str, Parameter]  # those that the call fills, if their types are known


def kernels_of(call: Call, sources: Sequence[str], options: Mapping[str, Any]) -> list[Kernel]:
    """Every kernel that the call could launch, in each form that could have other parameters."""
    common = {name: options[name] for name in _COMPILING_FLAGS if name in options}
    if "gpu" in common:
        common["gpu"] = values_of(common["gpu"])[0].split(",")[0]
    flags = flags_from(common) + [word for word in call.words if word == "--include=."]
    symbols = list(options["symbol"]) if isinstance(options.get("symbol"), Mapping) else []
    texts: dict[str, str | Array] = {name: text for name, text in call.files.items() if isinstance(text, str)}
    kernels: list[Kernel] = []
    for source in sources:
        found: list[Kernel] = []
        for variant in _variants(options.get("vary")):
            try:
                found += _ask(Call("disasm", [source, *flags, *variant], texts), symbols)
            except Error:  # a sweep may have points that do not compile
                continue
        kernels += found or _ask(Call("disasm", [source, *flags], texts), symbols)
    return kernels


def _variants(vary: Any) -> Iterator[list[str]]:
    """Flags for each kernel and each macro's value that is a name, since it may be a type."""
    if vary is not None and not isinstance(vary, Mapping):
        vary = dict(axis.partition("=")[::2] for axis in values_of(vary))
    axes = {
        key: ",".join(values_of(values)).split(",")
        for key, values in (vary or {}).items()
        if key.isidentifier() and key not in _LAUNCH_AXES and "@" not in str(values)
    }
    first = {key: values[0].partition("..")[0] for key, values in axes.items()}
    others = [{**first, key: value} for key, values in axes.items() for value in values[1:] if not value[:1].isdigit()]
    for point in [first, *others] if axes else []:
        yield [f"--kernel={value}" if key == "kernel" else f"--define={key}={value}" for key, value in point.items()]


def _ask(call: Call, symbols: list[str]) -> list[Kernel]:
    entries = _disassemble(call)
    pointers = ", ".join(f"halfwarp_element<decltype({name})>::type*" for name in symbols)
    typed = _twin_parameters(call, f"(void (*)({pointers}))nullptr") if symbols else []
    variables = {name: _parameter(each | {"name": name}) for name, each in zip(symbols, typed, strict=False)}
    kernels = []
    for entry in entries:
        listed = entry["parameters"]
        if any("source_type" not in each for each in listed) and (twin := _twin_parameters(call, entry["name"])):
            pairs = zip(listed, twin, strict=True)
            listed = [own if own["kind"] == "texture" else other | {"name": own["name"]} for own, other in pairs]
        code = "\n".join(instruction["text"] for instruction in entry.get("instructions", []))
        is_wide = re.search(r"\b(?:ld|st|atom|red)\.\S*64|\bcp\.async", code)
        kernels.append(Kernel(entry["name"], [_parameter(each) for each in listed], bool(is_wide), variables))
    return kernels


def _disassemble(call: Call) -> list[dict[str, Any]]:
    answer = call.make()
    if error := answer.error():
        raise error
    return list(answer.data["kernels"])


def _twin_parameters(call: Call, function: str) -> list[dict[str, Any]]:
    """None are given if the source is not CUDA, or the twin does not compile. The types then stay unknown."""
    source, *flags = call.words
    if not source.lower().endswith((".cu", ".cuh")):
        return []
    path = source.removeprefix(f"{FOLDER}/") if source.startswith(FOLDER) else os.path.abspath(source)
    twin = Call("disasm", files=dict(call.files))
    twin.words = [
        twin.add_file("halfwarp_twin.cu", _TWIN.format(path=path, function=function)),
        "--kernel=halfwarp_twin",
    ]
    twin.words += [flag for flag in flags if not flag.startswith(("--kernel=", "--launch=", "--case="))]
    try:
        listed = _disassemble(twin)[0]["parameters"]
    except Error:
        return []
    return list(listed) if all("source_type" in each for each in listed) else []


def _parameter(entry: dict[str, Any]) -> Parameter:
    declared = entry.get("source_type", "")
    kind, type_name = entry["kind"], entry["type"]
    if kind == "pointer_or_number" and declared:
        kind = "pointer" if "*" in declared else "number"
    plain = re.sub(r"\b(const|volatile|restrict|__restrict)\b|\*", "", declared).strip()
    plain = re.sub(r"(2|3|4|8|16)$", "", plain) if not plain.startswith("__") else plain
    plain = plain.replace("unsigned ", "u").replace("long long", "longlong")
    if kind in ("texture", "sampler", "shared") or declared.count("*") > 1:
        type_name = None
    elif plain in _C_TYPES:
        type_name = _C_TYPES[plain]
    elif type_name in ("b32", "b64") or (kind == "structure" and type_name == "u8"):
        type_name = None
    return Parameter(entry["name"], kind, type_name, declared)
