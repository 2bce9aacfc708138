"""The program's errors and warnings, as Python's."""

from __future__ import annotations

import inspect
import os
import warnings
from typing import Any


class Error(Exception):
    """A command failed. The message is the program's own.

    `status` is the status in the program's JSON, such as "fault", and `data` is all of that JSON. `result` is what the
    function would have returned, if the command got far enough to report, and otherwise None.
    """

    def __init__(self, message: str, status: str = "invalid", data: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.data = data or {}
        self.result: Any = None


class InputError(Error, ValueError):
    """A source, an argument or an option is wrong, or the launch does not fit on the chip."""


class KernelError(Error):
    """The code ran, and then faulted, hung, failed a check or gave a wrong result."""


class HalfwarpWarning(UserWarning):
    """Something that could change a result, or the lesson drawn from it."""


def warn(message: str) -> None:
    """Warns at the line that called into this package."""
    package = os.path.dirname(__file__) + os.sep
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_code.co_filename.startswith(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, HalfwarpWarning, stacklevel=level)
