"""Rebuilds `Card.memory`, the state that a definition keeps, from tags, enchantments and the moves seen so far."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from hearthstone.enums import CardType, GameTag, Zone

from controller.game.enchantments import Attachment, given_notes, granted_keywords, temporary_stats
from controller.game.entities import Entities, Entity
from controller.game.gates import gate_notes, printed_flags
from controller.game.moves import moves_since, moves_this_turn
from sim import catalog
from sim.catalog import TRIBE_TAGS
from sim.language.nodes import FLAGS
from sim.needs import Needs

__all__ = [
    "DRONE_DUPLICATOR",
    "ETERNAL_PORTRAIT",
    "ETERNAL_PORTRAIT_COUNT",
    "EXTRA_MAGNETIZATION",
    "GEM_TAGS",
    "IMPRISONED",
    "LOCK_AND_LOAD",
    "MAGNETIZATIONS",
    "MARKS",
    "VOID_LOCK",
]

GEM_TAGS = {"gem_attack": 4270, "gem_health": 4271}
MAGNETIZATIONS, EXTRA_MAGNETIZATION = 3670, 4945
DRONE_DUPLICATOR, LIVING_PRISON, LOCK_AND_LOAD = "BG36_506", "BG36_180", "BG22_HERO_000p_Alt"
_WITHHELD = {"unplayable": 1, "no_triple": 1}
# Enchantments that stand for notes of their card.
MARKS = {
    "BG22_HERO_201pe": _WITHHELD,  # Expedition Plans
    "BG27_HERO_801p2e": _WITHHELD,  # Choose Your Champion
    "BG31_HERO_802pe": _WITHHELD,  # Warp Gate
    "BG31_HERO_811_Buddye2": {"n7": 1},  # Broken Horn's Zerg does not morph
}
IMPRISONED, IMPRISONED_TURNS, VOID_LOCK, VOID_TURN = "TB_BaconShop_HP_068e", 2, "BG36_HERO_101pe", 7
ETERNAL_PORTRAIT, ETERNAL_PORTRAIT_COUNT = "BG36_MagicItem_216", "BG36_MagicItem_216pe"
_GOLDEN_TWINS = 4


def notes(entities: Entities, entity: Entity, enchantments: Sequence[Entity]) -> dict[str, int]:
    """Returns the card's own entries of `Card.memory`."""
    found = _minion_notes(entities, entity, enchantments) if entity.type == CardType.MINION else {}
    found["both_options"] = entity[GameTag.CHOOSE_BOTH]
    for enchantment in enchantments:
        found |= MARKS.get(enchantment.card, {})
    if entity[GameTag.LITERALLY_UNPLAYABLE] and "unplayable" not in found:
        found["locked_turns"] = _locked_turns(entities, entity, enchantments)
    if entity[GameTag.ZONE] == Zone.HAND:
        found |= _twin_notes(entities, entity)
    if entity[GameTag.ZONE] in (Zone.PLAY, Zone.SECRET) and (own := NUMBERS.get(catalog().plain(entity.card))):
        slot, read = own
        found[slot] = _has_need(entities.needs, entity.card, slot) and read(entities, entity)
    if entity.type == CardType.HERO_POWER and not entity[GameTag.EXHAUSTED] and not entities.in_fight():
        found["uses"] = _is_partly_used(entities, entity)
    found |= gate_notes(entities, entity, entity.card)
    return {name: int(value) for name, value in found.items() if value}


def _minion_notes(entities: Entities, minion: Entity, enchantments: Sequence[Entity]) -> dict[str, int]:
    facts = entities.cards.get(minion.card)
    found = {name: minion[tag] for name, tag in GEM_TAGS.items()}
    # A Magnetic minion counts itself.
    found["magnetizations"] = max(minion[MAGNETIZATIONS] - bool(minion[GameTag.MAGNETIC]), 0)
    found["temporary_attack"], found["temporary_health"] = temporary_stats(enchantments)
    passing = granted_keywords(enchantments, True) - granted_keywords(enchantments, False)
    found["temporary_flags"] = sum(FLAGS[keyword] for keyword in passing if not (facts and keyword in facts.keywords))
    found |= {tribe: 1 for tribe, (_, tag) in TRIBE_TAGS.items() if minion[tag] and facts and tribe not in facts.tribes}
    found["no_reward"] = minion[GameTag.PREMIUM] and _has_need(entities.needs, _creator(minion), "no_reward")
    return found


