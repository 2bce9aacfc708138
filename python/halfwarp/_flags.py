"""Keyword arguments, as the program's flags."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

_SPELLINGS = {
    "D": "define",
    "defines": "define",
    "constants": "define",
    "I": "include",
    "includes": "include",
    "O": "optimise",
    "optimize": "optimise",
    "settings": "set",
    "symbols": "symbol",
    "global_size": "global",
    "local_size": "local",
}
_SIZES = ("grid", "block", "global", "local")
_REPEATED = ("define", "include", "set", "symbol", "expect", "vary", "plugin")


def by_flag_name(options: Mapping[str, Any]) -> dict[str, Any]:
    """Leaves out the options that are None or False."""
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    return {_SPELLINGS.get(name, name.replace("_", "-")): value for name, value in given.items()}


def flags_from(options: Mapping[str, Any]) -> list[str]:
    """A value is joined to its flag, so that it is never taken for a flag itself."""
    words = []
    for name, value in options.items():
        if value is True:
            words.append(f"--{name}")
        elif isinstance(value, Mapping):
            words += [f"--{name}={key}={','.join(values_of(each))}" for key, each in value.items()]
        elif name in _SIZES and _is_many(value):
            words.append(f"--{name}=({', '.join(values_of(value))})")
        elif name in _REPEATED:
            words += [f"--{name}={each}" for each in values_of(value)]
        else:
            words.append(f"--{name}={','.join(values_of(value))}")
    return words


def values_of(value: Any) -> list[str]:
    return [_text(each) for each in value] if _is_many(value) else [_text(value)]


def _is_many(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes)) and getattr(value, "ndim", 1) != 0


def _text(value: Any) -> str:
    if _is_many(value):
        return "x".join(values_of(value))  # a size, among the values of an axis
    if isinstance(value, (bool, np.bool_)):
        return str(int(value))  # which suits both a switch and #if
    return os.fsdecode(value) if isinstance(value, (os.PathLike, bytes)) else str(value)
