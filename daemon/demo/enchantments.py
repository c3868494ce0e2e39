"""Turns a card's attachments and notes, and a player's lasting effects, into the enchantments that a client logs."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import NamedTuple, get_args

from hearthstone.enums import CardType, GameTag

from controller.game.enchantments import FODDER_QUEUE, GIFT, enchantment_of, gift_enchantment, grant_of
from controller.game.memory import ETERNAL_PORTRAIT, ETERNAL_PORTRAIT_COUNT, IMPRISONED, MARKS, VOID_LOCK
from daemon.demo.power_log import PowerLog, Tags
from sim import Card, Facts, Side, catalog
from sim.catalog import KEYWORD_TAGS, NUMBER_TAGS
from sim.language.nodes import FLAGS
from sim.needs import Needs, Text
from sim.view import Keyword

_TEMPORARY_STATS = "BG23_000e"
# A client adds up like effects in one enchantment.
_REFRESH_BUFF = "BG34_854pe"


class Enchantment(NamedTuple):
    card: str
    tags: Tags = MappingProxyType({})


def number_tags(numbers: Sequence[int]) -> dict[str, int | str]:
    return {GameTag(tag).name: number for tag, number in zip(NUMBER_TAGS, numbers, strict=False)}


class Enchantments:
    """The logged enchantments of one entity."""

    def __init__(self, log: PowerLog, host: int) -> None:
        self._log, self._host = log, host
        self._shown: list[int] = []

    def show(self, enchantments: Sequence[Enchantment]) -> None:
        """Logs the changes that give the entity exactly these enchantments."""
        log, spare, self._shown = self._log, self._shown, []
        for card, tags in enchantments:
            if kept := next((entity for entity in spare if log.cards[entity] == card), 0):
                spare.remove(kept)
                log.set(kept, tags)
            place: Tags = {"CONTROLLER": log.tags[self._host]["CONTROLLER"], "ZONE": "PLAY", "CARDTYPE": "ENCHANTMENT"}
            self._shown.append(kept or log.create(card, {**place, **tags, "ATTACHED": self._host}))
        for gone in spare:
            log.set(gone, {"ZONE": "REMOVEDFROMGAME"})


def notes_under(card: Card, index: int) -> dict[str, int]:
    """Returns the notes of the card's attachment at that index."""
    prefix = f"{index}."
    return {name.removeprefix(prefix): value for name, value in card.memory.items() if name.startswith(prefix)}


def attachment_numbers(needs: Needs, attached: str, notes: Mapping[str, int]) -> list[int]:
    printed = needs.numbers(attached) if attached in needs.cards else (0,) * len(NUMBER_TAGS)
    return [notes.get(f"n{slot}", number) for slot, number in enumerate(printed)]


def on_card(needs: Needs, card: Card) -> list[Enchantment]:
    found = []
    for index, attached in enumerate(card.attached):
        notes = notes_under(card, index)
        found += [*_of_attachment(needs, attached, notes)] * notes.get("stacks", 1)
    return found + list(_of_notes(needs, card))


def _of_attachment(needs: Needs, attached: str, notes: Mapping[str, int]) -> Iterator[Enchantment]:
    numbers, text = number_tags(attachment_numbers(needs, attached, notes)), needs.text(attached)
    if text and text.is_given:
        if enchantment := enchantment_of(needs, text):
            yield Enchantment(enchantment, numbers | _creator(needs, text, notes))
    elif attached.startswith(GIFT):
        yield Enchantment(gift_enchantment(attached), numbers)
    elif (facts := needs.cards.get(attached)) is None:
        return  # a text that only a patch file defines
    elif facts.type == CardType.ENCHANTMENT:
        yield Enchantment(attached, numbers)
    elif is_magnetic(facts):
        yield Enchantment(f"{attached}e", {"MAGNETIC": 1, "CREATOR_DBID": facts.dbf})


def is_magnetic(facts: Facts) -> bool:
    return bool(facts.tag(GameTag.MAGNETIC) or facts.opens_with("Magnetic"))


def _creator(needs: Needs, text: Text, notes: Mapping[str, int]) -> dict[str, int | str]:
    golden = needs.cards.golden(text.owner.id) if notes.get("golden") else None
    return {"CREATOR_DBID": needs.cards[golden or text.owner.id].dbf}


def _of_notes(needs: Needs, card: Card) -> Iterator[Enchantment]:
    notes = card.memory
    if any(stats := [notes.get("temporary_attack", 0), notes.get("temporary_health", 0)]):
        yield Enchantment(_TEMPORARY_STATS, number_tags(stats))
    for keyword in get_args(Keyword):
        if notes.get("temporary_flags", 0) & FLAGS[keyword]:
            yield Enchantment(_granting(keyword, True))
        elif keyword in (card.keywords or ()) and keyword not in (*KEYWORD_TAGS, *needs.cards[card.card].keywords):
            yield Enchantment(_granting(keyword, False))
    marks = {tuple(own.items()): enchantment for enchantment, own in MARKS.items()}
    yield from (Enchantment(enchantment) for own, enchantment in marks.items() if set(own) <= notes.items())
    if notes.get("locked_turns", 0) > 1:
        yield Enchantment(VOID_LOCK if card.attached else IMPRISONED)


@cache
def _granting(keyword: Keyword, until_next_turn: bool) -> str:
    """Returns an enchantment whose text gives that keyword and no fixed stats."""
    grants = {card.id: grant_of(card.id) for card in catalog().battlegrounds() if card.type == CardType.ENCHANTMENT}
    return next(
        card
        for card, grant in grants.items()
        if (grant.keywords, grant.until_next_turn) == ((keyword,), until_next_turn)
        and all(stat == "0" or stat.startswith("{") for stat in grant.stats)
    )


def on_player(needs: Needs, side: Side) -> list[Enchantment]:
    """Returns the enchantments for a player's lasting effects. Effects that a client does not show are left out."""
    found: list[Enchantment] = []
    totals: dict[str, list[int]] = {}
    for effect in side.effects:
        text, stacks = needs.text(effect.card), effect.memory.get("stacks", 1)
        numbers = effect.numbers or (0,) * len(NUMBER_TAGS)
        if not (text and text.is_given and text.enchantment):
            continue
        if shares := summands(text.enchantment, numbers):
            total = totals.get(text.enchantment, [0] * len(shares))
            totals[text.enchantment] = [old + stacks * share for old, share in zip(total, shares, strict=True)]
        else:
            found += [
                Enchantment(text.enchantment, number_tags(numbers) | _creator(needs, text, effect.memory))
            ] * stacks
    for portrait in (card for card in side.trinkets if card.card == ETERNAL_PORTRAIT):
        totals[ETERNAL_PORTRAIT_COUNT] = [portrait.memory.get("n6", 0)]
    return found + [Enchantment(card, number_tags(numbers)) for card, numbers in totals.items()]


def summands(enchantment: str, numbers: Sequence[int]) -> list[int] | None:
    """Returns what one effect adds to an enchantment that sums all like effects, or None if each has its own."""
    if enchantment == FODDER_QUEUE:
        return [numbers[1] * (refresh < numbers[0]) for refresh in range(len(NUMBER_TAGS))]
    return list(numbers) if enchantment == _REFRESH_BUFF else None