def _creator(entity: Entity) -> str:
    facts = catalog().by_dbf(entity[GameTag.CREATOR_DBID])
    return facts.id if facts else ""


@cache
def _has_need(needs: Needs, card: str, name: str) -> bool:
    return any(need.name == name for need in needs.of(card))


def _is_partly_used(entities: Entities, power: Entity) -> bool:
    """Whether a power of several uses has had some of them."""
    text, presses = entities.needs.text(power.card), moves_this_turn(entities, "hero_power")
    return bool(text and text.has_hook("power_uses")) and any(move.card.id == power.id for move in presses)


def _locked_turns(entities: Entities, card: Entity, enchantments: Sequence[Entity]) -> int:
    """Estimates for how many turns a card is locked, which the log does not say. It is 0 if never playable."""
    facts, marks = catalog().get(card.card), {enchantment.card for enchantment in enchantments}
    if facts and facts.tag(GameTag.LITERALLY_UNPLAYABLE):
        return 0
    opens = VOID_TURN if VOID_LOCK in marks else card.arrived[0] + IMPRISONED_TURNS if IMPRISONED in marks else 0
    return max(opens - entities.turn, 1)


def _siblings(entities: Entities, card: Entity) -> list[Entity]:
    """Returns the cards in hand that came with this one and of which only some can be played, including itself."""
    creator = entities[card[GameTag.CREATOR]]
    if not _has_need(entities.needs, creator.card, "twin"):
        return []
    made = sorted((other for other in entities.hand() if other[GameTag.CREATOR] == creator.id), key=lambda e: e.id)
    if creator.type == CardType.MINION:
        return made
    # A power or a trinket gives a pair each time, and a pair's entities are made together.
    paired: set[Entity] = set()
    for pair in sorted(pairwise(made), key=lambda pair: pair[1].id - pair[0].id):
        if paired.isdisjoint(pair) and pair[0].arrived[0] == pair[1].arrived[0]:
            if card in pair:
                return list(pair)
            paired.update(pair)
    return []


def _twin_notes(entities: Entities, card: Entity) -> dict[str, int]:
    siblings = _siblings(entities, card)
    if len(siblings) < 2:
        return {}
    return {"link": entities.hand().index(siblings[0]) + 1, "twin": len(siblings) < _GOLDEN_TWINS}


def unenchanted_texts(entities: Entities, entity: Entity) -> Iterator[Attachment]:
    """Yields the abilities that a card has been given and that no enchantment shows."""
    giver = entity.card
    if entity[GameTag.ZONE] == Zone.HAND and len(_siblings(entities, entity)) >= _GOLDEN_TWINS:
        giver = entities[entity[GameTag.CREATOR]].card
    elif not (entity[EXTRA_MAGNETIZATION] or _waits_for_a_purchase(entities, entity)):
        return
    yield from (
        Attachment(text.id, given_notes(entities.needs, text, giver)) for text in entities.needs.texts(giver)[1:2]
    )


def _waits_for_a_purchase(entities: Entities, minion: Entity) -> bool:
    if catalog().plain(minion.card) != LIVING_PRISON:
        return False
    for move in reversed(entities.moves):
        if move.turn != entities.turn or (move.kind == "buy" and move.card.type == CardType.MINION):
            break
        if move.kind == "activate" and move.card.id == minion.id:
            return True
    return False


# The numbers that some definitions keep for themselves


def _minions(entities: Entities, entity: Entity, kind: str, this_turn: bool = False) -> list[Entity]:
    cards = (move.card for move in moves_since(entities, entity, kind, this_turn))
    return [card for card in cards if card.type == CardType.MINION]


def _on_a_board(entities: Entities, minion: Entity) -> bool:
    return entities.in_fight() or minion not in entities.shop()


def _volumizer_mark(entities: Entities, minion: Entity) -> int:
    """Returns the mark that a Volumizer gets when it is played, which any on a board has been."""
    return (100 if minion[GameTag.PREMIUM] else 1) * _on_a_board(entities, minion)


