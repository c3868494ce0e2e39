"""When an ability goes off: "Battlecry:", "At the end of your turn,", "After you play 3 Murlocs,"."""

from dataclasses import dataclass, field, replace

from sim.grammar.amounts import RESULTS, condition
from sim.grammar.parsing import Phrase, Unreadable
from sim.grammar.phrases import Description, compared, count_of, flag
from sim.grammar.scope import ME, SUBJECT, TARGET, Scope, all_of, as_printed, call, quoted, require, slot

_LABELS = {"start_of_combat": "combat_start"}
# The hooks of "whenever you ..." and of "after you ...".
_VERBS = {
    "play": ("playing", "played"),
    "cast": ("casting", "spell_cast"),
    "buy": ("bought", "bought"),
    "sell": ("sold", "sold"),
    "summon": ("summoned", "summoned"),
    "discard": ("discarded", "discarded"),
    "discover": ("discovered", "discovered"),
    "magnetize": ("magnetizing", "magnetizing"),
    "get": ("added_to_hand", "added_to_hand"),
}
_OWN_HOOKS = {"sell": "self_sold", "play": "self_played", "magnetize": "self_magnetized", "discard": "self_discarded"}
_FATES = {
    "die": "died",
    "is_attacked": "attacked",
    "is_reborn": "reborn",
    "is_summoned": "summoned",
    "is_sold": "sold",
    "lose_divine_shield": "shield_lost",
    "gain_a_bonus_keyword": "keyword_gained",
    "gain_bonus_keyword": "keyword_gained",
    "consume_a_minion": "consumed",
}
_PLAIN_EVENTS = {"gain_gold": "gold_gained", "upgrade": "upgraded", "refreshed": "refreshed"}
_HOOKS_FOR_ANY_CARD = {"playing", "played", "bought", "discarded", "discovered", "added_to_hand"}
_HOOKS_OF_EITHER_SIDE = {"died", "attacking", "after_attack", "attacked", "reborn", "shield_lost", "killed"}
_HOOKS_OF_EITHER_SIDE |= {"damage_taken", "damage_dealt"}
_ORDINALS = {"second": "2", "third": "3", "fourth": "4", "fifth": "5"}
_GAINS = {
    "attack": "num.VALUE > 0",
    "health": "num.SECOND_VALUE > 0",
    "stat": "(num.VALUE > 0) | (num.SECOND_VALUE > 0)",
}


@dataclass
class Moment:
    """A hook with its tests and gates: all of an ability but its effects."""

    hook: str
    tests: list[str] = field(default_factory=list)
    # What "it" means.
    it: str | None = None
    # It goes off on every so many events, or units of their value, within each period.
    every: str | None = None
    by_value: bool = False
    per: str = "game"
    is_mission: bool = False
    # At most so many times in a period.
    limit: tuple[str, str] | None = None
    # The script number that shows how many are left.
    left: int | None = None
    zone: str | None = None

    def gates(self) -> str:
        """Returns the source of the methods that narrow its ability."""
        in_combat = self.per == "combat" or (self.limit and self.limit[1] == "combat")
        tests = self.tests + ["has.IN_COMBAT"] * bool(in_combat and self.hook not in ("space", "avenged"))
        source, left = f".when({all_of(tests)})" if tests else "", None if self.left is None else str(self.left)
        every = self.every and (as_printed(self.every) if slot(self.every) == self.left else self.every)
        by_value = "True" if self.by_value else None
        if self.is_mission:
            source += call(".mission", every, left=left, by_value=by_value)
        elif every:
            per = None if self.per == "game" else quoted(self.per)
            source += call(".every", every, left=left, per=per, by_value=by_value)
        if self.limit:
            source += call(".limit", self.limit[0], quoted(self.limit[1]), left=None if every else left)
        return source + (f'.works_in("{self.zone}")' if self.zone else "")


def abilities(moments: list[Moment], effects: list[str], target: str | None = None) -> list[str]:
    """Returns the source of the abilities that run the effects at these moments.

    Moments that differ only in their hook share one.
    """
    hooks: dict[str, list[str]] = {}
    for moment in moments:
        hooks.setdefault(moment.gates(), []).append(f"on.{moment.hook}")
    return [
        call(first, *effects, target=target) + call(".also", *(f"{hook}()" for hook in others)) * bool(others) + gates
        for gates, (first, *others) in hooks.items()
    ]


def limit_of(frequency: Phrase, scope: Scope) -> tuple[str, str]:
    return count_of(frequency.parts[0], scope), frequency.parts[1].words


