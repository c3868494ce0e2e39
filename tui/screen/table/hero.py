"""The panels about our hero: the turn's numbers, and the powers, trinkets and counters."""

from rich.text import Text

from sim import Counter, Side
from tui import wording
from tui.screen.table.panel import Panel
from tui.screen.text import BAD, GOLD, NOTE, ends, line, wrapped

HURRY_SECONDS = 10
_CLOCK = 16
_BONUSES = {
    "spell": "Tavern spells",
    "elemental": "Elemental buffs",
    "volumizer": "Volumizers",
    "beetle": "Beetles",
    "beast": "Beasts",
    "baller": "Ballers",
    "barrage": "Barrage",
    "shop_this_turn": "Shop this turn",
}
_TALLIES = {
    Counter.FREE_REFRESHES: "Free refreshes",
    Counter.GOLD_NEXT_TURN: "Gold next turn",
    Counter.EXTRA_MAX_GOLD: "Extra gold",
    Counter.NEXT_SPELL_DISCOUNT: "Off the next spell",
    Counter.FODDER: "Fodder",
    Counter.CHRONUM: "Chronum",
    Counter.ETERNAL_KNIGHTS_DEAD: "Eternal Knights dead",
    Counter.LOBSTERS: "Lobsters",
    Counter.TAVERN_SPELLS_CAST: "Tavern spells cast",
    Counter.MAGNETIZATIONS: "Magnetized",
    Counter.DISCARDS: "Discards",
    Counter.BATTLECRIES: "Battlecries",
    Counter.DEATHRATTLES: "Deathrattles",
    Counter.GOLDENS_PLAYED: "Goldens played",
    Counter.ELEMENTALS_PLAYED: "Elementals played",
    Counter.GOLD_SPENT: "Gold spent",
}


def counters(side: Side, patch: str | None) -> list[str]:
    """Returns a phrase for each of a side's counters. Bonuses come first, since they change what to buy."""
    found, values = [], side.counters
    for subject in (counter.removesuffix("_attack") for counter in Counter if counter.endswith("_attack")):
        attack, health = values.get(f"{subject}_attack", 0), values.get(f"{subject}_health", 0)
        if not (attack or health) or subject.startswith("sold"):
            continue
        if subject == "gem":
            found.append(f"Blood Gems give +{attack + 1}/+{health + 1}")
        else:
            found.append(f"{_BONUSES.get(subject, subject.replace('_', ' ').title())} {attack:+}/{health:+}")
    if side.deity:
        found.append(f"{wording.name(side.deity.card)} {wording.stats(side.deity, patch)}")
    return found + [f"{words} {values[counter]}" for counter, words in _TALLIES.items() if values.get(counter)]


class Headline(Panel):
    def lines(self, width: int, height: int) -> list[Text]:
        state, view, us = self.state, self.state.view, self.state.view.us
        label = line((f" {state.label} ", "bold reverse")) if state.label else ""
        if view.phase == "hero_pick":
            return [line(label, (" Hero pick", "bold"))]
        parts = [f"Turn {view.turn}", f"Tier {us.tier}", f"HP {wording.health(us.health, us.armor)}"]
        if view.phase == "recruit":
            parts[1] += "" if view.upgrade_cost is None else f" (upgrade {view.upgrade_cost})"
            parts.insert(1, f"Gold {view.gold}")
        if view.mode == "duos":
            parts.append("Duos")
        more = [wording.name(us.hero)]
        more += [wording.count(view.triples, "triple")] if view.triples else []
        more += [f"{wording.count(view.dark_gifts_left, 'Dark Gift')} left"] if view.dark_gifts_left else []
        left = line(label, " ", (" · ".join(parts), "bold"), " · ", " · ".join(more if self.roomy else more[:1]))
        return [ends(left, self._clock(), width)]

    def _clock(self) -> Text:
        left, whole = self.state.seconds_left, self.state.view.turn_seconds
        if left is None or not whole:
            return line()
        full = -(-_CLOCK * left // whole)
        bar = "━" * full + "·" * (_CLOCK - full) + " " if self.roomy else ""
        words = f"{left:>2} s left " if left else "any moment "
        return line(bar, words, style=f"bold {BAD}" if left <= HURRY_SECONDS else "bold")


class EffectsPanel(Panel):
    def heading(self) -> str:
        return "Hero and counters"

    def lines(self, width: int, height: int) -> list[Text]:
        us = self.state.view.us
        held = [
            (card, f" ({'used' if card.used else f'{card.cost} gold'})" if card.used or card.cost else "")
            for card in us.hero_powers
        ]
        held += [(card, "") for card in (*us.trinkets, *us.effects)]
        names = [line(wording.name(card.card), (note, GOLD)) for card, note in held]
        numbers = [line(words, style=NOTE) for words in counters(us, self.state.patch)]
        if not self.roomy:
            return _packed([*numbers[:2], *names, *numbers[2:]], width)[:height]
        tally = _packed(numbers, width)[: max(height - len(names), 1)]
        spare = (height - len(tally)) // max(len(names), 1) - 1
        if height < len(names) + len(tally):
            return _packed([*names, *numbers], width)[:height]
        lines = []
        for name, (card, _) in zip(names, held, strict=True):
            lines += [name, *wrapped(wording.rules_text(card.card, self.state.patch, card.numbers), width, spare, 2)]
        return lines[: height - len(tally)] + tally


def _packed(items: list[Text], width: int) -> list[Text]:
    """Returns lines that each hold as many items as fit whole."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + item.cell_len + 3 <= width:
            lines[-1] = line(lines[-1], (" · ", "dim"), item)
        else:
            lines.append(item)
    return lines
