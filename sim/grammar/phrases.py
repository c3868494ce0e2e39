"""A noun phrase as the features that it names, and the tests that they make."""

from typing import Any

from sim.grammar.parsing import Phrase, Unreadable
from sim.grammar.scope import HALF, IT, TARGET, Scope, call, require

_TESTS = {
    "typeless": "~has.ANY_TYPE",
    "typed": "has.ANY_TYPE",
    "gives_stats": "has.GIVES_STATS",
    "spell": "has.SPELL",
    "tavern_spell": "has.TAVERN_SPELL",
    "blood_gem": "idiom.ANY_BLOOD_GEM",
    "buddy": "has.BUDDY",
}
_NOT_MINIONS = {"card", "spell", "tavern_spell", "spellcraft_spell", "blood_gem", "triple_reward", "prize"}
_COMPARISONS = {"at_most": "<=", "at_least": ">="}


def flag(phrase: Phrase) -> str:
    """Returns the source of a keyword, type or trait."""
    return f"has.{phrase.words.upper()}"


def flags(phrases: tuple[Phrase, ...]) -> str:
    first, *others = map(flag, phrases)
    return call(f"{first}.plus", *others) if others else first


def count_of(phrase: Phrase | None, scope: Scope) -> str:
    """Returns the source of the number that a `count`, `times` or `factor` stands for."""
    word = phrase.parts[0] if phrase else "a"
    named = {"a": "1", "one": "1", "another": "1", "once": "1", "twice": "2", "double": "2", "triple": "3"}
    named["half"] = HALF
    return named.get(word) or scope.figure(word)


def pronoun(scope: Scope, kind: str = "it") -> str:
    meant = scope.it if kind == "it" else scope.them
    if meant is None:
        raise Unreadable(f'it is not clear what "{kind}" means')
    return meant


def fixed_pronoun(scope: Scope) -> str:
    """Returns what "it" means, inside a test or a draw, where IT is another card."""
    require(pronoun(scope) != IT, '"it" is out of reach here')
    return pronoun(scope)


def types_of_it(scope: Scope) -> str:
    """Returns the types of "it", for "of the same type". The player can then aim only at a minion that has a type."""
    if fixed_pronoun(scope) == TARGET and scope.target:
        scope.target += ".where(has.ANY_TYPE)"
    return f"num.types({pronoun(scope)})"


def compared(amount: str, number: str, bound: Phrase | None) -> str:
    return f"{amount} {_COMPARISONS[bound.kind]} {number}" if bound else f"{amount}.equals({number})"


class Description:
    """The features of a noun phrase. Its reader takes those that it understands, and `finish` refuses any other."""

    def __init__(self, phrase: Phrase, scope: Scope) -> None:
        require(phrase.kind == "noun_phrase", "a kind of card is expected here")
        self.scope = scope
        self._features: dict[str, tuple[Any, ...]] = {}
        self.qualities = [part.parts for part in phrase.parts if part.kind in ("qualities", "with_quality")]
        self.is_minion = _NOT_MINIONS.isdisjoint(part.kind for part in phrase.parts)
        for kind, parts in phrase.parts:
            require(kind not in self._features, f"{kind} is said twice")
            if kind == "another":
                self._features |= {"a": (), "other": ()}
            elif kind not in ("qualities", "with_quality"):
                self._features[kind] = parts

    def __contains__(self, feature: str) -> bool:
        return feature in self._features

    def peek(self, feature: str) -> tuple[Any, ...]:
        """Returns a feature's parts without taking it, or no parts if it is absent."""
        return self._features.get(feature, ())

    def take(self, feature: str) -> tuple[Any, ...]:
        return self._features.pop(feature, ())

    def says(self, *features: str) -> bool:
        """Takes these features, and tells whether there was any."""
        return [self._features.pop(feature, None) for feature in features].count(None) < len(features)

    def is_(self, quality: str) -> bool:
        """Takes a quality such as golden."""
        before = self.qualities
        self.qualities = [parts for parts in before if [part.words for part in parts] != [quality]]
        return len(before) > len(self.qualities)

    def is_what_you(self, *verbs: str) -> str | None:
        """Takes "you buy", or another of these verbs."""
        verb = next((verb.words for verb in self.peek("you") if verb.words in verbs), None)
        return verb if verb and self.says("you") else None

    def finish(self) -> None:
        left = [*self._features, *(parts[0].words for parts in self.qualities)]
        require(not left, f"the card language has no use here for: {', '.join(left)}")

    def count(self) -> str | None:
        """Takes the number that the phrase gives. Returns None if it gives none, as in "your minions"."""
        if self.says("a"):
            return "1"
        return self.scope.figure(self.take("number")[0]) if "number" in self else None

    def printed_tests(self) -> list[str]:
        """Takes what the phrase says of keywords, types and traits, and returns it as tests that a draw can use too."""
        tests = [test for feature, test in _TESTS.items() if self.says(feature)]
        tests += ["has.SPELL", "has.SPELLCRAFT"] * self.says("spellcraft_spell")
        tests += [" | ".join(map(flag, parts)) for parts in (self.take("tribes"), *self.qualities) if parts]
        tests += [f"~{flag(part)}" for part in self.take("lacking")]
        self.qualities = []
        gifts = [gift for having in self.peek("having") for gift in having.parts]
        if all(gift.kind == "keyword" for gift in gifts) and self.says("having"):
            tests += map(flag, gifts)
        return tests

    def tier(self) -> tuple[str, Phrase | None]:
        """Takes the Tier that the phrase names, and its "or below" or "or above"."""
        tier, bound, *_ = (*self.take("tier"), None)
        if isinstance(tier, str):
            return self.scope.figure(tier), bound
        return "num.TIER" if tier.kind == "your_tier" else f"num.tier({fixed_pronoun(self.scope)})", bound

    def named_test(self) -> str:
        (name,), scope = self.take("name"), self.scope
        cards = scope.lexicon.family(name) or [scope.lexicon.named(name, scope.card).id]
        return call("has.card", *(f'"{card}"' for card in cards))

    def tests(self) -> list[str]:
        """Takes all that the phrase says of a card in play, but for its zone and number, and returns it as tests."""
        tests = self.printed_tests()
        if "name" in self:
            tests.append(self.named_test())
        if "tier" in self:
            tier, bound = self.tier()
            # A Blood Gem, say, has no Tier.
            tests += ["num.tier() > 0"] * ("card" in self) + [compared("num.tier()", tier, bound)]
        for feature, rest in (("even_tier", 0), ("odd_tier", 1)):
            tests += ["num.tier() > 0", f"(num.tier() % 2).equals({rest})"] * self.says(feature)
        if self.says("same_type"):
            tests.append(f"has.any_of({types_of_it(self.scope)})")
        if "compared" in self:
            comparison, measure, other = self.take("compared")
            require(other.kind in ("this", "it"), "compared with which one?")
            source = self.scope.this() if other.kind == "this" else fixed_pronoun(self.scope)
            sign = "<" if comparison.words in ("less", "lower") else ">"
            tests.append(f"num.{measure.words}() {sign} num.{measure.words}({source})")
        if self.says("different"):
            require(self.scope.own_card, "different from what?")
            tests.append(f'~has.card("{self.scope.own_card}")')
        return tests