def moments(trigger: Phrase, scope: Scope) -> list[Moment]:
    match trigger:
        case ("labels", labels):
            return [_labelled(label, scope) for label in labels]
        case ("each_turn", (edge,)):
            return [Moment(f"turn_{edge.words}")]
        case ("both_edges", _):
            return [Moment("turn_start"), Moment("turn_end")]
        case ("after_combat", _):
            return [Moment("combat_end")]
        case ("if_survives", _):
            return [Moment("combat_end", [scope.survived("combat_end")], ME)]
        case ("every_turns", (edge, turns)):
            return [Moment(f"turn_{edge.words}", every=scope.figure(turns))]
        case ("in_turns", (turns,)):
            return [Moment("turn_start", every=scope.figure(turns), limit=("1", "game"))]
        case ("space", _):
            return [Moment("space", limit=("1", "combat"))]
        case ("held_turn", _):
            return [Moment("turn_start", zone="hand", it=ME)]
        case ("if_discarded", _):
            return [Moment("self_discarded", it=ME)]
        case ("upon", (conjunction, event)):
            return events(event, scope, conjunction.words == "after")
        case ("once", (event,)):
            return [replace(one, limit=("1", "game")) for one in _single(events(event, scope))]
        case ("first_times", (count, event)):
            (one,) = _single(events(event, scope, after=False))
            require(one.every is None, "the first of so many?")
            if count is None and one.per == "game" and scope.role == "minion":
                # A triple has a first time of its own, as with a Mission.
                return [replace(one, is_mission=True)]
            return [replace(one, per="game", limit=(scope.figure(count or "1"), one.per))]
        case ("mission", (event,)):
            return [replace(one, is_mission=True) for one in _single(events(event, scope))]
        case ("mission_deed", parts):
            return moments(Phrase("mission", (Phrase("event", parts),)), scope)
        case ("mission_stat", (number, stat)) if stat.words != "stat":
            return [Moment("turn_end", [f"num.{stat.words}({ME}) >= {scope.figure(number)}"], is_mission=True)]
        case ("mission_warband", _):
            return [
                Moment(hook, ["num.BOARD_SPACE.equals(0)"], is_mission=True) for hook in ("summoned", "self_played")
            ]
        case ("while_in_hand", (inner,)):
            return [replace(one, zone="hand") for one in moments(inner, scope)]
        case ("limited", (frequency, inner)):
            return [replace(one, limit=limit_of(frequency, scope)) for one in _single(moments(inner, scope))]
        case ("each_period", (period, inner)):
            (one,) = _single(moments(inner, scope))
            require(one.every, "what happens each turn or combat?")
            return [replace(one, per=period.words)]
        case ("timing_if", (test, inner)):
            inner = inner.replaced(Phrase("it", ()), Phrase("this", ())) if test.contains("this") else inner
            return [replace(one, tests=[*one.tests, condition(test, scope)]) for one in moments(inner, scope)]
    raise Unreadable("the card language has no such trigger")


def _single(found: list[Moment]) -> list[Moment]:
    require(len({one.gates() for one in found}) == 1, "two abilities cannot share a count")
    return found


def _labelled(label: Phrase, scope: Scope) -> Moment:
    match label.parts:
        case ("avenge", deaths):
            # A trinket's number counts down.
            count = as_printed(scope.figure(deaths)) if scope.role == "trinket" else scope.figure(deaths)
            return Moment("avenged", every=count, per="combat")
        case ("activate", _):
            hook = "activate"
        case _:
            hook = _LABELS.get(label.words, label.words)
    require(scope.role == "minion" or hook == "combat_start", "only a minion has such an ability")
    return Moment(hook)


def events(event: Phrase, scope: Scope, after: bool = True) -> list[Moment]:
    happening, *circumstances = event.parts
    if happening.kind == "destroy_friend":
        # Outside combat, a minion dies only of its own side's cards.
        require(Phrase("outside_combat", ()) in circumstances, "in combat, nobody hears who destroyed it")
        happening = Phrase(
            "befall", (Phrase("noun_phrase", (*happening.parts[0].parts, Phrase("your", ()))), Phrase("fate", ("die",)))
        )
    found = _happening(happening, scope, after)
    for moment in found:
        for kind, parts in circumstances:
            if kind in ("in_combat", "outside_combat"):
                moment.tests.append("has.IN_COMBAT" if kind == "in_combat" else "~has.IN_COMBAT")
            elif kind == "from_hand":
                require(moment.hook in ("casting", "spell_cast", "playing", "played"), "what comes from hand?")
                moment.tests += ["num.VALUE > 0"] * ("cast" in moment.hook)
            elif kind == "each_period":
                moment.per = parts[0].words
                moment.limit = moment.limit and (moment.limit[0], moment.per)
            else:
                require(moment.every is None, "it is counted twice")
                moment.every = scope.figure(parts[0])
    return found


