"""Texts that are always in force: auras, repeats, prices and traits."""

from typing import NamedTuple

from sim.grammar.amounts import OF_EACH_RECEIVER, as_pair, condition, pair, tally, value
from sim.grammar.card_actions import offered_prices
from sim.grammar.clauses import Clauses, action
from sim.grammar.gifts import given
from sim.grammar.making import described
from sim.grammar.minion_actions import HOOKS, holders
from sim.grammar.parsing import Phrase, Unreadable
from sim.grammar.phrases import Description, count_of
from sim.grammar.player_actions import extra_stats, giver
from sim.grammar.scope import IT, SUBJECT, Scope, as_printed, call, require, times, unless_one
from sim.grammar.triggers import Moment
from sim.grammar.units import TargetPreference, units

_TRAITS = {
    "cleave": "has.CLEAVE",
    "immune_attacking": "has.IMMUNE_ATTACKING",
    "mega_windfury": "has.MEGA_WINDFURY",
    "shield_taunts": "has.SHIELD_TAUNTS",
    "full_reborn": "has.FULL_REBORN",
    "always_golden": "has.GOLDEN.plus(has.NO_REWARD)",
    "all_types": "has.ANY_TYPE",
    "casts_when_bought": "has.CASTS_WHEN_BOUGHT",
}
_ARRIVALS = {"play": "playing", "summon": "summoned", "buy": "bought"}
_PRICES = {"cheaper": "rule.{}price(-{})", "fixed": "rule.{}price.to({})", "free": "rule.{}price.to(0)"}


class Static(NamedTuple):
    """An ability up to its `when`, with the tests and the limit that a later remark may still change."""

    source: str
    gates: Moment


def trait(phrase: Phrase, scope: Scope) -> str | None:
    """Returns the flag that stands for the whole sentence, if one does.

    It is empty where the kernel knows without one.
    """
    match phrase:
        case ("wild_triple", (_, tribe)) if tribe.words in scope.card.tribes:
            return "has.WILD_TRIPLE"
        case ("magnetizes_to", tribes) if {tribe.words for tribe in tribes} == {*scope.card.tribes}:
            return ""
        case ("keyword_line", keywords) if {keyword.words for keyword in keywords} <= {*scope.card.keywords}:
            return ""
        case ("own_price", (_, ("health", _))):
            return "has.COSTS_HEALTH"
    return _TRAITS.get(phrase.kind)


def _static(source: str, *tests: str, limit: tuple[str, str] | None = None) -> list[Static]:
    return [Static(source, Moment("", list(tests), limit=limit))]


def _repeats(switch: str, repeats: Phrase, scope: Scope) -> str:
    if repeats.kind == "extra_times":
        return f"rule.{switch}_repeats({count_of(repeats.parts[0], scope)})"
    return f"rule.{switch}_repeats.to({count_of(repeats.parts[0], scope)})"


def _switch(hook: Phrase) -> str:
    require(hook.words != "start_of_combat_effect", "the card language cannot repeat those")
    return HOOKS.get(hook.words, hook.words)


def _allowed(
    phrase: Phrase, allowance: Phrase | None, scope: Scope, *verbs: str
) -> tuple[list[str], tuple[str, str] | None]:
    """Returns the tests and the limit of "your Bounties" or "the first two minions you buy each turn"."""
    noun = Description(phrase, scope)
    count = noun.count() or ("1" if "first" in noun else None)
    require((count is None) == (allowance is None), "how many, and how often?")
    noun.says("your", "the", "first", "all", "in_shop", "card")
    noun.is_what_you(*verbs)
    tests = ["has.MINION"] * noun.says("minion", "tavern_minion") + noun.tests()
    noun.finish()
    return tests, (count, allowance.words) if count and allowance else None


def _price(price: Phrase, scope: Scope, of: str = "") -> str:
    if price.kind == "health":
        return "rule.refresh_with_health()" if of else "rule.pay_with_health()"
    return _PRICES[price.kind].format(of, *price.parts)


