"""Says where the log holds each piece of state that a definition needs, and finds the cards whose state it lacks."""

from functools import cache
from typing import Literal, NamedTuple

from hearthstone.enums import GameTag, Zone

from controller.game.cards import tribes
from controller.game.counters import COUNTER_ENCHANTMENTS, COUNTER_TAGS, SHARED_ENCHANTMENTS, THIS_TURN
from controller.game.enchantments import FODDER_QUEUE, enchantment_of, slots_in_text
from controller.game.entities import Entities, Move
from controller.game.gates import counts_moves
from controller.game.memory import DRONE_DUPLICATOR, HELD, LIVING_PRISON, LOCK_AND_LOAD, NUMBERS, NUMBERS_FROM_MOVES
from controller.game.moves import saw_every_move
from sim import Counter, Side
from sim.catalog import TRIBE_TAGS
from sim.needs import Need, Needs, Text

__all__ = ["COUNTER_SOURCES", "SHOWN_AS_USED", "SPENT_FOR_GOOD", "source_of"]

# `shown`: a tag or an enchantment, which the log has for either side. `ours`: the same, but for our side alone.
# `turn` and `game`: our moves of this turn, or of the whole game. `none`: it is never there when a View is taken.
Source = Literal["shown", "ours", "turn", "game", "none"]

_ENCHANTED = (counter for own in (COUNTER_ENCHANTMENTS | SHARED_ENCHANTMENTS).values() for counter in own)
COUNTER_SOURCES: dict[str, Source] = {
    **dict.fromkeys((*COUNTER_TAGS, *_ENCHANTED), "shown"),
    **dict.fromkeys((*THIS_TURN, Counter.SOLD_THIS_TURN_ATTACK, Counter.SOLD_THIS_TURN_HEALTH), "turn"),
    **dict.fromkeys((Counter.DARK_GIFTS_THIS_TURN, Counter.FODDER, Counter.FREE_REFRESHES, Counter.CHRONUM), "ours"),
    **dict.fromkeys((Counter.GOLD_NEXT_TURN, Counter.EXTRA_MAX_GOLD, Counter.LAST_RESULT), "ours"),
    Counter.MINIONS_BOUGHT_THIS_TURN: "turn",
    **dict.fromkeys((Counter.HERO_DAMAGE, Counter.OOZES), "game"),
    # The button's price says it.
    Counter.UPGRADE_DISCOUNT: "ours",
    # It is the simulator's own guard against endless turns.
    Counter.ACTIONS_THIS_TURN: "none",
}
_FLAG_SOURCES: dict[str, Source] = {
    **dict.fromkeys(("frozen", "costs_health", "both_options", "no_reward", "no_triple", "unplayable", "twin"), "ours"),
    **dict.fromkeys((tribe for tribe, (_, tag) in TRIBE_TAGS.items() if tag), "shown"),
}
# The log says that these powers are used, which is all that their number 6 does.
SPENT_FOR_GOOD = ("BG31_HERO_005p", "TB_BaconShop_HP_046", "TB_BaconShop_HP_076")
SHOWN_AS_USED = (*SPENT_FOR_GOOD, "TB_BaconShop_HP_053", "TB_BaconShop_HP_103", "TB_BaconShop_HP_104")
_YOGGS = ("TB_BaconShop_HERO_35_Buddy", "BG24_Reward_135", "BG34_Giant_591", "BG30_MagicItem_994")
# The needs that no general rule covers, by card and name. An announced card goes by its English name.
SOURCES: dict[tuple[str, str], Source] = {
    **{(card, slot): "game" if card in NUMBERS_FROM_MOVES else "shown" for card, (slot, _) in NUMBERS.items()},
    **{(card, "n6"): "shown" for card in SHOWN_AS_USED},
    **{(card, "held"): "turn" for card in HELD},
    (LOCK_AND_LOAD, "held"): "ours",
    ("BG21_HERO_020p", "held"): "game",  # Stir the Pot
    ("TB_BaconShop_HERO_68_Buddy", "n6"): "ours",  # Sharkbait readies such a power
    ("BG31_HERO_811_Buddy", "n7"): "ours",  # Broken Horn
    (DRONE_DUPLICATOR, f"{DRONE_DUPLICATOR}#1"): "shown",
    (LIVING_PRISON, f"{LIVING_PRISON}#1"): "turn",
    **{(card, f"{card}#1"): "ours" for card in ("BG36_100", "BG36_308")},  # The four cards of a golden one
    ("TB_BaconShop_HP_101", "n0"): "ours",  # A Ticket counts on the power
    # A quest's tags hold its progress, its types and its Reward.
    **{(card, name): "shown" for card in ("BG24_HERO_100p", "BG24_HERO_100_Buddy") for name in ("held", "n7")},
    # These are cleared within the move or the fight that sets them.
    **{(card, name): "none" for card in _YOGGS for name in ("n6", f"{card}#1")},
    **{(card, "held"): "none" for card in ("BG31_HERO_003p", "TB_BaconShop_HP_072", "BG23_HERO_305p")},  # Their costs
    ("BG25_HERO_103p", "held"): "none",  # Rapid Reanimation
    ("TB_BaconShop_HP_028", "n6"): "none",  # Temporal Tavern
    ("BG28_Reward_518", "n6"): "none",  # Stable Amalgamation
    ("BG34_Giant_039", "n6"): "none",  # Timewarped Winner
    ("BG30_103", "n6"): "none",  # Free Travel Winner
    ("N'Zoth", "n6"): "none",
    ("BG36_MagicItem_408", "n8"): "none",  # Quartermaster's Hook is replaced as it counts
    **{(card, "copied"): "none" for card in ("TB_BaconShop_HP_105t", "TB_BaconShop_HP_105t_SKIN_A")},  # Fish of N'Zoth
    ("BG36_MidGameEffect_000t62", "lasting"): "none",  # Sunken Persistence marks a spell as it is cast
}
_EONARS_FAVOR = "BG35_912"
# The kinds of need that can outlast their card.
_LEFT_BEHIND = ("text", "flag", "link", "count", "stat")
# The hooks on which a card acts because of a move of ours with it, and those moves.
_OWN_MOVES = {
    "use": ("play", "cast", "hero_power"),
    "activate": ("activate",),
    "battlecry": ("play",),
    "self_played": ("play",),
    "self_sold": ("sell",),
}


