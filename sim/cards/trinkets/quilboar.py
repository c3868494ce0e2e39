"""Quilboar trinkets, and the Blood Gems that only they give."""

from sim.cards.core import BLOOD_GEM
from sim.cards.families import BLOOD_GEMS
from sim.cards.trinkets.patterns import AIMED_AT_MINION, FROM_HAND, become_greater, now_and_each_turn
from sim.language import Ability, card, do, has, n, new, num, on, rule, who
from sim.language.nodes import Flags

_QUILBOAR = who.FRIENDS.where(has.QUILBOAR)


def _gem_that_gives(keyword: Flags) -> Ability:
    return on.use(do.gems(who.TARGET), do.give(who.TARGET.where(has.QUILBOAR), keyword), target=who.ANY_MINION)


TAUNT_BLOOD_GEM = card("BG20_GEM_Taunt", _gem_that_gives(has.TAUNT))
DIVINE_SHIELD_BLOOD_GEM = card("BG20_GEM_DivineShield", _gem_that_gives(has.DIVINE_SHIELD))
REBORN_BLOOD_GEM = card("BG20_GEM_Reborn", _gem_that_gives(has.REBORN))
_JEWELS = (TAUNT_BLOOD_GEM, DIVINE_SHIELD_BLOOD_GEM, REBORN_BLOOD_GEM)
_ANY_GEM = has.card(*BLOOD_GEMS)
JEWELRY_BOX = card("BG35_MagicItem_434", now_and_each_turn(do.get(new.any_of(*_JEWELS))))

AGGEM_STICKER = card("BG32_MagicItem_284", on.turn_end(do.gems(who.FRIENDS.one_per_type(), n(0))))
BLOODBOUND_EARRINGS_LESSER = card("BG32_MagicItem_808", on.spell_cast(do.gems(who.FRIENDS)).every(n(1), left=0))
BLOODBOUND_EARRINGS_GREATER = card("BG32_MagicItem_808t", on.spell_cast(do.gems(who.FRIENDS, 2)).every(n(1), left=0))
_IN_REACH = has.ALIVE | (num.setting("jar_of_gems_saves_dying") > 0)
JAR_O_GEMS = card(
    "BG30_MagicItem_546",
    on.after_attack(do.gems(_QUILBOAR.where(_IN_REACH))).when(has.IN_COMBAT).every(2, left=0, per="combat"),
)
HOGGY_BANK = card(
    "BG30_MagicItem_411",
    on.combat_start(do.grant(_QUILBOAR, on.deathrattle(do.get(BLOOD_GEM, 2)), enchantment="BG30_MagicItem_411e")),
)
BLOOD_GOLEM_STICKER = card(
    "BG30_MagicItem_442",
    on.died(
        do.summon(
            "BG30_MagicItem_442t",
            beside=who.SUBJECT,
            then=do.set_stats(who.IT, num.gem_attack(who.SUBJECT), num.gem_health(who.SUBJECT)),
        )
    ).when(has.QUILBOAR & (num.gem_health() > 0)),
)
RUBY_TUSK = card("BG36_MagicItem_409", on.played(become_greater(has.QUILBOAR)).when(_ANY_GEM).every(n(1), left=0))
WAND_OF_DIVINATION = card("BG36_MagicItem_307", on.spell_cast(do.gold(1)).when(AIMED_AT_MINION).every(3, left=0))

GREAT_BOAR_STICKER_LESSER = card(
    "BG30_MagicItem_988", on.gained(do.get(BLOOD_GEM, 3), do.raise_bonus("gem", n(0), n(1)))
)
GREAT_BOAR_STICKER_GREATER = card(
    "BG30_MagicItem_988t", on.gained(do.get(BLOOD_GEM, 5), do.raise_bonus("gem", n(0), n(1)))
)
QUILLIGRAPHY_SET_LESSER = card("BG30_MagicItem_410", on.avenge(num.printed(0), do.raise_bonus("gem", 0, 1)))
QUILLIGRAPHY_SET_GREATER = card("BG30_MagicItem_410t2", on.avenge(num.printed(0), do.raise_bonus("gem", 1, 1)))
SURVEYOR_PORTRAIT = card(
    "BG30_MagicItem_943",
    on.gained(do.get("BG30_121")),
    on.spell_cast(do.gem_stats(who.TARGET, n(0), n(1))).when(_ANY_GEM & FROM_HAND),
)

_CHOOSE_ONE_CARD = new.drawn("cards", has.CHOOSE_ONE, tier=new.UP_TO_MY_TIER)
GLASS_OF_PERSPECTIVE_LESSER = card("BG36_MagicItem_303", now_and_each_turn(do.get(_CHOOSE_ONE_CARD)))
GLASS_OF_PERSPECTIVE_GREATER = card("BG36_MagicItem_303t", now_and_each_turn(do.get(_CHOOSE_ONE_CARD, 2)))
TRAILBLAZER_STICKER = card("BG36_MagicItem_308", rule.both_options())
