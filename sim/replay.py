"""The kernel's replay: a logged fight or move is played again with the log's chance, and compared step by step."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Literal
from weakref import WeakKeyDictionary

from msgspec import json

from sim import _kernel
from sim.errors import refusals
from sim.rules import Rules
from sim.rules.edition import Editions, PrintedCard
from sim.view import Action, Card, Record, Scene, View

__all__ = [
    "KERNEL_FILE",
    "Figure",
    "Frame",
    "Mismatch",
    "Miss",
    "Place",
    "Print",
    "PrintedCard",
    "Replayer",
    "ShopReplayer",
    "Shopper",
]

# A recorded replay holds only for the build of the kernel that made it.
KERNEL_FILE = Path(_kernel.__file__)

Place = Literal["board", "enemy", "shop", "hand", "choice"]
Figure = Literal[
    "side", "attacker", "target", "result", "damage", "gold", "tier", "health", "armor", "refresh_cost", "upgrade_cost"
]

_editions: WeakKeyDictionary[Rules, Editions] = WeakKeyDictionary()


class Frame(Record, frozen=True, kw_only=True):
    """The table at one step. Only what it states is compared.

    As an attack begins, `side` is 0 for ours, and `attacker` and `target` are places in their rows. At a fight's end
    `result` is 1, 0 or -1. An `upgrade_cost` of -1 is the top tier.
    """

    rows: dict[Place, tuple[Card, ...]]
    figures: dict[Figure, int]
    # The cards that came into being since the last step. The kernel's draws are taken from these.
    made: tuple[str, ...] = ()


class Mismatch(Record, frozen=True, kw_only=True):
    """The first frame that no outcome of chance gave, and the nearest that the kernel came to it."""

    step: int
    actual: Frame


class ShopReplayer:
    """One seat in the shop. It remembers what a View does not show, such as what follows an open choice."""

    def __init__(self, library: _kernel.Library, view: View) -> None:
        with refusals():
            self._shopper = _kernel.Shopper(library, json.encode(view))

    def legal(self) -> tuple[Action, ...]:
        return json.decode(self._shopper.legal(), type=tuple[Action, ...])

    def step(self, action: Action, after: Frame) -> Mismatch | None:
        """Replays one move.

        A mismatch changes nothing, and an illegal move raises TapsterError. `end_turn` stops short of the fight.
        """
        with refusals():
            miss: Mismatch | None = json.decode(
                self._shopper.step(json.encode(action), json.encode(after)), type=Mismatch | None
            )
        return miss


class Replayer:
    """Replays fights and moves.

    `prints`, `settings` and `spells` (whether the shop has any) say how the match's build differs from the card data's.

    The `silenced` cards play as their stats and keywords alone.
    """

    def __init__(
        self,
        rules: Rules,
        prints: Collection[PrintedCard] = (),
        settings: Mapping[str, object] | None = None,
        spells: bool = True,
        silenced: Collection[str] = (),
    ) -> None:
        if prints or settings or silenced or not spells:
            if rules not in _editions:
                _editions[rules] = Editions(rules)
            self._library = _editions[rules].library(prints, settings or {}, spells, silenced)
        else:
            self._library = rules._library

    def fight(self, scene: Scene, frames: Sequence[Frame]) -> Mismatch | None:
        """Replays a fight, and returns its first mismatch or None.

        `frames` has one for each attack, and one for the end.
        """
        with refusals():
            found = _kernel.replay_fight(self._library, json.encode(scene), json.encode(frames))
        miss: Mismatch | None = json.decode(found, type=Mismatch | None)
        return miss

    def shopper(self, view: View) -> ShopReplayer:
        return ShopReplayer(self._library, view)


# Names from release 1.
Miss, Print, Shopper = Mismatch, PrintedCard, ShopReplayer
