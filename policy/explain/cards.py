"""Finds the reasons for buying, picking or playing a card."""

import re
from collections.abc import Iterator
from functools import partial
from typing import get_args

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
from policy.explain.effects import MoveEffects, gives
from policy.explain.words import about, article, counted, keyword, listed, plural, spelled
from policy.ordering import believed_opponents
from sim import Card, Rules, View
from sim.view import Tribe
from sim.what_if import spar_in_order, yield_of

# A pattern for a mechanic that one card's text may use, and a pattern for the text of a card that has the mechanic.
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
# A Battlecry is over once its minion is in play. It ends at the card's next ability, or with the text.
_BATTLECRY = re.compile(r"Battlecry: .*?(?=[A-Z][\w ]*( \(\d+\))?: |Whenever |After |At the |$)")
# "Get a random Murloc" makes a new card, and does nothing for the Murlocs that the player has.
_NEW_CARD = re.compile(
    r"((?<!you )\b([Gg]et|Discover|[Ss]ummon|Craft) ((?!friendly|your)[\w/-]+ ){0,4}?|random (Golden |Magnetic )?)"
    rf"({'|'.join(tribe.capitalize() for tribe in get_args(Tribe))})"
)
# Such a text does nothing with the cards that are on the board already.
_NEEDS_A_PLAY = re.compile(r"you (play|summon|buy|cast|discard)|Battlecr")
_ACTS_IN_FIGHTS = re.compile(r"Deathrattle|Rally|Avenge|[Cc]ombat|attacks|Divine Shield|\bHas \+")
# The effort of `spar_in_order` for measuring a card's effect on the next fight, which comes to a few hundred fights.
# A smaller gain than this in the chance to win may be noise.
_FIGHT_RUNS, _LEAST_WIN_GAIN = 4, 0.075
_MOST_REASONS, _MOST_PARTNERS, _YIELD_DRAWS, _LONGEST_QUOTE = 3, 3, 3, 140
# In a close call, a cause this small is still the best explanation there is.
_FAINT_SHRINK = 0.003
# Types and the opponent also affect the rest of the turn, so a small effect on one move often vanishes in the whole.
_CLEAR_SHRINK = 0.04


def text_of(card: Card, rules: Rules) -> str:
    facts = rules.facts(card.card)
    return facts.with_numbers(card.numbers).plain_text if facts else ""


def _ability(card: Card, rules: Rules) -> str:
    """Returns a card's text without the keywords at its start."""
    return _KEYWORDS.sub("", text_of(card, rules))


def owned_copies(view: View, card: str, rules: Rules, but: Slot | None = None) -> list[Slot]:
    """Returns the owned copies that could make a triple with this card."""
    facts = rules.facts(card)
    if not (facts and facts.health) or facts.is_golden:
        return []
    owned = (slot for slot in slots(view, "board", "hand") if slot != but)
    return [slot for slot in owned if (other := card_at(view, slot)).card == card and not other.golden]


def _acts_on_type(text: str, tribe: Tribe) -> bool:
    """Returns whether a text does something with the player's minions of a type, other than make a new one."""
    return bool(re.search(rf"\b{tribe.capitalize()}s?\b", _NEW_CARD.sub("", text)))


def _works_with(in_play: Card, other: Card, rules: Rules) -> bool:
    """Returns whether the text of a card in play can still act on, or be triggered by, the other card."""
    text, facts = _BATTLECRY.sub("", _ability(in_play, rules)).partition("Choose One -")[0], rules.facts(other.card)
    supplied = text_of(other, rules)
    if facts and facts.tier and not facts.health:
        supplied = "Spell that gives stats" if re.search(r"\+\d", supplied) else "Spell"
    asked = re.sub(r"Battlecry and|(Deathrattle|Rally):|gain Divine Shield", "", text)
    return any(_acts_on_type(text, tribe) for tribe in types_of(other, rules)) or any(
        re.search(word, asked) and re.search(supply, supplied) for word, supply in _MECHANICS.items()
    )


