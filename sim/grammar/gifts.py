"""What a minion or the player is given: stats, keywords, quoted text, Gold."""

from itertools import pairwise

from sim.grammar.amounts import as_pair, owner_of, pair, stats, value
from sim.grammar.parsing import Phrase, Unreadable
from sim.grammar.phrases import count_of, flag, flags
from sim.grammar.scope import GIVES_STATS, HALF, IT, Scope, Size, call, repeated, require, times, unless_one
from sim.grammar.units import TargetPreference
from sim.rules.pool import TAVERN_SPELL

PLAYERS_GIFTS = ("gold", "armor", "free_refreshes")


def preference_for(gifts: Phrase) -> TargetPreference:
    """Returns the preference by which chance gives a keyword to a minion that lacks it."""
    kinds = [gift.kind for gift in gifts.parts]
    require(("keyword", "either_keyword") not in pairwise(kinds), "that keyword is one of the choice")
    lacking = [f"~{flag(gift)}" for gift in gifts.parts if gift.kind == "keyword"]
    if len(lacking) != 1:
        return TargetPreference()
    return TargetPreference(needs=lacking) if len(gifts.parts) == 1 else TargetPreference(prefers=lacking[0])


def buffed(receiver: str, attack: str, health: str, lasts: str | None) -> str:
    """Returns a buff. Inside one, IT is the receiver, so an amount that is about an earlier IT is read first."""
    if receiver != IT and IT in attack + health:
        return call("do.let", attack, health, call("do.buff", receiver, "num.VALUE", "num.SECOND_VALUE", lasts))
    return call("do.buff", receiver, attack, health, lasts)


def given(gift: Phrase, receiver: str, scope: Scope, lasts: str | None = None, factor: str = "1") -> list[str]:
    """Returns the effects that give a minion one gift. `lasts` is the source of its duration."""
    if gift.kind == "buff":
        is_plain = scope.card.type == TAVERN_SPELL and scope.role == "spell" and not scope.gives_extra
        attack, health = pair(gift, scope, factor)
        require(IT not in factor, '"it" is out of reach here')
        return [call("do.buff", receiver, attack, health, lasts, extra="False" if is_plain else None)]
    require(factor == "1", "only stats can be given for each of something")
    match gift:
        case ("keyword", _):
            return [call("do.give", receiver, flag(gift), lasts)]
        case ("either_keyword", keywords):
            lacking = f"num.const({flags(keywords)}).without_flags(num.keywords())"
            return [call("do.give", receiver, f"num.one_of({lacking})", lasts)]
        case ("random_keywords", (count,)):
            return repeated(count_of(count, scope), [call("do.give_random_keyword", receiver, lasts)])
        case ("every_keyword", _):
            return [call("do.give", receiver, "num.BONUS_KEYWORDS", lasts)]
        case ("equal_to", (stat, amount)):
            return [buffed(receiver, *as_pair(stat, value(amount, scope)), lasts)]
        case ("that_much", (multiple, stat)):
            amount = times(value(Phrase("that_amount", ()), scope), count_of(multiple, scope))
            return [call("do.buff", receiver, *as_pair(stat, amount), lasts)]
        case ("same_gain", (multiple,)) if scope.hooks == ("stats_gained",) and scope.gained:
            gains = (
                times(f"{one}.at_least(0)", count_of(multiple, scope)) for one in ("num.VALUE", "num.SECOND_VALUE")
            )
            kept = (
                gain if shown != "0" else "0" for gain, shown in zip(gains, as_pair(scope.gained, "1"), strict=True)
            )
            return [call("do.buff", receiver, *kept, lasts, extra="False")]
        case ("multiplied", (multiple,)) if receiver == IT:
            return [call("do.multiply", receiver, *[count_of(multiple, scope)] * 2)]
        case ("quote", (text,)):
            return [call("do.grant", receiver, *scope.read_quote(scope, text), lasts=lasts)]
        case ("stats_of" | "stats_of_units" | "keywords_and_stats", _):
            return _stats_given(gift, receiver, scope, lasts)
    raise Unreadable("a minion cannot be given this")


def _stats_given(gift: Phrase, receiver: str, scope: Scope, lasts: str | None) -> list[str]:
    what = stats(gift, scope)
    if what.owner.kind == "sold_this_turn" and what.attack and what.health and not what.keywords:
        totals = (times(f"num.counter(Counter.SOLD_THIS_TURN_{stat})", what.factor) for stat in ("ATTACK", "HEALTH"))
        return [call("do.buff", receiver, *totals, lasts, extra="False")]
    owner, effects = owner_of(what, scope), []
    source = owner.source
    require(source != receiver, "a minion is not given its own stats")
    is_picked = not owner.is_steady and what.attack and what.health and ("random" in source or "highest" in source)
    if is_picked:
        require(receiver != IT, '"it" is out of reach here')
        source = IT
    if what.attack and what.health and (what.factor == HALF or (scope.role == "spell" and scope.card.tag(GIVES_STATS))):
        amounts = (times(f"num.{stat}({source})", what.factor) for stat in ("attack", "max_health"))
        effects.append(buffed(receiver, next(amounts), next(amounts), lasts))
    elif what.attack and what.health:
        effects.append(call("do.give_stats_of", source, receiver, unless_one(what.factor), lasts=lasts))
    elif what.attack or what.health:
        amount = times(f"num.{'attack' if what.attack else 'max_health'}({source})", what.factor)
        effects.append(buffed(receiver, *((amount, "0") if what.attack else ("0", amount)), lasts))
    if what.keywords:
        giver = "who.OUTER" if source == IT else source
        effects.append(call("do.give", receiver, f"num.keywords({giver})", lasts))
    return [call("do.each", owner.source, *effects)] if is_picked else effects


def gained_by_player(gift: Phrase, scope: Scope, factor: str, next_turn: bool) -> str:
    (amount, *price), scope.last_gain = gift.parts, gift.kind
    require(all(scope.printed(one.words) == 0 for one in price), "only free Refreshes are gained")
    if isinstance(amount, str):
        number = scope.figure(amount)
    else:
        number = count_of(amount, scope) if amount.kind == "count" else value(amount, scope)
    total = times(scope.size(number, Size.CARDS), factor)
    if gift.kind == "gold":
        return f"do.count(Counter.GOLD_NEXT_TURN, {total})" if next_turn else f"do.gold({total})"
    require(not next_turn, "only Gold comes next turn")
    return f"do.set_hero(armor=num.ARMOR + {total})" if gift.kind == "armor" else f"idiom.free_refreshes({total})"
