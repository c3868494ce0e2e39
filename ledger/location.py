"""Where the ledger, models and settings live."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

__all__ = ["make_home"]


def home() -> Path:
    """Returns `TAPSTER_HOME`, or else the platform's data folder."""
    return Path(os.environ.get("TAPSTER_HOME") or user_data_path("tapster", appauthor=False)).expanduser()


def make_home(folder: Path) -> None:
    """Creates the folder if need be, and closes it to other users, since raw logs hold players' names.

    On Windows it keeps the rights of the folder around it, which in the user's profile are the user's alone.
    """
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform != "win32":
        status = folder.stat()
        # A folder that is another's, or everyone's as /tmp is, is not ours to close.
        if status.st_mode & 0o077 and status.st_uid == os.geteuid() and not status.st_mode & stat.S_ISVTX:
            with suppress(OSError):  # A read-only disk, or one without modes.
                folder.chmod(status.st_mode & 0o700)
