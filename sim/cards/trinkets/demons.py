"""Demon trinkets."""

from sim.cards.core import FILL_SHOP, SHOP_STAYS_FULL, add_fodder
from sim.cards.families import MECHA_DEMONS
from sim.cards.trinkets.patterns import PRESSED_REFRESH, friendly, now_and_each_turn, on_play, on_tavern_spell
from sim.language import card, do, has, n, new, num, on, rule, who

BAZAAR_STICKER = card("BG32_MagicItem_822", rule.pay_with_health().when(has.TAVERN_SPELL).limit(1, "turn", left=0))
PILGRIMP_STICKER = card("BG32_MagicItem_821", rule.pay_with_health().when(has.DEMON).limit(1, "turn", left=0))
DEMONIC_TAPESTRY = card(
    "BG35_MagicItem_152",
    on.refreshed(do.give(who.SHOP_MINIONS.highest(num.tier()), has.COSTS_HEALTH))
    .when(PRESSED_REFRESH)
    .every(n(1), left=0),
)
# Its countdown is of the purchases before the one that costs Health.
THE_EYE_OF_SARGERAS = card(
    "BG30_MagicItem_701",
    rule.pay_with_health().when(n(0) <= 0),
    on.bought(do.set_number(0, num.either(n(0) <= 0, num.printed(0), n(0) - 1))),
)

CURSED_CRYSTAL = card("BG35_MagicItem_150", on.refreshed(do.raise_bonus("shop_this_turn", n(0), n(1))))
DEMONIC_BLOODLETTER = card(
    "BG36_MagicItem_800", on_tavern_spell(do.raise_bonus("shop", n(0), n(1)), trigger=on.casting)
)
DALARAN_CHEESE_WHEEL = card(
    "BG30_MagicItem_879t",
    rule.aura(n(1), n(1)).when(has.IN_SHOP),
    on.refreshed(do.improve(1)).when(PRESSED_REFRESH).every(4, left=0),
)
NETHER_PENDANT = card(
    "BG30_MagicItem_541",
    rule.aura(n(1), n(1)).when(has.IN_SHOP),
    on.hero_damaged(do.improve(1)).when(~has.IN_COMBAT).every(3, left=0),
)
GLOWING_GAUNTLET = card(
    "BG30_MagicItem_841",
    rule.aura(n(0), n(1)).when(has.IN_SHOP),
    on.gained(FILL_SHOP).when(who.SHOP.exists() & ~has.IN_COMBAT),
    SHOP_STAYS_FULL,
)

BLOODFURY_SHIELD = card("BG36_MagicItem_830", on_tavern_spell(add_fodder(1), trigger=on.casting))
CONSUMING_CLAW = card(
    "BG36_MagicItem_801",
    on.consumed(do.give(who.SUBJECT, num.keywords(who.TARGET)), do.buff(who.SUBJECT, n(0), n(1))).when(has.DEMON),
)
FELSTEEL_CLEAVER = card(
    "BG36_MagicItem_831",
    on.spell_cast(do.consume(who.FRIENDS.random(), who.TARGET)).when(who.TARGET.matches(has.IN_SHOP & has.MINION)),
)
URZUL_STICKER = card(
    "BG35_MagicItem_154", on_play(has.DEMON, do.consume(who.FRIENDS.where(has.DEMON).but(who.SUBJECT).random()))
)

# Their types already let them Magnetize to Demons.
RUSTED_REGGIE = card("BG25_807t", enchantments=("BG25_807e", "BG25_807t_Ge"))
MAGTHERIDON_PRIME = card("BG25_807t2", enchantments=("BG25_807e2",))
BALTHARAK = card("BG25_807t3", enchantments=("BG25_807e3",))
SHIELD_OF_THE_LEGION = card("BG25_807t4", enchantments=("BG25_807e4",))
MECHA_JARAXXUS_STICKER = card("BG30_MagicItem_942", now_and_each_turn(do.get(new.any_of(*MECHA_DEMONS), 2)))

_ENFORCER, _REWINDER = "BG34_500", "BG26_174"
FLAMING_PORTRAIT = card(
    "BG35_MagicItem_156",
    on.gained(do.get(_ENFORCER)),
    on.named("enforcer_fed", do.give_stats_of(who.TARGET, who.SUBJECT.adjacent(), num.VALUE)),
)
REWINDER_PORTRAIT = card(
    "BG30_MagicItem_868",
    on.gained(do.get(_REWINDER), do.get("BGS_004")),
    on.hero_damaged(do.buff(friendly(_REWINDER), num.number(who.IT, 2), 0)),
)
