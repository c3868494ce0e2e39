"""Conditions. Join them with &, | and ~. Amounts compare too: `num.tier(who.IT) <= 4`."""

from sim.language.definition import Definition, card_id
from sim.language.nodes import FLAGS, Ability, Amount, Flags, Name, Test, Who
from sim.view import Tribe

__all__ = ["TYPES"]


def _flag(name: str) -> Flags:
    return Flags(FLAGS[name])


TAUNT = _flag("taunt")
DIVINE_SHIELD = _flag("divine_shield")
REBORN = _flag("reborn")
VENOMOUS = _flag("venomous")
POISONOUS = _flag("poisonous")
WINDFURY = _flag("windfury")
STEALTH = _flag("stealth")
RESILIENT = _flag("resilient")
# Those of any season. `num.BONUS_KEYWORDS` are this season's.
BONUS_KEYWORD = TAUNT.plus(DIVINE_SHIELD, REBORN, VENOMOUS, WINDFURY, STEALTH, RESILIENT)

# On a trinket, a type says which lobbies it belongs to.
ABERRATION = _flag("aberration")
BEAST = _flag("beast")
DEMON = _flag("demon")
DRAGON = _flag("dragon")
ELEMENTAL = _flag("elemental")
MECH = _flag("mech")
MURLOC = _flag("murloc")
NAGA = _flag("naga")
PIRATE = _flag("pirate")
QUILBOAR = _flag("quilboar")
UNDEAD = _flag("undead")
TYPES: dict[Tribe, Flags] = {
    "aberration": ABERRATION,
    "beast": BEAST,
    "demon": DEMON,
    "dragon": DRAGON,
    "elemental": ELEMENTAL,
    "mech": MECH,
    "murloc": MURLOC,
    "naga": NAGA,
    "pirate": PIRATE,
    "quilboar": QUILBOAR,
    "undead": UNDEAD,
}
ANY_TYPE = ABERRATION.plus(*TYPES.values())

# These follow from the card data and from a definition's abilities.
MINION = _flag("minion")
SPELL = _flag("spell")
TAVERN_SPELL = _flag("tavern_spell")
GOLDEN = _flag("golden")
MAGNETIC = _flag("magnetic")
BUDDY = _flag("buddy")
TIMEWARPED = _flag("timewarped")
BATTLECRY = _flag("battlecry")
DEATHRATTLE = _flag("deathrattle")
RALLY = _flag("rally")
AVENGE = _flag("avenge")
END_OF_TURN = _flag("end_of_turn")
ACTIVATE = _flag("activate")
CHOOSE_ONE = _flag("choose_one")
GIFTED = _flag("gifted")
GIVES_STATS = _flag("gives_stats")
# It has a Spellcraft, or is such a spell, which leaves the hand at the end of the turn.
SPELLCRAFT = _flag("spellcraft")
# A trinket that may be offered, for less, to a player who has not built its type.
DISCOUNTABLE = _flag("discountable")
# Its Rally needs a real attack, so no card can set it off.
RALLY_NEEDS_ATTACK = _flag("rally_needs_attack")

# These a definition gives, as `traits` or with `do.give`.
# It has Taunt while it has Divine Shield.
SHIELD_TAUNTS = _flag("shield_taunts")
CLEAVE = _flag("cleave")
MEGA_WINDFURY = _flag("mega_windfury")
IMMUNE_ATTACKING = _flag("immune_attacking")
# It is Reborn with all its stats, keywords and attachments.
FULL_REBORN = _flag("full_reborn")
FIXED_STATS = _flag("fixed_stats")
NO_TRIPLE = _flag("no_triple")
# It completes a triple of any minion of its type.
WILD_TRIPLE = _flag("wild_triple")
# Its triple keeps the best of the three cards' improvements, and not their sum.
KEEPS_BEST_NUMBERS = _flag("keeps_best_numbers")
NO_REWARD = _flag("no_reward")
UNPLAYABLE = _flag("unplayable")
CASTS_WHEN_BOUGHT = _flag("casts_when_bought")
BOTH_OPTIONS = _flag("both_options")
COSTS_HEALTH = _flag("costs_health")
# What it gives "until next turn" stays.
LASTING = _flag("lasting")
FROZEN = _flag("frozen")
# Playing it discards the cards linked to it.
TWIN = _flag("twin")
# The kernel gives this no meaning.
MARKED = _flag("marked")

ALIVE = Test("alive")
# It has lost a Divine Shield in this fight.
LOST_SHIELD = Test("lost_shield")
IN_COMBAT = Test("in_combat")
ON_BOARD = Test({"in": "board"})
IN_HAND = Test({"in": "hand"})
IN_SHOP = Test({"in": "shop"})
IS_DEITY = Test({"in": "deity"})


def among(units: Who) -> Test:
    return Test({"among": units})


ME = among(Who("me"))


def card(*cards: Definition | str) -> Test:
    """Tests that a card is one of these, plain or golden."""
    return Test({"card": [Name("card", card_id(one)) for one in cards]})


def any_of(flags: Amount) -> Test:
    """Tests for any of some flags that are known only in play: `has.any_of(num.types(who.TARGET))`."""
    return Test({"shares": flags})


def ability(like: Ability) -> Test:
    """Tests for an ability on that hook: `has.ability(on.self_sold())`."""
    return Test({"listens": Name("hook", like.hooks[0])})
