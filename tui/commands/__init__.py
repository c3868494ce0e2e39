"""The commands, a module for each subject. Each module names its own in `COMMANDS`, and imports late what they need."""

from collections.abc import Callable


def typed_id(text: str) -> str:
    """The id of a match or a model as it is stored, however it was typed."""
    return text.strip().lower()


# A function, or a `typer.Typer` for a command with subcommands.
Commands = dict[str, Callable[..., object]]
