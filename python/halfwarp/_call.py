"""One call of the program: its words, the files that it reads, and the answer."""

from __future__ import annotations

import json
import re
import shutil
import tempfile
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import Error, InputError, KernelError
from ._process import run_program

Array = NDArray[Any]

# Stands for the temporary folder in a call's words, so that the call can be made again in another. No word of a
# user's can hold a NUL.
FOLDER = "\0folder"
_USUAL_FOLDER = f"halfwarp-{uuid.uuid4().hex}"

# The lines that go on with a warning are indented, but for clang's, which end with a count.
_WARNING = re.compile(
    r"^(?:halfwarp: )?warning: (from clang:(?s:.*?)^\d+ warnings? generated.*|.*(?:\n[ \t].*)*)\n?", re.MULTILINE
)


@contextmanager
def _temporary_folder() -> Iterator[Path]:
    """Has the same name each time, unless that is in use, since the program caches compiled code by its path."""
    folder = Path(tempfile.gettempdir(), _USUAL_FOLDER)
    try:
        folder.mkdir(mode=0o700)
    except FileExistsError:
        folder = Path(tempfile.mkdtemp(prefix="halfwarp-"))
    try:
        yield folder.resolve()
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@dataclass
class Answer:
    """What the program gave back."""

    exit_status: int
    data: dict[str, Any]
    stdout: str
    stderr: str  # without the warnings
    warnings: list[str]
    report: str
    page: str | None
    saved: dict[str, Array]

    def error(self) -> Error | None:
        status = self.data.get("status", "invalid" if self.exit_status == 2 else "failed")
        if status == "ok" and self.exit_status == 0:
            return None
        if status == "ok":
            status = "failed"
        said = self.data.get("error") or self.stderr.strip().removeprefix("error: ")
        if "exit_status" in self.data and "error" not in self.data:
            said = f"the program returned {self.data['exit_status']}"
        message = said or self.report or f"halfwarp ended with status {self.exit_status}"
        if status in ("check", "mismatch"):  # the report says what is wrong
            message += "\n\n" + self.report.strip()
        return (InputError if status in ("invalid", "refused") else KernelError)(message, status, self.data)


@dataclass
class Call:
    command: str
    words: list[str] = field(default_factory=list)
    files: dict[str, str | Array] = field(default_factory=dict)
    saves: list[str] = field(default_factory=list)  # the buffers to bring back
    passed_on: Sequence[str] = ()  # a whole program's own arguments
    input: str = ""
    is_attached: bool = False  # standard output is then a whole program's own, and is shown as it comes

    def add_file(self, name: str, contents: str | Array) -> str:
        """Gives the path by which the words can name it."""
        self.files[name] = contents
        return f"{FOLDER}/{name}"

    def make(self, with_page: bool = False) -> Answer:
        with _temporary_folder() as folder:
            for file, contents in self.files.items():
                if isinstance(contents, str):
                    (folder / file).write_text(contents, encoding="utf-8")
                else:
                    np.save(folder / file, contents)
            (folder / "input").write_text(self.input, encoding="utf-8")
            with (folder / "input").open("rb") as stdin:
                words = [word.replace(FOLDER, str(folder)) for word in self._all_words(with_page)]
                status, stdout, stderr = run_program(words, stdin, shows_output=self.is_attached)
            return self._read_answer(folder, status, stdout, stderr)

    def _all_words(self, with_page: bool) -> list[str]:
        words = [self.command, *self.words, f"--json={FOLDER}/answer.json"]
        words += [f"--save={name}={FOLDER}/saved{i}.npy" for i, name in enumerate(self.saves)]
        if self.is_attached:
            words.append(f"--report={FOLDER}/report.txt")
        if with_page:
            words.append(f"--html={FOLDER}/page.html")
        return [*words, "--", *self.passed_on] if self.passed_on else words

    def _read_answer(self, folder: Path, status: int, stdout: str, stderr: str) -> Answer:
        def tidy(text: str) -> str:
            return text.replace(f"{folder}/", "")

        def read(name: str) -> str | None:
            return tidy((folder / name).read_text("utf-8", "replace")) if (folder / name).exists() else None

        data = json.loads(read("answer.json") or "{}")
        report = (read("report.txt") or "") if self.is_attached else tidy(stdout)
        paths = {name: folder / f"saved{i}.npy" for i, name in enumerate(self.saves)}
        return Answer(
            exit_status=status,
            data=data,
            stdout=stdout,
            stderr=_WARNING.sub("", tidy(stderr)),
            warnings=_WARNING.findall(tidy(stderr)),
            report=report.removeprefix(data.get("output", "")).strip("\n"),
            page=read("page.html"),
            saved={name: np.load(path) for name, path in paths.items() if path.exists()},
        )
