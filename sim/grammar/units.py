"""Noun phrases that mean cards in play: "your left-most Beast", "it", "a random minion in the Tavern"."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.grammar.parsing import Phrase, Unreadable
from sim.grammar.phrases import Description, fixed_pronoun, pronoun
from sim.grammar.scope import IT, ME, SUBJECT, TARGET, Scope, all_of, call, require, unless_one, where

_MEASURES = {"attack": "num.attack()", "health": "num.health()", "tier": "num.tier()"}
_RANKS = ("leftmost", "rightmost", "ends", "highest", "lowest", "first", "last")
_HOOKS_WITH_OPPONENT = {"rally", "attacking", "after_attack", "self_magnetized"}


class Units(NamedTuple):
    source: str
    is_single: bool
    # Whether it means the same units each time that it is read.
    is_steady: bool = True


class TargetPreference(NamedTuple):
    """What an effect wants of the units that are picked for it."""

    # Tests that a pick must pass, since the effect would do nothing to others.
    needs: Sequence[str] = ()
    # A test by which chance prefers some.
    prefers: str | None = None
    # Tests that the player's target must pass too.
    target_needs: Sequence[str] = ()
    # Whether the player picks "a minion": None leaves it to the ability.
    chosen: bool | None = None
    hand: str | None = None


def units(phrase: Phrase, scope: Scope, preference: TargetPreference = TargetPreference(), beside: str = ME) -> Units:  # noqa: B008
    """Returns the cards in play that a phrase means. `beside` is what "adjacent" is adjacent to."""
    match phrase:
        case ("this", _):
            return Units(scope.this(), True)
        case ("it" | "them" as kind, _):
            return Units(pronoun(scope, kind), kind == "it")
        case ("target", _):
            require({*scope.hooks} <= _HOOKS_WITH_OPPONENT, "this ability has no target")
            return Units(TARGET, True)
        case ("killer", _):
            require(scope.hooks == ("deathrattle",), "only a Deathrattle knows its killer")
            return Units(TARGET, True)
        case ("deity", _):
            return Units("idiom.YOUR_DEITY", True)
        case ("tavern_minions", _):
            require(scope.hooks == ("refreshed",), 'it is not clear what "its" means')
            return Units("who.SHOP_MINIONS", False)
        case ("some_tavern_minions", (modifiers,)):
            return units(
                Phrase("noun_phrase", (*modifiers.parts, Phrase("minion", ()), Phrase("in_it", ()))), scope, preference
            )
        case ("noun_phrase", (("the", _), ("tribes" | "minion", _))) if scope.it in (SUBJECT, TARGET):
            # "After you play an Elemental, gain the Elemental's stats."
            return Units(scope.it, True)
        case ("neighbors", (owner,)):
            return Units(f"{units(owner, scope).source}.adjacent()", False)
        case ("both", (first, second)):
            one = units(first, scope, preference)
            scope.it = one.source if one.is_single and one.is_steady else scope.it
            other = units(second, scope, preference, TARGET if first.kind == "target" else ME)
            return Units(f"{one.source}.plus({other.source})", False, one.is_steady and other.is_steady)
    noun = Description(phrase, scope)
    found = described(noun, preference, beside)
    noun.finish()
    return found


def described(noun: Description, preference: TargetPreference = TargetPreference(), beside: str = ME) -> Units:  # noqa: B008
    scope, count, is_definite = noun.scope, noun.count(), noun.says("the")
    if noun.says("nearest"):
        # Of two that are as near, chance picks.
        require(count is None and noun.says("enemy", "enemy_minion"), "nearest to what?")
        noun.says("minion")
        return Units(f"{scope.this()}.opposite().random()", True, False)
    is_ranked, is_random, is_beside = any(rank in noun for rank in _RANKS), noun.says("random"), "adjacent" in noun
    is_open = not (is_ranked or is_random or is_beside or "of_each_type" in noun)
    is_chosen = count == "1" and is_open and _is_chosen(noun, preference)
    is_sided = "left" in noun or "right" in noun
    require(is_ranked or is_sided or not is_definite, 'it is not clear which "the" means')
    tests = noun.tests() + _exceptions(noun)
    group = _zone(noun, preference, beside, is_chosen)
    if is_chosen:
        require(scope.target is None, "an ability has one target")
        scope.target = where(group, [*tests, *preference.target_needs])
        return Units(TARGET, True)
    if noun.says("of_each_type"):
        require(count == "1", "one of each type is expected")
        return Units(f"{where(group, tests)}.one_per_type()", False, False)
    if is_ranked:
        needs = preference.target_needs
        is_single = count in (None, "1") and "ends" not in noun
        return Units(_ranked(noun, where(group, [*tests, *needs]), unless_one(count or "1")), is_single, False)
    if count is None:
        require(not is_random, "how many random ones?")
        return Units(where(group, tests), is_sided, not is_sided and not tests)
    group = where(group, [*tests, *preference.needs, *preference.target_needs]) + ".one_per_type()" * noun.says(
        "of_different_types"
    )
    if preference.prefers:
        return Units(
            call(f"{group}.highest", f"num.either({preference.prefers}, 1)", unless_one(count)), count == "1", False
        )
    return Units(call(f"{group}.random", unless_one(count)), count == "1", False)


def _is_chosen(noun: Description, preference: TargetPreference) -> bool:
    if preference.chosen is not None:
        return preference.chosen and noun.scope.can_choose
    unseen = ("in_hand", "enemy", "enemy_minion", "in_last_opponents", "started", "died")
    return noun.scope.can_choose and not any(feature in noun for feature in unseen)


def _exceptions(noun: Description) -> list[str]:
    if "excepting" not in noun:
        return []
    (excepted,) = noun.take("excepting")
    if excepted.kind != "noun_phrase":
        source = fixed_pronoun(noun.scope) if excepted.kind == "it" else units(excepted, noun.scope).source
        return ["~has.ME" if source == ME else f"~has.among({source})"]
    kind = Description(excepted, noun.scope)
    kind.says("minion", "other")
    test = all_of(kind.tests())
    kind.finish()
    require(test, "except what?")
    return [f"~({test})" if " " in str(test) else f"~{test}"]


def _zone(noun: Description, preference: TargetPreference, beside: str, is_chosen: bool) -> str:
    """Returns all the cards in the place that it names."""
    scope = noun.scope
    is_minion = noun.is_minion
    is_all, is_ours, is_other = noun.says("all"), noun.says("friendly", "your", "in_warband"), noun.says("other")
    is_enemy = noun.says("enemy", "enemy_minion")
    noun.says("minion", "card")
    if "in_it" in noun:
        require(scope.hooks == ("refreshed",), 'it is not clear what "it" means')
    if noun.says("in_shop", "tavern_minion", "in_it"):
        noun.says("ones")
        group = "who.SHOP_MINIONS" if is_minion else "who.SHOP"
    elif noun.says("in_hand") or (not is_minion and (is_ours or preference.hand)):
        group = preference.hand or ("who.HAND_MINIONS" if is_minion else "who.HAND")
        group += ".where(has.MINION)" * (is_minion and preference.hand == "idiom.DISCARDABLE")
    elif not is_minion:
        raise Unreadable("where are those cards?")
    elif "ones" in noun and not is_ours:
        require(noun.says("ones") and scope.them not in (None, IT, SUBJECT, TARGET), "which ones?")
        group = str(scope.them)
    elif noun.says("in_hand_and_warband"):
        require(not any(rank in noun for rank in _RANKS), "one in each place, or one in all?")
        group = "who.FRIENDS.plus(who.HAND_MINIONS)"
    elif noun.says("adjacent"):
        require(not is_enemy or {*scope.hooks} <= {"killed", *_HOOKS_WITH_OPPONENT}, "adjacent to which enemy?")
        group = f"{TARGET if is_enemy or beside != ME else scope.this()}.adjacent()"
    elif side := next((side for side in ("left", "right") if side in noun), None):
        (anchor,) = noun.take(side)
        group = f"{units(anchor, scope).source if anchor else scope.this()}.{side}()"
    elif is_enemy:
        group = "who.ENEMIES"
    elif noun.says("in_last_opponents"):
        group = 'who.SHOWN.of("last_opponent")'
    elif noun.says("started"):
        group = "who.WARBAND"
    elif "died" in noun:
        require(noun.take("died")[0].words == "combat", "only this combat's dead are known")
        group = "who.DEAD"
    elif is_ours:
        group = "who.FRIENDS"
    elif is_chosen:
        group = "who.ANY_MINION"
    elif is_all:
        group = "who.ANY_MINION" if scope.can_choose else "who.FRIENDS.plus(who.ENEMIES)"
    else:
        raise Unreadable("whose minions?")
    if is_other and scope.role != "minion":
        require(scope.it in (SUBJECT, TARGET), "other than what?")
        return f"{group}.but({scope.it})"
    # A Battlecry is aimed before its minion is there.
    if is_other or (is_chosen and scope.hooks == ("battlecry",) and "SHOP" not in group and "HAND" not in group):
        return "who.OTHERS" if group == "who.FRIENDS" else f"{group}.but({ME})"
    return group


def _ranked(noun: Description, group: str, count: str | None) -> str:
    if noun.says("ends"):
        return f"idiom.ends({group})"
    # The dead stand in the order of their deaths.
    if "DEAD" in group and noun.says("first"):
        return call(f"{group}.leftmost", count)
    if "DEAD" in group and noun.says("last"):
        require("deathrattle" not in noun.scope.hooks or "ME" in group, "is the last to die this minion itself?")
        return call(f"{group}.rightmost", count)
    for side in ("leftmost", "rightmost"):
        if noun.says(side):
            return call(f"{group}.{side}", count)
    for extreme in ("highest", "lowest"):
        if extreme in noun:
            return call(f"{group}.{extreme}", _MEASURES[noun.take(extreme)[0].words], count)
    raise Unreadable("the first or the last of what?")
