"""Makes the game write the log that Tapster needs, and gives the player a settings file."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from controller import find_logs_folder
from controller.game_config import Config, is_install, logging_configs, size_cap_config
from daemon.settings import TEMPLATE, PlayerSettings, load_settings, settings_path
from ledger.files import atomic_write
from ledger.location import make_home
from sim import TapsterError
from sim.documents import read_text

__all__ = ["GameNotFound", "find_install", "set_up"]


class GameNotFound(TapsterError):
    pass


class WrittenFile(NamedTuple):
    """A file that setup looked at, whether it changed the file, and where it kept the old one."""

    file: Path
    changed: bool
    backup: Path | None = None


def find_install(home: Path, settings: PlayerSettings) -> Path:
    """Returns the game's folder, from the settings or else from the usual places."""
    logs = settings.logs_folder(home) or find_logs_folder().folder
    if logs is None:
        raise GameNotFound("Hearthstone was not found; give its folder with `tapster setup --game DIR`")
    if not logs.parent.is_dir():
        raise TapsterError(f"{logs.parent} is not a folder (`logs` in {settings_path(home)})")
    return logs.parent


def game_logging(install: Path, settings: PlayerSettings) -> list[Config]:
    """Returns the game's log.config files, which turn the Power log on."""
    return logging_configs(install, Path(settings.wine_prefix).expanduser() if settings.wine_prefix else None)


def set_up(home: Path, game: Path | None = None) -> Iterator[WrittenFile]:
    """Writes the settings file and the game's configuration files, and yields a result for each.

    `game` is the game's folder, which the settings then remember. Without it, the game is searched for.
    """
    settings = load_settings(home)
    if game and not is_install(game):
        raise TapsterError(f"{game} is not the game's folder: it holds no Hearthstone.exe or Hearthstone.app")
    yield _write_settings(home, game.absolute() / "Logs" if game else None)
    install = game.absolute() if game else find_install(home, settings)
    for config in (*game_logging(install, settings), size_cap_config(install)):
        try:
            yield (
                WrittenFile(config.path, False) if config.is_right() else WrittenFile(config.path, True, config.mend())
            )
        except PermissionError as error:
            lines = ", ".join(f"{key}={value}" for key, value in config.needs.items())
            remedy = f"take away its read-only mark, or add {lines} under [{config.section}] yourself"
            raise TapsterError(f"{config.path} may not be written; {remedy}") from error
    if not (install / "Logs").is_dir():  # the game makes it only once it has something to log
        (install / "Logs").mkdir()


def _write_settings(home: Path, logs: Path | None) -> WrittenFile:
    make_home(home)
    path = settings_path(home)
    old = read_text(path) if path.exists() else None
    text = TEMPLATE.read_text(encoding="utf-8") if old is None else old
    if logs:
        line = f"logs = {json.dumps(str(logs), ensure_ascii=False)}"
        found = re.search(r"(?im)^[ \t]*logs[ \t]*=.*", text) or re.search(r"(?m)^# logs =.*", text)
        text = text[: found.start()] + line + text[found.end() :] if found else f"{line}\n{text}"
    if text != old:
        with atomic_write(path.resolve()) as partial:
            partial.write_text(text, encoding="utf-8")
    return WrittenFile(path, text != old)
