"""Reads a player's lasting counters from their tags and enchantments."""

from collections import defaultdict
from functools import cache
from typing import get_args

from hearthstone.enums import CardType, GameTag

from controller.game.buttons import Buttons
from controller.game.enchantments import FODDER_QUEUE
from controller.game.entities import Entities, Entity
from controller.game.moves import moves_this_turn
from sim import Counter
from sim.language import num
from sim.needs import Needs
from sim.view import Tribe

__all__ = [
    "COUNTER_ENCHANTMENTS",
    "COUNTER_TAGS",
    "MAX_GOLD",
    "SHARED_ENCHANTMENTS",
    "THIS_TURN",
    "UNDEAD_ARMY",
    "USUAL_MAX_GOLD",
    "likely_counters",
]

# Where a counter has several tags, the first that is set counts.
COUNTER_TAGS = {
    Counter.GEM_ATTACK: (1844,),
    Counter.GEM_HEALTH: (2827,),
    Counter.SPELL_ATTACK: (3989,),
    Counter.SPELL_HEALTH: (3990,),
    Counter.ELEMENTAL_ATTACK: (4002,),
    Counter.ELEMENTAL_HEALTH: (4001,),
    Counter.VOLUMIZER_ATTACK: (4468,),
    Counter.VOLUMIZER_HEALTH: (4469,),
    Counter.LOBSTERS: (4803,),
    Counter.TAVERN_SPELLS_CAST: (3088,),
    Counter.SPELLS_CAST: (3809, 1780),
    Counter.BATTLECRIES: (3873, 3236),
    Counter.DEATHRATTLES: (4639,),
    Counter.DISCARDS: (4768,),
    Counter.GOLDENS_PLAYED: (4799,),
    Counter.ELEMENTALS_PLAYED: (2878,),
    Counter.GOLD_SPENT: (4212, 418),
    Counter.MAGNETIZATIONS: (3670,),
    Counter.LAST_TAVERN_SPELL: (3927,),
}
# Script numbers 1 and 2 of an enchantment on the player.
COUNTER_ENCHANTMENTS: dict[str, tuple[Counter, ...]] = {
    "BG26_159pe": (Counter.GEM_ATTACK, Counter.GEM_HEALTH),
    "BG25_011pe": (Counter.UNDEAD_ATTACK, Counter.UNDEAD_HEALTH),
    "BG31_808pe": (Counter.BEETLE_ATTACK, Counter.BEETLE_HEALTH),
    "BGS_018pe": (Counter.BEAST_ATTACK, Counter.BEAST_HEALTH),
    "BG31_816pe": (Counter.BALLER_ATTACK, Counter.BALLER_HEALTH),
    "BG34_689e2": (Counter.BARRAGE_ATTACK, Counter.BARRAGE_HEALTH),
    "BG_ShopBuff": (Counter.SHOP_ATTACK, Counter.SHOP_HEALTH),
    **{
        f"BG_ShopBuff_{tribe.title()}": (Counter(f"shop_{tribe}_attack"), Counter(f"shop_{tribe}_health"))
        for tribe in get_args(Tribe)
    },
    "BG35_152pe": (Counter.SHOP_LOW_TIER_ATTACK, Counter.SHOP_LOW_TIER_HEALTH),
    "BG_TTN_401pe": (Counter.AUTOMATONS,),
    "BG25_008pe": (Counter.ETERNAL_KNIGHTS_DEAD,),
}
# Enchantments that each hold one card's share of a counter, or of a pair of them.
SHARED_ENCHANTMENTS: dict[str, tuple[Counter, ...]] = {
    **dict.fromkeys(
        ("BG20_HERO_280_Buddye", "BG31_873pe2", "BG35_MagicItem_150pe"),
        (Counter.SHOP_THIS_TURN_ATTACK, Counter.SHOP_THIS_TURN_HEALTH),
    ),
    **dict.fromkeys(("BG31_330e", "BG31_873pe", "BG31_HERO_006pe"), (Counter.NEXT_SPELL_DISCOUNT,)),
}
# Each Undead carries the whole bonus, whose Health is nowhere on the player.
UNDEAD_ARMY = "BG25_011e2"
# The counters of this turn that are the growth of another since the turn began.
THIS_TURN = {
    Counter.GOLD_SPENT_THIS_TURN: Counter.GOLD_SPENT,
    Counter.TAVERN_SPELLS_THIS_TURN: Counter.TAVERN_SPELLS_CAST,
    Counter.ELEMENTALS_THIS_TURN: Counter.ELEMENTALS_PLAYED,
}
_UNPLACED = (Counter.BEAST_GAME_ATTACK, Counter.BEAST_GAME_HEALTH)
_FIRST_SEASON_WITH_TALLIES, _OOZE = 15, "Growing Ooze"
_TRANSFER = "Bacon_TagTransferPlayerE"
_TRUER_ON_PLAYER = (3989, 3990)
MAX_GOLD, USUAL_MAX_GOLD = 3148, 10


