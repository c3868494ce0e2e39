"""The two settings that choose the cards. They are read on their own, because every command needs them at once."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from sim.catalog import FETCHED_VARIABLE
from sim.documents import blaming, is_present, parse_toml, read_text, respelled
from sim.errors import TapsterError
from sim.seasons import PATCHES, patch_in_season

__all__ = [
    "FETCHED_FOLDER",
    "FETCHED_POINTER",
    "SETTINGS_FILE",
    "CardSettings",
    "fetched_build",
    "follow_card_settings",
    "read_settings",
]

T = TypeVar("T")
SETTINGS_FILE = "settings.toml"
# Fetched card data is kept as BUILD.xml, and the pointer holds the build that is in use.
FETCHED_FOLDER = "fetched-cards"
FETCHED_POINTER = f"{FETCHED_FOLDER}/in-use"


class CardSettings(msgspec.Struct, frozen=True, kw_only=True):
    season: int | str | None = None
    card_data: str | None = None


def read_settings(home: Path, as_type: type[T]) -> T:
    path = home / SETTINGS_FILE
    with blaming(path):
        document = parse_toml(read_text(path) if is_present(path) else "")
        return msgspec.convert(respelled(document, as_type), as_type, strict=False)


def follow_card_settings(home: Path) -> None:
    """Sets TAPSTER_SEASON and TAPSTER_CARD_DATA from the settings, unless they are set. Child processes inherit them.

    Call it before any card is read. It also points to fetched card data that is newer than the installed.
    """
    settings, chosen = read_settings(home, CardSettings), {}
    season, file = os.environ.get("TAPSTER_SEASON"), os.environ.get("TAPSTER_CARD_DATA")
    if season:
        chosen["TAPSTER_SEASON"] = _season(season, "TAPSTER_SEASON")
    elif settings.season not in (None, ""):
        chosen["TAPSTER_SEASON"] = _season(str(settings.season), f"`season` in {home / SETTINGS_FILE}")
    if file:
        chosen["TAPSTER_CARD_DATA"] = _file(Path(), file, "TAPSTER_CARD_DATA")
    elif settings.card_data:
        chosen["TAPSTER_CARD_DATA"] = _file(home, settings.card_data, f"`card_data` in {home / SETTINGS_FILE}")
    os.environ.update(chosen)
    os.environ.pop(FETCHED_VARIABLE, None)
    if (build := fetched_build(home)) and build > _installed_build():
        os.environ[FETCHED_VARIABLE] = str(home.absolute() / FETCHED_FOLDER / f"{build}.xml")


def fetched_build(home: Path) -> int:
    """Returns the build of the card data that was last fetched, or 0 if the home has none."""
    with suppress(OSError, ValueError):
        build = int((home / FETCHED_POINTER).read_bytes())
        return build if (home / FETCHED_FOLDER / f"{build}.xml").is_file() else 0
    return 0


def _installed_build() -> int:
    from importlib.metadata import version

    return int(version("hearthstone-data").partition(".")[0])


def _season(typed: str, origin: str) -> str:
    try:
        return str(patch_in_season(typed.casefold().strip().removeprefix("season").strip(), PATCHES[0]).season.number)
    except TapsterError as error:
        raise TapsterError(f"{error} ({origin})") from None


def _file(folder: Path, typed: str, origin: str) -> str:
    """Returns the absolute path of a card data file, because the daemon works in another folder."""
    path = Path(typed.strip())
    with suppress(RuntimeError):  # ~ before the name of no user
        path = path.expanduser()
    path = (folder / path).absolute()
    if not path.is_file():
        raise TapsterError(f"there is no card data file at {path} ({origin})")
    return str(path)
