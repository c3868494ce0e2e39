"""What the replay of a match found, and the rulings that follow from it."""

from typing import Literal

from msgspec import Struct

from ledger.event import Event

__all__ = ["Cause", "Difference", "Divergence", "MatchReplayed", "Ruler", "RulingMade", "RulingReversed"]

# `fault`: the simulator's own mistake. `retired`: a card that has left the game, or was printed otherwise in that
# build. `unmodelled`: a card of today's game that has no definition. `record`: the log lacks what a replay needs.
Cause = Literal["fault", "retired", "unmodelled", "record"]
Ruler = Literal["night", "research", "player"]


class Difference(Struct, frozen=True, kw_only=True):
    # A row such as `board`, a figure such as `gold`, or `legal`.
    what: str
    # The log's, and the simulator's.
    expected: str
    actual: str


class Divergence(Struct, frozen=True, kw_only=True):
    """The first step of one fight or move at which the simulator left the log."""

    turn: int
    part: Literal["fight", "action"]
    # Such as "attack 3", "the end" or "buy Wolf Pup".
    step: str
    cause: Cause
    # The cards at fault, by id; with none, the rule.
    cards: tuple[str, ...]
    rule: str | None
    differences: tuple[Difference, ...]


class MatchReplayed(Event, frozen=True, kw_only=True, tag="replay.finished"):
    """One match under one set of rules. A match's latest is the one that holds."""

    match: str
    build: int | None
    simulated: bool
    # What was replayed and under what: the length of the record, and a hash of the rules and the code.
    packets: int
    rules: str
    fights: int
    fights_exact: int
    actions: int
    actions_exact: int
    # Moves left out of `actions`, because a retired or unmodelled card acts in them.
    actions_unmodelled: int
    divergences: tuple[Divergence, ...]


class RulingMade(Event, frozen=True, kw_only=True, tag="ruling.made"):
    """A correction to the rules. It replaces any earlier ruling on its subject."""

    ruling: int
    # Such as `settings.deaths_lead`, `pool.BG25_001` or `cards.BG25_001.attack`.
    subject: str
    # A piece of a patch file, as TOML.
    overlay: str
    by: Ruler
    evidence: str
    # The matches that decided it.
    matches: tuple[str, ...] = ()
    # The client's build that it is about. It lapses once the card data is newer. None: it does not lapse.
    build: int | None = None

    def identity(self) -> str:
        return str(self.ruling)


class RulingReversed(Event, frozen=True, kw_only=True, tag="ruling.reversed"):
    ruling: int

    def identity(self) -> str:
        return str(self.ruling)
