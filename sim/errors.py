"""The one exception that stands for bad input."""

from collections.abc import Iterator
from contextlib import contextmanager


class TapsterError(Exception):
    """Something that the user can mend. The message is one line that names the cause."""


@contextmanager
def refusals() -> Iterator[None]:
    """Turns the ValueError with which the kernel refuses bad input into a TapsterError."""
    try:
        yield
    except ValueError as fault:
        raise TapsterError(str(fault)) from None