def _per_tally(buff: Phrase, counted: Phrase | None, scope: Scope) -> tuple[str, str]:
    attack, health = pair(buff, scope)
    if counted is None:
        return attack, health
    count = tally(counted, scope)
    require(counted.kind not in OF_EACH_RECEIVER, "who are they?")
    # The client shows the total in place of the printed numbers.
    return times(as_printed(attack), count), times(as_printed(health), count)


def statics(phrase: Phrase, scope: Scope) -> list[Static]:
    match phrase:
        case ("aura", (subject, buff, None)) if subject.contains("adjacent"):
            neighbours = units(subject, scope, TargetPreference(chosen=False))
            require("random" not in neighbours.source, "which of them?")
            return _static(call("rule.aura", *pair(buff, scope)), f"has.among({neighbours.source})")
        case ("aura", (subject, buff, counted)):
            tests = holders(subject, scope)
            tests += ["has.ON_BOARD"] * ("has.IN_SHOP" not in tests)
            return _static(call("rule.aura", *_per_tally(buff, counted, scope)), *tests)
        case ("aura_equal_to", (subject, stat, amount)):
            tests = holders(subject, scope)
            return _static(
                call("rule.aura", *as_pair(stat, value(amount, scope))),
                *tests,
                *["has.ON_BOARD"] * ("has.IN_SHOP" not in tests),
            )
        case ("power_uses", (count,)):
            return _static(f"rule.power_uses({count_of(count, scope)})")
        case ("no_low_tiers", (first, second)) if (scope.printed(first), scope.printed(second)) == (1, 2):
            return _static("rule.shop_lowest_tier.to(3)")
        case ("own_aura", (buff, counted, _)) if counted:
            return _static(call("rule.own_aura", *_per_tally(buff, counted, scope)))
        case ("own_aura_if", (buff, test)):
            return _static(call("rule.own_aura", *pair(buff, scope)), condition(test, scope))
        case ("extra_stats", (cards, gifts, this_game)):
            return _extra_stats(giver(cards), extra_stats(gifts, scope), this_game, scope)
        case ("repeat_triggers", (*owners, hooks, repeats)):
            tests = [test for owner in owners for test in holders(owner, scope)]
            return [one for hook in hooks.parts for one in _static(_repeats(_switch(hook), repeats, scope), *tests)]
        case ("repeat_first_trigger", (hook, period, repeats)):
            return _static(_repeats(_switch(hook), repeats, scope), limit=("1", period.words))
        case ("repeat_spells", (spells, reach, allowance, repeats)):
            tests, limit = _allowed(spells, allowance, scope, "cast")
            tests = [test for test in tests if test != "has.SPELL"]
            tests += ["who.TARGET.matches(has.ON_BOARD)"] * (reach == Phrase("on_friends", ()))
            unaided = ".also(rule.unaided_spell_repeats())" * (reach != Phrase("from_hand", ()))
            return _static(_repeats("spell", repeats, scope) + unaided, *tests, limit=limit)
        case ("priced", (cards, allowance, price)):
            require(not cards.contains("next"), "the next one is a discount")
            tests, limit = _allowed(cards, allowance, scope, "buy")
            return _static(_price(price, scope), *tests, limit=limit)
        case ("priced_refreshes", (count, allowance, price)):
            return _static(_price(price, scope, "refresh_"), limit=(count_of(count, scope), allowance.words))
        case ("priced_all_refreshes", (price,)):
            return _static(_price(price, scope, "refresh_"))
        case ("own_price", (_, ("fixed", (cost,)))):
            return _static(f"on.self_offered(do.set_cost(who.ME, {cost}))")
        case ("cheaper_upgrade", (amount,)):
            return _static(f"rule.upgrade_price(-{scope.figure(amount)})")
        case ("sell_value", (test, _, amount)):
            return _static(
                f"rule.sell_value.to({scope.figure(amount)})", "has.ME", *[condition(test, scope)] if test else []
            )
        case ("both_options", (cards, allowance)):
            tests, limit = _allowed(cards, allowance, scope, "play")
            return _static("rule.both_options()", *(test for test in tests if test != "has.CHOOSE_ONE"), limit=limit)
        case ("first_gains", (cards, allowance, gifts)) if cards.contains("you"):
            tests, limit = _allowed(cards, allowance, scope, *_ARRIVALS)
            scope.begin((hook := _ARRIVALS[next(cards.find("you")).words],))
            effects = [effect for gift in gifts.parts for effect in given(gift, SUBJECT, scope)]
            return _static(call(f"on.{hook}", *effects), *tests, limit=limit)
        case ("keep_gains", (keepers, factor)):
            found = units(keepers, scope, TargetPreference(chosen=False))
            require("random" not in found.source, "who keeps them?")
            test = "has.ME" if keepers.kind == "this" else f"has.among({found.source})"
            return _static(f"rule.keep_gains.to({count_of(factor, scope)})", test)
        case ("triple_copies", (count, ("noun_phrase", _) as cards)):
            tests, _ = _allowed(cards, Phrase("period", ("game",)), scope)
            return _static(f"rule.triple_copies.to({scope.figure(count)})", *tests)
        case ("extra_offer", (cards,)):
            noun = Description(cards, scope)
            require(noun.says("extra"), "in whose place?")
            frozen = [f"do.give({IT}, has.FROZEN)"] * noun.is_("frozen") + offered_prices(noun)
            kinds = described(noun)
            noun.finish()
            offers = (call("do.offer", one.cards, unless_one(one.count), then=one.shaping + frozen) for one in kinds)
            return _static(call("on.refreshed", *offers))
        case ("extra_slots", (cards,)):
            noun = Description(cards, scope)
            count, switch = noun.count(), "spells" if noun.says("tavern_spell") else "minions"
            require(count and noun.says("extra"), "how many more?")
            noun.says("minion")
            noun.finish()
            return _static(f"rule.shop_{switch}({count})")
        case ("full_shop", ("7",)) if scope.role == "trinket":
            filled = "on.gained(idiom.FILL_SHOP)", "who.SHOP.exists()", "~has.IN_COMBAT"
            return _static(*filled) + _static("idiom.SHOP_STAYS_FULL")
        case ("shield_hits", (_, hits)):
            return _static(f"rule.shield_hits.to({scope.figure(hits)})", "has.ME")
    raise Unreadable("the card language has no such rule")