class CardCauses:
    """Proposes the causes that the cards' texts allow, and keeps those that the comparison confirms."""

    def __init__(self, comparison: Comparison, slot: Slot) -> None:
        self._comparison, self._slot = comparison, slot
        self._view, self._rules = comparison.view, comparison.rules
        self._card = card_at(self._view, slot)
        self._name, self._is_minion = comparison.name(self._card), stats_of(self._card, self._rules)[1] > 0
        self._mute = partial(without_text, rules=self._rules)
        self._is_new = slot.row in ("shop", "choice")

    def reasons(self) -> list[Reason]:
        """Returns the confirmed reasons, most important first."""
        comparison = self._comparison
        copies = comparison.weighed(self._copies())
        if copies and copies[0][1].cause == "triple":
            return [copies[0][1], *comparison.confirmed(stakes.against_levelling(comparison))]
        effects = MoveEffects(comparison)
        fights = [*stakes.fight(comparison, effects), *stakes.against_levelling(comparison)]
        # `_describe_text` words it later, because that is too slow to do for a cause that may not be confirmed.
        text = Reason("", "text", changed(self._view, self._mute, self._slot))
        # A spell, a trinket or a power is nothing but its text, and so is an Activate.
        is_all_text = comparison.aim.kind == "activate" or not self._is_minion
        is_modelled = self._rules.fidelity(self._card.card) != "unmodelled"
        has_text = is_modelled and bool(_ability(self._card, self._rules) or effects.gifts())
        own = [*self._gift(), *self._body(), *[text] * (has_text and not is_all_text)]
        synergies = [*comparison.weighed(self._partners()), *comparison.weighed(self._same_type(), _CLEAR_SHRINK)]
        weighed = [*copies, *synergies[:1], *comparison.weighed(fights, _CLEAR_SHRINK)[:1]]
        weighed += comparison.weighed(own)
        if not weighed:
            weighed = comparison.weighed([*self._copies(), *own], _FAINT_SHRINK)[:1]
        found = [text] * is_all_text + [reason for _, reason in sorted(weighed, key=lambda one: -one[0])]
        if not found and (stats := effects.set_off()):
            return [Reason(f"Playing {self._name} sets off your other cards, for {stats}.", "effect")]
        return [self._describe_text(reason, effects) if reason is text else reason for reason in found[:_MOST_REASONS]]

    def _copies(self) -> Iterator[Reason]:
        """Yields a reason if the card makes a pair or a triple."""
        owned = owned_copies(self._view, self._card.card, self._rules) if self._is_new and not self._card.golden else []
        if len(owned) > 1:
            yield Reason(f"Completes a triple of {self._name}.", "triple", changed(self._view, self._mute, owned[0]))
        elif owned:
            text = f"Makes a pair of {self._name}, one short of a triple."
            yield Reason(text, "pair", changed(self._view, self._mute, *owned))

    def _same_type(self) -> Iterator[Reason]:
        """Yields a reason for each minion type that the card's text acts on, if the board has two or more."""
        view, text = self._view, text_of(self._card, self._rules)
        for tribe in (tribe for tribe in self._rules.types if _acts_on_type(text, tribe)):
            others = (slot for slot in self._comparison.kept() if slot != self._slot)
            kin = [slot for slot in others if tribe in types_of(card_at(view, slot), self._rules)]
            if len(kin) > 1:
                without = changed(view, partial(without_type, tribe=tribe), *kin)
                yield Reason(f"{self._name} works with your {spelled(len(kin))} {plural(tribe)}.", "kin", without)

    def _partners(self) -> Iterator[Reason]:
        """Yields a reason for each card in play whose text works with this card."""
        view, found = self._view, dict[str, list[Slot]]()
        for slot in (*slots(view, "trinkets"), *self._comparison.kept()):
            other = card_at(view, slot)
            if other.card != self._card.card and _works_with(other, self._card, self._rules):
                found.setdefault(self._comparison.name(other), []).append(slot)
        for name, where in list(found.items())[:_MOST_PARTNERS]:
            yield Reason(f"{self._name} works with your {name}.", "partner", changed(view, self._mute, *where))

    def _gift(self) -> Iterator[Reason]:
        if self._view.choice and self._view.choice.kind == "dark_gift" and self._card.attached:
            gift = Card(card=self._card.attached[0])
            bare = changed(self._view, lambda card: Card(card=card.card), self._slot)
            yield Reason(f"It comes with {self._comparison.name(gift)}{self._quote(gift)}", "gift", bare)

    def _body(self) -> Iterator[Reason]:
        """Yields a reason for the minion's stats and keywords, unless they are small for this board."""
        attack, health = stats_of(self._card, self._rules)
        if not self._is_minion or self._slot.row == "board":
            return
        offered = [card for card in row_of(self._view, self._slot.row) if card is not self._card] * self._is_new
        board, others = ([sum(stats_of(card, self._rules)) for card in row] for row in (self._view.us.board, offered))
        keywords, size = [keyword(word) for word in keywords_of(self._card, self._rules)], attack + health
        smaller = sum(other < size for other in board)
        text = f"{self._name} adds {article(attack)} {attack}/{health} body"
        if keywords:
            text += f" with {listed(keywords)}"
        if others and size > max(others):
            text += ", the biggest on offer"
        elif len(board) > 2 and 2 * smaller > len(board):
            text += f", bigger than {'all' if smaller == len(board) else spelled(smaller)} of your minions"
        elif not keywords and size * len(board) < sum(board) / 2:
            return
        yield Reason(f"{text}.", "body", changed(self._view, shrunk, self._slot))

    def _describe_text(self, reason: Reason, effects: MoveEffects) -> Reason:
        """Words the reason for the card's text: what it gives at once and each turn, or else where it acts."""
        if self._rules.fidelity(self._card.card) == "unmodelled":
            return Reason(f"{self._name} is a guess, because Tapster does not know its effect.", "unmodelled")
        gifts, kind = effects.gifts(), self._comparison.aim.kind
        at_once = [f"gives {gives(gifts)}"] if gifts else []
        lasting = self._each_turn(effects.afters[0]) if kind in ("buy", "choose", "play") else []
        if at_once or lasting:
            return reason._replace(text=f"{self._name} {', and then '.join(at_once + lasting)}.")
        if (wins := self._win_gain(effects.afters[0])) >= _LEAST_WIN_GAIN:
            claim = f"'s effect adds about {5 * round(20 * wins)} points to your chance to win"
        elif names := self._cards_it_acts_on():
            claim = f"'s effect applies to your {listed(names[:_MOST_PARTNERS])}"
        else:
            claim = " is advised for its effect"
        return reason._replace(text=f"{self._name}{claim}{self._quote(self._card)}")

    def _cards_it_acts_on(self) -> list[str]:
        """Returns the names of the player's other cards that this card's text works with."""
        needs_a_play = _NEEDS_A_PLAY.search(_ability(self._card, self._rules))
        owned = [*([] if needs_a_play else self._comparison.kept()), *slots(self._view, "hand")]
        others = (card_at(self._view, slot) for slot in owned if slot != self._slot)
        found = (self._comparison.name(other) for other in others if _works_with(self._card, other, self._rules))
        return list(dict.fromkeys(found))

    def _win_gain(self, after: View) -> float:
        """Returns how much a minion's text adds to the chance to win the next fight, by simulating it both ways."""
        board = after.us.board
        at = max((at for at, card in enumerate(board) if card.card == self._card.card), default=None)
        if at is None or not _ACTS_IN_FIGHTS.search(_ability(self._card, self._rules)):
            return 0
        foes, order = believed_opponents(self._view), list(range(len(board)))
        views = after, changed(after, self._mute, Slot("board", at))
        with_text, without = (spar_in_order(view, foes, order, _FIGHT_RUNS, self._rules).win for view in views)
        return with_text - without

    def _each_turn(self, after: View) -> list[str]:
        """Returns a phrase for what the card's text brings each turn, if it brings anything."""
        view, card = self._view, self._card.card
        if "sell this" in text_of(self._card, self._rules):
            return []
        if all(other.card != card for other in (*after.us.board, *after.us.trinkets)):
            return []
        foes = believed_opponents(view)
        # The player must survive the fight, and meet a board that triggers the effects that act in fights.
        later = with_life(with_next_board(replace(after, choice=None), foes[len(foes) // 3], health=99), 99)
        found = yield_of(self._comparison.net, later, card, _YIELD_DRAWS)
        parts = [f"{about(found.stats)} stats"] * (found.stats >= 2)
        parts += [counted(round(found.cards), "card")] * (found.cards > 0.5)
        parts += [f"{round(found.gold)} Gold"] * (found.gold > 0.5)
        return [f"brings about {listed(parts)} a turn"] if parts else []

    def _quote(self, card: Card) -> str:
        text = _ability(card, self._rules)
        return f": “{text}”" if 0 < len(text) <= _LONGEST_QUOTE else "."