def _sleeve_wants_spell(entities: Entities, sleeve: Entity) -> int:
    wants_spell = False
    for move in moves_since(entities, sleeve, "buy"):
        wants_spell ^= bool(printed_flags(move.card) & FLAGS["tavern_spell" if wants_spell else "minion"])
    return wants_spell


def _undead_died(entities: Entities, portrait: Entity) -> int:
    ours = portrait[GameTag.CONTROLLER] == entities.us[GameTag.CONTROLLER]
    enchantments = entities.enchantments(entities.us if ours else entities.innkeeper)
    return max((e[GameTag.TAG_SCRIPT_DATA_NUM_1] for e in enchantments if e.card == ETERNAL_PORTRAIT_COUNT), default=0)


def _brann_was_given(entities: Entities, power: Entity) -> int:
    return sum(bool(printed_flags(card) & FLAGS["battlecry"]) for card in _minions(entities, power, "buy")) >= 4


def _has_later_trinket(entities: Entities, orb: Entity) -> int:
    trinkets = entities.held(entities.us, Zone.PLAY, CardType.BATTLEGROUND_TRINKET)
    return any(other.arrived > orb.arrived for other in trinkets)


def _reached_its_attack(entities: Entities, survivor: Entity) -> int:
    """Returns whether Scarlet Survivor has completed its Mission, which does not begin in the shop."""
    return _on_a_board(entities, survivor) and survivor[GameTag.ATK] >= entities.needs.numbers(survivor.card)[0]


def _named_type(_: Entities, reward: Entity) -> int:
    return sum(FLAGS[tribe] for tribe, (race, _) in TRIBE_TAGS.items() if race == reward[GameTag.TAG_SCRIPT_DATA_NUM_1])


_FROM_MOVES: dict[str, Callable[[Entities, Entity], int]] = {
    "BG35_MagicItem_818": _has_later_trinket,  # Mysterious Orb
    "BG35_MagicItem_930": lambda entities, whistle: not any(moves_since(entities, whistle, "refresh")),
    "BG36_MagicItem_609": _sleeve_wants_spell,
    "TB_BaconShop_HP_048": _brann_was_given,
}
NUMBERS_FROM_MOVES = frozenset(_FROM_MOVES)
_NUMBER_6 = {
    **_FROM_MOVES,
    **dict.fromkeys(("BG34_170t", "BG34_170t2", "BG34_170t3"), _volumizer_mark),
    **dict.fromkeys(("BG24_Reward_134", "BG27_Reward_812"), _named_type),
    ETERNAL_PORTRAIT: _undead_died,
}
NUMBERS = {card: ("n6", read) for card, read in _NUMBER_6.items()} | {"BG35_814": ("n8", _reached_its_attack)}


# Held cards


def _loaded(entities: Entities, power: Entity) -> list[Entity]:
    minion = entities[power[GameTag.TAG_SCRIPT_DATA_ENT_1]]
    armed = power[GameTag.EXHAUSTED] or power[GameTag.BACON_HERO_POWER_ACTIVATED]
    return [minion] if minion.card and (armed or moves_this_turn(entities, "hero_power")) else []


def _in_the_pot(entities: Entities, power: Entity) -> list[Entity]:
    thrown = [move.target for move in moves_since(entities, power, "hero_power") if move.card.id == power.id]
    return thrown[len(thrown) - len(thrown) % 3 :]


def _played_once(entities: Entities, apprentice: Entity) -> list[Entity]:
    return list({catalog().plain(card.card): card for card in _minions(entities, apprentice, "play", True)}.values())


# What each card holds, and whether as exact copies. An opponent's is out of our sight.
HELD: dict[str, tuple[Callable[[Entities, Entity], list[Entity]], bool]] = {
    LOCK_AND_LOAD: (_loaded, True),
    "BG21_HERO_020p": (_in_the_pot, True),
    "BG20_HERO_280p5": (lambda entities, glaive: _minions(entities, glaive, "buy", True)[:3], False),
    "TB_BaconShop_HERO_71_Buddy": (_played_once, False),
}
