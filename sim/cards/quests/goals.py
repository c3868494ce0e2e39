"""The Quests. Each holds its Reward; its number {0} is the goal, set when it is offered."""

from sim.cards.quests.arrival_rewards import ENDLESS
from sim.language import Effect, card, do, has, n, new, num, on, who
from sim.language.nodes import Number

__all__ = ["DUO_TYPES", "PROGRESS"]

PROGRESS = 6
# The two types of Unlikely Duo, as flags.
DUO_TYPES = 7

_REWARD = who.ME.held()
_GIVE = do.when(_REWARD.matches(has.SPELL), do.get(new.exact(_REWARD)), otherwise=do.gain(new.exact(_REWARD)))
_RESTART_IF_ENDLESS = do.when(~_REWARD.matches(ENDLESS), do.EXPIRE)


def _reach(progress: Number, afterwards: Effect = _RESTART_IF_ENDLESS) -> Effect:
    complete = do.when(n(PROGRESS) >= n(0), do.set_number(PROGRESS, 0), afterwards, _GIVE)
    return do.repeat(1, do.set_number(PROGRESS, progress), complete)


_STEP = _reach(n(PROGRESS) + 1)
_IN_ORDER = who.FRIENDS.exists() & ~who.FRIENDS.matches(num.attack(who.IT.left()) > num.attack())

TRACK_THE_FOOTPRINTS = card("BG24_Quest_112", on.refreshed(_STEP))
ASSEMBLE_A_LINEUP = card("BG24_Quest_114", on.summoned(_STEP))
UNMASK_THE_CULPRIT = card("BG24_Quest_120", on.combat_end(_STEP).when(~num.VALUE.equals(num.WON)))
FIND_THE_MURDER_WEAPON = card("BG24_Quest_123", on.stats_gained(_STEP).when(~has.IN_SHOP))
REENACT_THE_MURDER = card("BG24_Quest_124", on.died(_STEP))
SORT_IT_ALL_OUT = card("BG24_Quest_125", on.combat_start(_STEP).when(_IN_ORDER))
FOLLOW_THE_MONEY = card("BG24_Quest_126", on.gold_spent(_reach(n(PROGRESS) + num.VALUE)))
UNLIKELY_DUO = card("BG24_Quest_151", on.bought(_STEP).when(has.any_of(n(DUO_TYPES))))
CRY_FOR_HELP = card("BG24_Quest_311", on.played(_STEP).when(has.BATTLECRY))
INVITE_THE_GUESTS = card("BG24_Quest_313", on.bought(_STEP).when(has.MINION))
DUST_FOR_PRINTS = card("BG24_Quest_314", on.added_to_hand(_STEP))
WITNESS_PROTECTION = card("BG24_Quest_318", on.attacked(_STEP).when(has.TAUNT))
EXHUME_THE_BONES = card("BG24_Quest_320", on.deathrattle_triggered(_STEP))
HIRE_AN_INVESTIGATOR = card("BG24_Quest_351", on.turn_end(_STEP).when(num.GOLD > 0).limit(1, "turn"))
CRACK_THE_CASE = card("BG24_Quest_352", on.attacking(_STEP))
BURN_THE_EVIDENCE = card("BG27_Quest_800", on.sold(_STEP))
# It never restarts, since its goal would still be met.
PRESSURE_THE_AUTHORITIES = card(
    "BG27_Quest_801",
    on.stats_gained(_reach(num.attack(who.FRIENDS), do.EXPIRE)).also(on.summoned(), on.played(), on.turn_end()),
)
ROUND_UP_THE_SUSPECTS = card("BG27_Quest_802", on.killed(_STEP).when(has.IN_COMBAT))
FILL_THE_CAULDRON = card("BG28_Quest_500", on.spell_cast(_STEP))
