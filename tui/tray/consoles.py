"""Opens Tapster's commands, each in a console window of its own."""

import subprocess
import sys
from pathlib import Path


def open_screen() -> None:
    _open("")


def open_report() -> None:
    _open("report --open")


def open_doctor() -> None:
    _open("doctor", then="& pause")


def _open(command: str, then: str = "|| pause") -> None:
    """Runs a command in a new console. After a failure the window waits for a key, so that the message can be read."""
    if sys.platform == "win32":
        python = Path(sys.executable).with_name("python.exe")
        line = f'cmd /s /c "title Tapster& "{python}" -P -m tui {command} {then}"'
        subprocess.Popen(line, creationflags=subprocess.CREATE_NEW_CONSOLE)
    else:
        subprocess.Popen(["x-terminal-emulator", "-e", sys.executable, "-P", "-m", "tui", *command.split()])
