"""One finding of `tapster doctor` or `tapster verify`."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from sim import TapsterError

__all__ = ["Check"]

REINSTALL = "Install Tapster again. On Windows, also install Microsoft's Visual C++ Redistributable (x64)."
Status = Literal["ok", "warning", "failed"]


class Check(Struct, frozen=True):
    check: str
    status: Status
    detail: str
    remedy: str | None = None


def checked(name: str, fault: Status, remedy: str, probe: Callable[[], str]) -> Check:
    """Runs `probe` and returns its result as a Check. If it raises, the Check has the status `fault`."""
    try:
        return Check(name, "ok", probe())
    except TapsterError as error:
        return Check(name, fault, str(error), remedy)
    except OSError as error:
        return Check(name, fault, f"{error.filename}: {error.strerror}" if error.filename else str(error), remedy)
    except ImportError as error:
        return Check(name, fault, f"a library does not load: {error}", REINSTALL)
    except Exception as error:  # the other checks must still run
        return Check(name, fault, f"{type(error).__name__}: {error}", remedy)