def _extra_stats(bonus: str, amounts: tuple[str, str], this_game: Phrase | None, scope: Scope) -> list[Static]:
    # After a trigger, "this game" is for good. A minion's text alone lasts while the minion stays.
    require(this_game is None or (scope.role == "minion" and not scope.hooks), "this is an effect")
    if bonus == "gem":
        require(scope.role == "trinket" and scope.scale is None, "the card language has no such rule")
        scope.sizes.clear()
        return _static(f'on.gained(do.raise_bonus("gem", {amounts[0]}, {amounts[1]}))')
    pairs = zip(("attack", "health"), amounts, strict=True)
    return [one for stat, amount in pairs if amount != "0" for one in _static(f"rule.{bonus}_{stat}({amount})")]


@action
def lasting_rule(clauses: Clauses, rule: Phrase, period: Phrase) -> list[str]:
    """Reads a rule that lasts, such as "your Battlecries trigger twice this turn".

    Auras and bonuses are actions of their own.
    """
    require(rule.kind not in ("aura", "extra_stats") and period.words != "combat", "for how long?")
    lasts = None if period.words == "game" else '"until_next_turn"'
    require(not rule.contains("next", "this"), "the card language has no such rule")
    found = [one.source + one.gates.gates() for one in statics(rule, clauses.scope)]
    return [clauses.deferred("do.lasting", *found, lasts=lasts)]


@action
def price_refreshes(clauses: Clauses, count: str | None, price: Phrase) -> list[str]:
    """Reads "your next 2 Refreshes are free", or "cost (1) less", which is the same while a Refresh costs 1."""
    scope = clauses.scope
    is_free = price.kind in ("free", "cheaper") or (price.kind == "fixed" and scope.printed(price.parts[0]) == 0)
    require(is_free, "the card language has only free Refreshes")
    # Two discounts on the next Refresh do not make two free ones.
    free = f"num.counter(Counter.FREE_REFRESHES).at_least({scope.figure(count or '1')})"
    return [f"do.set_counter(Counter.FREE_REFRESHES, {free})"]
