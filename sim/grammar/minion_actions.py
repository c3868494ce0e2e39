"""Actions on minions in play: giving, setting, hurting, consuming and triggering."""

import re

from sim.cards.families import BEETLE, VOLUMIZERS
from sim.grammar.amounts import OF_EACH_RECEIVER, owner_of, pair, stats, tally, value
from sim.grammar.clauses import Clauses, action
from sim.grammar.gifts import PLAYERS_GIFTS, gained_by_player, given, preference_for
from sim.grammar.parsing import Phrase, Unreadable
from sim.grammar.phrases import Description, count_of, flags, pronoun
from sim.grammar.scope import HALF, IT, ME, TARGET, Scope, all_of, call, quoted, require, times, unless_one
from sim.grammar.units import TargetPreference, Units, units

HOOKS = {"end_of_turn_effect": "turn_end", "start_of_combat_effect": "combat_start"}
# The player's counters for "... have +1/+1 this game", by whom they reach and for how long.
_BONUSES = {
    ("has.UNDEAD", "game"): "undead",
    ("has.BEAST", "game"): "beast_game",
    ("has.BEAST", "combat"): "beast",
    (call("has.card", quoted(BEETLE)), "game"): "beetle",
    (call("has.card", *map(quoted, VOLUMIZERS)), "game"): "volumizer",
    ("has.IN_SHOP", "game"): "shop",
    ("has.IN_SHOP", "turn"): "shop_this_turn",
    ("has.IN_SHOP & (num.tier() <= 3)", "game"): "shop_low_tier",
}
_THIS = Phrase("this", ())


def holders(phrase: Phrase, scope: Scope) -> list[str]:
    """Returns the tests of whom an aura reaches, from a phrase such as "your Undead" or "minions in the Tavern"."""
    if phrase.kind == "tavern_minions" and units(phrase, scope):
        return ["has.IN_SHOP"]
    noun = Description(phrase, scope)
    in_shop = noun.says("in_shop", "tavern_minion") or (scope.hooks == ("refreshed",) and noun.says("in_it"))
    require(in_shop or noun.says("your", "friendly"), "whose minions?")
    noun.says("minion", "all")
    tests = ["has.IN_SHOP"] * in_shop + noun.tests() + ["~has.ME"] * noun.says("other")
    noun.finish()
    return tests


@action
def have(clauses: Clauses, subject: Phrase, buff: Phrase) -> list[str]:
    scope = clauses.scope
    period = "combat" if clauses.says("until_next_turn") else clauses.period()
    require(period, "for how long?")
    clauses.says("everywhere")
    tests, amounts = holders(subject, scope), pair(buff, scope)
    bonus = _BONUSES.get((all_of(tests) or "", str(period)))
    if period == "game" and len(tests) == 2 and tests[0] == "has.IN_SHOP" and subject.contains("tribes"):
        bonus = f"shop_{tests[1].removeprefix('has.').lower()}" if "|" not in tests[1] else None
    if bonus:
        return [call("do.raise_bonus", quoted(bonus), *amounts, extra="True" if scope.gives_extra else None)]
    require(not re.search(r"who\.|has\.ME\b", "".join(tests)), "the cards that it speaks of may be gone")
    tests += ["has.ON_BOARD"] * ("has.IN_SHOP" not in tests and (period != "game" or not tests))
    aura = f"rule.aura(n(0), n(1)).when({all_of(tests)})"
    lasts = None if period == "game" else '"until_next_turn"'
    return [call("do.lasting", aura, numbers=f"[{', '.join(amounts)}]", lasts=lasts)]


@action
def give(clauses: Clauses, receivers: Phrase, gifts: Phrase) -> list[str]:
    scope, lasts = clauses.scope, clauses.lasts()
    if clauses.has("during"):
        require(len(gifts.parts) == 1, "only stats are given for a turn or a game")
        return have(clauses, receivers, gifts.parts[0])
    counted = clauses.take("per")
    factor, before = tally(counted, scope) if counted else "1", (scope.it, scope.them)
    found = units(receivers, scope, preference_for(gifts))

    def effects(receiver: str) -> list[str]:
        # With nothing else to mean, "Health equal to its Attack" is the receiver's own.
        is_own = before == (None, None) and all(gift.kind == "equal_to" for gift in gifts.parts)
        scope.it, scope.them = (IT, IT) if is_own else before
        if is_own:
            return [
                effect.replace(IT, receiver, 1)
                for gift in gifts.parts
                for effect in given(gift, IT, scope, lasts, factor)
            ]
        return [effect for gift in gifts.parts for effect in given(gift, receiver, scope, lasts, factor)]

    return clauses.acting_on(found, effects)


