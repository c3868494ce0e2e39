"""Triggers. Each comment gives the event's SUBJECT, TARGET and VALUE, where it has them."""

from dataclasses import dataclass, replace

from sim.language.nodes import Ability, Effect, Number, Who


@dataclass(frozen=True, slots=True)
class Trigger:
    hook: str

    def __call__(self, *effects: Effect, target: Who | None = None) -> Ability:
        """Makes an ability.

        `target` is what the player may aim a Battlecry, use or Activate at; chance aims one that a card sets off.
        """
        return Ability((self.hook,), effects, target=target)


# The card's own moments. SUBJECT is the card itself.
battlecry = Trigger("battlecry")
deathrattle = Trigger("deathrattle")  # TARGET: its killer, unless its own side destroyed it
rally = Trigger("rally")  # TARGET: whom it attacks
use = Trigger("use")  # A spell is cast, or a hero power used
activate = Trigger("activate")
gained = Trigger("gained")  # A power (on turn 1), trinket, lasting effect or attachment arrives
self_played = Trigger("self_played")  # Also when it is magnetized, before the merge
self_magnetized = Trigger("self_magnetized")  # After the merge. TARGET: its host
self_sold = Trigger("self_sold")
self_discarded = Trigger("self_discarded")
self_died = Trigger("self_died")  # Not a Deathrattle, so nothing repeats it. TARGET: its killer
self_offered = Trigger("self_offered")  # It has entered the shop

# The clock. A power gained on turn 1 also hears that turn's start, and its first shop.
turn_start = Trigger("turn_start")
turn_end = Trigger("turn_end")
combat_start = Trigger("combat_start")
combat_end = Trigger("combat_end")  # On the real warband. VALUE: num.WON, TIED or LOST. SECOND_VALUE: damage taken
space = Trigger("space")  # "When you have space": as the fight starts, and after deaths. Give it a limit
rival_died = Trigger("rival_died")  # As the next turn starts. VALUE: the seat, which `.of("named")` reads

# Recruiting. A minion does not hear of its own playing or summoning.
bought = Trigger("bought")  # SUBJECT: the card, now in hand. VALUE: its price
sold = Trigger("sold")
playing = Trigger("playing")  # "Whenever you play", before the card acts. TARGET: what it was aimed at
played = Trigger("played")  # "After you play"
magnetizing = Trigger("magnetizing")  # Before the merge. SUBJECT: the magnet. TARGET: its host. VALUE: 1 from hand
casting = Trigger("casting")  # "Whenever you cast", before the spell acts. TARGET: its target. VALUE: 1 from hand
spell_cast = Trigger("spell_cast")  # "After you cast". As `casting`, and SECOND_VALUE is its half; 2 is both
any_spell_cast = Trigger("any_spell_cast")  # "Spells are cast": as `spell_cast`, but it hears `do.this_casts` too
gem_played = Trigger("gem_played")  # SUBJECT: who got it. TARGET: who played it
refreshed = Trigger("refreshed")  # VALUE: 1 if the player pressed Refresh. SECOND_VALUE: 1 for a turn's new shop
offered = Trigger("offered")  # SUBJECT: a card that has entered the shop
upgraded = Trigger("upgraded")
gold_spent = Trigger("gold_spent")  # VALUE: how much
gold_gained = Trigger("gold_gained")  # Also each turn's income. VALUE: how much
added_to_hand = Trigger("added_to_hand")  # Also by buying, and a triple. TARGET: the card that gave it
discovered = Trigger("discovered")  # SUBJECT: the pick
discarded = Trigger("discarded")
power_used = Trigger("power_used")  # SUBJECT: the power. TARGET: its target
effect_gained = Trigger("effect_gained")  # SUBJECT: a power, trinket, secret or reward
consumed = Trigger("consumed")  # SUBJECT: the eater. TARGET: the eaten
hero_damaged = Trigger("hero_damaged")  # By the player's own cards. VALUE: how much

# Either phase. SUBJECT is a friendly minion.
battlecry_triggered = Trigger("battlecry_triggered")
deathrattle_triggered = Trigger("deathrattle_triggered")
attacked = Trigger("attacked")  # TARGET: the attacker
attacking = Trigger("attacking")  # TARGET: the defender
after_attack = Trigger("after_attack")  # Before the dead are removed. TARGET: the defender
damage_dealt = Trigger("damage_dealt")  # TARGET: the victim. VALUE: how much
damage_taken = Trigger("damage_taken")  # TARGET: the source. VALUE: how much
killed = Trigger("killed")  # TARGET: the victim. VALUE: excess damage. SECOND_VALUE: 1 if it attacked the victim
shield_lost = Trigger("shield_lost")
shield_hit = Trigger("shield_hit")  # Whether or not it breaks. TARGET: the source. VALUE: the damage that it prevented
keyword_gained = Trigger("keyword_gained")  # Once for each Bonus Keyword that it lacked. VALUE: that flag
overflowed = Trigger("overflowed")  # SUBJECT: a summoned or Reborn minion for which there was no room
died = Trigger("died")  # Before Deathrattles. TARGET: its killer
avenged = Trigger("avenge")  # In combat, after Deathrattles
summoned = Trigger("summoned")  # Also by playing, and by Reborn
reborn = Trigger("reborn")  # SUBJECT: the new minion, which does not hear it. TARGET: the dead one
stats_gained = Trigger("stats_gained")  # SUBJECT may be in the hand or shop too. VALUE: Attack. SECOND_VALUE: Health


def avenge(deaths: Number, *effects: Effect) -> Ability:
    return avenged(*effects).every(deaths, per="combat")


def choose_one(first: Ability, second: Ability) -> tuple[Ability, ...]:
    """Joins two `on.use` abilities as the halves of a Choose One minion or spell."""
    return (replace(first, option=0), replace(second, option=1))


def named(name: str, *effects: Effect) -> Ability:
    """Makes an ability on a hook of the definitions' own, which `do.announce` or `do.trigger` sets off."""
    return Ability((name,), effects)
