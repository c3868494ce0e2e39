"""Amounts and conditions: "+2/+1", "this minion's Attack", "for each friendly Golden minion", "if you control ..."."""

from typing import NamedTuple

from sim.grammar.parsing import Phrase, Unreadable
from sim.grammar.phrases import Description, compared, count_of, flag, pronoun
from sim.grammar.scope import IT, Scope, all_of, require, slot, times
from sim.grammar.units import TargetPreference, Units, described, units

# What the player's counters count: the cards, the verb and the period.
_COUNTERS = {
    ("has.TAVERN_SPELL", "cast", "game"): "TAVERN_SPELLS_CAST",
    ("has.TAVERN_SPELL", "cast", "turn"): "TAVERN_SPELLS_THIS_TURN",
    ("has.SPELL", "cast", "game"): "SPELLS_CAST",
    ("card", "discarded", "game"): "DISCARDS",
    ("has.GOLDEN", "played", "game"): "GOLDENS_PLAYED",
    ("has.ELEMENTAL", "played", "game"): "ELEMENTALS_PLAYED",
    ("has.ELEMENTAL", "played", "turn"): "ELEMENTALS_THIS_TURN",
    ("battlecry", "triggered", "game"): "BATTLECRIES",
    ("deathrattle", "triggered", "game"): "DEATHRATTLES",
    ("gold", "spent", "game"): "GOLD_SPENT",
    ("gold", "spent", "turn"): "GOLD_SPENT_THIS_TURN",
}
# The house rules keep these only from Season 15 on.
_LATER_COUNTERS = {("minion", "bought", "turn"): "MINIONS_BOUGHT_THIS_TURN", ("damage", "taken", "game"): "HERO_DAMAGE"}
_TALLIES = {
    "counted_magnets": "num.counter(Counter.MAGNETIZATIONS)",
    "counted_keywords": "num.distinct(num.keywords(who.FRIENDS))",
    "counted_wounds": "num.MISSING_HEALTH",
    "counted_purse": "num.GOLD",
    "counted_types": "num.FRIENDLY_TYPES",
    "counted_magnetizations": "num.magnetizations()",
    "counted_their_keywords": "num.distinct(num.keywords())",
}
# These count something of each minion that is given stats, and mean nothing elsewhere.
OF_EACH_RECEIVER = ("counted_magnetizations", "counted_their_keywords")
_RECRUITING = {"battlecry", "use", "activate", "turn_start", "turn_end", "self_sold", "played", "bought", "sold"}
RESULTS = {"won": "num.WON", "lost": "num.LOST", "tied": "num.TIED"}
RESULTS |= {"win": "num.WON", "lose": "num.LOST", "tie": "num.TIED"}
_HOOKS_WITH_AMOUNT = {"shield_hit", "damage_taken", "damage_dealt", "hero_damaged", "gold_spent", "gold_gained"}


class Stats(NamedTuple):
    """Some of the stats of some units, a number of times over: "double this minion's maximum Health"."""

    owner: Phrase
    factor: str
    attack: bool
    health: bool
    keywords: bool
    maximum: bool


def stats(phrase: Phrase, scope: Scope) -> Stats:
    match phrase:
        case ("stats_of", (factor, owner, aspects)) | ("stats_of_units", (factor, aspects, owner)):
            named = aspects.words.split("_")
        case ("keywords_and_stats", (owner, factor)):
            named = ["keyword", "stat"]
        case _:
            raise Unreadable("stats are expected here")
    attack, health = (stat in named or "stat" in named for stat in ("attack", "health"))
    return Stats(owner, count_of(factor, scope), attack, health, "keyword" in named, "maximum" in named)


def owner_of(what: Stats, scope: Scope) -> Units:
    if what.owner.kind == "deity":
        # One that has awakened would count twice.
        return Units("who.DEITY", True)
    return units(what.owner, scope, TargetPreference(chosen=False))


def as_pair(stat: Phrase, amount: str) -> tuple[str, str]:
    """Returns the Attack and Health that an amount of a `stat` stands for."""
    return "0" if stat.words == "health" else amount, "0" if stat.words == "attack" else amount


def pair(phrase: Phrase, scope: Scope, factor: str = "1") -> tuple[str, str]:
    """Returns the Attack and Health of a `buff` or a `body`."""
    require(phrase.kind in ("buff", "body"), "stats are expected here")
    first, second = phrase.parts
    attack, health = as_pair(second, first) if isinstance(second, Phrase) else (first, second)
    templates = [number for number in (attack, health) if slot(number) is not None]
    require(not templates or any(map(scope.printed, templates)), "the card data does not give its numbers")
    return times(scope.size(attack), factor), times(scope.size(health), factor)


def value(phrase: Phrase, scope: Scope) -> str:
    match phrase:
        case ("points", (number,)):
            return scope.size(scope.figure(number))
        case ("excess", _):
            require(scope.hooks == ("killed",), "only a kill has excess damage")
            return "num.VALUE"
        case ("that_amount", _):
            require(scope.hooks and {*scope.hooks} <= _HOOKS_WITH_AMOUNT, "how much is that?")
            return "num.VALUE"
        case ("number_of", (counted,)):
            return tally(counted, scope)
        case ("your_tier", _):
            return "num.TIER"
        case ("tier_of", (owner,)):
            return f"num.tier({units(owner, scope, TargetPreference(chosen=False)).source})"
        case ("multiple", (factor, inner)):
            return times(value(inner, scope), count_of(factor, scope))
    what = stats(phrase, scope)
    require(what.attack != what.health and not what.keywords, "one stat is expected here")
    stat = "attack" if what.attack else "max_health" if what.maximum else "health"
    return times(f"num.{stat}({owner_of(what, scope).source})", what.factor)


