"""Finds the game's two configuration files that control its log, and merges Tapster's lines into them."""

import os
import re
import shutil
import sys
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sim import TapsterError

__all__ = ["Config", "is_install", "logging_configs", "size_cap_config"]

_LOGGING = {"LogLevel": "1", "FilePrinting": "true", "Verbose": "true"}
_NO_CAP = {"FileSizeLimit.Int": "-1"}
_GAME = "Blizzard/Hearthstone"
_BOM = "\ufeff"


class Config(NamedTuple):
    """A file, and the lines that one of its sections needs."""

    path: Path
    section: str
    needs: dict[str, str]

    def is_right(self) -> bool:
        """Returns whether the file already has the lines."""
        return self._merged(text := self._text()) == text

    def mend(self) -> Path | None:
        """Adds or corrects the lines, and leaves all others as they were. Returns the old file's backup, if any."""
        merged, backup = self._merged(self._text()), None
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self.path.exists():
            backup = self.path.with_name(f"{self.path.name}.{datetime.now():%Y%m%d-%H%M%S-%f}.bak")
            shutil.copyfile(self.path, backup)
        self.path.write_bytes(merged.encode(errors="surrogateescape"))
        return backup

    def _text(self) -> str:
        data = self.path.read_bytes() if self.path.exists() else b""
        if b"\0" in data:
            raise TapsterError(f"{self.path} is not UTF-8 text; save it as that, or delete it")
        return data.decode(errors="surrogateescape")

    def _merged(self, text: str) -> str:
        bom, newline = _BOM * text.startswith(_BOM), "\r\n" if "\r\n" in text else "\n"
        header, text = f"[{self.section}]", text.removeprefix(_BOM)
        ours = re.compile(rf"(?im)^[ \t]*{re.escape(header)}((?:.|\n(?![ \t]*\[))*)")
        if not ours.search(text):
            # A new client.config gets no final newline: other trackers overwrite any but exactly that file.
            text += newline * bool(text and not text.endswith("\n")) + header
        return bom + ours.sub(lambda section: header + self._section(section[1], newline), text)

    def _section(self, body: str, newline: str) -> str:
        for key, value in self.needs.items():
            lines = re.compile(rf"(?im)^[ \t]*({re.escape(key)})[ \t]*=([^\r\n]*)")
            found = lines.findall(body)
            if not found:
                end = len(body.rstrip())
                body = f"{body[:end]}{newline}{key}={value}{body[end:]}"
            elif any((name, given.strip().lower()) != (key, value) for name, given in found):
                body = lines.sub(f"{key}={value}", body)
        return body


def is_install(folder: Path) -> bool:
    return any((folder / name).exists() for name in ("Hearthstone.exe", "Hearthstone.app"))


def size_cap_config(install: Path) -> Config:
    """Returns the client.config that lifts the limit on a log's size."""
    return Config(install / "client.config", "Log", _NO_CAP)


def logging_configs(install: Path, wine_prefix: Path | None = None) -> list[Config]:
    """Returns each log.config. A client that is started under another product id keeps its own in a subfolder."""
    folder = _preferences(install, wine_prefix)
    return [Config(path, "Power", _LOGGING) for path in (folder / "log.config", *sorted(folder.glob("*/log.config")))]


def _preferences(install: Path, wine_prefix: Path | None) -> Path:
    """Returns the folder in which the game keeps log.config."""
    if sys.platform == "win32":
        return Path(os.environ["LOCALAPPDATA"], _GAME)
    if sys.platform == "darwin":
        return Path.home() / "Library/Preferences" / _GAME
    drive = wine_prefix / "drive_c" if wine_prefix else next((p for p in install.parents if p.name == "drive_c"), None)
    users = [user for user in sorted(drive.glob("users/*/")) if user.name != "Public"] if drive else []
    if not users:
        raise TapsterError(f"No Wine prefix with a user holds {install}; set `wine_prefix` in the settings")
    # Old prefixes have the second folder, and a prefix can have a user who never ran the game.
    folders = [user / local / _GAME for local in ("AppData/Local", "Local Settings/Application Data") for user in users]
    return max(folders, key=lambda folder: folder.stat().st_mtime if folder.is_dir() else 0)
