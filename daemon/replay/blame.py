"""Assigns the blame for a divergence: to an unmodelled or retired card, to a modelled one, or to a rule."""

import re
from collections.abc import Iterable
from typing import Literal

from hearthstone.enums import GameTag

from daemon.replay.cases import Case, is_current
from daemon.replay.texts import is_reworded, old_facts
from ledger.replay_events import Cause, Difference, Divergence
from sim import Facts, Rules
from sim.rules.pool import HERO_POWER

_ANNOUNCED = re.compile("(Battlecry|Deathrattle|Rally|Start of Combat|Spellcraft):|Avenge|Whenever|After|At the")
_RULES = {"next": "attack order", "legal": "legal moves", "shop": "the shop", "choice": "offers"}


class Blame:
    def __init__(self, case: Case, rules: Rules) -> None:
        self._case, self._rules = case, case.rules(rules)
        self._current = is_current(case.match)
        self._is_older = (case.match.build or 0) < self._rules.catalog.build

    def excuse(self, card: str) -> Cause | None:
        """Returns why the simulator is not expected to play this card as the match did."""
        rules = self._rules
        if rules.fidelity(card) in ("unmodelled", "stale"):
            return "unmodelled" if self._current or rules.info(card).kind != "other" else "retired"
        return "retired" if self._is_older and self._was_otherwise(card) else None

    def reworked(self) -> list[str]:
        """Returns the match's cards whose definition is written for a later text than the match had."""
        modelled = (card for card in self._case.cards if self._rules.fidelity(card) != "unmodelled")
        return [card for card in modelled if self._was_otherwise(card)] if self._is_older else []

    def _was_otherwise(self, card: str) -> bool:
        """Returns whether the card was different in the match's build.

        Without that build's card data, different numbers or tags are the only sign.
        """
        then, now = self._case.prints.get(card), self._rules.facts(card)
        if now is None:
            return False
        if old := self._old_facts(card):
            return is_reworded(old, now)
        pairs: list[tuple[int | None, int]] = [
            (value, now.tag(tag)) for tag, value in self._case.recording.marks.get(card, {}).items()
        ]
        if then:
            pairs += [(then.attack, now.attack), (then.health, now.health), (then.cost, now.cost)]
            pairs += [(then.tier or None, now.tier)]
        return any(logged not in (None, printed) for logged, printed in pairs)

    def _old_facts(self, card: str) -> Facts | None:
        own = self._case.own_cards
        return old_facts(own, card) if own else None

    def old_rule(self, rule: str | None) -> bool:
        return self._is_older and rule == "upgrade cost"

    def excused(self, cards: Iterable[str], silent: bool = False) -> tuple[str, ...]:
        """Returns the cards that have an excuse.

        With `silent`, it keeps only those that can act without a line in the log.
        """
        found = (card for card in dict.fromkeys(cards) if self.excuse(card))
        return tuple(card for card in found if not silent or self._works_silently(card))

    def bystanders(self, cards: Iterable[str]) -> tuple[str, ...]:
        """Returns the excused cards whose text changes a move without a line in the log, as Brann's does."""
        return tuple(card for card in self.excused(cards, silent=True) if self._facts(card))

    def _facts(self, card: str) -> Facts | None:
        return self._old_facts(card) or self._rules.facts(card)

    def _works_silently(self, card: str) -> bool:
        facts = self._facts(card)
        if facts is None:
            return True
        is_used = facts.type == HERO_POWER and not facts.tag(GameTag.HIDE_COST)
        return bool(facts.text) and not (is_used or _ANNOUNCED.search(facts.plain_text))


def rule_behind(what: str, expected: str) -> str:
    """Returns the rule that decides the first thing that differs."""
    if what == "next" and "attacks" not in expected:
        return "the result and its damage"
    return _RULES.get(what, what.replace("_", " "))


def unreadable(turn: int, part: Literal["fight", "action"], why: str) -> Divergence:
    found = Difference(what="record", expected="a whole solo game", actual=why)
    return Divergence(
        turn=turn, part=part, step="the start", cause="record", cards=(), rule="the record", differences=(found,)
    )
