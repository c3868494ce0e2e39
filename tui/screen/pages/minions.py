"""The Types page: the lobby's minion types, and the minions that they put on sale."""

from collections.abc import Callable, Collection
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

import daemon
from sim import Facts, Rules, View
from sim.view import Tribe
from tui import wording
from tui.screen.backend import Backend
from tui.screen.page import BACK, Drawing, Page
from tui.screen.table.lobby import LOBBY_TYPES
from tui.screen.text import GOLD, GOOD, NOTE, columns, ends, fitted, line, stacked, wrapped

TIERS = range(1, 7)
ALL_TIERS = 0
# Each type's key is a letter of its name.
KEYS: dict[Tribe, str] = {
    "aberration": "a",
    "beast": "b",
    "demon": "d",
    "dragon": "r",
    "elemental": "e",
    "mech": "c",
    "murloc": "m",
    "naga": "n",
    "pirate": "p",
    "quilboar": "i",
    "undead": "u",
}


class MinionsPage(Page):
    NAME = "Types"
    LEGEND = "Press a type's letter to enter or remove it. Tapster also learns the types from the shop."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "tier(-1)", "Tier", key_display="←→", tooltip="Another tier", priority=True),
        Binding("right", "tier(1)", "Tier", key_display="←→", priority=True),
        *(Binding(key, f"enter('{tribe}')", show=False) for tribe, key in KEYS.items()),
        BACK,
    ]

    def __init__(self, backend: Backend, view: Callable[[], View | None], is_live: bool = False) -> None:
        """Types can be entered only if `is_live`. In a simulated game they are all known."""
        super().__init__(backend)
        self._view, self._is_live = view, is_live
        self._rules: Rules | None = None
        # The patch whose rules were last asked for; "" before the first.
        self._patch: str | None = ""
        self._listed: object = None
        self._tier = min(now.us.tier, TIERS[-1]) if (now := view()) else 1

    def body(self) -> ComposeResult:
        yield Drawing(self._types, "types", "framed")
        yield VerticalScroll(Static(id="minions"), id="frame", classes="framed")

    def on_mount(self) -> None:
        if self.roomy:
            self._tier = ALL_TIERS

    def action_tier(self, step: int) -> None:
        self._tier = (self._tier + step) % (len(TIERS) + 1)
        self.query_one("#frame").scroll_home(animate=False)
        self.redraw()

    def action_enter(self, tribe: Tribe) -> None:
        if self._is_live and tribe in self._offered():
            request = daemon.ToggleType(tribe=tribe)
            self.work(tribe, lambda: daemon.ask(self.backend.home, request, daemon.Done), lambda _: None)

    def draw(self) -> None:
        known, view = self._known(), self._view()
        if (patch := view.patch if view else None) != self._patch:
            self._patch = patch
            self.work("rules", lambda: self.backend.rules().at(patch), self._take_rules)
        offer = ". Press a letter to enter or remove one." if self._is_live and self._view() else ""
        self.title_of("types", f"Lobby types: {len(known)} of {LOBBY_TYPES} known{offer}")
        tiers = " ".join(("[{}]" if tier == self._tier else "{}").format(tier or "all") for tier in (ALL_TIERS, *TIERS))
        self.title_of("frame", f"Minions of tier {tiers}" + ("" if known else ", of every type"))
        width = self.app.size.width - 6
        # The daemon sends a new State with every move, which seldom changes this list.
        if self._rules is None or self._listed == (listed := (known, self._tier, self.app.size, wording.locale())):
            return
        self._listed = listed
        minions = sorted(self._rules.minions(known or self._rules.types), key=lambda card: (card.tribes, card.name))
        if self._tier == ALL_TIERS:
            lines = _overview(minions, width, len(TIERS) if self.roomy else 3)
        else:
            lines = [one for card in minions if card.tier == self._tier for one in self._minion(card, width)]
        self.query_one("#minions", Static).update(stacked(lines))

    def _take_rules(self, rules: Rules) -> None:
        self._rules, self._listed = rules, None

    def _known(self) -> set[Tribe]:
        view = self._view()
        return set(view.tribes if view else ())

    def _offered(self) -> list[Tribe]:
        """Returns the types that the page lists: those of the season, and any other that is known to be on sale."""
        return [tribe for tribe in KEYS if tribe in self._known() or not self._rules or tribe in self._rules.types]

    def _types(self, width: int, _: int) -> list[Text]:
        known, cells = self._known(), []
        entered = self.backend.state.entered_types if self._is_live and self.backend.state else ()
        for tribe in self._offered() if self._rules else sorted(known):
            sign = "+" if tribe in entered else "✓" if tribe in known else " "
            name = (f"{sign}{tribe.capitalize()}", f"bold {GOOD}" if tribe in known else "dim")
            cells.append(fitted(line((KEYS[tribe], f"bold {GOLD}"), " ", name), 14))
        across = max(width // 14, 1)
        rows = [line(*cells[start : start + across]) for start in range(0, len(cells), across)]
        return [*rows, line("✓ seen in the shop   + entered" if self._is_live else "", style="dim")]

    def _minion(self, card: Facts, width: int) -> list[Text]:
        stats = (f"{card.attack}/{card.health}".rjust(5), "bold")
        title = line(stats, " ", fitted(wording.name(card.id), 26), (f" {wording.types(card.tribes):<20}", NOTE))
        if not self.roomy:
            return [title, *wrapped(card.plain_text, width, 3, 6)]
        first, *rest = wrapped(card.plain_text, width, 2, title.cell_len) or [line()]
        return [line(title, first[title.cell_len :]), *rest]


def _overview(minions: Collection[Facts], width: int, across: int) -> list[Text]:
    each = (width + 2) // across - 2

    def block(tier: int) -> list[Text]:
        cards = (card for card in minions if card.tier == tier)
        kinds = ((line(wording.name(card.id)), line(wording.types(card.tribes)[:4], style=NOTE)) for card in cards)
        return [line(f"Tier {tier}", style="bold underline"), *(ends(name, kind, each) for name, kind in kinds)]

    bands = (TIERS[start : start + across] for start in range(0, len(TIERS), across))
    return [one for band in bands for one in (*columns([(block(tier), each) for tier in band]), line())]
