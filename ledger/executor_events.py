"""The player's choice to have moves made for them, and each attempt at one."""

from typing import Literal

from ledger.database import Ledger
from ledger.event import Event
from sim import Action

__all__ = ["ModeChosen", "MoveAttempted", "Outcome", "chosen_mode"]

Mode = Literal["off", "dry", "on"]
Outcome = Literal["made", "drawn", "halted", "nothing"]


class ModeChosen(Event, frozen=True, kw_only=True, tag="executor.switched"):
    mode: Mode
    # The warning as the player accepted it, to turn executing on.
    accepted: str | None = None


class MoveAttempted(Event, frozen=True, kw_only=True, tag="executor.attempted"):
    """One press of the executing key. It has no move if there was no advice."""

    outcome: Outcome
    reason: str | None = None
    turn: int | None = None
    action: Action | None = None
    text: str | None = None
    elapsed_ms: int


def chosen_mode(ledger: Ledger) -> Mode:
    choices = ledger.read(ModeChosen)
    return choices[-1].mode if choices else "off"
