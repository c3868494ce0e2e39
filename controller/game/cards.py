"""Converts an entity of the log into a `Card`."""

from functools import cache

from hearthstone.enums import CardType, GameTag, Zone
from msgspec.structs import replace

from controller.game.enchantments import attachments, granted_keywords, stat_slots
from controller.game.entities import Entities, Entity
from controller.game.gates import gate_notes
from controller.game.memory import HELD, notes, unenchanted_texts
from sim import Card, catalog
from sim.cards.quests.goals import DUO_TYPES, PROGRESS
from sim.catalog import KEYWORD_TAGS, NUMBER_TAGS, TRIBE_TAGS
from sim.language import has
from sim.needs import Needs
from sim.view import Keyword, Tribe

_ALL_TRIBES = 26
SPELL_BONUS_TAGS = GameTag.TAVERN_SPELL_ATTACK_INCREASE, GameTag.TAVERN_SPELL_HEALTH_INCREASE


def hero_id(hero: Entity) -> str:
    """Returns the hero's card id without its skin.

    The log's own link covers skins that are newer than the card data.
    """
    parent = catalog().by_dbf(hero[GameTag.BACON_SKIN_PARENT_ID])
    return parent.id if parent else catalog().base_hero(hero.card)


def tribes(minion: Entity) -> set[Tribe]:
    """Returns a minion's types. The logged type decides, and the card data adds a second one where the two agree."""
    logged = {tribe for tribe, (race, _) in TRIBE_TAGS.items() if minion[GameTag.CARDRACE] in (race, _ALL_TRIBES)}
    facts = catalog().get(minion.card)
    return set(facts.tribes) if facts and logged <= set(facts.tribes) else logged


def to_card(entities: Entities, entity: Entity, cost: int | None = None, costs_health: bool = False) -> Card:
    is_minion = entity.type == CardType.MINION
    enchantments = list(entities.enchantments(entity))
    attached = [*attachments(entities, entity, enchantments), *unenchanted_texts(entities, entity)]
    memory = notes(entities, entity, enchantments)
    for index, (card, own, source) in enumerate(attached):
        counted = gate_notes(entities, source, card) if source else {}
        memory |= {f"{index}.{name}": value for name, value in (own | counted).items() if value}
    found = Card(
        card=entity.card,
        attack=entity[GameTag.ATK] if is_minion else None,
        health=entity.health if is_minion else None,
        keywords=_keywords(entities, entity, enchantments) if is_minion else None,
        attached=tuple(attachment.card for attachment in attached),
        held=_held(entities, entity),
        golden=is_minion and bool(entity[GameTag.PREMIUM]) and not _has_golden_id(entity.card),
        cost=cost,
        costs_health=costs_health,
        frozen=bool(entity[GameTag.FROZEN]),
        used=_is_used(entities, entity),
        numbers=_numbers(entities, entity),
        memory=memory,
        entity=entity.id,
    )
    return _as_quest(found, entity) if entity[GameTag.QUEST] else found


def _keywords(entities: Entities, minion: Entity, enchantments: list[Entity]) -> tuple[Keyword, ...]:
    """Returns a minion's keywords. One with no known tag is read from the texts of the minion and its enchantments."""
    tagged = tuple(keyword for keyword, tag in KEYWORD_TAGS.items() if minion[tag])
    facts = entities.cards.get(minion.card)
    written = granted_keywords(enchantments, False) | granted_keywords(enchantments, True)
    written.update(facts.keywords if facts else ())
    return (*tagged, *sorted(written - KEYWORD_TAGS.keys()))


def _numbers(entities: Entities, entity: Entity) -> tuple[int, ...] | None:
    """Returns the card's script numbers, less the player's bonus to Tavern spells, which the rules add themselves."""
    facts = entities.cards.get(entity.card)
    if facts and facts.is_preview and not entities.simulated:
        return None
    numbers = [entity[tag] for tag in NUMBER_TAGS]
    if not entity.tags.keys() & NUMBER_TAGS:
        return tuple(numbers) if facts and _only_counts_down(entities.needs, facts.id) else None
    if facts and facts.type == CardType.BATTLEGROUND_SPELL:
        for slot, stat in stat_slots(facts.text).items():
            if extra := entities.us[SPELL_BONUS_TAGS[stat]]:
                numbers[slot] = max(numbers[slot] - extra, min(numbers[slot], facts.numbers[slot]))
    return tuple(numbers)


@cache
def _only_counts_down(needs: Needs, card: str) -> bool:
    """Returns whether all the card's printed numbers can run out. A new entity has no tag for a number that is 0."""
    facts = needs.cards[card]
    own = (need for need in needs.of(card) if need.kind == "number" and not need.text.is_given)
    # A minion's other numbers only grow.
    falling = (need for need in own if need.gate or facts.type != CardType.MINION)
    counted = {needs.logged_slot(card, int(need.name[1:])) for need in falling}
    printed = {slot for slot, number in enumerate(facts.numbers) if number}
    return bool(printed) and printed <= counted


def _held(entities: Entities, holder: Entity) -> tuple[Card, ...]:
    find, exact = HELD.get(catalog().plain(holder.card), (None, False))
    if not find or holder[GameTag.CONTROLLER] != entities.us[GameTag.CONTROLLER]:
        return ()
    cards = find(entities, holder)
    return tuple(to_card(entities, card) if exact else Card(card=catalog().plain(card.card)) for card in cards)


def _as_quest(card: Card, quest: Entity) -> Card:
    """Returns the card with the quest's goal, progress and Reward. A quest's script numbers name minion types."""
    named = quest[GameTag.TAG_SCRIPT_DATA_NUM_1], quest[GameTag.TAG_SCRIPT_DATA_NUM_2]
    types = sum(has.TYPES[tribe].mask for tribe, (race, _) in TRIBE_TAGS.items() if race in named)
    notes = {f"n{PROGRESS}": quest[GameTag.QUEST_PROGRESS], f"n{DUO_TYPES}": types}
    reward = catalog().by_dbf(quest[GameTag.QUEST_REWARD_DATABASE_ID])
    return replace(
        card,
        numbers=(quest[GameTag.QUEST_PROGRESS_TOTAL], 0, 0, 0, 0, 0),
        held=(Card(card=reward.id),) if reward else (),
        memory={name: value for name, value in notes.items() if value},
    )


def _has_golden_id(card: str) -> bool:
    return catalog().plain(card) != card or card.endswith("_G") or card.startswith("TB_BaconUps")


def _is_used(entities: Entities, entity: Entity) -> bool:
    if entity.type == CardType.HERO_POWER:
        # A fight readies every power, so only the second tag says that one was armed for it.
        return bool(entity[GameTag.EXHAUSTED] or (entities.in_fight() and entity[GameTag.BACON_HERO_POWER_ACTIVATED]))
    # An entity that is made while its Activate is spent has no such tag.
    text, ours = entities.needs.text(entity.card), entity[GameTag.CONTROLLER] == entities.us[GameTag.CONTROLLER]
    expected = ours and entity[GameTag.ZONE] == Zone.PLAY and text and text.has_hook("activate")
    return entity.tags.get(GameTag.INTERACTABLE_OBJECT, 0 if expected and not entities.in_fight() else None) == 0