def counters(entities: Entities, player: Entity) -> dict[str, int]:
    """Returns the player's counters that are above zero, by name."""
    enchantments = list(entities.enchantments(player))
    tags = player.tags
    if player is entities.innkeeper:
        # His own tags can be left over from an earlier opponent.
        transfer = max((e for e in enchantments if e.card == _TRANSFER), key=lambda e: e.id, default=player)
        tags = tags | transfer.tags | {tag: player[tag] for tag in _TRUER_ON_PLAYER if player[tag]}
    found = defaultdict(int, {counter: _tagged(tags, counter) for counter in COUNTER_TAGS})
    for enchantment in enchantments:
        numbers = enchantment[GameTag.TAG_SCRIPT_DATA_NUM_1], enchantment[GameTag.TAG_SCRIPT_DATA_NUM_2]
        held = likely_counters(entities.needs, enchantment.card) or COUNTER_ENCHANTMENTS.get(enchantment.card, ())
        for counter, number in zip(held, numbers, strict=False):
            found[counter] = max(found[counter], number)
        for counter, number in zip(SHARED_ENCHANTMENTS.get(enchantment.card, ()), numbers, strict=False):
            found[counter] += number
    # One number says how often the Ballers have improved.
    found[Counter.BALLER_HEALTH] = found[Counter.BALLER_HEALTH] or found[Counter.BALLER_ATTACK]
    if found[Counter.UNDEAD_ATTACK]:
        found[Counter.UNDEAD_HEALTH] = max(found[Counter.UNDEAD_HEALTH], _undead_health(entities, player))
    if player is entities.us:
        found |= _owed(entities) | _this_turn(entities) | _season_15_tallies(entities) | _last_result(entities)
    return {counter.value: value for counter, value in found.items() if value > 0}


@cache
def likely_counters(needs: Needs, enchantment: str) -> tuple[Counter, ...]:
    """Guesses which new counters an enchantment holds. The known ones are in their card's id followed by "pe"."""
    raised = (need.name for need in needs.of(enchantment.removesuffix("pe")) if need.kind == "count")
    return tuple(Counter(name) for name in dict.fromkeys(raised) if name in _UNPLACED and enchantment.endswith("pe"))


def _tagged(tags: dict[int, int], counter: Counter) -> int:
    return next((tags[tag] for tag in COUNTER_TAGS[counter] if tags.get(tag)), 0)


def _undead_health(entities: Entities, player: Entity) -> int:
    minions = entities.board(player) + (entities.hand() if player is entities.us else [])
    armies = (e for minion in minions for e in entities.enchantments(minion) if e.card == UNDEAD_ARMY)
    return max((army[GameTag.TAG_SCRIPT_DATA_NUM_2] for army in armies), default=0)


def _owed(entities: Entities) -> dict[Counter, int]:
    """Returns the counters of what the tavern owes us, such as free refreshes and next turn's Gold."""
    us = entities.us
    buttons = Buttons(entities)
    refresh, gift = buttons.get("refresh") or us, buttons.get("dark_gift")
    # The queue says more than the button does, and is read as an effect.
    queued = any(enchantment.card == FODDER_QUEUE for enchantment in entities.enchantments(us))
    fodder, free = GameTag.BACON_FODDERS_IN_REFRESH, GameTag.BACON_FREE_REFRESH_COUNT
    return {
        Counter.DARK_GIFTS_THIS_TURN: gift[GameTag.EXHAUSTED] if gift else 0,
        Counter.FODDER: 0 if queued else refresh[fodder] or us[fodder],
        Counter.FREE_REFRESHES: refresh[free] or us[free],
        Counter.GOLD_NEXT_TURN: us[GameTag.BACON_PLAYER_EXTRA_GOLD_NEXT_TURN],
        Counter.EXTRA_MAX_GOLD: us[MAX_GOLD] - USUAL_MAX_GOLD,
        Counter.CHRONUM: entities.resources()
        if entities.in_timewarp()
        else us[GameTag.BACON_BLACK_MARKET_EXTRA_CHRONUM],
    }


def _this_turn(entities: Entities) -> dict[Counter, int]:
    us, before = entities.us, entities.us_at_turn_start if entities.followed_from else entities.us
    found = {own: _tagged(us.tags, total) - _tagged(before.tags, total) for own, total in THIS_TURN.items()}
    if not entities.in_timewarp():
        # A sale lowers this tag, so it is the least that was spent. After a reconnect nothing else tells.
        found[Counter.GOLD_SPENT_THIS_TURN] = max(found[Counter.GOLD_SPENT_THIS_TURN], us[GameTag.RESOURCES_USED])
    sold = [move.card for move in moves_this_turn(entities, "sell")]
    aimed = (move for kind in ("play", "hero_power", "activate") for move in moves_this_turn(entities, kind))
    sold += (move.target for move in aimed if entities.needs.uses_word(move.card.card, "sell"))
    found[Counter.SOLD_THIS_TURN_ATTACK] = sum(minion[GameTag.ATK] for minion in sold)
    found[Counter.SOLD_THIS_TURN_HEALTH] = sum(minion[GameTag.HEALTH] for minion in sold)
    return found


def _season_15_tallies(entities: Entities) -> dict[Counter, int]:
    """Counts, from our moves, the Season 15 counters for which no tag is known."""
    if entities.cards.patch.season.number < _FIRST_SEASON_WITH_TALLIES:
        return {}
    bought = (move.card for move in moves_this_turn(entities, "buy"))
    oozes = sum(entities.cards.plain(card) == entities.cards.resolve(_OOZE) for card in entities.dropped)
    return {
        Counter.MINIONS_BOUGHT_THIS_TURN: sum(card.type == CardType.MINION for card in bought),
        Counter.HERO_DAMAGE: entities.damage_taken,
        Counter.OOZES: min(oozes, _tagged(entities.us.tags, Counter.DISCARDS)),
    }


def _last_result(entities: Entities) -> dict[Counter, int]:
    """Returns the last fight's result, from tags that are cleared as the next fight is set up."""
    us = entities.us_at_turn_start if entities.followed_from else entities.us
    lost = us[GameTag.DAMAGE_DEALT_TO_HERO_LAST_TURN]
    result = num.WON if us[GameTag.BACON_WON_LAST_COMBAT] else num.LOST if lost else num.TIED
    return {Counter.LAST_RESULT: result if entities.turn > 1 else 0}
