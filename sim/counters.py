"""The lasting numbers that a player carries, by the names that `Side.counters` uses."""

from enum import StrEnum, auto


class Counter(StrEnum):
    # Bonuses beyond what the card prints.
    GEM_ATTACK = auto()
    GEM_HEALTH = auto()
    SPELL_ATTACK = auto()
    SPELL_HEALTH = auto()
    ELEMENTAL_ATTACK = auto()
    ELEMENTAL_HEALTH = auto()
    VOLUMIZER_ATTACK = auto()
    VOLUMIZER_HEALTH = auto()
    UNDEAD_ATTACK = auto()
    UNDEAD_HEALTH = auto()
    BEETLE_ATTACK = auto()
    BEETLE_HEALTH = auto()
    BEAST_ATTACK = auto()
    BEAST_HEALTH = auto()
    BALLER_ATTACK = auto()
    BALLER_HEALTH = auto()
    BARRAGE_ATTACK = auto()
    BARRAGE_HEALTH = auto()
    # Bonuses for minions in the shop: all of them, all until the turn ends, and each type.
    SHOP_ATTACK = auto()
    SHOP_HEALTH = auto()
    SHOP_THIS_TURN_ATTACK = auto()
    SHOP_THIS_TURN_HEALTH = auto()
    SHOP_ABERRATION_ATTACK = auto()
    SHOP_ABERRATION_HEALTH = auto()
    SHOP_BEAST_ATTACK = auto()
    SHOP_BEAST_HEALTH = auto()
    SHOP_DEMON_ATTACK = auto()
    SHOP_DEMON_HEALTH = auto()
    SHOP_DRAGON_ATTACK = auto()
    SHOP_DRAGON_HEALTH = auto()
    SHOP_ELEMENTAL_ATTACK = auto()
    SHOP_ELEMENTAL_HEALTH = auto()
    SHOP_MECH_ATTACK = auto()
    SHOP_MECH_HEALTH = auto()
    SHOP_MURLOC_ATTACK = auto()
    SHOP_MURLOC_HEALTH = auto()
    SHOP_NAGA_ATTACK = auto()
    SHOP_NAGA_HEALTH = auto()
    SHOP_PIRATE_ATTACK = auto()
    SHOP_PIRATE_HEALTH = auto()
    SHOP_QUILBOAR_ATTACK = auto()
    SHOP_QUILBOAR_HEALTH = auto()
    SHOP_UNDEAD_ATTACK = auto()
    SHOP_UNDEAD_HEALTH = auto()
    # Tallies for the whole game.
    ETERNAL_KNIGHTS_DEAD = auto()
    LOBSTERS = auto()
    TAVERN_SPELLS_CAST = auto()
    SPELLS_CAST = auto()
    BATTLECRIES = auto()
    DEATHRATTLES = auto()
    DISCARDS = auto()
    GOLDENS_PLAYED = auto()
    ELEMENTALS_PLAYED = auto()
    GOLD_SPENT = auto()
    MAGNETIZATIONS = auto()
    # Tallies for this turn.
    GOLD_SPENT_THIS_TURN = auto()
    TAVERN_SPELLS_THIS_TURN = auto()
    ELEMENTALS_THIS_TURN = auto()
    SOLD_THIS_TURN_ATTACK = auto()
    SOLD_THIS_TURN_HEALTH = auto()
    DARK_GIFTS_THIS_TURN = auto()
    ACTIONS_THIS_TURN = auto()
    # What is owed to the player.
    FODDER = auto()
    FREE_REFRESHES = auto()
    GOLD_NEXT_TURN = auto()
    EXTRA_MAX_GOLD = auto()
    UPGRADE_DISCOUNT = auto()
    NEXT_SPELL_DISCOUNT = auto()
    CHRONUM = auto()
    # The dbf id of the last Tavern spell cast, and the last fight's result: 1 won, 2 tied, 3 lost.
    LAST_TAVERN_SPELL = auto()
    LAST_RESULT = auto()
    # What Beasts have for the rest of the game, and what minions up to tier 3 have in the shop.
    BEAST_GAME_ATTACK = auto()
    BEAST_GAME_HEALTH = auto()
    SHOP_LOW_TIER_ATTACK = auto()
    SHOP_LOW_TIER_HEALTH = auto()
    # More tallies. Models know counters by their places, so new ones come last.
    HERO_DAMAGE = auto()
    AUTOMATONS = auto()
    OOZES = auto()
    MINIONS_BOUGHT_THIS_TURN = auto()

    @property
    def per_turn(self) -> bool:
        """Returns whether the counter goes back to 0 as each turn begins."""
        return "this_turn" in self or self in (Counter.BEAST_ATTACK, Counter.BEAST_HEALTH)

    @property
    def public(self) -> bool:
        """Returns whether an opponent can read the counter off the cards in a fight."""
        bonus = self.endswith(("_attack", "_health")) and not self.startswith(("shop", "sold", "baller", "barrage"))
        return bonus or self in _SHOWN_ON_CARDS


_SHOWN_ON_CARDS = (
    Counter.ETERNAL_KNIGHTS_DEAD,
    Counter.LOBSTERS,
    Counter.TAVERN_SPELLS_CAST,
    Counter.BATTLECRIES,
    Counter.DEATHRATTLES,
    Counter.DISCARDS,
    Counter.GOLDENS_PLAYED,
    Counter.ELEMENTALS_PLAYED,
    Counter.HERO_DAMAGE,
    Counter.AUTOMATONS,
)
