"""Reads what enchantments add to a card or a player beyond stats: abilities, and bonuses that end with the turn."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, get_args

from hearthstone.enums import GameTag

from controller.game.entities import Entities, Entity
from controller.game.gates import gate_notes
from sim import Card, catalog
from sim.catalog import NUMBER_TAGS, Facts
from sim.needs import Needs, Text
from sim.view import Keyword

__all__ = ["FODDER_QUEUE", "GIFT", "enchantment_of", "gift_enchantment", "grant_of", "stat_slots"]

GIFT = "BG36_MidGameEffect_000t"
_GIFT_ENCHANTMENT = re.compile(rf"({GIFT}\d*t?)(e\d*)")
# A gift's other enchantments only hold stats.
_GIFT_SUFFIXES = {f"{GIFT}{n}": ("e2",) for n in ("", 2, 3, 4, 5, 7, 9, 10)} | {f"{GIFT}11": ("e", "e2")}
BORROWED_GIFTS = {"EDR_100t13e": f"{GIFT}13"}
_ABILITY_TEXT = re.compile(r"(Deathrattle|Rally|Start of Combat|Avenge \(.*?\)):|\b(At the|Whenever|After) ")
_SUFFIXES = ("e", "e2", "e3", "te")
# A client writes abilities on these hooks into an enchantment, which the player can read on the minion.
_WRITTEN_HOOKS = frozenset(("deathrattle", "rally", "avenge", "combat_start", "turn_start", "turn_end"))
# It holds one number for each coming Refresh.
FODDER_QUEUE = "BG35_150pe"
# Its text has no numbers. The first is the Attack that Vol'jin has lent.
_SPIRIT_GAINED = "BG20_HERO_201p2e2"
_AMOUNT = r"\+(\{\d\}|\d+)"
_BOTH_STATS, _ATTACK, _HEALTH = (re.compile(_AMOUNT + rest) for rest in (f"/{_AMOUNT}", " Attack", " Health"))


class Attachment(NamedTuple):
    """An entry of `Card.attached`, with its notes and the enchantment that shows it."""

    card: str
    notes: dict[str, int]
    enchantment: Entity | None = None


class Grant(NamedTuple):
    """What an enchantment's text gives. Each stat is a number or a slot such as "{0}"."""

    stats: tuple[str, str]
    keywords: tuple[Keyword, ...]
    until_next_turn: bool


def _template(card: str) -> str:
    facts = catalog().get(card)
    return _without_markup(facts.text if facts else "")


def _without_markup(text: str) -> str:
    """Strips a card text's markup, and writes "{0}" for the "@" that stands for the first number."""
    text = re.sub(r"</?[bi]>|\[x\]", "", text)
    return " ".join(text.replace("+@", "+{0}").replace("_", " ").split())


@cache
def slots_in_text(card: str) -> list[int]:
    return [slot for slot in range(len(NUMBER_TAGS)) if f"{{{slot}}}" in _template(card)]


@cache
def stat_slots(text: str) -> dict[int, int]:
    """Maps each number slot that a text gives as a stat to 0 for Attack or 1 for Health."""
    text = _without_markup(text)
    found: dict[int, int] = {}
    pairs = [*_BOTH_STATS.findall(text), *((a, "") for a in _ATTACK.findall(text))]
    for pair in (*pairs, *(("", health) for health in _HEALTH.findall(text))):
        found |= {int(amount[1]): stat for stat, amount in enumerate(pair) if amount.startswith("{")}
    return found


@cache
def grant_of(enchantment: str) -> Grant:
    """Reads the stats and keywords that an enchantment gives. A text that is an ability gives none by itself."""
    text = "" if _ABILITY_TEXT.search(_template(enchantment)) else _template(enchantment)
    both, attack, health = _BOTH_STATS.search(text), _ATTACK.search(text), _HEALTH.search(text)
    stats = (both[1], both[2]) if both else (attack[1] if attack else "0", health[1] if health else "0")
    keywords = tuple(keyword for keyword in get_args(Keyword) if keyword.replace("_", " ").title() in text)
    return Grant(("{0}", "0") if enchantment == _SPIRIT_GAINED else stats, keywords, "until next turn" in text)


