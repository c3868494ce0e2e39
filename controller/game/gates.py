"""Works out from our moves how far a definition's `every`, `limit` or `mission` has counted, since no tag says so."""

from functools import cache
from typing import Any

from hearthstone.enums import CardType, GameTag, Zone

from controller.game.entities import Entities, Entity
from controller.game.moves import moves_since
from sim import catalog
from sim.catalog import TRIBE_TAGS
from sim.language.nodes import FLAGS, SCRIPT_SLOTS, Amount, Gate, Node
from sim.needs import Need, Needs

# The move that each hook hears of, and the flags that its card must have.
_HOOK_MOVES = {
    **dict.fromkeys(("bought", "price", "pay_with_health"), ("buy", 0)),
    **dict.fromkeys(("played", "playing"), ("play", 0)),
    **dict.fromkeys(("refresh_price", "refresh_with_health"), ("refresh", 0)),
    "spell_repeats": ("play", FLAGS["spell"]),
    "sold": ("sell", 0),
    "power_used": ("hero_power", 0),
    "upgraded": ("upgrade", 0),
}
_TAG_FLAGS = {"battlecry": GameTag.BATTLECRY, "magnetic": GameTag.MAGNETIC, "choose_one": GameTag.CHOOSE_ONE}
_PRINTED_FLAGS = sum(FLAGS[name] for name in ("minion", "spell", "tavern_spell", "golden", *_TAG_FLAGS, *TRIBE_TAGS))


def printed_flags(card: Entity) -> int:
    facts = catalog().get(card.card)
    names = ["minion" if card.type == CardType.MINION else "spell", *["golden"] * bool(card[GameTag.PREMIUM])]
    if facts:
        names += [*facts.tribes, *(name for name, tag in _TAG_FLAGS.items() if facts.tag(tag))]
        names += ["tavern_spell"] * (facts.type == CardType.BATTLEGROUND_SPELL)
    return sum(FLAGS[name] for name in set(names))


def _holds(test: Any, card: Entity) -> bool | None:
    """Applies a definition's test to a printed card. Returns None if the test needs more than what is printed."""
    match test.data if isinstance(test, Node) else test:
        case None:
            return True
        case {"has": int(mask)} if not mask & ~_PRINTED_FLAGS:
            return bool(mask & printed_flags(card))
        case {"card": list(names)}:
            return catalog().plain(card.card) in [catalog().resolve(name.value) for name in names]
        case {"not": inner} if (holds := _holds(inner, card)) is not None:
            return not holds
        case {"all": parts} if None not in (answers := [_holds(part, card) for part in parts]):
            return all(answers)
        case {"any": parts} if None not in (answers := [_holds(part, card) for part in parts]):
            return any(answers)
    return None


def _size(needs: Needs, count: Amount, card: str) -> int:
    """Returns the count at which a gate opens, or 0 if the card does not print it."""
    match count.data:
        case {"const": int(size)}:
            return size
        case {"golden": [int(plain), int(golden)]}:
            return golden if needs.cards[card].is_golden else plain
        case {"printed": int(slot)} | {"number": int(slot)} if slot < SCRIPT_SLOTS:
            return needs.numbers(card)[slot]
    return 0


def counts_moves(needs: Needs, need: Need) -> bool:
    """Returns whether our moves alone give the gate's count.

    Minions become new entities each turn, so a minion's gate qualifies only if it counts within one turn.
    """
    gate, ability, text = need.gate, need.ability, need.text
    if gate is None or gate.by_value or not _size(needs, gate.count, text.owner.id):
        return False
    on_minion = not text.on_player and (text.is_given or text.owner.type == CardType.MINION)
    simple = len(ability.hooks) == 1 and not (ability.period and ability.cap) and ability.zone is None
    known = simple and ability.hooks[0] in _HOOK_MOVES and _holds(ability.test, Entity(0)) is not None
    return known and (gate.per == "turn" or not on_minion)


@cache
def _counted_gates(needs: Needs, id: str) -> list[tuple[Need, Gate]]:
    text = needs.text(id)
    own = (need for need in needs.of(text.owner.id) if need.kind == "gate" and need.text is text) if text else ()
    return [(need, need.gate) for need in own if need.gate and counts_moves(needs, need)]


def gate_notes(entities: Entities, entity: Entity, text: str) -> dict[str, int]:
    """Returns the counts of one of our texts in play. `entity` is its card, or the enchantment that shows it."""
    ours = entity[GameTag.CONTROLLER] == entities.us[GameTag.CONTROLLER]
    found = {}
    for need, gate in _counted_gates(entities.needs, text) if ours and entity[GameTag.ZONE] != Zone.HAND else ():
        kind, flags = _HOOK_MOVES[need.ability.hooks[0]]
        size = _size(entities.needs, gate.count, need.text.owner.id if need.text.is_given else entity.card) or 1
        cards = (move.card for move in moves_since(entities, entity, kind, gate.per == "turn"))
        events = sum(printed_flags(card) & flags == flags and bool(_holds(need.ability.test, card)) for card in cards)
        starts_over = gate is need.ability.period and gate.per != "mission"
        found[need.name] = events % size if starts_over else min(events, size)
    return {name: count for name, count in found.items() if count}