def _counter(what: str, verb: str, period: str, scope: Scope) -> str:
    counters = _COUNTERS | (_LATER_COUNTERS if scope.lexicon.cards.patch.season.number >= 15 else {})
    require((what, verb, period) in counters, f"nothing counts what was {verb} this {period}")
    return f"num.counter(Counter.{counters[what, verb, period]})"


def tally(phrase: Phrase, scope: Scope) -> str:
    """Returns the amount that counts what follows "for each"."""
    match phrase:
        case ("every_so_many", (number, counted)):
            return f"{tally(counted, scope)} // {scope.figure(number)}"
        case ("counted_units", (kind,)):
            noun = Description(kind, scope)
            require(noun.count() is None, "a tally has no number")
            found = described(noun, TargetPreference(chosen=False))
            noun.finish()
            require(".leftmost(" not in found.source and ".highest(" not in found.source, "a tally has no rank")
            return f"num.count({found.source})"
        case ("counted_cards", (kind, verb, period)):
            noun = Description(kind, scope)
            noun.says("minion", "all")
            what = all_of(noun.tests()) or ("card" if noun.says("card") else "minion")
            noun.finish()
            return _counter(what, verb.words, period.words, scope)
        case ("counted_own_keywords", (owner,)):
            require(owner.kind != "them", "each has its own")
            return f"num.distinct(num.keywords({units(owner, scope).source}))"
        case ("counted_dead", (kind,)):
            require(scope.hooks and {*scope.hooks} <= _RECRUITING, "in a fight, the dead are this fight's")
            died = Phrase("died", (Phrase("period", ("combat",)),))
            return tally(Phrase("counted_units", (Phrase(kind.kind, (*kind.parts, died)),)), scope)
        case ("counted_triggers", (hook,)):
            return _counter(hook.words, "triggered", "game", scope)
        case ("counted_damage", _):
            return _counter("damage", "taken", "game", scope)
        case ("counted_gold", (period,)):
            return _counter("gold", "spent", period.words, scope)
    return _TALLIES[phrase.kind]


def condition(phrase: Phrase, scope: Scope) -> str:
    match phrase:
        case ("control", (kind,)):
            noun = Description(Phrase(kind.kind, (*kind.parts, Phrase("your", ()))), scope)
            count = noun.count()
            group = described(noun, TargetPreference(chosen=False)).source
            noun.finish()
            require(count, "how many?")
            return f"{group}.exists()" if count == "1" else f"num.count({group}) >= {count}"
        case ("control_so_many", (number, bound, kind)):
            owned = Phrase(kind.kind, (*kind.parts, Phrase("your", ())))
            return compared(tally(Phrase("counted_units", (owned,)), scope), scope.figure(number), bound)
        case ("did", (verb, kind, period)):
            count = Description(kind, scope).count()
            require(count, "how many?")
            uncounted = Phrase(kind.kind, tuple(part for part in kind.parts if part.kind not in ("a", "number")))
            return f"{tally(Phrase('counted_cards', (uncounted, verb, period)), scope)} >= {count}"
        case ("only", (_, kind)):
            scope.this()
            return f"~{condition(Phrase('control', (Phrase(kind.kind, (Phrase('another', ()), *kind.parts)),)), scope)}"
        case ("survived", _) if scope.hooks == ("turn_start",):
            return scope.survived("turn_start")
        case ("empty_hand", _):
            return "~who.HAND.exists()"
        case ("is_a", (("this", _), kind)) if kind.contains("leftmost", "rightmost", "ends") and kind.contains("your"):
            return f"{scope.this()}.matches(has.among({units(kind, scope, TargetPreference(chosen=False)).source}))"
        case ("holding", (kind,)):
            return condition(Phrase("control", (Phrase(kind.kind, (*kind.parts, Phrase("in_hand", ()))),)), scope)
        case ("control_none", (kind,)):
            return f"~{condition(Phrase('control', (Phrase(kind.kind, (Phrase('a', ()), *kind.parts)),)), scope)}"
        case ("at_tier", (number, bound)):
            return compared("num.TIER", scope.figure(number), bound)
        case ("spent", (number, period)):
            return f"{_counter('gold', 'spent', period.words, scope)} >= {scope.figure(number)}"
        case ("full", (zone,)):
            return f"num.{'HAND' if zone.words == 'hand' else 'BOARD'}_SPACE.equals(0)"
        case ("unspent_gold", _):
            return "num.GOLD > 0"
        case ("enough_gold", (number,)):
            return f"num.GOLD >= {scope.figure(number)}"
        case ("low_health", (number,)):
            return f"num.HERO_HEALTH <= {scope.figure(number)}"
        case ("last_result", (result,)):
            return f"num.counter(Counter.LAST_RESULT).equals({RESULTS[result.words]})"
        case ("has_stat", (owner, number, stat)) if owner.kind in ("this", "it") and stat.words != "stat":
            return f"num.{stat.words}({units(owner, scope).source}) >= {scope.figure(number)}"
        case ("is_a", (("this" | "it" | "target", _) as owner, kind)):
            source = pronoun(scope) if owner.kind == "it" else units(owner, scope).source
            test = _kind_test(kind, scope)
            return test if source == IT else f"{source}.matches({test})"
    raise Unreadable("the card language cannot test this")


def _kind_test(kind: Phrase, scope: Scope) -> str:
    if kind.kind != "noun_phrase":
        return flag(kind)
    noun = Description(kind, scope)
    noun.says("a", "card")
    test = all_of(["has.MINION"] * noun.says("minion") + noun.tests())
    noun.finish()
    require(test, "what is tested?")
    return str(test)
