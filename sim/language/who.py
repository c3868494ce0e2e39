"""Targets. `Who`'s methods narrow them: `who.FRIENDS.where(has.BEAST).random()`."""

from sim.language.nodes import FLAGS, Flags, Who

# The card that has the ability.
ME = Who("me")
# The card whose text and numbers these are: ME, or the gift, magnetized minion or granted text attached to ME.
HOLDER = Who("holder")
# The event's two cards, as `on` lists them. TARGET is also what the player aimed at.
SUBJECT = Who("subject")
TARGET = Who("target")
# The card being tested or acted on, or just made; and the one that was IT before.
IT = Who("it")
OUTER = Who("outer")

FRIENDS = Who({"in": "board"})
OTHERS = FRIENDS.but(ME)
ENEMIES = Who("enemies")
HAND = Who({"in": "hand"})
SHOP = Who({"in": "shop"})
HAND_MINIONS = HAND.where(Flags(FLAGS["minion"]))
SHOP_MINIONS = SHOP.where(Flags(FLAGS["minion"]))
# What "a minion" means on a spell or power.
ANY_MINION = FRIENDS.plus(SHOP_MINIONS)
# What "another minion" means where the player aims. Only the word "friendly" keeps a target out of the Tavern.
ANOTHER_MINION = ANY_MINION.but(ME)
# Minions in hand that this fight has not yet summoned.
RESERVES = HAND_MINIONS.where(~Flags(FLAGS["deployed"]))
# Friends that died in this fight, or out of combat in the last one, in order of death.
DEAD = Who({"in": "dead"})
# The real minions that a fight's board was copied from.
WARBAND = Who({"in": "warband"})
# The board as the last fight began. Only copy these: `who.SHOWN.of("opponent")`.
SHOWN = Who({"in": "shown"})
DEITY = Who("deity")
POWERS = Who("powers")
TRINKETS = Who("trinkets")
# Powers, trinkets, secrets, quests and lasting effects.
EFFECTS = Who({"in": "effects"})
