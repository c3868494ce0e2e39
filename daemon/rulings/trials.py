"""Replays the same matches under two sets of rules, and compares the results."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from daemon.replay import Case, replay_case
from sim import Rules

# A match, `fight` or `action`, and the fight's turn or the move's number.
StepKey = tuple[str, str, int]


class Trial(Struct, frozen=True):
    """The steps that a change makes exact, and those that were exact without it or now go wrong sooner."""

    mended: frozenset[StepKey]
    spoiled: frozenset[StepKey]


class ReplayBaseline:
    """Some matches, with the steps of them that are exact under the present rules."""

    def __init__(self, cases: Sequence[Case], rules: Rules, tick: Callable[[], None]) -> None:
        self.cases, self.rules, self._tick = cases, rules, tick
        self.verdicts = {}
        for case in cases:
            tick()
            self.verdicts[case.match.id] = replay_case(case, rules)

    def trial(self, rules: Rules, settings: Mapping[str, object], cases: Sequence[Case]) -> Trial:
        mended: set[StepKey] = set()
        spoiled: set[StepKey] = set()
        for case in cases:
            self._tick()
            match = case.match.id
            before, after = self.verdicts[match], replay_case(case, rules, settings)
            # A fight that a retired card derails later still tells who attacked first.
            sooner = {step for step, found in after.sooner_than(before).items() if found.cause == "fault"}
            mended |= {(match, *step) for step in after.exact() - before.exact()}
            spoiled |= {(match, *step) for step in before.exact() - after.exact() | sooner}
        return Trial(frozenset(mended), frozenset(spoiled))


def try_patch(cases: Sequence[Case], rules: Rules, text: str, tick: Callable[[], None] = lambda: None) -> Trial:
    """Returns the steps of these matches that `text`, as one more ruling, would mend and spoil."""
    return ReplayBaseline(cases, rules, tick).trial(rules.with_ruling(text), {}, cases)
