"""Writes compiled launches as launch files, which every command of the program takes."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .._call import FOLDER, Array, Call
from .._errors import InputError
from .._flags import flags_from, values_of
from .lines import with_cells_saved
from .memory import ALIGNMENT, DeviceArray, Memory
from .model import Lowered

Files = dict[str, str | Array]

_BODY_START = re.compile(r"\.entry\b[^{]*\{")

_chosen: dict[int, int] = {}  # as in Triton, a launch of the same shape is tuned only once


def add_launch_file(files: Files, label: str, lowered: Lowered, memory: Memory, gpu: str) -> str:
    """Gives the path by which a call can name the file."""
    # Warnings go by way of the PTX, so that they reach the reports as the program's own do.
    pragmas = "".join(f'.pragma "halfwarp_warning", {json.dumps(warning)};' for warning in lowered.warnings)
    ptx = _BODY_START.sub(lambda start: start[0] + pragmas, with_cells_saved(lowered.ptx, files), count=1)
    files[f"{label}.ptx"] = ptx
    buffers: dict[str, str] = {}
    addresses, used = {}, 0
    for buffer in memory.buffers:
        buffers[buffer.name] = f"{memory.prefix}{len(buffers)}.npy"
        files[buffers[buffer.name]] = buffer.typed()
        # With the addresses known, a pointer into the middle of a buffer can be given as a number.
        addresses[buffer.name] = [buffer.address, used]
        used += -(-buffer.contents.size // ALIGNMENT) * ALIGNMENT
    launch = {
        "grid": _size(lowered.grid),
        "block": _size(lowered.block),
        "shared": str(lowered.shared),
        "cooperative": lowered.is_cooperative,
        "args": [repr(each.address if isinstance(each, DeviceArray) else each) for each in lowered.arguments],
    }
    whole = {"program": f"{label}.ptx", "gpu": gpu, "buffers": buffers, "addresses": addresses, "launches": [launch]}
    if lowered.max_registers:
        whole["set"] = {"compiler.max_registers": lowered.max_registers}
    files[f"{label}.yaml"] = json.dumps(whole, indent=1, ensure_ascii=False)
    return f"{FOLDER}/{label}.yaml"


def _size(size: Any) -> str:
    return f"({', '.join(values_of(size))})" if len(values_of(size)) > 1 else "".join(values_of(size))


def fastest(choices: Sequence[Lowered], memory: Memory, gpu: str, settings: dict[str, Any]) -> Lowered:
    """Does an autotuner's job, with the emulator's clock."""
    files: Files = {}
    paths = [add_launch_file(files, f"choice{i}", choice, memory, gpu) for i, choice in enumerate(choices)]
    words = [*paths, "--sample", *flags_from(settings)]
    key = hash((*words, *(text for text in files.values() if isinstance(text, str))))
    if key not in _chosen:
        answer = Call("sweep", words, files).make()
        if "runs" not in answer.data:
            raise answer.error() or InputError("the autotuner's configurations could not be timed")
        _chosen[key] = min(answer.data["runs"], key=_rank)["index"]
    choice = choices[_chosen[key]]
    choice.warnings.append(
        f"of the autotuner's {len(choices)} configurations, this is {choice.tuning}, which was the fastest on the "
        f"emulated {Path(gpu).stem}; a card may choose another"
    )
    return choice


def _rank(run: dict[str, Any]) -> tuple[int, int]:
    """One that faults comes first, so that its error is raised. One that does not fit is passed over, as by Triton."""
    if run["status"] == "ok":
        return 1, run["metrics"]["cycles"]
    return 2 if run["status"] == "refused" else 0, 0


def raise_recorded_error(lowered: Lowered, path: str, files: Files, settings: dict[str, Any]) -> None:
    """Runs a kernel that can record an exception, with no clock, and raises what it recorded."""
    if not lowered.error_variables:
        return
    answer = Call("run", [path, "--functional", *flags_from(settings)], files, list(lowered.error_variables)).make()
    if isinstance(failure := answer.error(), InputError):
        raise failure
    if failure is None and (error := lowered.error_from([int(each.view("i4")[0]) for each in answer.saved.values()])):
        raise error
