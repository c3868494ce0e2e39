"""Jim Raynor's Battlecruiser. Each Upgrade is a card of its own at each tier, and the Tavern offers its tier's."""

from sim.language import Ability, Definition, Effect, card, do, has, n, new, num, on, rule, who

BATTLECRUISER = "BG31_HERO_801pt"

_CRUISER = who.FRIENDS.where(has.card(BATTLECRUISER)).leftmost()


def _upgrade(letter: str, tiers: int, effect: Effect) -> list[Definition]:
    suffixes = ["", *map(str, range(2, tiers + 1))]
    return [card(f"{BATTLECRUISER}{letter}{suffix}", on.use(effect)) for suffix in suffixes]


def _install(letter: str, ability: Ability) -> Effect:
    return do.grant(_CRUISER, ability, enchantment=f"{BATTLECRUISER}{letter}e")


def _install_or_add(letter: str, ability: Ability) -> Effect:
    """Installs an upgrade. A second copy takes over the number of the first, so that the two trigger as one."""
    arrives = on.gained(do.announce("upgrade_installed", who.ME, who.HOLDER, ord(letter)))
    gives_way = on.named("upgrade_installed", do.set_number(0, num.number(who.IT, 0) + n(0), who.TARGET), do.EXPIRE)
    is_replaced = has.ME & num.VALUE.equals(ord(letter)) & ~who.HOLDER.matches(has.among(who.TARGET))
    return do.grant(_CRUISER, ability, arrives, gives_way.when(is_replaced), enchantment=f"{BATTLECRUISER}{letter}e")


_SHOTS = do.repeat(num.ruled("yamato_shots").at_least(1), do.damage(who.ENEMIES.highest(num.health()), n(0)))

_ROTORS = _upgrade("a", 7, do.buff(_CRUISER, n(0), 0))
_SERVOS = _upgrade("b", 7, do.buff(_CRUISER, 0, n(1)))
_YAMATO = _upgrade("c", 7, _install_or_add("c", on.combat_start(_SHOTS)))
_BALLISTICS = _upgrade("d", 7, _install_or_add("d", on.rally(do.buff(who.OTHERS, n(0), 0))))
_CADUCEUS = _upgrade("e", 7, _install_or_add("e", on.deathrattle(do.buff(who.FRIENDS.leftmost(), n(0), n(0)))))
_BUNKER = _upgrade("h", 3, _install("h", on.turn_end(do.get(new.minion(has.MAGNETIC & has.MECH)))))
_POD = _upgrade("i", 2, _install("i", rule.named("yamato_shots").to(2).when(has.ME)))
_CAPACITOR = _upgrade(
    "j", 2, do.grant(_CRUISER, traits=has.REBORN.plus(has.FULL_REBORN), enchantment=f"{BATTLECRUISER}je")
)
_UPGRADES: tuple[Definition | str, ...] = (
    *_ROTORS,
    *_SERVOS,
    *_YAMATO,
    *_BALLISTICS,
    *_CADUCEUS,
    *(f"{BATTLECRUISER}f{suffix}" for suffix in ("", "2", "3", "4")),
    *_BUNKER,
    *_POD,
    *_CAPACITOR,
)
IS_UPGRADE = has.card(*_UPGRADES)
_CONSTRUCTION = _upgrade("f", 4, _install("f", rule.price.to(0).when(IS_UPGRADE).limit(1, "turn")))

ROTORS_1, ROTORS_2, ROTORS_3, ROTORS_4, ROTORS_5, ROTORS_6, ROTORS_7 = _ROTORS
SERVOS_1, SERVOS_2, SERVOS_3, SERVOS_4, SERVOS_5, SERVOS_6, SERVOS_7 = _SERVOS
YAMATO_1, YAMATO_2, YAMATO_3, YAMATO_4, YAMATO_5, YAMATO_6, YAMATO_7 = _YAMATO
BALLISTICS_1, BALLISTICS_2, BALLISTICS_3, BALLISTICS_4, BALLISTICS_5, BALLISTICS_6, BALLISTICS_7 = _BALLISTICS
CADUCEUS_1, CADUCEUS_2, CADUCEUS_3, CADUCEUS_4, CADUCEUS_5, CADUCEUS_6, CADUCEUS_7 = _CADUCEUS
CONSTRUCTION_4, CONSTRUCTION_5, CONSTRUCTION_6, CONSTRUCTION_7 = _CONSTRUCTION
BUNKER_5, BUNKER_6, BUNKER_7 = _BUNKER
MISSILE_POD_6, MISSILE_POD_7 = _POD
CAPACITOR_6, CAPACITOR_7 = _CAPACITOR

RANDOM_UPGRADE = new.drawn(_UPGRADES, tier=num.TIER)
OFFERS_UPGRADES = on.refreshed(do.offer(RANDOM_UPGRADE))

RAYNOR = card("BG31_HERO_801p", on.gained(do.summon(BATTLECRUISER)), OFFERS_UPGRADES)
