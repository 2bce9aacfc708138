"""Starts the program, passes on what cannot wait for its end, and stops it on Ctrl-C."""

from __future__ import annotations

import codecs
import os
import re
import selectors
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from typing import IO, cast

from ._errors import InputError
from ._program import program

_NOTE = re.compile(r"^(?:halfwarp: )?note: .*\n", re.MULTILINE)


def run_program(words: Sequence[str], stdin: IO[bytes], shows_output: bool) -> tuple[int, str, str]:
    """Gives the exit status, standard output and standard error."""
    command = [os.fspath(program()), *words]
    try:
        child = subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    except OSError as error:
        raise InputError(f"cannot run {command[0]}: {error.strerror}") from None
    out: list[str] = []
    err: list[str] = []

    def on_output(text: str) -> None:
        out.append(text)
        if shows_output:
            print(text, end="", flush=True)

    def on_error(text: str) -> None:
        # A note says how long the run will take, and is written in one piece.
        if _NOTE.fullmatch(text):
            print(text, end="", file=sys.stderr, flush=True)
        else:
            err.append(text)

    with child:
        try:
            _read_all({cast(IO[bytes], child.stdout): on_output, cast(IO[bytes], child.stderr): on_error})
            return child.wait(), "".join(out), "".join(err)
        except BaseException:
            print("".join(err), end="", file=sys.stderr)  # it may say why the program hung
            _stop(child)
            raise


def _read_all(readers: dict[IO[bytes], Callable[[str], None]]) -> None:
    with selectors.DefaultSelector() as selector:
        for pipe, reader in readers.items():
            selector.register(pipe, selectors.EVENT_READ, (reader, codecs.getincrementaldecoder("utf-8")("replace")))
        while selector.get_map():
            for key, _ in selector.select():
                reader, decoder = key.data
                chunk = os.read(key.fd, 1 << 16)
                reader(decoder.decode(chunk, final=not chunk))
                if not chunk:
                    selector.unregister(key.fileobj)


def _stop(child: subprocess.Popen[bytes]) -> None:
    """A terminal's Ctrl-C has reached the child already. One interrupt lets it stop clang and remove its own files."""
    try:
        if not _ends_within(child, 0.25):
            child.send_signal(signal.SIGINT)
            _ends_within(child, 3)
    finally:
        child.kill()
        child.wait()


def _ends_within(child: subprocess.Popen[bytes], seconds: float) -> bool:
    try:
        child.wait(seconds)
    except subprocess.TimeoutExpired:
        return False
    return True
