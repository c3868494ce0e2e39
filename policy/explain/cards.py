"""The causes that can make a card worth buying, picking or playing."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from policy.explain import stakes
from policy.explain.comparison import Comparison, Reason
from policy.explain.counterfactuals import (
    Slot,
    card_at,
    changed,
    keywords_of,
    row_of,
    shrunk,
    slots,
    stats_of,
    types_of,
    with_life,
    with_next_board,
    without_text,
    without_type,
)
from policy.explain.effects import Use, gives
from policy.explain.words import about, article, counted, keyword, listed, plural, spelled
from policy.ordering import believed_opponents
from sim import Card, Rules, View
from sim.what_if import yield_of

# What one card's text may ask for, and how the text of a card that supplies it reads.
_MECHANICS = {
    "Battlecr": r"Battlecry:",
    "Deathrattle": r"Deathrattle:",
    "Rally": r"Rally:",
    "end of turn": r"At the end of (your|each|every)",
    "Magneti": r"^Magnetic",
    "Blood Gem": r"(Get|[Pp]lays?) .*Blood Gem",
    "Choose One": r"Choose One -",
    "Divine Shield": r"^(\w+ )?Divine Shield",
    "Reborn": r"^(\w+ )?Reborn",
    "[Ss]ummon a (?!\\d)": r"Deathrattle: Summon",
    "[Dd]iscard": r"Discard ",
    "cast .*spell": r"(Get|Discover|Cast) .*spell|^Spell",
    "Your .*spell": r"(Get|Discover|Cast) .*spell|^Spell that gives stats$",
}
_KEYWORDS = re.compile(r"^((Taunt|Divine Shield|Reborn|Venomous|Windfury|Stealth|Resilient|Magnetic)\b[ ,.]*)*")
_MOST_REASONS, _MOST_PARTNERS, _YIELD_DRAWS, _LONGEST_QUOTE = 3, 3, 3, 140
# In a close call, a cause that counts for this little is still the best account there is.
_FAINT_SHRINK = 0.003
# Types and the opponent bear on the rest of the turn too, so a small effect on one idea often vanishes in the whole.
_CLEAR_SHRINK = 0.04


def text_of(card: Card, rules: Rules) -> str:
    facts = rules.facts(card.card)
    return facts.with_numbers(card.numbers).plain_text if facts else ""


def _ability(card: Card, rules: Rules) -> str:
    """Its text, less the keywords that head it."""
    return _KEYWORDS.sub("", text_of(card, rules))


def twins(view: View, card: str, rules: Rules, but: Slot | None = None) -> list[Slot]:
    """The owned copies that could make a triple with this card."""
    facts = rules.facts(card)
    if not (facts and facts.health) or facts.is_golden:
        return []
    owned = (slot for slot in slots(view, "board", "hand") if slot != but)
    return [slot for slot in owned if (other := card_at(view, slot)).card == card and not other.golden]


def _asks_for(asking: Card, other: Card, rules: Rules) -> bool:
    """Whether one card's text names something that the other is or does."""
    text, facts = text_of(asking, rules), rules.facts(other.card)
    supplied = text_of(other, rules)
    if facts and facts.tier and not facts.health:
        supplied = "Spell that gives stats" if re.search(r"\+\d", supplied) else "Spell"
    asked = re.sub(r"(Battlecry|Deathrattle|Rally):|Choose One -|gain Divine Shield", "", _ability(asking, rules))
    return any(tribe.capitalize() in text for tribe in types_of(other, rules)) or any(
        re.search(word, asked) and re.search(supply, supplied) for word, supply in _MECHANICS.items()
    )


