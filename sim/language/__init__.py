"""The card language. A definition reads like its card's text, and is data that the kernel runs.

    WOLF_PUP = card("BG36_207", on.rally(do.buff(who.OTHERS, n(0), n(1))))

`on` holds the triggers, `rule` the rule switches, `do` the effects, `who` the targets, `has` the conditions, `num` the
amounts and `new` the cards that an effect makes.
"""

from sim.language import do, has, new, num, on, rule, who
from sim.language.definition import Definition, card
from sim.language.do import Inline
from sim.language.nodes import Ability, Amount, Cards, Effect, Test, Who
from sim.language.num import golden, n

__all__ = [
    "Ability",
    "Amount",
    "Cards",
    "Definition",
    "Effect",
    "Inline",
    "Test",
    "Who",
    "card",
    "do",
    "golden",
    "has",
    "n",
    "new",
    "num",
    "on",
    "rule",
    "who",
]