def _about(hook: str, subject: Phrase, scope: Scope, *tests: str) -> Moment:
    """Returns an event whose subject is this minion, or a kind of card."""
    if subject.kind == "this":
        return Moment(hook, ["has.ME", *tests], scope.this())
    noun = Description(subject, scope)
    count, limit = noun.count(), ("1", "game") if noun.says("first") else None
    if "ordinal" in noun:
        # "Every third" goes on; "a second" and "your second" come once.
        limit = ("1", "game") if count or "your" in noun else None
        count = _ORDINALS[noun.take("ordinal")[0].words]
    require(
        noun.says("friendly", "your") or hook not in _HOOKS_OF_EITHER_SIDE, "the card language hears of friends only"
    )
    own = noun.tests() + ["~has.ME"] * noun.says("other")
    is_typed = any(part.kind == "tribes" for part in subject.parts)
    if noun.says("minion") and hook in _HOOKS_FOR_ANY_CARD and not is_typed:
        own.insert(0, "has.MINION")
    if hook == "bought" and "cost" in noun:
        cost, bound, *_ = (*noun.take("cost"), None)
        own.append(compared("num.VALUE", str(cost), bound))
    noun.says("card")
    noun.finish()
    require(hook != "died" or f'has.card("{scope.own_card}")' not in own, "a minion does not hear of its own death")
    own = [test for test in own if test != "has.SPELL" or "cast" not in hook]
    return Moment(hook, [*own, *tests], SUBJECT, every=None if count in (None, "1") else count, limit=limit)


def _aimed(moment: Moment, target: Phrase, scope: Scope) -> Moment:
    """Narrows an event by its target, which "it" then means."""
    if target.kind == "this":
        tests = ["has.ME"]
    else:
        noun = Description(target, scope)
        noun.says("a")
        tests = noun.tests() + ["~has.ME"] * noun.says("other") + ["has.MINION"] * noun.says("minion")
        tests += ["has.ON_BOARD"] * noun.says("friendly", "your")
        tests += ["has.IN_SHOP", "has.MINION"] * noun.says("in_shop", "tavern_minion")
        noun.finish()
    return replace(moment, tests=[*moment.tests, f"{TARGET}.matches({all_of(tests)})"], it=TARGET)


def _handled(verb: str, cards: Phrase, target: Phrase | None, scope: Scope, after: bool) -> Moment:
    if cards.kind == "this":
        if verb in ("buy", "get") and target is None:
            return Moment(_VERBS[verb][0], ["has.ME"], ME, zone="hand")
        require(
            verb in _OWN_HOOKS and (target is None or verb == "magnetize"), f"a card does not hear when you {verb} it"
        )
        return _aimed(Moment(_OWN_HOOKS[verb]), target, scope) if target else Moment(_OWN_HOOKS[verb], it=ME)
    if verb == "kill":
        moment = _about("killed", Phrase(cards.kind, (*cards.parts, Phrase("friendly", ()))), scope)
        require(target is None and not moment.tests, "which kills?")
        return replace(moment, it=TARGET)
    verb = "cast" if verb == "play" and target else verb
    require(target is None or verb in ("cast", "magnetize"), f"one does not {verb} a card on another")
    moment = _about(_VERBS[verb][after], cards, scope)
    return _aimed(moment, target, scope) if target else moment


def _without_zone(subject: Phrase) -> tuple[Phrase, list[str]]:
    """Splits "a minion in your hand" into "a minion" and the test of where it is. By default it is on the board."""
    if subject.kind != "noun_phrase":
        return subject, []
    rest = tuple(part for part in subject.parts if part.kind != "in_hand")
    return Phrase(subject.kind, rest), ["has.ON_BOARD" if rest == subject.parts else "has.IN_HAND"]


def _summed(moment: Moment, amount: str | None, scope: Scope) -> list[Moment]:
    return [replace(moment, every=scope.figure(amount), by_value=True) if amount else moment]