class CardCauses:
    """Proposes a cause only where the cards' texts allow it. The comparison then shows whether it counts."""

    def __init__(self, comparison: Comparison, slot: Slot) -> None:
        self._comparison, self._slot = comparison, slot
        self._view, self._rules = comparison.view, comparison.rules
        self._card = card_at(self._view, slot)
        self._name, self._is_minion = comparison.name(self._card), stats_of(self._card, self._rules)[1] > 0
        self._mute = partial(without_text, rules=self._rules)
        self._is_new = slot.row in ("shop", "choice")

    def reasons(self) -> list[Reason]:
        """Those that count, weightiest first."""
        comparison = self._comparison
        copies = comparison.weighed(self._copies())
        if copies and copies[0][1].cause == "triple":
            return [copies[0][1], *comparison.confirmed(stakes.against_levelling(comparison))]
        use = Use(comparison)
        fights = [*stakes.fight(comparison, use), *stakes.against_levelling(comparison)]
        # Its words are worked out by `_told`, which is too dear for a cause that may not count.
        text = Reason("", "text", changed(self._view, self._mute, self._slot))
        # A spell, a trinket or a power is nothing but its text, and so is an Activate.
        is_all_text = comparison.aim.kind == "activate" or not self._is_minion
        is_modelled = self._rules.fidelity(self._card.card) != "unmodelled"
        has_text = is_modelled and bool(_ability(self._card, self._rules) or use.gifts())
        own = [*self._gift(), *self._body(), *[text] * (has_text and not is_all_text)]
        synergies = [*comparison.weighed(self._partners()), *comparison.weighed(self._kin(), _CLEAR_SHRINK)]
        weighed = [*copies, *synergies[:1], *comparison.weighed(fights, _CLEAR_SHRINK)[:1]]
        weighed += comparison.weighed(own)
        if not weighed:
            weighed = comparison.weighed([*self._copies(), *own], _FAINT_SHRINK)[:1]
        found = [text] * is_all_text + [reason for _, reason in sorted(weighed, key=lambda one: -one[0])]
        if not found and (stats := use.set_off()):
            return [Reason(f"Playing {self._name} sets off your other cards, for {stats}.", "effect")]
        return [self._told(reason, use) if reason is text else reason for reason in found[:_MOST_REASONS]]

    def _copies(self) -> Iterator[Reason]:
        owned = twins(self._view, self._card.card, self._rules) if self._is_new and not self._card.golden else []
        if len(owned) > 1:
            yield Reason(f"Completes a triple of {self._name}.", "triple", changed(self._view, self._mute, owned[0]))
        elif owned:
            text = f"Makes a pair of {self._name}, one short of a triple."
            yield Reason(text, "pair", changed(self._view, self._mute, *owned))

    def _kin(self) -> Iterator[Reason]:
        """The minions of a type that its text names."""
        view, text = self._view, text_of(self._card, self._rules)
        for tribe in (tribe for tribe in self._rules.types if tribe.capitalize() in text):
            others = (slot for slot in self._comparison.kept() if slot != self._slot)
            kin = [slot for slot in others if tribe in types_of(card_at(view, slot), self._rules)]
            if len(kin) > 1:
                without = changed(view, partial(without_type, tribe=tribe), *kin)
                yield Reason(f"{self._name} works with your {spelled(len(kin))} {plural(tribe)}.", "kin", without)

    def _partners(self) -> Iterator[Reason]:
        """Cards in play whose text asks for such a card."""
        view, found = self._view, dict[str, list[Slot]]()
        for slot in (*slots(view, "trinkets"), *self._comparison.kept()):
            other = card_at(view, slot)
            if other.card != self._card.card and _asks_for(other, self._card, self._rules):
                found.setdefault(self._comparison.name(other), []).append(slot)
        for name, where in list(found.items())[:_MOST_PARTNERS]:
            yield Reason(f"{self._name} works with your {name}.", "partner", changed(view, self._mute, *where))

    def _gift(self) -> Iterator[Reason]:
        if self._view.choice and self._view.choice.kind == "dark_gift" and self._card.attached:
            gift = Card(card=self._card.attached[0])
            bare = changed(self._view, lambda card: Card(card=card.card), self._slot)
            yield Reason(f"It comes with {self._comparison.name(gift)}{self._quote(gift)}", "gift", bare)

    def _body(self) -> Iterator[Reason]:
        attack, health = stats_of(self._card, self._rules)
        if not self._is_minion or self._slot.row == "board":
            return
        offered = [card for card in row_of(self._view, self._slot.row) if card is not self._card] * self._is_new
        board, others = ([sum(stats_of(card, self._rules)) for card in row] for row in (self._view.us.board, offered))
        keywords, size = [keyword(word) for word in keywords_of(self._card, self._rules)], attack + health
        smaller = sum(other < size for other in board)
        text = f"{self._name} adds {article(attack)} {attack}/{health} body" + f" with {listed(keywords)}" * bool(
            keywords
        )
        if others and size > max(others):
            text += ", the biggest on offer"
        elif len(board) > 2 and 2 * smaller > len(board):
            text += f", bigger than {'all' if smaller == len(board) else spelled(smaller)} of your minions"
        elif not keywords and size * len(board) < sum(board) / 2:
            return
        yield Reason(f"{text}.", "body", changed(self._view, shrunk, self._slot))

    def _told(self, reason: Reason, use: Use) -> Reason:
        """What its text does: at once, turn after turn, or else as it is printed."""
        if self._rules.fidelity(self._card.card) == "unmodelled":
            return Reason(f"{self._name} is only guessed at, since its effect is not modelled.", "unmodelled")
        gifts, kind = use.gifts(), self._comparison.aim.kind
        at_once = [f"gives {gives(gifts)}"] if gifts else []
        lasting = self._each_turn(use.afters[0]) if kind in ("buy", "choose", "play") else []
        if at_once or lasting:
            return reason._replace(text=f"{self._name} {', and then '.join(at_once + lasting)}.")
        quote = self._quote(self._card)
        return reason._replace(text=self._name + (quote if quote != "." else " counts for its effect."))

    def _each_turn(self, after: View) -> list[str]:
        view, card = self._view, self._card.card
        if "sell this" in text_of(self._card, self._rules):
            return []
        if all(other.card != card for other in (*after.us.board, *after.us.trinkets)):
            return []
        foes = believed_opponents(view)
        # The seat must live through the fight, and meet a board that sets off what acts in fights.
        later = with_life(with_next_board(replace(after, choice=None), foes[len(foes) // 3], health=99), 99)
        found = yield_of(self._comparison.net, later, card, _YIELD_DRAWS)
        brought = [f"{about(found.stats)} stats"] * (found.stats >= 2)
        brought += [counted(round(found.cards), "card")] * (found.cards > 0.5)
        brought += [f"{round(found.gold)} Gold"] * (found.gold > 0.5)
        return [f"brings about {listed(brought)} a turn"] if brought else []

    def _quote(self, card: Card) -> str:
        text = _ability(card, self._rules)
        return f": “{text}”" if 0 < len(text) <= _LONGEST_QUOTE else "."