def source_of(needs: Needs, need: Need) -> Source | None:
    """Returns where the log holds this state, or None if it does not."""
    owner = need.text.owner
    if known := SOURCES.get((owner.id, need.name)) or SOURCES.get((owner.name, need.name)):
        return known
    match need.kind:
        case "counter":
            return COUNTER_SOURCES.get(need.name)
        case "count" if need.name in COUNTER_SOURCES:
            return "none"
        case "number" if _is_logged_number(needs, need):
            return "shown"
        case "gate" if need.gate and need.gate.per == "turn" and need.ability.hooks == ("turn_end",):
            return "none"
        case "gate" if need.gate and counts_moves(needs, need):
            return "turn" if need.gate.per == "turn" else "game"
        case "text" if need.name in needs.cards or (need.given and enchantment_of(needs, need.given)):
            return "ours" if need.given and need.given.on_player else "shown"
        case "flag":
            return _FLAG_SOURCES.get(need.name)
        case "link" if any(other.name == "twin" for other in needs.of(need.text.owner.id)):
            return "ours"
        case "lock" | "temporary" | "stat" if need.name != "boost":
            return "shown"
        case "zone" if need.name == "hand" and not _draws_on_cards(need.text):
            return "none"
        case "zone":
            # A View has the boards that we have met, but not those who died in the last fight.
            return "ours" if need.name != "dead" else "none" if need.in_fight else None
    return None


def _draws_on_cards(text: Text) -> bool:
    """Whether it summons cards or passes on their stats. Merely giving to a hand changes no fight."""
    return "summon" in text.words or {"stat", "buff"} <= text.words


