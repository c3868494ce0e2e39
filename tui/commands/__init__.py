"""The commands, in one module for each subject.

Each module lists its commands in `COMMANDS`. A command imports what it needs inside its function, so that `tapster
--help` stays quick.
"""

from collections.abc import Callable


def typed_id(text: str) -> str:
    """Returns the id of a match or a model as it is stored, however it was typed."""
    return text.strip().lower()


# A function, or a `typer.Typer` for a command with subcommands.
Commands = dict[str, Callable[..., object]]