def temporary_stats(enchantments: Sequence[Entity]) -> list[int]:
    total = [0, 0]
    for enchantment in enchantments:
        grant = grant_of(enchantment.card)
        for stat, amount in enumerate(grant.stats if grant.until_next_turn else ()):
            total[stat] += enchantment[NUMBER_TAGS[int(amount[1])]] if amount.startswith("{") else int(amount)
    return total


def granted_keywords(enchantments: Sequence[Entity], until_next_turn: bool) -> set[Keyword]:
    found: set[Keyword] = set()
    for enchantment in enchantments:
        grant = grant_of(enchantment.card)
        if grant.until_next_turn == until_next_turn:
            magnet = _magnet(enchantment)
            found.update(grant.keywords, magnet.keywords if magnet else ())
    return found


def _magnet(enchantment: Entity) -> Facts | None:
    """Returns the minion that was magnetized, if the enchantment comes from one."""
    creator = catalog().by_dbf(enchantment[GameTag.CREATOR_DBID]) if enchantment[GameTag.MAGNETIC] else None
    return creator if creator and (creator.tag(GameTag.MAGNETIC) or creator.opens_with("Magnetic")) else None


def attachments(entities: Entities, host: Entity, enchantments: Sequence[Entity]) -> list[Attachment]:
    needs = entities.needs
    found = [Attachment(card, _notes(needs, card, e), e) for e in enchantments if (card := _ability(entities, e))]
    # A minion on offer only points at its gift.
    offered = entities[host[GameTag.DARK_GIFT_ENTITY]]
    if offered.card.startswith(GIFT) and all(one.card != offered.card for one in found):
        found.append(Attachment(offered.card, _shown(offered)))
    return found


def gift_enchantment(gift: str) -> str:
    """Returns the id of the enchantment by which a log shows a Dark Gift."""
    borrowed = (enchantment for enchantment, own in BORROWED_GIFTS.items() if own == gift)
    return next(borrowed, gift + _GIFT_SUFFIXES.get(gift, ("e",))[0])


@cache
def enchantment_of(needs: Needs, text: Text) -> str | None:
    """Returns the enchantment that shows a given text. For an announced card it is inferred from the card's id."""
    owner = text.owner.id
    if text.enchantment or text.on_player or not needs.is_announced(owner) or len(needs.texts(owner)) > 2:
        return text.enchantment
    known = [owner + suffix for suffix in _SUFFIXES if owner + suffix in needs.cards]
    if known:
        return next((card for card in known if _ABILITY_TEXT.search(_template(card))), None)
    return owner + _SUFFIXES[0] if any(_WRITTEN_HOOKS.intersection(one.hooks) for one in text.abilities) else None


@cache
def _inferred_text(needs: Needs, enchantment: str) -> Text | None:
    given = needs.texts(re.sub(r"t?e\d?$", "", enchantment))[1:]
    return next((text for text in given if not text.enchantment and enchantment_of(needs, text) == enchantment), None)


def _ability(entities: Entities, enchantment: Entity) -> str | None:
    """Returns the gift, magnetized minion or text that an enchantment adds, if it is more than stats and keywords."""
    needs, card = entities.needs, enchantment.card
    if gift := _GIFT_ENCHANTMENT.fullmatch(card):
        return gift[1] if gift[2] in _GIFT_SUFFIXES.get(gift[1], ("e",)) else None
    if card in BORROWED_GIFTS:
        return BORROWED_GIFTS[card]
    if enchantment[GameTag.MAGNETIC]:
        return magnet.id if (magnet := _magnet(enchantment)) else card
    # Card data that is older than the client lacks the enchantment, and knows its maker by a preview's id.
    maker = entities[enchantment[GameTag.CREATOR]].card
    if text := _inferred_text(needs, card if card in needs.cards or not maker else maker + _SUFFIXES[0]):
        return text.id
    return card if enchantment[GameTag.DEATHRATTLE] or _is_ability(needs, card) else None