def _is_logged_number(needs: Needs, need: Need) -> bool:
    slot, text = int(need.name[1:]), need.text
    if not text.is_given:
        return bool(text.owner.tag(GameTag.QUEST)) or needs.logged_slot(text.owner.id, slot) is not None
    return text.enchantment == FODDER_QUEUE or slot in slots_in_text(text.enchantment or "")


def uncertain_cards(entities: Entities, side: Side, ours: bool) -> tuple[str, ...]:
    """Returns the side's cards whose state may be incomplete. In a fight, only those that may affect it count."""
    lost: tuple[Source, ...] = ("ours", "turn", "game")
    if ours:
        lost = () if saw_every_move(entities, False) else ("game",) if saw_every_move(entities, True) else lost[1:]
    needs, cards = entities.needs, (*side.board, *side.hand, *side.hero_powers, *side.trinkets, *side.effects)
    ids = [card.card for card in cards] + [attached for card in cards for attached in card.attached]
    gaps = _LogGaps(lost, ours, entities.in_fight(), entities.simulated)
    found = [name for id in ids if (name := _uncertain_card(needs, id, gaps))]
    if ours:
        found += (move.card.card for move in entities.moves if _may_have_left_something(entities, move))
    elif side.hero and any(card[GameTag.SECRET] for card in entities.held(entities.innkeeper, Zone.SECRET)):
        # The screen shows that there is a Secret, but not which.
        found.append(side.hero)
    return tuple(dict.fromkeys(found))


class _LogGaps(NamedTuple):
    """The sources that this side's log lacks, and what else decides whether a card is named."""

    lost: tuple[Source, ...]
    ours: bool
    in_fight: bool
    simulated: bool


@cache
def _uncertain_card(needs: Needs, id: str, gaps: _LogGaps) -> str | None:
    """Returns the card to name as uncertain, if this card or this given text needs state that may be missing."""
    text = needs.text(id)
    for need in needs.of(text.owner.id) if text else ():
        source = source_of(needs, need)
        # An announcement does not say in which slots a real log has the card's numbers.
        unplaced = need.kind == "number" and need.text.owner.is_preview and not gaps.simulated
        if text and (source is None or source in gaps.lost or unplaced) and (need.in_fight or not gaps.in_fight):
            if text.is_given and need.text is text:
                return text.owner.id
            if not text.is_given and not (gaps.ours and _needs_a_move(needs, need)):
                return id
    return None


def _needs_a_move(needs: Needs, need: Need) -> bool:
    """Returns whether this state arises only once we have used the card."""
    if need.text.is_given:
        return any(_needs_a_move(needs, other) for other in needs.of(need.text.id) if other.given is need.text)
    return need.kind in _LEFT_BEHIND and _OWN_MOVES.keys() >= set(need.ability.hooks)


@cache
def _unlogged_traces(needs: Needs, card: str, kind: str) -> list[Need]:
    """Returns the state that such a move may leave on other cards or on the player without the log showing it."""
    found = []
    for need in needs.of(card):
        if need.kind in _LEFT_BEHIND and not need.text.is_given and source_of(needs, need) is None:
            moves = {move for hook in need.ability.hooks for move in _OWN_MOVES.get(hook, ("play",))}
            found += [need] * (kind in moves)
    return found


def _may_have_left_something(entities: Entities, move: Move) -> bool:
    traces = _unlogged_traces(entities.needs, move.card.card, move.kind)
    # A counter's readers are unknown here, so any of them may be in a fight.
    traces = [need for need in traces if need.in_fight or need.kind == "count" or not entities.in_fight()]
    if traces and move.card.card == _EONARS_FAVOR:
        # A single type has a counter of its own, but the card data has no enchantment for Aberrations'.
        types = tribes(move.target)
        return len(types) != 1 or "aberration" in types
    return any(move.turn == entities.turn or not _is_brief(entities.needs, need) for need in traces)


def _is_brief(needs: Needs, need: Need) -> bool:
    if need.given:
        return need.given.is_brief
    if need.kind == "count":
        return Counter(need.name).per_turn
    return any(other.kind == "temporary" and other.ability is need.ability for other in needs.of(need.text.id))
