"""Tavern spells that give minions stats or keywords. Those that the data tags as `has.GIVES_STATS` give extra."""

from sim.cards.deities import YOUR_DEITY
from sim.counters import Counter
from sim.language import Ability, Effect, Who, card, do, has, n, new, num, on, who

_CAST_TWICE_IF_DISCARDED = on.self_discarded(do.repeat(2, do.cast(new.plain(who.ME))))


def _buff(units: Who) -> Effect:
    return do.buff(units, n(0), n(1))


def _on_a_minion(*effects: Effect) -> Ability:
    return on.use(*effects, target=who.ANY_MINION)


_BUFF_TARGET = _buff(who.TARGET)
_BUFF_FRIENDS = _buff(who.FRIENDS)

# One minion

TAVERN_DISH_BANANA = card("BG28_897", _on_a_minion(_BUFF_TARGET))
REPAIR_JOB = card("BG36_624", _on_a_minion(_BUFF_TARGET))
POINTY_ARROW = card("EBG_Spell_014", _on_a_minion(_BUFF_TARGET))
FORTIFY = card("BG28_503", _on_a_minion(_BUFF_TARGET, do.give(who.TARGET, has.TAUNT)))
DEFENDERS_RITES = card("BG28_825", _on_a_minion(_BUFF_TARGET, do.give(who.TARGET, has.TAUNT)))
SACRED_GIFT = card("BG28_507", _on_a_minion(do.give(who.TARGET, has.DIVINE_SHIELD)))
PERFECT_VISION = card(
    "BG28_838", _on_a_minion(do.set_stats(who.TARGET, n(0) + num.EXTRA_ATTACK, n(1) + num.EXTRA_HEALTH))
)
SELFISH_BOUNTY = card("BG33_813", on.use(_buff(who.FRIENDS.leftmost())))
ENERGIZING_CHAMBER = card("BG36_371", on.use(_buff(YOUR_DEITY)), _CAST_TWICE_IF_DISCARDED)
ALLIANCE_FLAG = card(
    "BG31_880", on.choose_one(_on_a_minion(_BUFF_TARGET), _on_a_minion(do.buff(who.TARGET, n(2), n(3))))
)
TRICKY_TROUSERS = card(
    "BG28_520",
    _on_a_minion(
        _BUFF_TARGET,
        do.when(
            who.TARGET.matches(has.TAUNT), do.strip(who.TARGET, has.TAUNT), otherwise=do.give(who.TARGET, has.TAUNT)
        ),
    ),
)
SEAFOOD_STEW = card("BG32_337", _on_a_minion(do.repeat(1 + num.distinct(num.keywords(who.FRIENDS)), _BUFF_TARGET)))

# Its third number is the turn of the cast, which may come before that turn's start has reached the minion.
_SECOND_HELPING = on.turn_start(
    do.when(num.counter(Counter.LAST_RESULT).equals(num.WON), _buff(who.ME)), do.EXPIRE
).when(n(2) < num.TURN)
WINNERS_BREAD = card(
    "BG36_883",
    _on_a_minion(
        _BUFF_TARGET,
        do.grant(
            who.TARGET,
            _SECOND_HELPING,
            _SECOND_HELPING.works_in("hand"),
            numbers=[n(2) + num.EXTRA_ATTACK, n(3) + num.EXTRA_HEALTH, num.TURN],
            enchantment="BG36_883e",
        ),
    ),
)

_STEAL_GEMS = do.let(
    num.gem_attack(),
    num.gem_health(),
    do.gem_stats(who.IT, -num.VALUE, -num.SECOND_VALUE),
    do.gem_stats(who.TARGET, num.VALUE, num.SECOND_VALUE),
)
GEM_CONFISCATION = card("BG28_698", _on_a_minion(do.gems(who.TARGET, 3), do.each(who.TARGET.adjacent(), _STEAL_GEMS)))

