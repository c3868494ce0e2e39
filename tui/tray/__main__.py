"""Starts the tray: `python -m tui.tray [HOME]`. With `--quit`, it ends the tray and the daemon, for the installer."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

import daemon
import ledger
from controller.elevation import own_as_user
from daemon.locks import Busy, exclusive
from tui.tray.consoles import open_screen

_QUIT_SECONDS = 60


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tui.tray")
    parser.add_argument("home", nargs="?", type=Path, default=ledger.home())
    parser.add_argument("--quit", action="store_true", help="end the tray and the daemon")
    arguments = parser.parse_args()
    own_as_user()
    home = arguments.home.absolute()
    os.environ["TAPSTER_HOME"] = str(home)
    lock, quit_request = home / "tray.lock", home / "tray.quit"
    if arguments.quit:
        if home.is_dir():
            quit_request.touch()
            with exclusive(lock, "The tray did not end.", _QUIT_SECONDS), suppress(daemon.NotRunning):
                quit_request.unlink(missing_ok=True)
                daemon.stop(home)
        return
    from tui.tray.icon import application, run_tray, show_error

    application()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with exclusive(lock, "The tray is running already."):
            if sys.stderr is None:  # as it is without a console
                sys.stderr = (home / "tray.log").open("w", buffering=1, encoding="utf-8")
            quit_request.unlink(missing_ok=True)
            run_tray(home, quit_request.exists)
    except Busy:
        open_screen()
    except OSError as error:
        show_error(f"{error.filename}: {error.strerror}")


if __name__ == "__main__":
    main()
