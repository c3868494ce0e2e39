"""Rewards that act as each turn starts or ends, and the cards that they give."""

from sim.cards.core import BLOOD_GEM
from sim.cards.heroes.borrowers import BUDDIES_ARE_UNPUBLISHED, DISCOVER_BUDDY
from sim.cards.heroes.idioms import ENDS
from sim.cards.yogg_wheel import spin_the_wheel
from sim.language import Ability, Definition, card, do, has, n, new, num, on, who
from sim.language.nodes import Flags

# The card's text names a type, drawn from the lobby's.
PICKS_A_TYPE = on.gained(do.set_number(6, num.one_of(num.LOBBY_TYPES)))
OF_THE_TYPE = new.minion(types=num.either(n(6) > 0, n(6), num.LOBBY_TYPES))
DRAWN_LATE = "what its text names is drawn when the Reward is earned, not when it is offered"

SNICKER_SNACKS = card(
    "BG24_Reward_107", on.turn_end(do.trigger(who.FRIENDS.where(has.BATTLECRY).random(2), on.battlecry))
)
THEOTARS_PARASOL = card(
    "BG24_Reward_115",
    on.turn_end(
        do.each(who.FRIENDS.rightmost(), do.give(who.IT, has.STEALTH, "until_next_turn"), do.buff(who.IT, 0, 8))
    ),
)
TINY_HENCHMEN = card("BG24_Reward_136", on.turn_end(do.buff(who.FRIENDS.where(num.tier() <= 3).random(3), 3, 3)))
DEVILS_IN_THE_DETAILS = card("BG24_Reward_309", on.turn_end(do.consume(ENDS)))
MENAGERIE_MAYHEM = card(
    "BG24_Reward_331", on.turn_end(do.let(num.FRIENDLY_TYPES, 0, do.buff(who.FRIENDS, num.VALUE, num.VALUE)))
)
BLOOD_GOBLET = card("BG24_Reward_708", on.turn_end(do.buff(who.FRIENDS.rightmost(), num.MISSING_HEALTH, 0)))
_TAUNTS = num.count(who.FRIENDS.where(has.TAUNT))
STURDY_SHARD = card("BG27_Reward_804", on.turn_end(do.buff(who.FRIENDS.where(~has.TAUNT), _TAUNTS, 2 * _TAUNTS)))

_SHIFT = do.transform(who.ME, new.minion(tier=(1, 6)).golden(has.GOLDEN), keep_attached=True)
SHIFTER_ZERUS = card(
    "BGS_029",
    on.turn_start(do.grant(who.ME, on.turn_start(_SHIFT).works_in("hand"), enchantment="BGS_029e"), _SHIFT).works_in(
        "hand"
    ),
    approximate="it keeps keywords and granted text, but not added stats",
)
ESSENCE_OF_ZERUS = card("BG24_Reward_362", on.turn_end(do.get(SHIFTER_ZERUS)))

RED_HAND = card("BG24_Reward_131", on.turn_start(do.buff(who.HAND_MINIONS.random(), 12, 12)))
THE_FRIENDS_ALONG_THE_WAY = card(
    "BG24_Reward_134", PICKS_A_TYPE, on.turn_start(do.get(OF_THE_TYPE, 2)), approximate=DRAWN_LATE
)
YOGG_TASTIC_TASTIES = card(
    "BG24_Reward_135", on.turn_start(spin_the_wheel()), approximate="the Wheel's odds are unpublished"
)
HIDDEN_TREASURE_VAULT = card("BG24_Reward_361", on.turn_start(do.gold(n(0)), do.improve(0)))
DOPPELGANGERS_LOCKET = card(
    "BG27_Reward_806", on.turn_start(do.discover(new.exact(who.SHOWN.of("last_opponent").where(~has.GOLDEN))))
)
ENDLESS_BLOOD_MOON = card(
    "BG27_Reward_815", on.gained(do.raise_bonus("gem", 1, 1)), on.turn_start(do.get(BLOOD_GEM, 2))
)
SMELTING_CHAMBER = card(
    "BG28_Reward_509",
    on.turn_start(
        do.make_golden(who.FRIENDS.where(~has.GOLDEN & num.tier().equals(n(0))).random()),
        do.when(n(0) < 6, do.improve(0)),
    ),
)
OPEN_AUDITIONS = card("BG28_Reward_513", on.turn_start(DISCOVER_BUDDY), approximate=BUDDIES_ARE_UNPUBLISHED)
UNTAMED_SORCERY = card("BG28_Reward_514", on.turn_start(do.repeat(5, do.cast(new.spell()))))
STASH_OF_THE_SCRIBE = card("BG28_Reward_515", on.turn_start(do.get(new.spell(), 3)))
_TEACH = do.get("BG33_890t", then=do.set_number(0, num.dbf(who.SUBJECT), who.IT))
MAGICFIN_RELIC = card("BG33_Reward_011", on.turn_start(do.discover(new.spell(), _TEACH, keep=False)))
GILD_THE_BEST_IN_SHOP = do.make_golden(who.SHOP_MINIONS.where(~has.GOLDEN).highest(num.tier()))
GOLDEN_FORGE = card("BG33_Reward_013", on.turn_start(GILD_THE_BEST_IN_SHOP))


