"""Powers that act in a fight."""

from sim.cards.core import get_triple_reward
from sim.cards.heroes.idioms import ARMS, ENDS, HELD, TIMES_ARMED
from sim.cards.timewarp.shared import summon_and_get
from sim.language import Ability, Amount, Effect, Who, card, do, has, n, new, num, on, who

_WHELP = "BG22_HERO_305t"
_TENTACLE = "BG23_HERO_201pt"

ROKARA = card("BG20_HERO_100p", on.killed(do.buff(who.SUBJECT, 1, 0, "permanent")).when(has.IN_COMBAT))
TAMSIN = card(
    "BG20_HERO_282p",
    on.combat_start(
        do.grant(
            who.FRIENDS.lowest(num.attack()),
            on.deathrattle(do.give_stats_of(who.ME, who.OTHERS)),
            enchantment="BG20_HERO_282e2",
        )
    ),
)
ILLIDAN = card("TB_BaconShop_HP_069", on.combat_start(do.buff(ENDS, 2, 1), do.attack_now(ENDS)))
WAGTOGGLE = card(
    "TB_BaconShop_HP_037a",
    on.combat_start(do.buff(who.FRIENDS.one_per_type(), n(2), n(2))),
    on.gold_spent(do.improve(2)).every(num.printed(0), left=0, by_value=True),
)
DEATHWING = card("TB_BaconShop_HP_061", on.combat_start(do.buff(who.FRIENDS.plus(who.ENEMIES), 2, 0, "permanent")))
ALAKIR = card(
    "TB_BaconShop_HP_086",
    on.combat_start(do.give(who.FRIENDS.leftmost(), has.WINDFURY.plus(has.DIVINE_SHIELD, has.TAUNT))),
)
GREYBOUGH = card(
    "TB_BaconShop_HP_107", on.summoned(do.buff(who.SUBJECT, 1, 2), do.give(who.SUBJECT, has.TAUNT)).when(has.IN_COMBAT)
)

# Rewards of a fight

INI = card("BG22_HERO_200p", on.died(do.get(new.minion(has.MECH))).every(num.printed(0), left=0))
LOH = card("BG33_HERO_001p_ALT", on.attacking(get_triple_reward()).every(n(1), left=0))
RAFAAM = card(
    "TB_BaconShop_HP_053",
    ARMS,
    on.killed(do.get(new.plain(who.TARGET), TIMES_ARMED)).when(has.IN_COMBAT).limit(1, "combat"),
)

# Summons


def _copy_highest(stat: Amount) -> Ability:
    copy = do.each(who.FRIENDS.highest(stat), do.summon(new.exact(who.IT), beside=who.IT))
    return on.space(copy).when((num.TURN >= 7) & who.FRIENDS.exists()).limit(1, "combat")


DREKTHAR = card("BG22_HERO_002p", _copy_highest(num.attack()))
VANNDAR = card("BG22_HERO_003p", _copy_highest(num.health()))
ONYXIA = card(
    "BG22_HERO_305p",
    on.avenge(
        4,
        do.summon_with_stats(_WHELP, n(0), n(0), beside=who.SUBJECT, then=do.attack_now(who.IT)),
        do.set_number(0, n(0) + 1),
    ),
)
OZUMAT = card(
    "BG23_HERO_201p",
    on.space(do.summon_with_stats(_TENTACLE, n(0), n(0))).limit(1, "combat"),
    on.sold(do.set_number(0, n(0) + n(1))),
)

YSHAARJ_POWER = card(
    "TB_BaconShop_HP_103", ARMS, on.combat_start(summon_and_get(new.minion(tier=num.TIER), TIMES_ARMED))
)

_FORGETS = on.combat_end(do.remove(HELD))
_FIRE = do.summon(new.exact(who.IT), then=do.attack_now(who.IT))
TAVISH = card(
    "BG22_HERO_000p_Alt",
    on.use(do.hold(new.exact(who.TARGET)), do.remove(who.TARGET), target=who.SHOP_MINIONS),
    on.space(do.each(HELD.leftmost(num.BOARD_SPACE), _FIRE, do.remove(who.IT))).when(HELD.exists()),
    _FORGETS,
)


def _resummon(room: Amount, place: Who | None = None) -> Effect:
    return do.each(HELD.leftmost(room), do.summon(new.exact(who.IT), beside=place), do.remove(who.IT))


_TERON = "BG25_HERO_103p"
_IMPENDING_DEATH = on.named(
    "reanimate", do.hold(new.exact(who.ME), who.POWERS.where(has.card(_TERON)).leftmost()), do.destroy(who.ME)
).when(has.ALIVE)
TERON = card(
    _TERON,
    on.use(
        do.grant(who.TARGET, _IMPENDING_DEATH, lasts="until_next_turn", enchantment="BG25_HERO_103pe"),
        target=who.FRIENDS,
    ),
    on.combat_start(do.trigger(who.FRIENDS, "reanimate")),
    # The copy takes the dead minion's place if its Deathrattle and its Reborn leave room.
    on.avenged(_resummon(num.BOARD_SPACE - num.either(has.REBORN, 1), who.SUBJECT)).when(HELD.exists()),
    on.space(_resummon(num.BOARD_SPACE)).when(HELD.exists()),
    _FORGETS,
)
