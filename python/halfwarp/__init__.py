"""Run GPU kernels on NumPy arrays in halfwarp, a cycle-level GPU emulator.

    result = halfwarp.run("add.cu", grid=4, block=256, args=[a, b, out, 1024], gpu="t4")
    result["out"], result.cycles, result.counters["global.loads.transactions"]

The package only calls the `halfwarp` program, with flags, JSON and .npy files. See docs/python.md.
"""

from ._commands import compare, explain, run, sweep
from ._commands import exec as exec
from ._errors import Error, HalfwarpWarning, InputError, KernelError
from ._frameworks.launcher import launch
from ._notebook import load_if_in_ipython as _load_if_in_ipython
from ._notebook import load_ipython_extension as load_ipython_extension
from ._results import Explanation, ProgramResult, Result, Table

# A star import must not hide Python's own exec.
__all__ = [
    "Error",
    "Explanation",
    "HalfwarpWarning",
    "InputError",
    "KernelError",
    "ProgramResult",
    "Result",
    "Table",
    "compare",
    "explain",
    "launch",
    "run",
    "sweep",
]

_load_if_in_ipython()
