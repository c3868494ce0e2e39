"""Heroes who take what belongs to other heroes, or to other times."""

from sim.cards.heroes.idioms import HAND_HAS_ROOM, when_due
from sim.cards.offers import timewarp_visit
from sim.language import Cards, Who, card, do, has, new, num, on, rule, who

_FINLEY, _NGUYEN, _GENN = "TB_BaconShop_HP_057", "BG20_HERO_202p", "BG35_HERO_001p"
_MORCHIE, _MUROZOND = "BG34_HERO_004p", "BG34_HERO_000p"
_AF_KAY, _MARIN, _BUTTONS = "TB_BaconShop_HP_044", "BG30_HERO_304p", "BG32_HERO_002p"
POWERS_ARE_UNPUBLISHED = "which powers are left out is unpublished: here, those tied to the start or to one turn"

# These do nothing without their own hero's power.
_BOUND_BUDDIES = (
    "BG20_HERO_283_Buddy",  # Flight Trainer
    "BG20_HERO_301_Buddy",  # Nightmare Ectoplasm
    "BG21_HERO_000_Buddy",  # Captain Fairmount
    "BG22_HERO_000_Buddy",  # Crabby
    "BG22_HERO_001_Buddy",  # Spirit Raptor
    "BG22_HERO_004_Buddy",  # Varden's Aquarrior
    "BG23_HERO_303_Buddy",  # Watfin
    "BG26_HERO_102_Buddy",  # Solemn Serenader
    "BG31_HERO_801_Buddy",  # Tychus Findlay
    "TB_BaconShop_HERO_12_Buddy",  # Pigeon Lord
    "TB_BaconShop_HERO_21_Buddy",  # Street Magician
    "TB_BaconShop_HERO_33_Buddy",  # Mishmash
    "TB_BaconShop_HERO_42_Buddy",  # Jr. Navigator
    "TB_BaconShop_HERO_58_Buddy",  # Nexus Lord
    "TB_BaconShop_HERO_60_Buddy",  # Crimson Hand Centurion
    "TB_BaconShop_HERO_62_Buddy",  # Shadow Warden
    "TB_BaconShop_HERO_67_Buddy",  # Raging Contender
)
BUDDIES_ARE_UNPUBLISHED = (
    "which Buddies are offered is unpublished: those up to the player's tier that need no other power"
)
DISCOVER_BUDDY = do.discover(new.drawn("buddies", ~has.card(*_BOUND_BUDDIES), tier=new.UP_TO_MY_TIER))


def midgame_power(unlike: Who = who.POWERS) -> Cards:
    """Draws a hero power that is still worth having once the game is under way."""
    belated = has.ability(on.gained()) | has.card(_NGUYEN, _GENN, _MORCHIE, _MUROZOND, _AF_KAY, _MARIN, _BUTTONS)
    return new.drawn("powers", ~belated, unlike=unlike)


ETC = card(
    "BG25_HERO_105p", on.use(DISCOVER_BUDDY).when(HAND_HAS_ROOM & (num.TIER >= 2)), approximate=BUDDIES_ARE_UNPUBLISHED
)
MORCHIE = card(_MORCHIE, when_due(timewarp_visit("minor_timewarp")))
MUROZOND = card(_MUROZOND, when_due(timewarp_visit("major_timewarp")))
# The pick comes after the first turn has begun, and must not miss that: its countdown would run a turn late.
_BEGIN_WITH_IT = (do.EXPIRE, do.gain(new.plain(who.SUBJECT)), do.trigger(who.POWERS.rightmost(), on.turn_start))
FINLEY = card(_FINLEY, on.gained(do.discover(new.drawn("powers", unlike=who.POWERS), *_BEGIN_WITH_IT, keep=False)))
GENN = card(
    _GENN,
    when_due(do.discover(midgame_power(), do.EXPIRE, do.discover(midgame_power(who.POWERS.plus(who.SUBJECT))))),
    approximate=POWERS_ARE_UNPUBLISHED,
)

_SHIFTED = 1
_TAKE = do.transform(
    who.POWERS.leftmost(), new.plain(who.SUBJECT), then=do.announce("effect_gained", who.IT, value=_SHIFTED)
)
_SHIFT = do.discover(midgame_power(), _TAKE, size=2, keep=False, kind="option")
# The shifting belongs to the player, since some powers change form. It ends if another card replaces the power.
_REPLACED = has.among(who.POWERS.leftmost()) & ~num.VALUE.equals(_SHIFTED)
_KEEP_SHIFTING = do.lasting(
    on.turn_start(_SHIFT),
    on.effect_gained(do.EXPIRE).when(_REPLACED),
    rule.named("power_shifts")(),
    enchantment="BG20_HERO_202pe",
)
POWER_SHIFTS = num.ruled("power_shifts") > 0
NGUYEN = card(_NGUYEN, on.turn_start(_KEEP_SHIFTING, _SHIFT), approximate=POWERS_ARE_UNPUBLISHED)