@cache
def _is_ability(needs: Needs, enchantment: str) -> bool:
    return bool(_ABILITY_TEXT.search(_template(enchantment)) or needs.text(enchantment))


def _shown(entity: Entity) -> dict[str, int]:
    return {f"n{slot}": number for slot in slots_in_text(entity.card) if (number := entity[NUMBER_TAGS[slot]])}


def _notes(needs: Needs, ability: str, enchantment: Entity) -> dict[str, int]:
    """Returns an attached ability's numbers.

    A magnetized minion's stay as printed, since its enchantment reorders them.
    """
    if enchantment[GameTag.MAGNETIC]:
        return {}
    text = needs.text(ability)
    if not (text and text.is_given):
        return _shown(enchantment)
    # Stats that the giver works out, or that no known text places, come first.
    slots = range(min(len(text.numbers), 2) if _template(enchantment.card) else 2)
    logged = {f"n{slot}": number for slot in slots if (number := enchantment[NUMBER_TAGS[slot]])}
    return given_notes(needs, text, _giver(needs, text, enchantment)) | logged | _shown(enchantment)


def _giver(needs: Needs, text: Text, enchantment: Entity) -> str:
    """Returns the card that made the enchantment, which may be golden, or else the text's own card."""
    creator = catalog().by_dbf(enchantment[GameTag.CREATOR_DBID])
    gives_it = creator and any(
        own is text or (own.enchantment and own.enchantment == text.enchantment) for own in needs.texts(creator.id)
    )
    return creator.id if creator and gives_it else text.owner.id


def given_notes(needs: Needs, text: Text, giver: str) -> dict[str, int]:
    """Returns the numbers with which a given text starts, as far as the card that gives it prints them."""
    numbers, is_golden = list(needs.numbers(giver)), needs.cards[giver].is_golden
    for slot, amount in enumerate(text.numbers):
        match amount.data:
            case {"const": int(value)}:
                numbers[slot] = value
            case {"golden": [int(plain), int(golden)]}:
                numbers[slot] = golden if is_golden else plain
            case _ if not text.on_player:
                numbers[slot] = 0
    notes = {f"n{slot}": number for slot, number in enumerate(numbers)} | {"golden": int(is_golden)}
    notes = {name: value for name, value in notes.items() if name in text.reads and value}
    return notes | ({"temporary": 1} if text.until_next_turn else {})


def lasting_effect(card: str, notes: dict[str, int], entity: int = 0) -> Card:
    numbers = tuple(notes.pop(f"n{slot}", 0) for slot in range(len(NUMBER_TAGS)))
    return Card(card=card, numbers=numbers if any(numbers) else None, memory=notes, entity=entity)


def lasting_effects(entities: Entities, player: Entity) -> Iterator[Card]:
    """Yields the player's enchantments that a definition names in `do.lasting`. Most others are bookkeeping."""
    needs = entities.needs
    for enchantment in entities.enchantments(player):
        text = needs.by_enchantment.get(enchantment.card)
        if enchantment.card == FODDER_QUEUE:
            yield from _queued_fodder(enchantment)
        elif text and text.on_player:
            slots = {*range(len(text.numbers)), *slots_in_text(enchantment.card)}
            logged = {f"n{slot}": number for slot in slots if (number := enchantment[NUMBER_TAGS[slot]])}
            yield lasting_effect(
                enchantment.card,
                given_notes(needs, text, _giver(needs, text, enchantment))
                | logged
                | gate_notes(entities, enchantment, text.id),
                enchantment.id,
            )


def _queued_fodder(queue: Entity) -> Iterator[Card]:
    """Yields the queue as lasting effects, each of which adds some Fodders to some Refreshes."""
    coming = [queue[tag] for tag in NUMBER_TAGS]
    for refreshes, (fodders, later) in enumerate(zip(coming, [*coming[1:], 0], strict=True), 1):
        if fodders > later:
            yield lasting_effect(queue.card, {"n0": refreshes, "n1": fodders - later}, queue.id)