METHODICAL_MADNESS = card(
    "BG36_880",
    on.use(do.consume(who.TARGET, who.SHOP_MINIONS.random(2), keywords=True), target=who.FRIENDS.where(has.DEMON)),
)
CORRUPTED_CUPCAKES = card(
    "BG28_607", on.use(do.consume(who.TARGET, who.SHOP_MINIONS.random(3)), target=who.FRIENDS.where(has.DEMON))
)
CHANNEL_THE_DEVOURER = card(
    "EBG_Spell_032",
    on.use(
        # A repeated cast finds nothing to sell.
        do.each(
            who.TARGET.where(has.ON_BOARD),
            do.sell(who.TARGET),
            do.buff(who.FRIENDS.random(), num.attack(who.TARGET), num.max_health(who.TARGET)),
        ),
        target=who.FRIENDS,
    ),
)
EYES_OF_THE_EARTH_MOTHER = card(
    "EBG_Spell_017", on.use(do.make_golden(who.TARGET), target=who.FRIENDS.where(~has.GOLDEN & (num.tier() <= 4)))
)
ROBUST_EVOLUTION = card(
    "BG30_804",
    _on_a_minion(
        do.transform(who.TARGET, new.minion(tier=(num.tier() + 1).at_most(6).at_least(num.tier())), keep_stats=True)
    ),
)

# Several minions

SHINY_RING = card("BG28_168", on.use(_BUFF_FRIENDS))
AZERITE_EMPOWERMENT = card("BG28_169", on.use(do.repeat(2, _BUFF_FRIENDS)))
SLUDGE_CORROSION = card("BG36_301t", on.use(_BUFF_FRIENDS), _CAST_TWICE_IF_DISCARDED)
MIGHT_OF_STORMWIND = card("BG35_951", on.use(_buff(who.FRIENDS.random(4))))
HEALTHY_BOUNTY = card("BG33_811", on.use(_buff(who.FRIENDS.random(4))))
HOSTILE_BOUNTY = card("BG33_812", on.use(_buff(who.FRIENDS.random(4))))
MISPLACED_TEA_SET = card("BG28_888", on.use(_buff(who.FRIENDS.one_per_type())))
MENAGERIE_TABLEWARE = card("BG34_272", on.use(do.repeat(1 + num.FRIENDLY_TYPES, _BUFF_FRIENDS)))
WAVE_OF_GOLD = card("BG34_990", on.use(_BUFF_FRIENDS, _buff(who.FRIENDS.where(has.GOLDEN))))
MIGHTY_DRAGONBREATH = card(
    "BG36_246", on.use(_BUFF_FRIENDS, _buff(who.FRIENDS.where(has.DRAGON)), _buff(who.FRIENDS.where(has.DIVINE_SHIELD)))
)
NATURAL_BLESSING = card(
    "BG28_845",
    on.use(_buff(who.ANY_MINION.where(has.any_of(num.types(who.TARGET)))), target=who.ANY_MINION.where(has.ANY_TYPE)),
)
FORESTS_BOUNTY = card(
    "BG31_886", on.choose_one(_on_a_minion(do.repeat(2, _BUFF_TARGET)), on.use(do.buff(who.FRIENDS, n(2), n(3))))
)
TIME_MANAGEMENT = card(
    "BG31_881",
    on.choose_one(
        on.use(_BUFF_FRIENDS),
        on.use(
            do.next_turn(
                do.repeat(2, _BUFF_FRIENDS),
                numbers=[n(0) + num.EXTRA_ATTACK, n(1) + num.EXTRA_HEALTH],
                enchantment="BG31_881te2",
            )
        ),
    ),
)
# The data does not tag it as giving stats, but has a second text for when a bonus adds Health.
BUTCHERING = card(
    "BG28_604",
    on.use(
        do.destroy(who.TARGET), do.raise_bonus("undead", n(0), n(1), extra=True), target=who.FRIENDS.where(has.UNDEAD)
    ),
)
