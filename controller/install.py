"""Finds the folder in which Hearthstone keeps its logs."""

import glob
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

_UNINSTALL_KEY = r"SOFTWARE\WOW6432Node\Microsoft\Windows\CurrentVersion\Uninstall\Hearthstone"
_IN_PREFIX = "drive_c/Program Files*/Hearthstone"
# Below the home folder: Wine, Lutris, Bottles, Proton, and their Flatpaks.
_PREFIXES = (
    ".wine",
    "Games/*",
    ".local/share/bottles/bottles/*",
    ".local/share/Steam/steamapps/compatdata/*/pfx",
    ".steam/steam/steamapps/compatdata/*/pfx",
    ".var/app/*/data/bottles/bottles/*",
    ".var/app/*/data/wine",
    ".var/app/*/.local/share/Steam/steamapps/compatdata/*/pfx",
)


class LogsSearch(Struct, frozen=True):
    """The Logs folder that was found, and the places that were searched. A new install has yet to create `folder`."""

    folder: Path | None
    looked: tuple[str, ...]


def find_logs_folder() -> LogsSearch:
    """Searches the usual places for the game. Of several installs, it picks the one that was played last."""
    places = list(_places())
    found = [install / "Logs" for root, pattern in places for install in root.glob(pattern) if install.is_dir()]
    newest = max(found, key=lambda logs: logs.stat().st_mtime if logs.is_dir() else 0, default=None)
    return LogsSearch(newest, tuple(dict.fromkeys(str(root / pattern / "Logs") for root, pattern in places)))


def _places() -> Iterator[tuple[Path, str]]:
    """Yields each folder to search, with a glob pattern for the install below it."""
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, _UNINSTALL_KEY) as key:
            install = Path(winreg.QueryValueEx(key, "InstallLocation")[0])
            if install.name:
                yield install.parent, glob.escape(install.name)
        yield Path(os.environ.get("PROGRAMFILES(X86)", r"C:\Program Files (x86)")), "Hearthstone"
    elif sys.platform == "darwin":
        yield Path("/Applications"), "Hearthstone"
    else:
        if prefix := os.environ.get("WINEPREFIX"):
            yield Path(prefix), _IN_PREFIX
        for prefix in _PREFIXES:
            yield Path.home(), f"{prefix}/{_IN_PREFIX}"
