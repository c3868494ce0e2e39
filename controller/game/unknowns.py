"""Names the minion types, keywords and kinds of offer in a decision that Tapster does not know."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import Any

from hearthstone.enums import CardType, ChoiceType, GameTag, Race

from controller.formats.stream import UnknownValue
from controller.game.announced import deity_of
from controller.game.buttons import button_kind
from controller.game.entities import Entities, Entity
from sim.catalog import TRIBE_TAGS

_KNOWN_TYPES = {Race.INVALID, Race.ALL, *(race for race, _ in TRIBE_TAGS.values())}
_KNOWN_OFFERS = {
    *(CardType.INVALID, CardType.MINION, CardType.SPELL, CardType.BATTLEGROUND_SPELL, CardType.BATTLEGROUND_TRINKET),
    *(CardType.HERO, CardType.HERO_POWER, CardType.BATTLEGROUND_QUEST_REWARD),
}
# The card data prints keywords in bold. These are the bold words of Seasons 14 and 15, without their endings.
_KNOWN_BOLD = re.compile(
    r"\b(Activate|Avenge|Battlecr|Blood|Bonus Keyword|Bount|Budd|Casts When Bought|Choose One|Chromadrake|Dark Gift"
    r"|Deathrattle|Deit|Discover|Divine Shield|Echo|Fodder|Freeze|Frozen|Gem|Golden|Immune|Magneti|Mega-Windfury"
    r"|Mission|Pass|Poisonous|Quest|Rall|Reborn|Refresh|Resilient|Secret|Spellcraft|Start of Combat|Stealth|Taunt|Tier"
    r"|Timewarp|Trinket|Unplayable|Venomous|Windfury)\w*"
)


def unknowns(entities: Entities, shop: list[Entity], options: Any, choices: Any) -> tuple[str, ...]:
    """Returns phrases such as "minion type Totem", for the cards that we have or are offered.

    Args:
        entities: The game.
        shop: The cards on sale.
        options: The client's open Options packet, or None.
        choices: The client's open Choices packet, or None.
    """
    offered = [*shop, *(entities[id] for id in (choices.choices if choices else ()))]
    cards = [*offered, *entities.board(entities.us), *entities.hand()]
    found = [f"minion type {name}" for card in cards for name in _types(entities, card)]
    for card in cards:
        for text in (card, *entities.enchantments(card)):
            facts = entities.cards.get(text.card)
            found += (f"keyword {name}" for name in (_keywords(facts.text) if facts else ()))
    found += (
        f"offer of {_name(card.tags[GameTag.CARDTYPE], CardType)}" for card in offered if card.type not in _KNOWN_OFFERS
    )
    if choices and choices.type not in (ChoiceType.MULLIGAN, ChoiceType.GENERAL):
        found.append(f"offer of kind {_name(choices.type, ChoiceType)}")
    if choices and choices.type != ChoiceType.MULLIGAN and choices.min > 1:
        found.append(f"offer with {choices.min} picks")
    for option in options.options if options else ():
        button = entities[option.entity or 0]
        if option.error is None and button.type == CardType.GAME_MODE_BUTTON and not button_kind(button):
            found.append(f"button {entities.cards.name(button.card)}")
    if anomaly := entities.game[GameTag.BACON_GLOBAL_ANOMALY_DBID]:
        facts = entities.cards.by_dbf(anomaly)
        found.append(f"Anomaly {facts.name}" if facts else f"Anomaly no. {anomaly}")
    if (deity := entities.game[GameTag.BACON_GLOBAL_OLD_GOD_DBID]) and not deity_of(deity):
        found.append(f"Deity no. {deity}")
    return tuple(dict.fromkeys(found))


def _types(entities: Entities, card: Entity) -> Iterator[str]:
    facts = entities.cards.get(card.card)
    race = card.tags.get(GameTag.CARDRACE) or (facts.tag(GameTag.CARDRACE) if facts else 0)
    if card.type == CardType.MINION and race not in _KNOWN_TYPES:
        yield _name(race, Race)


@cache
def _keywords(text: str) -> list[str]:
    bold = (" ".join(re.sub(r"<.*?>|_", " ", part).split()) for part in re.findall(r"<b>(.*?)</b>", text, re.DOTALL))
    return [
        name for part in bold for name in re.findall(r"[A-Z][a-z']+(?:[ -][A-Z][a-z']+)*", _KNOWN_BOLD.sub(",", part))
    ]


def _name(value: int, known: type[IntEnum]) -> str:
    """Returns the client's word for the value, such as "Totem", or else its number."""
    names = {member.value: member.name for member in known}
    word = value.name if isinstance(value, UnknownValue) else names.get(value)
    return word.removeprefix("BATTLEGROUND_").replace("_", " ").title() if word else f"no. {value}"
