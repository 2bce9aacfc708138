"""The cell magic %%halfwarp."""

from __future__ import annotations

import re
import shlex
import sys
from typing import Any

from ._commands import launch
from ._errors import Error, InputError
from ._results import Explanation, ProgramResult, Report, Result, Table

_KINDS: dict[str, type[Report]] = {
    "run": Result,
    "exec": ProgramResult,
    "explain": Explanation,
    "compare": Table,
    "sweep": Table,
}
_LAUNCH_FLAGS = {"--block", "--local", "--global", "--launch"}


def halfwarp_cell(line: str, cell: str) -> Report:
    """Runs a cell of CUDA, OpenCL, PTX or assembly: %%halfwarp [run|exec|explain|compare|sweep] [FLAGS] [-- ARGUMENTS]

    The flags are the command's own. With no command, a program with a main is given to exec, and a kernel to run.
    The cell's value is the result, so the next cell can take it from `_`.
    """
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise InputError(f"cannot read the first line: {error}") from None
    end = words.index("--") if "--" in words else len(words)
    words, argv = words[:end], words[end + 1 :]
    flags = {word.partition("=")[0] for word in words}
    if words and words[0] in _KINDS:
        command = words.pop(0)
    else:
        command = "exec" if re.search(r"\b(int|auto)\s+main\s*\(", cell) and not flags & _LAUNCH_FLAGS else "run"
    is_table = command == "exec" and ("--vary" in flags or bool(re.search(r"--(gpu|scheduler)[ =]\S*,", line)))
    options = {"flags": words, "argv": argv, "page": not is_table}
    # An empty line stands for the magic's own, so that the lines in messages are the cell's.
    result = launch(Table if is_table else _KINDS[command], command, "\n" + cell, (), options)
    if command == "explain" or flags & {"--print", "--check"}:
        print(result.report)
    return result


def _cell_with_short_errors(line: str, cell: str) -> Report:
    try:
        return halfwarp_cell(line, cell)
    except Error as error:
        # IPython shows these lines in place of a traceback, which would only be of this package.
        lines = f"{type(error).__name__}: {error}".splitlines()
        vars(error)["_render_traceback_"] = lambda: lines
        raise


_cell_with_short_errors.__doc__ = halfwarp_cell.__doc__


def load_ipython_extension(shell: Any) -> None:
    """Called by %load_ext halfwarp."""
    shell.register_magic_function(_cell_with_short_errors, "cell", "halfwarp")


def load_if_in_ipython() -> None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None:
        load_ipython_extension(shell)
