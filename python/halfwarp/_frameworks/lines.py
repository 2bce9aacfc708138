"""Makes the line information in a framework's PTX point at the user's Python."""

import itertools
import linecache
import re
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

_FILE = re.compile(r'^\s*\.file\s+(\d+)\s+"([^"]*)".*$', re.MULTILINE)
_LOCATION = re.compile(r"^\s*\.loc\s+(\d+)\s+(\d+)\s+(\d+)(.*)$", re.MULTILINE)
_INLINED_AT = re.compile(r"inlined_at\s+(\d+)\s+(\d+)\s+(\d+)")
_CALLER_IN_COMMENT = re.compile(r"@\[ (.+?):(\d+)(?::\d+)? (?=@\[|\])")

_Place = tuple[str, str]  # the number of a file, and a line


def on_python_lines(ptx: str, libraries: list[Path]) -> str:
    """Counts the code of the framework's own functions, such as tl.sum, toward the line that called them."""
    paths = {number: Path(_unescaped(path)) for number, path in _FILE.findall(ptx)}
    users = {number: path.name for number, path in paths.items() if not any(map(path.is_relative_to, libraries))}
    by_name = {name: number for number, name in users.items()}
    library_names = {path.name for number, path in paths.items() if number not in users}
    known: dict[tuple[str, ...], _Place] = {}

    def caller_in(rest: str) -> _Place | None:
        if inlined := _INLINED_AT.search(rest):
            return (inlined[1], inlined[2]) if inlined[1] in users else known.get(inlined.groups())
        # Triton names the callers only in a comment, from the innermost out, and without their folders.
        callers = [(Path(name).name, line) for name, line in _CALLER_IN_COMMENT.findall(rest)]
        for name, line in [caller for caller in callers if caller[0] not in library_names] + callers[-1:]:
            if name in by_name:
                return by_name[name], line
        return None

    def moved(location: re.Match[str]) -> str:
        is_users = location[1] in users
        place = (location[1], location[2]) if is_users else caller_in(location[4])
        # Line 0 leaves it to halfwarp to guess from the neighbouring instructions.
        file, line = known[location.groups()[:3]] = place or (next(iter(users), location[1]), "0")
        return f"\t.loc {file} {line} 0"

    return _LOCATION.sub(moved, ptx)


def with_cells_saved(ptx: str, files: MutableMapping[str, Any]) -> str:
    """A notebook's cell is no file, so this adds its text to the files beside the PTX, where halfwarp looks for it."""
    cells = {Path(name).name: name for name in linecache.cache}

    def saved(file: re.Match[str]) -> str:
        path = Path(_unescaped(file[2]))
        if path.is_file() or path.name not in cells:
            return file[0]
        text = "".join(linecache.getlines(cells[path.name]))
        names = (f"cell{number if number > 1 else ''}.py" for number in itertools.count(1))
        name = next(name for name in names if files.setdefault(name, text) == text)
        return f'\t.file {file[1]} "{name}"'

    return _FILE.sub(saved, ptx)


def _unescaped(path: str) -> str:
    """Compilers write each byte of a name beyond ASCII in octal."""
    return re.sub(rb"\\([0-3][0-7]{2})", lambda code: bytes([int(code[1], 8)]), path.encode()).decode(errors="replace")
