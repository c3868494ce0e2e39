"""The Great Akazamzarak and the Secrets."""

from dataclasses import replace

from sim.language import Ability, Definition, Effect, card, do, has, new, num, on, rule, who

_ROOM = num.BOARD_SPACE > 0
_COBRA, _SNAKE = "BG_EX1_170", "BG_EX1_554t"
_SAME_CARD = new.plain(who.SUBJECT).golden(has.GOLDEN)


def _secret(number: str, ability: Ability, approximate: str | None = None) -> Definition:
    """Defines a Secret. It is spent before it acts, so that what it does cannot set it off again."""
    return card(
        f"TB_Bacon_Secrets_{number}", replace(ability, effects=(do.EXPIRE, *ability.effects)), approximate=approximate
    )


def _summon_beside(cards: do.Source, *then: Effect) -> Effect:
    return do.summon(cards, beside=who.SUBJECT, then=then)


_SHIELD = do.give(who.SUBJECT, has.DIVINE_SHIELD)
_COPY = on.attacked(_summon_beside(new.exact(who.SUBJECT))).when(_ROOM)

VENOMSTRIKE_TRAP = _secret("01", on.attacked(do.summon(_COBRA)).when(_ROOM))
BETTER_VENOMSTRIKE_TRAP = _secret("01b", on.attacked(do.summon(_COBRA, then=do.give(who.IT, has.REBORN))).when(_ROOM))
SNAKE_TRAP = _secret("02", on.attacked(do.summon(_SNAKE, 3)).when(_ROOM))
SPLITTING_IMAGE = _secret("04", _COPY)
# A minion's Cost is its tier.
EFFIGY = _secret("05", on.avenged(_summon_beside(new.minion(tier=num.tier(who.SUBJECT)))).when(_ROOM))
AUTODEFENSE_MATRIX = _secret("07", on.attacked(_SHIELD).when(~has.DIVINE_SHIELD))
BETTER_AUTODEFENSE_MATRIX = _secret(
    "07b", on.attacked(_SHIELD, do.grant(who.SUBJECT, rule.shield_hits.to(2).when(has.ME))).when(~has.DIVINE_SHIELD)
)
AVENGE_SECRET = _secret("08", on.avenged(do.buff(who.FRIENDS.random(), 3, 2)).when(who.FRIENDS.exists()))
REDEMPTION = _secret("10", on.avenged(_summon_beside(_SAME_CARD, do.set_stats(who.IT, None, 1))).when(_ROOM))
BETTER_REDEMPTION = _secret("10b", on.avenged(_summon_beside(new.exact(who.SUBJECT))).when(_ROOM))
HAND_OF_SALVATION = _secret("11", on.avenge(2, _summon_beside(_SAME_CARD)))
ICE_BLOCK = _secret(
    "12",
    rule.prevent_lethal(1, do.lasting(rule.prevent_lethal(), rule.rewind(), lasts="until_next_turn")),
    "after it saves the hero in the Tavern, a lost fight still deals its damage unless that is fatal",
)
COMPETITIVE_SPIRIT = _secret("13", on.turn_start(do.buff(who.FRIENDS, 1, 1)).when(who.FRIENDS.exists()))
RECKONING = _secret(
    "14",
    on.damage_taken(do.destroy(who.TARGET)).when(
        (num.VALUE >= 3) & who.TARGET.matches(has.among(who.ENEMIES) & has.ALIVE)
    ),
)
PACK_TACTICS = _secret(
    "15", on.attacked(_summon_beside(new.exact(who.SUBJECT), do.set_stats(who.IT, 3, 3))).when(_ROOM)
)
BETTER_PACK_TACTICS = _secret("15b", _COPY)


def _choose(*secrets: Definition) -> Effect:
    unused = new.drawn(secrets, unlike=who.EFFECTS)
    return do.discover(unused, do.gain(new.plain(who.IT)), size=len(secrets), keep=False, kind="option")


_BETTER_PICKS = num.ruled("better_secrets")
AKAZAMZARAK = card(
    "TB_BaconShop_HP_020",
    on.use(
        do.when(_BETTER_PICKS.equals(0), _choose(VENOMSTRIKE_TRAP, AUTODEFENSE_MATRIX, REDEMPTION, PACK_TACTICS)),
        do.repeat(
            _BETTER_PICKS,
            _choose(BETTER_VENOMSTRIKE_TRAP, BETTER_AUTODEFENSE_MATRIX, BETTER_REDEMPTION, BETTER_PACK_TACTICS),
        ),
    ),
    approximate="the card data does not say which Secrets are offered: here, the four that have a Better form",
)