@action
def give_to(clauses: Clauses, gifts: Phrase, receivers: Phrase) -> list[str]:
    return give(clauses, receivers, gifts)


@action
def gain(clauses: Clauses, subject: Phrase | None, gifts: Phrase) -> list[str]:
    own = tuple(gift for gift in gifts.parts if gift.kind not in PLAYERS_GIFTS)
    players = [gift for gift in gifts.parts if gift.kind in PLAYERS_GIFTS]
    require(subject is None or not players, "only the player gains that")
    effects = give(clauses, subject or _THIS, Phrase("gifts", own)) if own else []
    if players:
        counted, next_turn = clauses.take("per"), clauses.says("next_turn")
        require(not (counted and counted.kind in OF_EACH_RECEIVER), "who are they?")
        factor = tally(counted, clauses.scope) if counted else "1"
        effects += [gained_by_player(gift, clauses.scope, factor, next_turn) for gift in players]
    return effects


@action
def multiply(clauses: Clauses, factor: Phrase, whose: Phrase) -> list[str]:
    what, by = stats(whose, clauses.scope), count_of(factor, clauses.scope)
    require(what.factor == "1" and not what.keywords and by != HALF, "only stats can be doubled")
    require(clauses.scope.hooks != ("magnetizing",), "that would be before the merge")
    factors = (by if what.attack else "1", by if what.health else "1")
    return clauses.acting_on(units(what.owner, clauses.scope), lambda who: [call("do.multiply", who, *factors)])


@action
def set_stats(clauses: Clauses, whose: Phrase, amount: Phrase) -> list[str]:
    scope = clauses.scope
    what = stats(whose, scope)
    require(what.factor == "1" and not what.keywords, "only stats can be set")
    if amount.kind not in ("body", "points"):
        require(what.owner.kind == "this" and what.attack != what.health, "set to what?")
        scope.it = scope.it or scope.this()
    figures = list(pair(amount, scope) if amount.kind == "body" else (value(amount, scope),) * 2)
    if scope.role == "spell" and scope.gives_extra and amount.kind == "body":
        figures = [f"{figures[0]} + num.EXTRA_ATTACK", f"{figures[1]} + num.EXTRA_HEALTH"]
    attack, health = figures[0] if what.attack else "None", figures[1] if what.health else "None"
    return clauses.acting_on(units(what.owner, scope), lambda who: [call("do.set_stats", who, attack, health)])


@action
def swap_stats(clauses: Clauses, whose: Phrase) -> list[str]:
    what = stats(whose, clauses.scope)
    require(what.attack and what.health and what.factor == "1" and not what.keywords, "swap what with what?")
    swap = call("do.let", "num.health()", "num.attack()", call("do.set_stats", IT, "num.VALUE", "num.SECOND_VALUE"))
    return clauses.acting_on(units(what.owner, clauses.scope), lambda who: [call("do.each", who, swap)])


@action
def split_stats(clauses: Clauses, whose: Phrase, receivers: Phrase) -> list[str]:
    what = stats(whose, clauses.scope)
    owner = owner_of(what, clauses.scope)
    require(what.attack and what.health and not what.keywords and what.factor != HALF, "only stats can be split")
    require(owner.source == ME, "whose stats?")
    amounts = (times(f"num.{stat}({ME})", what.factor) for stat in ("attack", "max_health"))
    return [call("do.split", units(receivers, clauses.scope, TargetPreference(chosen=False)).source, *amounts)]


@action
def make_golden(clauses: Clauses, whom: Phrase) -> list[str]:
    scope, preference = clauses.scope, TargetPreference(target_needs=["~has.GOLDEN"])
    if whom.kind == "deity":
        clauses.period()
        return ["do.make_golden(who.DEITY)"]
    if whom.kind == "it" and scope.it == TARGET and scope.target:
        scope.target += ".where(~has.GOLDEN)"
    two = Phrase("number", ("2",))
    if scope.can_choose and two in whom.parts and not whom.contains("random", "highest", "lowest"):
        # A move has one target, so chance picks the second.
        units(
            Phrase(whom.kind, tuple(Phrase("a", ()) if part == two else part for part in whom.parts)), scope, preference
        )
        return [f"do.make_golden({TARGET})", f"do.make_golden({scope.target}.random())"]
    return clauses.acting_on(units(whom, scope, preference), lambda who: [f"do.make_golden({who})"])


