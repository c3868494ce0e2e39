"""A player's lasting numbers, from their tags and enchantments."""

from hearthstone.enums import GameTag

from controller.game.buttons import Buttons
from controller.game.entities import Entities, Entity
from sim import Counter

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
}
# Script numbers 1 and 2 of an enchantment on the player.
COUNTER_ENCHANTMENTS = {
    "BG26_159pe": (Counter.GEM_ATTACK, Counter.GEM_HEALTH),
    "BG25_011pe": (Counter.UNDEAD_ATTACK, Counter.UNDEAD_HEALTH),
    "BG31_808pe": (Counter.BEETLE_ATTACK, Counter.BEETLE_HEALTH),
    "BGS_018pe": (Counter.BEAST_ATTACK, Counter.BEAST_HEALTH),
    "BG31_816pe": (Counter.BALLER_ATTACK, Counter.BALLER_HEALTH),
    "BG34_689e2": (Counter.BARRAGE_ATTACK, Counter.BARRAGE_HEALTH),
    "BG_ShopBuff": (Counter.SHOP_ATTACK, Counter.SHOP_HEALTH),
    "BG_ShopBuff_Elemental": (Counter.SHOP_ELEMENTAL_ATTACK, Counter.SHOP_ELEMENTAL_HEALTH),
    "BG25_008pe": (Counter.ETERNAL_KNIGHTS_DEAD,),
}
_TRANSFER = "Bacon_TagTransferPlayerE"
_TRUER_ON_PLAYER = (3989, 3990)
FODDER, MAX_GOLD, USUAL_MAX_GOLD = 4664, 3148, 10


def counters(entities: Entities, player: Entity) -> dict[str, int]:
    enchantments = list(entities.enchantments(player))
    tags = player.tags
    if player is entities.innkeeper:
        # His own tags can be left over from an earlier opponent.
        transfer = max((e for e in enchantments if e.card == _TRANSFER), key=lambda e: e.id, default=player)
        tags = tags | transfer.tags | {tag: player[tag] for tag in _TRUER_ON_PLAYER if player[tag]}
    found = {counter: next((tags[tag] for tag in own if tags.get(tag)), 0) for counter, own in COUNTER_TAGS.items()}
    for enchantment in enchantments:
        numbers = enchantment[GameTag.TAG_SCRIPT_DATA_NUM_1], enchantment[GameTag.TAG_SCRIPT_DATA_NUM_2]
        for counter, number in zip(COUNTER_ENCHANTMENTS.get(enchantment.card, ()), numbers, strict=False):
            found[counter] = max(found.get(counter, 0), number)
    if player is entities.us:
        found |= _owed(entities)
    return {counter.value: value for counter, value in found.items() if value > 0}


def _owed(entities: Entities) -> dict[Counter, int]:
    us = entities.us
    buttons = Buttons(entities)
    refresh, gift = buttons.get("refresh") or us, buttons.get("dark_gift")
    return {
        Counter.DARK_GIFTS_THIS_TURN: gift[GameTag.EXHAUSTED] if gift else 0,
        Counter.FODDER: refresh[FODDER] or us[FODDER],
        Counter.FREE_REFRESHES: refresh[GameTag.BACON_FREE_REFRESH_COUNT] or us[GameTag.BACON_FREE_REFRESH_COUNT],
        Counter.GOLD_NEXT_TURN: us[GameTag.BACON_PLAYER_EXTRA_GOLD_NEXT_TURN],
        Counter.EXTRA_MAX_GOLD: us[MAX_GOLD] - USUAL_MAX_GOLD,
        Counter.CHRONUM: entities.resources() if entities.in_timewarp() else 0,
    }
