"""What the functions give back."""

from __future__ import annotations

import html
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, overload

from ._call import Answer, Array, Call
from ._errors import InputError
from ._rows import Counters, Row, flatten, line_rows, point_rows, problem_rows

_PAGE_HEIGHT = 720  # pixels; the frame can be dragged to another size


class Report:
    """`data` is the program's JSON, `report` its text, and `warnings` the messages of its warnings."""

    def __init__(self, answer: Answer, again: Call | None) -> None:
        self.data: dict[str, Any] = answer.data
        self.report: str = answer.report
        self.warnings: list[str] = answer.warnings
        self._page = answer.page
        self._again = again if answer.page is None else None

    @property
    def html(self) -> str:
        """The page that --html writes. Unless page=True was given, the first use repeats the run to record it."""
        if self._page is None and self._again is not None:
            answer = self._again.make(with_page=True)
            if answer.data != self.data:
                raise InputError("a file has changed since this ran, so the page would show another run; run it again")
            self._page, self._again = answer.page, None
        if self._page is None:
            raise InputError("no page was recorded; give page=True")
        return self._page

    def save_page(self, path: str | os.PathLike[str]) -> None:
        """Writes the page as one file, for any browser."""
        Path(path).write_text(self.html, encoding="utf-8")

    def __str__(self) -> str:
        return self.report

    def __repr__(self) -> str:
        return self.report

    def _repr_html_(self) -> str | None:
        if self._page is None and self._again is None:
            return None
        # The page's styles and scripts stay in the frame, and cannot reach the notebook.
        return (
            f'<div style="height: {_PAGE_HEIGHT}px; resize: vertical; overflow: hidden; padding-bottom: 12px">'
            '<iframe title="halfwarp" sandbox="allow-scripts allow-downloads" '
            'style="width: 100%; height: 100%; box-sizing: border-box; border: 1px solid #8884" '
            f'srcdoc="{html.escape(self.html)}"></iframe></div>'
        )


class Launches(Report):
    """A report on launches that ran one after another."""

    @property
    def gpu(self) -> str:
        return str(self.data["gpu"])

    @property
    def cycles(self) -> int:
        """Over all launches. A functional run has 0."""
        return int(self.data["cycles"])

    @property
    def seconds(self) -> float:
        """On the emulated GPU, with the overhead of each launch."""
        return float(self.data["seconds"])

    @property
    def estimated(self) -> bool:
        """Whether sample=True made the figures estimates."""
        return "estimate" in self.data

    @property
    def launches(self) -> list[Counters]:
        """The counters of each launch, or for a whole program of each kernel."""
        return [Counters(flatten(launch)) for launch in self.data.get("launches", [])]

    @property
    def counters(self) -> Counters:
        """The counters of the only launch, by dotted names such as "shared.loads.passes"."""
        launches = self.launches
        if len(launches) != 1:
            raise InputError(f"there are {len(launches)} launches, each with its own counters; see .launches")
        return launches[0]

    @property
    def lines(self) -> list[Row]:
        """A row of counters for each source line that ran."""
        return line_rows(self.data)

    @property
    def rows(self) -> list[Row]:
        """A row of counters for each launch."""
        return [dict(launch) for launch in self.launches]

    def _summary(self) -> str:
        launches = self.data.get("launches", [])
        if not launches:
            return "no launch"
        ran = f"{', '.join(dict.fromkeys(launch['kernel'] for launch in launches))} on {self.gpu}"
        if not launches[0]["timed"]:
            return f"{ran}, not timed"
        if self.estimated:
            return f"{ran}, an estimated {int(float(f'{self.cycles:.3g}')):,} cycles"
        return f"{ran}, {self.cycles:,} cycles, {self.seconds * 1e6:,.2f} us"


class Arrays(dict[str, Array]):
    """Arrays by their parameters' names. A position in `args` works too."""

    positions: Sequence[str] = ()

    def __getitem__(self, key: str | int) -> Array:
        is_position = not isinstance(key, str) and key in range(-len(self.positions), len(self.positions))
        name = self.positions[int(key)] if is_position else key
        if isinstance(name, str) and name in self:
            return super().__getitem__(name)
        known = ", ".join(map(repr, self)) or "none; save= names a launch file's buffers"
        raise KeyError(f"{name!r} is not one of the arrays, which are {known}")


class Result(Launches):
    """What `run` gives. `result["out"]` is that array after the run; the caller's own arrays never change."""

    def __init__(self, answer: Answer, again: Call | None) -> None:
        super().__init__(answer, again)
        self.arrays = Arrays()
        self.output: str = answer.data.get("output", "")  # from printf

    def __getitem__(self, key: str | int) -> Array:
        return self.arrays[key]

    def __iter__(self) -> Iterator[Array]:
        return iter(self.arrays.values())

    def __contains__(self, name: object) -> bool:
        return name in self.arrays

    def __repr__(self) -> str:
        if "launches" not in self.data:  # such as the cases of an assignment
            return self.report
        lines = [f"halfwarp.Result: {self._summary()}"]
        lines += [
            f"  [{name!r}]  {array.dtype}{list(array.shape)} after the run" for name, array in self.arrays.items()
        ]
        return "\n".join([*lines, "  Also .cycles, .counters, .lines and .html; print() it for the report."])


class ProgramResult(Launches):
    """What `exec` gives. `output` is all that the program wrote to standard output."""

    def __init__(self, answer: Answer, again: Call | None) -> None:
        super().__init__(answer, again)
        self.output: str = answer.stdout
        self.exit_status: int = answer.data.get("exit_status", answer.exit_status)

    def __repr__(self) -> str:
        hint = "  Also .output, .cycles, .launches and .lines; print() it for the report."
        return f"halfwarp.ProgramResult: {self._summary()}, exit status {self.exit_status}\n{hint}"


class Rows(Sequence[Row]):
    """Makes a report a sequence of its rows, so that pandas.DataFrame takes it."""

    @property
    def rows(self) -> list[Row]:
        raise NotImplementedError

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        return self.rows[index]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


class Explanation(Launches, Rows):
    """What `explain` gives."""

    @property
    def rows(self) -> list[Row]:
        """A row for each problem, in the order of the report."""
        return problem_rows(self.data)


class Table(Report, Rows):
    """What `compare` and `sweep` give."""

    def __init__(self, answer: Answer, again: Call | None) -> None:
        super().__init__(answer, again)
        self._rows = point_rows(self.data)

    @property
    def rows(self) -> list[Row]:
        """A row for each point: its value on each axis, its status and its figures."""
        return self._rows
