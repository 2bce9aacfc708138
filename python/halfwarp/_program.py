"""Finds the halfwarp program, which does all the work of this package."""

import os
from pathlib import Path

#: Laid out as any installation is, with bin/, lib/ and share/. A checkout has none.
PREFIX = Path(__file__).resolve().parent / "prefix"
BUNDLED = PREFIX / "bin" / "halfwarp"


def program() -> Path:
    """The program that $HALFWARP names, or else the one inside this package."""
    if chosen := os.environ.get("HALFWARP"):
        if not Path(chosen).is_file():
            raise FileNotFoundError(f"HALFWARP names {chosen}, which is not a file")
        return Path(chosen).absolute()
    if not BUNDLED.is_file():
        raise FileNotFoundError(
            f"there is no {BUNDLED}: install the package with pip (not with --editable), "
            "or name a halfwarp program in HALFWARP"
        )
    return BUNDLED
