"""The `halfwarp` command that pip installs, and `python -m halfwarp`."""

import os
import signal
import sys
from typing import NoReturn

from halfwarp._program import BUNDLED, program


def main() -> NoReturn:
    """Becomes the program, so that signals, the terminal and the exit status are its own."""
    # Python ignores these, and so would the program and all that it starts.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    try:
        path = BUNDLED if BUNDLED.is_file() else program()  # $HALFWARP may name this very command
        os.execv(path, [str(path), *sys.argv[1:]])
    except OSError as error:
        print(f"error: cannot start halfwarp: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