@action
def strip(clauses: Clauses, keywords: Phrase, whom: Phrase) -> list[str]:
    lost = flags(keywords.parts) if keywords.parts else "has.BONUS_KEYWORD"
    return clauses.acting_on(units(whom, clauses.scope), lambda who: [f"do.strip({who}, {lost})"])


@action
def play_gems(clauses: Clauses, _: Phrase | None, count: Phrase, permanent: Phrase | None, whom: Phrase) -> list[str]:
    gems = clauses.scope.size(count_of(count, clauses.scope))
    lasts = '"permanent"' if permanent else clauses.lasts()
    found = units(whom, clauses.scope)
    return clauses.acting_on(found, lambda who: [call("do.gems", who, unless_one(gems), lasts=lasts)])


@action
def play_more_gems(clauses: Clauses, player: Phrase | None, more: Phrase, whom: Phrase) -> list[str]:
    require(clauses.scope.made and clauses.scope.made.contains("blood_gem"), "more of what?")
    return play_gems(clauses, player, more, None, whom)


@action
def deal_damage(clauses: Clauses, damage: Phrase, whom: Phrase) -> list[str]:
    points = value(damage, clauses.scope)
    require(IT not in points, '"it" is out of reach here')
    found = units(whom, clauses.scope, TargetPreference(chosen=False))
    return clauses.acting_on(found, lambda who: [f"do.damage({who}, {points})"])


@action
def deal_damage_to(clauses: Clauses, whom: Phrase, damage: Phrase) -> list[str]:
    return deal_damage(clauses, damage, whom)


@action
def take_back(clauses: Clauses, whom: Phrase) -> list[str]:
    found = units(whom, clauses.scope)
    require(clauses.scope.can_choose, "in combat a minion cannot leave the board")
    return [call("do.move", found.source, '"hand"', then=clauses.about(IT, clauses.dependents()))]


@action
def raise_value(clauses: Clauses, _: Phrase, gold: str) -> list[str]:
    worth = f"rule.sell_value({clauses.scope.figure(gold)}).when(has.ME)"
    return [call("do.grant", clauses.scope.this(), worth, lasts='"permanent"')]


@action
def destroy(clauses: Clauses, whom: Phrase) -> list[str]:
    return clauses.acting_on(units(whom, clauses.scope), lambda who: [f"do.destroy({who})"])


@action
def remove(clauses: Clauses, whom: Phrase) -> list[str]:
    require(clauses.scope.can_choose and whom.contains("friendly"), "only a friendly minion is removed, in the Tavern")
    found = units(whom, clauses.scope)
    require(found.source == TARGET, "which minion is removed?")
    # A second cast finds it gone.
    effects = [*clauses.about(TARGET, clauses.dependents()), f"do.remove({TARGET})"]
    return [call("do.each", f"{TARGET}.where(has.ON_BOARD)", *effects)]


@action
def discard(clauses: Clauses, cards: Phrase) -> list[str]:
    found = units(cards, clauses.scope, TargetPreference(chosen=True, hand="idiom.DISCARDABLE"))
    found = found._replace(is_steady=found.is_steady and found.is_single)
    return clauses.acting_on(found, lambda who: [f"do.discard({who})"])


@action
def sell(clauses: Clauses, whom: Phrase) -> list[str]:
    found = units(whom, clauses.scope)
    if found.source == TARGET:
        # A second cast finds it gone.
        found = Units(f"{TARGET}.where(has.ON_BOARD)", True, False)
        effects = [f"do.sell({TARGET})", *clauses.about(TARGET, clauses.dependents())]
        return [call("do.each", found.source, *effects)]
    return clauses.acting_on(found, lambda who: [f"do.sell({who})"])


@action
def steal(clauses: Clauses, cards: Phrase) -> list[str]:
    found = units(cards, clauses.scope)
    require("who.SHOP" in (clauses.scope.target or "" if found.source == TARGET else found.source), "steal from where?")
    return [call("do.move", found.source, '"hand"', then=clauses.about(IT, clauses.dependents()))]


