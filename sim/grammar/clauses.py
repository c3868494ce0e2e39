"""Reading the clauses of an ability in order, so that a later one can speak of what an earlier one picked or made."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from sim.grammar.amounts import OF_EACH_RECEIVER, condition, tally
from sim.grammar.parsing import Phrase, Unreadable
from sim.grammar.phrases import count_of
from sim.grammar.scope import IMPROVE, IT, ME, Scope, call, repeated, require
from sim.grammar.triggers import abilities, events
from sim.grammar.units import Units

_Action = TypeVar("_Action", bound=Callable[..., list[str]])
_ACTIONS: dict[str, Callable[..., list[str]]] = {}
_BACK_REFERENCES = ("it", "them", "same_type", "same_tier", "per_discarded", "attack_first")
_DURATIONS = {"permanent": '"permanent"', "until_next_turn": '"until_next_turn"'}
_EACH_REFRESH = re.compile(r"do\.buff\(who\.SHOP_MINIONS\.random\(\), ([^,]+), ([^,]+)\)")


def action(function: _Action) -> _Action:
    """Marks the function that reads the grammar's action of its name, given the `Clauses` and the action's parts."""
    _ACTIONS[function.__name__] = function
    return function


def one_at_a_time(sentence: Phrase, scope: Scope) -> tuple[int, Phrase]:
    """Returns how many minions a sentence summons, and the sentence for one, since each waits for its own space."""
    match sentence:
        case ("clauses", (("clause", (("summon", (("objects", (("noun_phrase", parts) as minions,)),)), *_)), *_)):
            for part in parts:
                if part.kind == "number":
                    one = tuple(Phrase("a", ()) if other == part else other for other in parts)
                    return scope.printed(part.parts[0]), sentence.replaced(minions, Phrase("noun_phrase", one))
    return 1, sentence


def with_exception(phrase: Phrase, excepted: Phrase) -> Phrase:
    """Joins an "(except ...)" that stands at the end of a phrase to the only noun phrase in it."""
    nouns = list(phrase.find("noun_phrase"))
    require(len(nouns) == 1, "it is not clear what the exception belongs to")
    return phrase.replaced(nouns[0], Phrase("noun_phrase", (*nouns[0].parts, Phrase("excepting", (excepted,)))))


def _flattened(sentences: Iterable[Phrase]) -> Iterator[Phrase]:
    for sentence in sentences:
        yield from sentence.parts if sentence.kind == "clauses" else (sentence,)


class Clauses:
    """The clauses that are still to be read, and the adverbs of the one in hand.

    Args:
        scope: The card and the ability.
        sentences: The ability's sentences or clauses.
        earlier: The effects of the ability before it, for "repeat this".
    """

    def __init__(self, scope: Scope, sentences: Iterable[Phrase], earlier: list[str] | None = None) -> None:
        self.scope, self.earlier = scope, earlier or []
        self.rest = deque(_flattened(sentences))
        self._adverbs: dict[str, tuple[Any, ...]] = {}
        self._effects: list[str] = []
        # The last sentence or clause, and how many of the effects are its own.
        self._last: Phrase | None = None
        self._last_count = 0

    def read(self) -> list[str]:
        while self.rest:
            phrase = self.rest.popleft()
            effects = self._read(phrase)
            self._effects += effects
            self._last, self._last_count = phrase, len(effects)
        return self._effects

    def nested(self, *sentences: Phrase) -> list[str]:
        return Clauses(self.scope, sentences, self.earlier).read()

    def has(self, adverb: str) -> bool:
        return adverb in self._adverbs

    def says(self, *adverbs: str) -> bool:
        """Takes these adverbs, and tells whether there was any."""
        return [self._adverbs.pop(adverb, None) for adverb in adverbs].count(None) < len(adverbs)

    def take(self, adverb: str) -> Any:
        """Takes an adverb that has one part, and gives that part or None."""
        return self._adverbs.pop(adverb, (None,))[0]

    def period(self) -> str | None:
        """Takes "this turn", "this combat" or "this game"."""
        period = self.take("during")
        return str(period.words) if period else None

    def lasts(self) -> str | None:
        """Takes a duration, and gives its source. In combat a change lasts for the fight anyway."""
        if self.says("this_combat_only") or self._adverbs.get("during", (None,))[0] == Phrase("period", ("combat",)):
            self.says("during")
            return None
        return next((source for adverb, source in _DURATIONS.items() if self.says(adverb)), None)

    def next_is(self, *kinds: str) -> Phrase | None:
        """Takes the next sentence, if it is of such a kind."""
        return self.rest.popleft() if self.rest and self.rest[0].kind in kinds else None

    def dependents(self, *, is_single: bool = True) -> list[Phrase]:
        """Takes the clauses that go on about the cards in hand: those with a pronoun, and "in order to ..."."""
        taken, references = [], tuple(kind for kind in _BACK_REFERENCES if is_single or kind != "it")
        while self.rest and (self.rest[0].kind == "purpose" or self.rest[0].contains(*references)):
            taken.append(self.rest.popleft())
        return taken

    def about(self, units: str, phrases: list[Phrase]) -> list[str]:
        """Returns the effects of these clauses, in which pronouns mean those units."""
        if not phrases:
            return []
        with self.scope.about(units):
            return self.nested(*phrases)

    def acting_on(self, found: Units, effects: Callable[[str], list[str]]) -> list[str]:
        """Returns the effects on some units. Where several clauses are about one pick, it is made once."""
        scope = self.scope
        if found.is_steady:
            own = effects(found.source)
            if found.source != ME or scope.it is None:
                scope.it, scope.them = found.source if found.is_single else scope.it, found.source
            return own
        later = self.dependents(is_single=found.is_single)
        require(found.is_single or all(one.kind != "purpose" for one in later), "is that for each of them, or once?")
        if not later and len(own := effects(found.source)) == 1 and not own[0].startswith("do.repeat"):
            scope.it, scope.them = None if found.is_single else scope.it, None
            return own
        require(scope.it != IT, '"it" would be out of reach')
        return [call("do.each", found.source, *effects(IT), *self.about(IT, later))]

    def deferred(self, function: str, *arguments: str, **keywords: str | None) -> str:
        """Returns a call that gives the player these abilities or effects for later, when this card may be gone."""
        arguments = tuple(one.replace(f", unlike={ME}", "").replace(f"unlike={ME}", "") for one in arguments)
        source = "".join(arguments)
        require(not re.search(rf"who\.(ME|OTHERS|TARGET)|num\.printed|{IMPROVE}", source), "its card may be gone")
        numbers: list[str] = []
        if self.scope.gives_extra and (buff := re.search(r"do\.buff\(.*?n\((\d)\), n\((\d)\)", source)):
            extras = {int(buff[1]): " + num.EXTRA_ATTACK", int(buff[2]): " + num.EXTRA_HEALTH"}
            numbers = [f"n({index}){extras.get(index, '')}" for index in range(max(extras) + 1)]
        return call(function, *arguments, numbers=f"[{', '.join(numbers)}]" if numbers else None, **keywords)

    def _clause(self, verb: Phrase, *adverbs: Phrase) -> list[str]:
        self._adverbs = dict(adverbs)
        require(len(self._adverbs) == len(adverbs), "an adverb is said twice")
        if excepted := self.take("exception"):
            verb = with_exception(verb, excepted)
        awaited = [one for one in verb.find("noun_phrase") if Phrase("next", ()) in one.parts]
        if awaited and verb.kind != "discount":
            return self._on_next(awaited[0], verb, adverbs)
        test = self.take("provided")
        test = test and condition(test, self.scope)
        self.scope.top_tier = self.scope.figure(self.take("up_to_tier") or "6") if verb.contains("higher_tier") else "6"
        self.says("too")
        effects = _ACTIONS[verb.kind](self, *verb.parts)
        if counted := self.take("per"):
            effects = repeated(self._times(counted), effects)
        if count := self.take("repeated"):
            effects = repeated(count_of(count, self.scope), effects)
        if self.says("next_turn"):
            effects = [self.deferred("do.next_turn", *effects)]
        if turns := self.take("in_turns"):
            effects = [self.deferred("do.lasting", f"{call('on.turn_start', *effects, 'do.EXPIRE')}.every({turns})")]
        if self.says("per_discarded"):
            require(self.scope.it == IT, "nothing was discarded")
        require(not self._adverbs, f"the card language has no use here for: {', '.join(self._adverbs)}")
        return [call("do.when", test, *effects)] if test else effects

    def _on_next(self, cards: Phrase, verb: Phrase, adverbs: tuple[Phrase, ...]) -> list[str]:
        """Reads a clause such as "give the next minion you buy +1/+1". It waits for that card, which is then "it"."""
        deeds = [part for part in cards.parts if part.kind in ("you", "you_this_turn")]
        require(deeds, "the next of what?")
        kind = Phrase(
            cards.kind, tuple(part for part in cards.parts if part not in deeds and part.kind not in ("next", "the"))
        )
        (moment,) = events(Phrase("event", (Phrase("handle", (*deeds[0].parts, None, kind, None)),)), self.scope, False)
        this_turn = Phrase("during", (Phrase("period", ("turn",)),))
        clause = (verb.replaced(cards, Phrase("it", ())), *(one for one in adverbs if one != this_turn))
        effects = self._in_other_ability((moment.hook,), moment.it, Phrase("clause", clause), *self.dependents())
        if moment.every:
            moment = replace(moment, every=None, limit=(moment.every, "game"))
        waiting = abilities([moment], effects + ["do.EXPIRE"] * (moment.limit is None))
        lasts = '"until_next_turn"' if this_turn in adverbs or deeds[0].kind == "you_this_turn" else None
        if ME in "".join(effects):
            return [call("do.grant", ME, *waiting, lasts=lasts)]
        return [self.deferred("do.lasting", *waiting, lasts=lasts)]

    def _conditional(self, test: Phrase, sentence: Phrase) -> list[str]:
        source, instead = condition(test, self.scope), Phrase("instead", ())
        if not sentence.contains("instead"):
            then, other = self.nested(sentence), self.next_is("otherwise")
            return [call("do.when", source, *then, otherwise=self.nested(*other.parts) if other else None)]
        require(self._effects and len(self._effects) == self._last_count, "instead of what?")
        otherwise, self._effects = self._effects, []
        return [
            call("do.when", source, *self.nested(sentence.replaced(instead, Phrase("too", ()))), otherwise=otherwise)
        ]

    def _times(self, counted: Phrase) -> str:
        require(counted.kind not in OF_EACH_RECEIVER, "who are they?")
        return tally(counted, self.scope)

    def _in_other_ability(self, hooks: tuple[str, ...], it: str | None, *sentences: Phrase) -> list[str]:
        scope = self.scope
        outer = scope.hooks, scope.it, scope.them
        scope.hooks, scope.it, scope.them = hooks, it, it
        effects = self.nested(*sentences)
        scope.hooks, scope.it, scope.them = outer
        return effects

    def _read(self, phrase: Phrase) -> list[str]:
        scope = self.scope
        match phrase:
            case ("purpose", (clause,)):
                return self._read(clause)
            case ("clause", parts):
                return self._clause(*parts)
            case ("permanent_clause", parts):
                return self._clause(*parts, Phrase("permanent", ()))
            case ("all_repeated", (clauses, count)):
                return repeated(count_of(count, scope), self.nested(clauses))
            case ("for_each", (counted, clauses)):
                return repeated(self._times(counted), self.nested(clauses))
            case ("rest_of_period", (period, ("clause", parts))):
                return self._clause(*parts, Phrase("during", (period,)))
            case ("repeat_if", (test,)) | (
                "conditional",
                (test, ("clauses", (("clause", (("repeat_this", _),)),))),
            ) if self._effects:
                require(len(self._effects) == self._last_count, "repeat what?")
                require(".random(" not in "".join(self._effects), "is that on the same minion?")
                return [call("do.when", condition(test, scope), *self._effects)]
            case ("conditional", (test, sentence)):
                return self._conditional(test, sentence)
            case ("repeat_for_each", (counted,)) if self._effects:
                once, self._effects = self._effects, []
                return repeated(f"{self._times(counted)} + 1", once)
            case ("repeat_for", (receivers,)) if receivers.contains("your"):
                match self._last:
                    case ("clause", (("give", (_, gifts)), *adverbs)):
                        self.rest.appendleft(Phrase("clause", (Phrase("give", (receivers, gifts)), *adverbs)))
                        return []
            case ("next_turn", (sentence,)):
                return [self.deferred("do.next_turn", *self._in_other_ability(("turn_start",), None, sentence))]
            case ("when_space", (sentence,)) if scope.hooks == ("combat_start",):
                count, sentence = one_at_a_time(sentence, scope)
                waiting = call("on.space", *self._in_other_ability(("space",), None, sentence), "do.EXPIRE")
                return [self.deferred("do.lasting", waiting, lasts='"until_next_turn"')] * count
            case ("standing_order", (event, period, clauses)) if period.words != "combat":
                return self._standing_order(event, period.words, clauses)
        raise Unreadable("this sentence does not follow from the one before it")

    def _standing_order(self, event: Phrase, period: str, clauses: Phrase) -> list[str]:
        """Reads a trigger that the player keeps, such as "After the Tavern is Refreshed this game, ..."."""
        moments = events(event, self.scope)
        effects = self._in_other_ability(tuple(one.hook for one in moments), moments[0].it, clauses)
        # The game adds these up, and gives the total to one minion.
        if moments[0].hook == "refreshed" and period == "game" and not moments[0].gates():
            if buff := _EACH_REFRESH.fullmatch(", ".join(effects)):
                return [f"idiom.buff_each_refresh({buff[1]}, {buff[2]})"]
            if (twice := re.fullmatch(r"do\.repeat\(2, (.*)\)", effects[0])) and (
                buff := _EACH_REFRESH.fullmatch(twice[1])
            ):
                return repeated("2", [f"idiom.buff_each_refresh({buff[1]}, {buff[2]})"])
        require("has.ME" not in "".join(one.gates() for one in moments), "its card may be gone")
        lasts = '"until_next_turn"' if period == "turn" else None
        return [self.deferred("do.lasting", *abilities(moments, effects), lasts=lasts)]
