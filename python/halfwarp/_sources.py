"""Sources, which are paths or the text of a program."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from ._call import Call
from ._errors import InputError

Source = str | os.PathLike[str]
Sources = Source | Sequence[Source] | Mapping[str, str]

_EXTENSIONS = {"cuda": "cu", "opencl": "cl", "ptx": "ptx", "assembly": "asm", "llvm": "ll"}
_MARKS = {
    "ptx": r"^\s*\.version\s+\d",
    "asm": r"(?i)^\s*\.kernel\s",
    "ll": r"^target triple",
    "cu": r"\b__global__\b",
    "cl": r"\b__kernel\b|\bkernel\s+void\b",
}


def is_text(source: Source) -> bool:
    return isinstance(source, str) and bool(re.search(r"[\n{;]", source)) and not os.path.isfile(source)


def extension_for(text: str, language: str | None) -> str:
    if language is None:
        return next((extension for extension, mark in _MARKS.items() if re.search(mark, text, re.MULTILINE)), "cu")
    extension = _EXTENSIONS.get(language.lower(), language.lower())
    if extension not in _MARKS:
        raise InputError(f"unknown language '{language}'; the languages are {', '.join(_EXTENSIONS)}")
    return extension


def add_sources(call: Call, sources: Sources, language: str | None) -> list[str]:
    """Gives the word that names each source. A text becomes a file, whose name the reports show."""
    if isinstance(sources, (str, os.PathLike)):
        sources = [sources]
    if isinstance(sources, Mapping):
        named: list[tuple[str, Source]] = list(sources.items())
    elif isinstance(sources, (list, tuple)) and sources:
        stem = "program" if call.command == "exec" else "kernel"
        named = [(f"{stem}{i + 1}" if len(sources) > 1 else stem, source) for i, source in enumerate(sources)]
    else:
        raise InputError(f"a source is a path or the text of a program, not {sources!r:.60}")
    words = [_add_source(call, name, source, language) for name, source in named]
    call.words += words
    if any(name.endswith((".cu", ".cl")) for name in call.files):
        call.words.append("--include=.")  # a text's headers are in the current folder
    return words


def _add_source(call: Call, name: str, source: Source, language: str | None) -> str:
    if not isinstance(source, (str, os.PathLike)):
        raise InputError(f"a source is a path or the text of a program, not {source!r:.60}")
    if is_text(source):
        if "/" in name:
            raise InputError(f"the name of a source has no '/', but '{name}' does")
        has_extension = Path(name).suffix[1:] in _MARKS
        return call.add_file(name if has_extension else f"{name}.{extension_for(str(source), language)}", str(source))
    path = os.path.expanduser(source)
    return f"./{path}" if path.startswith("-") else path