def _happening(phrase: Phrase, scope: Scope, after: bool) -> list[Moment]:
    match phrase:
        case ("handle", (verb, None, cards, target)):
            return [_handled(verb.words, cards, target, scope, after)]
        case ("handle", (first, second, cards, None)):
            found = [_handled(verb.words, cards, None, scope, after) for verb in (first, second)]
            if (first.words, second.words) == ("play", "magnetize"):
                # A minion that is Magnetized from hand has been played.
                found[1].tests.append("num.VALUE.equals(0)")
            return found
        case ("magnetize", (target,)):
            moment = Moment("magnetizing", it=SUBJECT)
            return [_aimed(moment, target, scope) if target else moment]
        case ("be_magnetized", (magnet, target)):
            return [_handled("magnetize", magnet, target, scope, after)]
        case ("use_power", (target,)):
            return [_aimed(Moment("power_used"), target, scope) if target else Moment("power_used")]
        case ("survive_combat", _):
            return moments(Phrase("if_survives", ()), scope)
        case ("gain_keyword", (subject, keyword)) if keyword.words in scope.lexicon.cards.patch.season.bonus_keywords:
            return [_about("keyword_gained", subject, scope, f"num.VALUE.equals(num.const({flag(keyword)}))")]
        case ("refresh", _):
            return [Moment("refreshed", ["num.VALUE > 0"])]
        case ("spend", (amount,)):
            return _summed(Moment("gold_spent"), amount, scope)
        case ("hero_damage", (amount,)):
            return _summed(Moment("hero_damaged"), amount, scope)
        case ("take_damage" | "deal_damage" as kind, (subject, amount)):
            return _summed(
                _about("damage_taken" if kind == "take_damage" else "damage_dealt", subject, scope), amount, scope
            )
        case ("set_off", (count, hook)) if hook.words in ("battlecry", "deathrattle"):
            every = count_of(count, scope)
            return [Moment(f"{hook.words}_triggered", every=None if every == "1" else every)]
        case ("add_to_hand", (cards,)):
            return [_about("added_to_hand", cards, scope)]
        case ("overflow", _):
            return [Moment("overflowed", it=SUBJECT)]
        case ("consumed", _):
            return [Moment("consumed", it=TARGET)]
        case ("self_played", _):
            return [Moment("self_played", it=ME)]
        case ("befall", (subject, fate)) if fate.words == "attack":
            return [_about("after_attack" if after else "attacking", subject, scope)]
        case ("befall", (subject, fate)) if fate.words == "survive_damage":
            return [_about("damage_taken", subject, scope, "has.ALIVE")]
        case ("befall", (("this", _), fate)) if fate.words == "die":
            return [Moment("self_died", it=scope.this())]
        case ("befall", (subject, fate)):
            require(
                subject.kind != "this" or fate.words not in ("is_reborn", "is_summoned", "is_sold"),
                "a card does not hear that of itself",
            )
            return [_about(_FATES[fate.words], subject, scope)]
        case ("finish_combat", (result,)):
            return [Moment("combat_end", [f"num.VALUE.equals({RESULTS[result.words]})"])]
        case ("reach_tier", (tier,)):
            reached = Moment("upgraded", [f"num.TIER.equals({scope.figure(tier)})"])
            return [reached, *[Moment("gained", [f"num.TIER >= {tier}"])] * (scope.role == "trinket")]
        case ("have_gold", (gold,)) if scope.role == "trinket":
            return [Moment(hook, [f"num.GOLD >= {scope.figure(gold)}"]) for hook in ("gold_gained", "gained")]
        case ("triggered", (hook,)):
            return _happening(Phrase("set_off", (None, hook)), scope, after)
        case ("shield_hit", _):
            return [Moment("shield_hit", it=SUBJECT)]
        case ("kill", (subject, attacks, survives)):
            moment = _about(
                "killed", subject, scope, *["num.SECOND_VALUE > 0"] * bool(attacks), *["has.ALIVE"] * bool(survives)
            )
            return [replace(moment, it=TARGET if subject.kind == "this" else None)]
        case ("gain_stat", (subject, stat)):
            scope.gained = stat
            subject, zone = _without_zone(subject)
            return [_about("stats_gained", subject, scope, *zone, _GAINS[stat.words])]
        case ("reach", (("this", _), number, stat)) if stat.words != "stat":
            tests = ["has.ME", f"num.{stat.words}() >= {scope.figure(number)}"]
            return [Moment(hook, [*tests], ME) for hook in ("stats_gained", "self_played")]
        case ("cast_on", (spells, target)) if spells.contains("blood_gem"):
            require(spells.parts == (Phrase("a", ()), Phrase("blood_gem", ())), "which Blood Gems?")
            return [_about("gem_played", target, scope)]
        case ("cast_on", (spells, target)):
            return [_aimed(_about("any_spell_cast", spells, scope), target, scope)]
        case (kind, _) if kind in _PLAIN_EVENTS:
            return [Moment(_PLAIN_EVENTS[kind])]
    raise Unreadable("the card language has no such event")