@action
def choose(clauses: Clauses, what: Phrase) -> list[str]:
    found = units(what, clauses.scope, TargetPreference(chosen=True))
    require(found.source == TARGET, "the player cannot choose here")
    return clauses.acting_on(found, lambda _: [])


def _meal(clauses: Clauses) -> tuple[str, bool, tuple[Phrase, ...]]:
    """Takes "to gain double its stats and Bonus Keywords and 3 Gold": the factor, the keywords and the other gifts."""
    match clauses.rest[0] if clauses.rest else None:
        case ("purpose", (("clause", (("gain", (None, ("gifts", (first, *others)))),)),)):
            what = stats(first, clauses.scope)
            require(
                what.owner.kind in ("it", "them") and what.attack and what.health and what.factor != HALF,
                "it gains all that it consumes",
            )
            clauses.rest.popleft()
            return what.factor, what.keywords, tuple(others)
    return "1", False, ()


@action
def consume(clauses: Clauses, eaters: Phrase | None, food: Phrase) -> list[str]:
    scope, (factor, keywords, others) = clauses.scope, _meal(clauses)
    eater = units(eaters or _THIS, scope).source
    meal = units(food, scope, TargetPreference(chosen=not food.contains("in_shop", "tavern_minion")))
    require(meal.source != IT, '"it" is out of reach here')
    source = None if meal.source == "who.SHOP_MINIONS.random()" else meal.source
    effects = [call("do.consume", eater, source, times=unless_one(factor), keywords="True" if keywords else None)]
    effects += gain(clauses, eaters, Phrase("gifts", others)) if others else []
    scope.it = scope.them = None
    if "who.SHOP" in meal.source:
        # A frozen Tavern is out of reach in combat.
        return [call("do.when", "~has.IN_COMBAT", *effects)]
    return [call("do.when", f"{meal.source}.exists()", *effects)] if others else effects


@action
def attack_now(clauses: Clauses, attackers: Phrase | None) -> list[str]:
    return [f"do.attack_now({units(attackers or _THIS, clauses.scope).source})"]


@action
def attack_first(clauses: Clauses) -> list[str]:
    require(clauses.scope.hooks == ("rally",), "this ability has no target")
    return [f"do.attack_now({pronoun(clauses.scope)}, {TARGET})"]


def _owners(phrase: Phrase, scope: Scope) -> list[tuple[Units, str]]:
    """Returns whose abilities "your left-most Deathrattle" or "its Battlecry" means, with the hook of each."""
    match phrase:
        case ("abilities_among", (modifiers, hooks, *restrictions)):
            owner = Phrase("noun_phrase", (*modifiers.parts, Phrase("minion", ()), *restrictions))
        case ("abilities", (("noun_phrase", parts), hooks, *restrictions)):
            owner = Phrase("noun_phrase", (*parts, *restrictions))
        case ("abilities_of", (hooks, owner)) | ("abilities", (owner, hooks)):
            pass
        case _:
            raise Unreadable("whose abilities?")
    found = []
    for hook in hooks.parts:
        name = HOOKS.get(hook.words, hook.words)
        test = {"turn_end": "has.END_OF_TURN", "combat_start": "has.ability(on.combat_start())"}.get(name)
        needs = [test or f"has.{name.upper()}"] + ["~has.RALLY_NEEDS_ATTACK"] * (name == "rally" and scope.can_choose)
        found.append((units(owner, scope, TargetPreference(target_needs=needs)), f"on.{name}"))
    return found


@action
def set_off(clauses: Clauses, abilities: Phrase) -> list[str]:
    return [f"do.trigger({found.source}, {hook})" for found, hook in _owners(abilities, clauses.scope)]


@action
def copy_abilities(clauses: Clauses, abilities: Phrase) -> list[str]:
    lasts, this = clauses.lasts(), clauses.scope.this()
    return [
        call("do.copy_abilities", found.source, this, hook, lasts) for found, hook in _owners(abilities, clauses.scope)
    ]


@action
def gain_abilities(clauses: Clauses, owner: Phrase, hooks: Phrase) -> list[str]:
    return copy_abilities(clauses, Phrase("abilities", (owner, hooks)))


@action
def ready(clauses: Clauses) -> list[str]:
    return [f"do.ready({clauses.scope.this()})"]


@action
def ready_power(clauses: Clauses) -> list[str]:
    return ["do.ready(who.POWERS)"]
