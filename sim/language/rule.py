"""Rule switches and auras: abilities that the kernel asks about.

`when` looks at the card concerned. `limit` and `every` count the times that the rule is made use of. Where
several cards turn one switch on, a use counts against one of them.
"""

from dataclasses import dataclass

from sim.language.nodes import Ability, Effect, Number, amount


@dataclass(frozen=True, slots=True)
class Switch:
    hook: str

    def __call__(self, add: Number = 1, *then: Effect) -> Ability:
        """Adds to the figure, or turns the switch on. `then` runs each time that the rule is made use of."""
        return Ability((self.hook,), then, amounts=(amount(add), amount(0)))

    def to(self, figure: Number, *then: Effect) -> Ability:
        """Sets the figure. Of several, the one best for the player holds."""
        return Ability((self.hook,), then, amounts=(amount(figure), amount(0)), sets=True)


# "An extra time" adds; "twice" is `.to(2)`. Each is about the card that triggers, and TARGET is its target.
battlecry_repeats = Switch("battlecry_repeats")
deathrattle_repeats = Switch("deathrattle_repeats")
rally_repeats = Switch("rally_repeats")
turn_end_repeats = Switch("turn_end_repeats")
spell_repeats = Switch("spell_repeats")  # Spells played from hand
unaided_spell_repeats = Switch("unaided_spell_repeats")  # Spells that `do.cast` has the player cast
activate_repeats = Switch("activate_repeats")
power_repeats = Switch("power_repeats")  # Powers that the player uses
magnetize_repeats = Switch("magnetize_repeats")  # About the host
uncounted_start = Switch("uncounted_start")  # Its Start of Combat has no bearing on who attacks first
power_uses = Switch("power_uses")  # Each turn

price = Switch("price")  # Of a card in the shop
pay_with_health = Switch("pay_with_health")
refresh_price = Switch("refresh_price")
refresh_with_health = Switch("refresh_with_health")
upgrade_price = Switch("upgrade_price")
sell_value = Switch("sell_value")
shop_minions = Switch("shop_minions")
shop_spells = Switch("shop_spells")
shop_lowest_tier = Switch("shop_lowest_tier")  # Made use of by each new shop; VALUE is as in `on.refreshed`
shop_always_full = Switch("shop_always_full")
top_tier = Switch("top_tier")
triple_copies = Switch("triple_copies")
both_options = Switch("both_options")
skip_turn = Switch("skip_turn")
spell_attack = Switch("spell_attack")  # What Tavern spells give extra while this stays
spell_health = Switch("spell_health")
elemental_attack = Switch("elemental_attack")  # The same for Elementals
elemental_health = Switch("elemental_health")

shield_hits = Switch("shield_hits")
keep_gains = Switch("keep_gains")  # How many times over a minion keeps what it gains in combat
rewind = Switch("rewind")  # The player's own cards do not hurt the hero
prevent_lethal = Switch("prevent_lethal")


def named(name: str) -> Switch:
    """Returns a switch of the definitions' own, which `num.ruled` reads."""
    return Switch(name)


def aura(attack: Number, health: Number) -> Ability:
    """Gives stats to the player's minions on the board, in hand and in the shop. Narrow it with `when`.

    A bought minion keeps what it had from a shop aura.
    """
    return Ability(("aura",), amounts=(amount(attack), amount(health)))


def own_aura(attack: Number, health: Number) -> Ability:
    """Gives this minion stats wherever it is, as "Has +A/+H" says."""
    return Ability(("own_aura",), amounts=(amount(attack), amount(health)))
