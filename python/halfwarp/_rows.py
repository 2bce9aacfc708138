"""The program's JSON, as flat rows for a table."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Mapping
from typing import Any

Row = dict[str, Any]


def did_you_mean(name: object, known: Iterable[str]) -> str:
    names = list(known)
    near = [each for each in names if str(name) in each][:6] or difflib.get_close_matches(str(name), names)
    return f"; did you mean {', '.join(map(repr, near))}?" if near else ""


class Counters(dict[str, Any]):
    """Figures by their dotted names. The name of a section, such as "warp_cycles", gives all those in it."""

    def __missing__(self, name: str) -> Counters:
        start = f"{name}."
        section = Counters({key.removeprefix(start): value for key, value in self.items() if key.startswith(start)})
        if not section:
            raise KeyError(f"there is no counter {name!r}{did_you_mean(name, self)}")
        return section


def flatten(entry: Mapping[str, Any], prefix: str = "") -> Row:
    """Joins nested keys with dots, as the CSV of a sweep does. Lists of objects are left out."""
    row: Row = {}
    for key, value in entry.items():
        if isinstance(value, Mapping):
            row |= flatten(value, f"{prefix}{key}.")
        elif not isinstance(value, list):
            row[prefix + key] = value
        elif not any(isinstance(each, Mapping) for each in value):
            row[prefix + key] = tuple(value)
    return row


def line_rows(data: Mapping[str, Any]) -> list[Row]:
    launches = data.get("launches", [])
    return [{"kernel": launch["kernel"], **flatten(line)} for launch in launches for line in launch.get("lines", [])]


def problem_rows(data: Mapping[str, Any]) -> list[Row]:
    """An observation has no speed-up, but its row has the same first keys as a finding's."""
    blank = dict.fromkeys(("cause", "title", "speed_up", "worth_fixing", "where.line", "evidence", "remedy"))
    return [
        {"kernel": launch["kernel"], **blank, **flatten({key: problem[key] for key in problem if key != "access"})}
        for launch in data.get("launches", [])
        for problem in launch.get("findings", []) + launch.get("observations", [])
    ]


def point_rows(data: Mapping[str, Any]) -> list[Row]:
    rows = []
    for run in data.get("runs", []):
        point = {axis: _number_or_text(value) for axis, value in run.get("point", {}).items()}
        own = {key: value for key, value in run.items() if key not in ("point", "metrics", "columns", "versions")}
        launches = run.get("launches", [])
        counters = flatten(launches[0]) if len(launches) == 1 else {}
        figures = dict.fromkeys(data.get("metrics", [])) | run.get("metrics", {}) | run.get("columns", {})
        row: Row = {"gpu": None, **point, "status": None, "cycles": None, "seconds": None}
        rows.append(row | figures | counters | flatten(own) | point)
    return rows


def _number_or_text(text: str) -> int | float | str:
    if re.fullmatch(r"-?\d+", text):
        return int(text)
    return float(text) if re.fullmatch(r"-?\d+\.\d+", text) else text
