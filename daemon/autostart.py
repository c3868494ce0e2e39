"""Starts the daemon at login, inside the desktop session, where it can hear the hotkey."""

import plistlib
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

from daemon.process import ensure_running

__all__ = ["install", "is_installed", "uninstall"]

_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_NAME, _LABEL = "Tapster", "tapster.daemon"


def install(home: Path, module: str = "daemon.autostart") -> str:
    """Adds a login entry that runs `module` with the home, and returns where it is. This needs no administrator."""
    python = Path(sys.executable)
    words = ["-P", "-m", module, str(home.resolve())]
    if sys.platform == "win32":
        import winreg

        command = subprocess.list2cmdline([python.with_name("pythonw.exe"), *words])  # opens no console
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, command)
        return rf"HKEY_CURRENT_USER\{_RUN_KEY}\{_NAME}"
    if sys.platform == "darwin":
        job = {"Label": _LABEL, "ProgramArguments": [str(python), *words], "RunAtLoad": True}
        entry = plistlib.dumps(job | {"AbandonProcessGroup": True})
    else:
        command = " ".join(map(_desktop_word, [str(python), *words]))
        entry = f"[Desktop Entry]\nType=Application\nName={_NAME}\nExec={command}\nTerminal=false\n".encode()
    _file().parent.mkdir(parents=True, exist_ok=True)
    _file().write_bytes(entry)
    return str(_file())


def is_installed() -> bool:
    if sys.platform == "win32":
        import winreg

        with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            return bool(winreg.QueryValueEx(key, _NAME))
        return False
    return _file().exists()


def uninstall() -> bool:
    """Removes the login entry, and returns whether there was one."""
    with suppress(FileNotFoundError):
        if sys.platform == "win32":
            import winreg

            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                winreg.DeleteValue(key, _NAME)
        else:
            _file().unlink()
        return True
    return False


def _file() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library/LaunchAgents" / f"{_LABEL}.plist"
    return user_config_path("autostart") / "tapster.desktop"


def _desktop_word(word: str) -> str:
    """Quotes one argument for a desktop entry, which escapes twice: once for the quotes and once for the file."""
    quoted = re.sub(r'(["`$\\])', r"\\\1", word)
    return '"' + quoted.replace("\\", "\\\\").replace("%", "%%") + '"'


if __name__ == "__main__":
    ensure_running(Path(sys.argv[1]))
