"""Keeps the rulings in the ledger, and writes the file that hands those in force to the simulator."""

from datetime import datetime
from typing import Literal

import msgspec
from filelock import FileLock
from msgspec.structs import asdict

from ledger import Ledger
from ledger.files import atomic_write
from ledger.replay_events import Ruler, RulingMade, RulingReversed
from sim import Rules, TapsterError, catalog
from sim.rules.ruleset import RULINGS_FILE

Status = Literal["in force", "replaced", "reversed", "lapsed"]


class Ruling(msgspec.Struct, frozen=True, kw_only=True):
    made: RulingMade
    time: datetime
    status: Status


class Proposal(msgspec.Struct, frozen=True, kw_only=True):
    """A ruling that has yet to be made. The fields are `RulingMade`'s: `overlay` is any piece of a patch file."""

    subject: str
    overlay: str
    evidence: str
    matches: tuple[str, ...] = ()
    build: int | None = None


def rulings(ledger: Ledger) -> list[Ruling]:
    """Returns every ruling, oldest first. Reversing a ruling brings back the one that it replaced."""
    undone = {event.ruling for event in ledger.read(RulingReversed)}
    made = [(entry.time, entry.decode(RulingMade)) for entry in ledger.events(RulingMade.kind())]
    latest = {one.subject: one.ruling for _, one in made if one.ruling not in undone}

    def status(one: RulingMade) -> Status:
        if one.ruling in undone:
            return "reversed"
        if latest[one.subject] != one.ruling:
            return "replaced"
        return "lapsed" if one.build is not None and one.build < catalog().build else "in force"

    return [Ruling(made=one, time=time, status=status(one)) for time, one in made]


def make_rulings(ledger: Ledger, by: Ruler, *proposals: Proposal) -> list[RulingMade]:
    """Records all of these rulings, or none of them if the simulator cannot load the result."""
    if not proposals:
        return []
    with _lock(ledger):
        book = rulings(ledger)
        _ = Rules(rulings=[*_in_force(book), *(proposal.overlay for proposal in proposals)]).fingerprint
        made = [RulingMade(ruling=number, by=by, **asdict(one)) for number, one in enumerate(proposals, len(book) + 1)]
        ledger.append(*made)
        _write(ledger)
    return made


def reverse_ruling(ledger: Ledger, number: int) -> RulingMade:
    with _lock(ledger):
        found = next((one for one in rulings(ledger) if one.made.ruling == number), None)
        if found is None:
            raise TapsterError(f"There is no ruling {number}; `tapster rulings` lists them")
        if found.status == "reversed":
            raise TapsterError(f"Ruling {number} is already reversed")
        ledger.append(RulingReversed(ruling=number))
        _write(ledger)
    return found.made


def write_rulings(ledger: Ledger) -> None:
    with _lock(ledger):
        _write(ledger)


def in_force(ledger: Ledger) -> list[str]:
    """Returns the patch files of the rulings that hold for the card data of this process."""
    return _in_force(rulings(ledger))


def _in_force(book: list[Ruling]) -> list[str]:
    return [one.made.overlay for one in book if one.status == "in force"]


def _lock(ledger: Ledger) -> FileLock:
    return FileLock(ledger.home / "rulings.lock")


def _write(ledger: Ledger) -> None:
    path, texts = ledger.home / RULINGS_FILE, _in_force(rulings(ledger))
    if not (texts or path.exists()):
        return
    try:
        if not (path.exists() and path.read_bytes() == msgspec.json.encode(texts)):
            with atomic_write(path) as partial:
                partial.write_bytes(msgspec.json.encode(texts))
    except OSError as error:
        raise TapsterError(f"Cannot write {path}: {error.strerror}") from error
