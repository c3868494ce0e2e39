"""What a log states of each step of a match."""

from msgspec import Struct

from sim import Action, Scene, View
from sim.replay import Frame, PrintedCard


class LoggedMove(Struct, frozen=True, kw_only=True):
    before: View
    action: Action
    after: Frame
    # Whether `before.legal` is what the client offered for this very move.
    offered: bool
    # The cards whose abilities did something in it.
    actors: tuple[str, ...]


class LoggedFight(Struct, frozen=True, kw_only=True):
    scene: Scene
    # One as each attack begins, and one at the end.
    frames: tuple[Frame, ...]
    # For each frame, the cards whose abilities did something since the one before.
    actors: tuple[tuple[str, ...], ...]
    # As the game's own tags state it.
    damage_cap: int | None


class Sighting(Struct, frozen=True, kw_only=True):
    """One minion or Tavern spell when it was first seen. Its numbers are stated only if nothing had changed them."""

    printed: PrintedCard
    numbers: tuple[int, ...] | None
    # Our tier, if the shop had just dealt it.
    dealt_at: int | None
    # The log itself marks it as a card of the pool.
    flagged: bool


class Recording(Struct, kw_only=True):
    moves: list[LoggedMove] = []
    fights: list[LoggedFight] = []
    sightings: list[Sighting] = []
    # Firestone's XML lists every target of an option, and drops the mark on those that are not allowed.
    exact_targets: bool = False
    # By card and tag, as first seen: the tags that tell what kind of text it had in this build.
    marks: dict[str, dict[int, int]] = {}
    # As the whole log shows it.
    patch: str | None = None
    # The names of the `sim.seasons.MECHANICS` that the game's tags show.
    mechanics: tuple[str, ...] = ()
