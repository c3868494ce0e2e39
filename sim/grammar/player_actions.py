"""Actions on the player and on the card itself: Gold, prices, bonuses, the hero, improving and repeating."""

from sim.grammar.amounts import pair, value
from sim.grammar.clauses import Clauses, action
from sim.grammar.gifts import gained_by_player
from sim.grammar.parsing import Phrase
from sim.grammar.phrases import Description, count_of
from sim.grammar.scope import IMPROVE, Scope, Size, all_of, call, quoted, require, unless_one
from sim.grammar.units import TargetPreference, units
from sim.rules.pool import HERO_POWER

# It stands for `rule.rewind()`, which is an ability of its own.
REWIND = "<rewind>"
_GIVERS = {"blood_gem": "gem", "tavern_spell": "spell", "elemental": "elemental"}


def giver(phrase: Phrase) -> str:
    """Returns the bonus that "your Blood Gems" or the like give extra."""
    require(phrase.kind == "noun_phrase" and [part.kind for part in phrase.parts[:-1]] == ["your"], "which cards?")
    head = phrase.parts[-1]
    name = head.words if head.kind == "tribes" else head.kind
    require(name in _GIVERS, "the card language has no bonus for those")
    return _GIVERS[name]


def extra_stats(gifts: Phrase, scope: Scope) -> tuple[str, str]:
    require(len(gifts.parts) == 1, "only stats are given extra")
    return pair(gifts.parts[0], scope)


@action
def give_extra(clauses: Clauses, cards: Phrase, gifts: Phrase) -> list[str]:
    scope, amounts = clauses.scope, extra_stats(gifts, clauses.scope)
    if cards.kind == "it":
        require("has.TAVERN_SPELL" in (scope.target or ""), "only a Tavern spell is boosted")
        return [call("do.boost", units(cards, scope).source, *amounts)]
    require(clauses.period() == "game", "for how long?")
    if cards.kind == "both":
        first, second = cards.parts
        kinds = [
            first,
            Phrase(second.kind, (Phrase("your", ()), second.parts[-1])) if len(second.parts) == 1 else second,
        ]
    else:
        kinds = [cards]
    return [call("do.raise_bonus", quoted(giver(kind)), *amounts) for kind in kinds]


@action
def gain_more(clauses: Clauses, amount: str) -> list[str]:
    """Reads "gain 2 more", which means more of what the player last gained."""
    require(clauses.scope.last_gain, "more of what?")
    gift = Phrase(clauses.scope.last_gain or "", (amount,))
    return [gained_by_player(gift, clauses.scope, "1", next_turn=False)]


@action
def hurt_hero(clauses: Clauses, damage: Phrase) -> list[str]:
    points = value(damage, clauses.scope) if damage.kind != "points" else clauses.scope.figure(damage.parts[0])
    return [f"{'idiom.strike_hero' if clauses.scope.role == 'minion' else 'do.hurt_hero'}({points})"]


@action
def rewind(clauses: Clauses) -> list[str]:
    require(clauses.scope.hooks == ("hero_damaged",), "only damage to the hero is rewound")
    return [REWIND]


@action
def add_fodder(clauses: Clauses, count: Phrase, refreshes: str | None) -> list[str]:
    scope = clauses.scope
    return [call("idiom.add_fodder", scope.figure(refreshes or "1"), unless_one(count_of(count, scope)))]


def _counted(counter: str, amount: str, scope: Scope) -> list[str]:
    return [f"do.count(Counter.{counter}, {scope.size(scope.figure(amount), Size.CARDS)})"]


@action
def raise_max_gold(clauses: Clauses, amount: str) -> list[str]:
    return _counted("EXTRA_MAX_GOLD", amount, clauses.scope)


@action
def discount_upgrade(clauses: Clauses, amount: str) -> list[str]:
    return _counted("UPGRADE_DISCOUNT", amount, clauses.scope)


@action
def discount(clauses: Clauses, cards: Phrase, amount: str) -> list[str]:
    scope = clauses.scope
    if not cards.contains("next"):
        require(cards.contains("in_shop"), "which cards cost less?")
        found = units(cards, scope, TargetPreference(chosen=False))
        return [f"do.set_cost({found.source}, num.cost() - {scope.figure(amount)})"]
    noun = Description(cards, scope)
    noun.says("next", "the", "your", "card")
    noun.is_what_you("buy")
    count, test = noun.count() or "1", all_of(["has.MINION"] * noun.says("minion") + noun.tests())
    noun.finish()
    if (test, count) == ("has.TAVERN_SPELL", "1"):
        return _counted("NEXT_SPELL_DISCOUNT", amount, scope)
    price = "rule.price(-n(0), do.set_number(1, n(1) - 1), do.when(n(1) <= 0, do.EXPIRE))"
    return [call("do.lasting", price + f".when({test})" * bool(test), numbers=f"[{scope.figure(amount)}, {count}]")]


@action
def set_armor(clauses: Clauses, amount: str) -> list[str]:
    return [f"do.set_hero(armor={clauses.scope.figure(amount)})"]


@action
def second_power(clauses: Clauses, name: str) -> list[str]:
    power = clauses.scope.lexicon.named(name, clauses.scope.card, [HERO_POWER])
    return [f"do.gain({clauses.scope.name(power, needed=True)})"]


@action
def spin_wheel(clauses: Clauses) -> list[str]:
    return ["idiom.spin_the_wheel()"]


@action
def improve(clauses: Clauses, by: Phrase | None) -> list[str]:
    clauses.says("permanent")
    if by is None:
        return [IMPROVE]
    attack, health = pair(by, Scope(clauses.scope.card, "minion", clauses.scope.lexicon, clauses.scope.read_quote))
    require(attack == health, "which number grows by which?")
    return [f"{IMPROVE[:-1]} by {attack}>"]


@action
def repeat_this(clauses: Clauses) -> list[str]:
    require(clauses.earlier, "repeat what?")
    return clauses.earlier