def _enhanced_part(suffix: str, keyword: Flags) -> Definition:
    enhance = on.use(do.buff(who.TARGET, 5, 5), do.give(who.TARGET, keyword), target=who.ANY_MINION)
    return card(f"BG24_Reward_715{suffix}", enhance)


MEGA_HORN = _enhanced_part("t", has.TAUNT)
BLAZING_BLADES = _enhanced_part("t2", has.WINDFURY)
BUNKER_PLATING = _enhanced_part("t3", has.DIVINE_SHIELD)
DEATH_REWINDER = _enhanced_part("t4", has.REBORN)
ENHANCE_A_MATIC = card(
    "BG24_Reward_715", on.turn_start(do.get(new.any_of(MEGA_HORN, BLAZING_BLADES, BUNKER_PLATING, DEATH_REWINDER)))
)

ACCELERATOR = card(
    "BG27_Reward_504t",
    on.use(do.transform(who.TARGET, new.minion(tier=(num.tier() + 1).at_most(6))), target=who.ANY_MINION),
)
TIMELINE_ACCELERATION = card("BG27_Reward_504", on.turn_start(do.get(ACCELERATOR, 2)))


def _spellcraft(spell: Definition) -> Ability:
    return on.gained(do.get(spell)).also(on.turn_start())


KIDNAP_SACK_SPELL = card(
    "BG24_Reward_718t", on.use(do.move(who.TARGET, "hand"), target=who.FRIENDS.plus(who.SHOP).where(~has.GOLDEN))
)
KIDNAP_SACK = card("BG24_Reward_718", _spellcraft(KIDNAP_SACK_SPELL))

# Its numbers are the stats that turning golden added.
_TARNISHES = on.turn_start(
    do.EXPIRE,
    do.buff(who.ME, -n(0), -n(1), extra=False),
    do.transform(who.ME, new.plain(who.ME), keep_stats=True, keep_attached=True),
)
_GILD_FOR_A_TURN = do.let(
    num.attack(who.TARGET),
    num.health(who.TARGET),
    do.make_golden(who.TARGET),
    do.grant(who.TARGET, _TARNISHES, numbers=[num.attack() - num.VALUE, num.health() - num.SECOND_VALUE]),
)
GOLDEN_HAMMER_SPELL = card(
    "BG24_Reward_719t",
    on.use(_GILD_FOR_A_TURN, target=who.FRIENDS.where(~has.GOLDEN)),
    approximate="when the minion turns plain again it forgets its improvements and countdowns",
)
THE_GOLDEN_HAMMER = card("BG24_Reward_719", _spellcraft(GOLDEN_HAMMER_SPELL))

RUSHING_WINDS_SPELL = card(
    "BG33_Reward_006t", on.use(do.give(who.TARGET, has.WINDFURY.plus(has.DIVINE_SHIELD)), target=who.ANY_MINION)
)
RUSHING_WINDS = card("BG33_Reward_006", _spellcraft(RUSHING_WINDS_SPELL))
