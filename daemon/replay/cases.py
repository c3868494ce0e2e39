"""Prepares a match for replay, with the cards and settings in which its build differs from the installed data."""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from controller.game.seasons import is_recent
from controller.steps import Recording
from daemon.replay.cache import recording_of
from daemon.replay.card_data import card_file
from daemon.replay.texts import old_facts, old_print
from ledger import Ledger, Match, MatchSummary
from sim import Catalog, Rules, TapsterError, catalog
from sim.card_data import build_of
from sim.catalog import catalog_from
from sim.replay import PrintedCard, Replayer
from sim.rules.edition import on_cards
from sim.rules.pool import MINION, TAVERN_SPELL
from sim.seasons import PATCHES, chosen_patch, patch_named

__all__ = ["builds_lacking_cards"]

_NO_CAP = 10**9
# It changed which start-of-combat effects count towards the first attack.
_PATCH_33_6 = 228587
_UPGRADE_BUTTONS = [f"TB_BaconShopTechUp0{tier}_Button" for tier in range(2, 7)]


def is_current(match: MatchSummary) -> bool:
    """Returns whether the match was played on the card data's build or a later one."""
    return (match.build or 0) >= catalog().build


def own_card_file(home: Path, match: MatchSummary) -> Path | None:
    """Returns the card data of an older match's build, if the home keeps it whole."""
    path = card_file(home, match.build or 0)
    with suppress(OSError, SyntaxError, LookupError, ValueError, TapsterError):
        if not is_current(match) and build_of(path):
            return path
    return None


def builds_lacking_cards(ledger: Ledger, matches: Collection[str]) -> list[int]:
    """Returns the older builds of these matches whose card data the home does not keep. Duos is not replayed."""
    older = (m for m in ledger.matches() if m.id in matches and m.mode == "solo" and not is_current(m))
    return sorted({match.build for match in older if match.build and not own_card_file(ledger.home, match)})


class Case:
    def __init__(self, match: Match, recording: Recording, card_file: Path | None = None) -> None:
        self.match, self.recording, self._card_file = match, recording, card_file

    @property
    def own_cards(self) -> Catalog | None:
        return catalog_from(self._card_file) if self._card_file else None

    @property
    def patch(self) -> str:
        """Returns the patch that the log shows. A season that the player has forced holds only for current matches."""
        shown = patch_named(self.recording.patch or PATCHES[0].name)
        return (chosen_patch(shown) if is_current(self.match) else shown).name

    def rules(self, rules: Rules) -> Rules:
        """Returns the rules in the match's patch, on the match's own card data if that is of a known season."""
        own = self.own_cards if is_recent(self.match.build) else None
        return (own and on_cards(rules, own, self.patch)) or rules.at(self.patch)

    @cached_property
    def prints(self) -> dict[str, PrintedCard]:
        """Returns each card as the match most often showed it while nothing had changed it."""
        seen = Counter(sighting.printed for sighting in self.recording.sightings)
        pooled = {printed.card for printed in seen if printed.pooled}
        ranked = sorted(seen, key=lambda printed: ((printed.health, printed.cost) != (None, None), seen[printed]))
        return {printed.card: replace(printed, pooled=printed.card in pooled) for printed in ranked}

    @cached_property
    def cards(self) -> list[str]:
        """Returns the minions, spells, hero powers and trinkets that its steps show or make."""
        moves, fights = self.recording.moves, self.recording.fights
        sides = [move.before.us for move in moves] + [side for f in fights for side in (f.scene.us, f.scene.them)]
        frames = [move.after for move in moves] + [frame for fight in fights for frame in fight.frames]
        shown = (card.card for s in sides for card in (*s.board, *s.hand, *s.hero_powers, *s.trinkets, *s.effects))
        return sorted({*self.prints, *shown, *(card for frame in frames for card in frame.made)})

    def replayer(self, rules: Rules, settings: Mapping[str, object], silenced: Collection[str] = ()) -> Replayer:
        """Builds the replayer for this match.

        An older build's cards are as its log and its card data show them, and a newer build adds only the cards that
        the data lacks.

        The `silenced` cards play as their stats and keywords alone.
        """
        rules = self.rules(rules)
        if (self.match.build or 0) < _PATCH_33_6:
            settings = {**settings, "recount_only_power_summons": True}
        if (self.match.build or 0) >= rules.catalog.build:
            return Replayer(rules, [one for one in self.prints.values() if one.card not in rules.catalog], settings)
        caps = [(fight.scene.turn, fight.damage_cap or _NO_CAP) for fight in self.recording.fights]
        settings = {**settings, "damage_caps": caps, "upgrade_prices": self._upgrade_prices(rules, settings)}
        spells = any(printed.pooled and not printed.minion for printed in self.prints.values())
        return Replayer(rules, self._old_prints(rules), settings, spells, silenced)

    def _upgrade_prices(self, rules: Rules, settings: Mapping[str, object]) -> object:
        own, today = self.own_cards, rules.settings.upgrade_prices
        if own and all(button in own for button in _UPGRADE_BUTTONS):
            return [*(own[button].cost for button in _UPGRADE_BUTTONS), *today[len(_UPGRADE_BUTTONS) :]]
        return settings.get("upgrade_prices", today)

    def _old_prints(self, rules: Rules) -> list[PrintedCard]:
        """Returns the cards as the older build printed them.

        The log beats the card data, since the server can change a card within a build.
        """
        prints, own = dict(self.prints), self.own_cards
        for card in self.cards if own else ():
            if own and (then := old_facts(own, card)) and then.type in (MINION, TAVERN_SPELL):
                printed, logged = old_print(card, then, rules.facts(card)), prints.get(card)
                if logged and (logged.health, logged.cost) != (None, None):
                    printed = replace(logged, tribes=printed.tribes, numbers=printed.numbers)
                prints[card] = replace(printed, pooled=bool(logged and logged.pooled))
        return list(prints.values())


def load_case(ledger: Ledger, match: str) -> Case:
    found = ledger.match(match)
    return Case(found, recording_of(ledger, match), own_card_file(ledger.home, found))
