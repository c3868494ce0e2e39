"""Fetches the card data of older builds, which the home keeps for the matches that were played on them."""

import re
import tempfile
import zipfile
import zlib
from pathlib import Path

from daemon.children import run_module
from ledger.files import atomic_write
from sim import TapsterError

__all__ = ["fetch_card_data"]

_PACKAGE, _CARD_FILE = "hearthstone-data", "hearthstone_data/CardDefs.xml"
# Other languages are three quarters of the file, and replay reads none of them.
_TRANSLATION = re.compile(rb"\s*<((?!enUS)[a-z]{2}[A-Z]{2})>[^<]*</\1>")


def card_file(home: Path, build: int | None) -> Path:
    """Returns the path at which the home keeps the CardDefs.xml of a build."""
    return home / "card-data" / f"{build}.xml"


def fetch_card_data(home: Path, build: int) -> None:
    """Downloads the last release of hearthstone-data that is no newer than the build, and keeps its card file."""
    path = card_file(home, build)
    with tempfile.TemporaryDirectory() as folder:
        wheel = _download(f"{_PACKAGE}<{build + 1}", Path(folder))
        try:
            with zipfile.ZipFile(wheel) as archive:
                cards = _TRANSLATION.sub(b"", archive.read(_CARD_FILE))
        except (zipfile.BadZipFile, zlib.error, KeyError):
            raise TapsterError(f"{wheel.name} holds no readable CardDefs.xml") from None
    try:
        path.parent.mkdir(exist_ok=True)
        with atomic_write(path) as partial:
            partial.write_bytes(cards)
    except OSError as error:
        raise TapsterError(f"Cannot write {path}: {error.strerror}") from error


def _download(requirement: str, folder: Path) -> Path:
    # A wheel is only unpacked, where pip would run a source package's code.
    options = "--quiet", "--disable-pip-version-check", "--no-input", "--no-deps", "--only-binary=:all:"
    failure = run_module("pip", "download", *options, "--dest", folder, requirement)
    wheel = next(folder.glob("*.whl"), None)
    if wheel is None:
        cause = (failure or "it saved no wheel").removeprefix("ERROR: ")
        raise TapsterError(f"pip could not download {requirement}: {cause}")
    return wheel
