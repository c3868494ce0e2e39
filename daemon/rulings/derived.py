"""Checks the definitions that were derived from card texts against the real matches."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from daemon.replay import Case, replay_case
from daemon.replay.moves import actors_of
from daemon.rulings.book import Proposal
from ledger import Ledger
from ledger.card_events import DerivedCardsChecked, Evidence
from ledger.replay_events import Divergence
from sim import Rules, catalog

__all__ = ["derived_evidence", "describe_evidence"]

# A definition is withdrawn once this many matches contradict it, in more steps than confirm it.
LEAST_MATCHES = 2


@dataclass
class DerivedCardEvidence:
    confirmed: int = 0
    # Each with its match.
    divergences: list[tuple[str, Divergence]] = field(default_factory=list)


def _steps(case: Case) -> Iterator[tuple[tuple[str, int], list[str], list[str]]]:
    """Yields each fight and move, with the cards that act in its log and the cards that are present."""
    for fight in case.recording.fights:
        present = [card.card for side in (fight.scene.us, fight.scene.them) for card in (*side.board, *side.trinkets)]
        yield ("fight", fight.scene.turn), [card for actors in fight.actors for card in actors], present
    for number, move in enumerate(case.recording.moves):
        yield (
            ("action", number),
            actors_of(move),
            [one.card for one in (*move.before.us.board, *move.before.us.trinkets)],
        )


def weigh_matches(cases: Sequence[Case], rules: Rules, tick: Callable[[], None]) -> dict[str, DerivedCardEvidence]:
    """Collects the evidence for and against each derived card that the matches test.

    An exact step confirms the cards that act in it, unless it would be exact with derived cards doing nothing. One that
    diverges contradicts the cards that act in it and are blamed. A card can also act with no line in the log, so where
    a step has just one derived card, it counts for or against that card whenever the card makes the difference.
    """

    def derived(cards: Sequence[str]) -> set[str]:
        return {rules.catalog.plain(card) for card in cards if rules.derived(card)}

    seen = {case: derived(case.cards) for case in cases}
    if not any(seen.values()):
        return {}
    idle = rules.with_ruling(
        "".join(f'[cards."{card}"]\ndefinition = ""\n' for card in sorted(set().union(*seen.values())))
    )
    found = defaultdict[str, DerivedCardEvidence](DerivedCardEvidence)
    for case in filter(seen.get, cases):
        tick()
        verdicts, exact_anyway = replay_case(case, rules).steps(), replay_case(case, idle).exact()
        for step, actors, present in _steps(case):
            if step not in verdicts:
                continue
            acting, there = derived(actors), derived([*actors, *present])
            alone = there if len(there) == 1 else set()
            if (divergence := verdicts[step]) is None:
                for card in () if step in exact_anyway else acting or alone:
                    found[card].confirmed += 1
            elif divergence.cause == "fault":
                for card in acting & derived(divergence.cards) | (alone if step in exact_anyway else set()):
                    found[card].divergences.append((case.match.id, divergence))
    return dict(found)


def withdrawals(found: dict[str, DerivedCardEvidence], rules: Rules, build: int) -> Iterator[Proposal]:
    for card, steps in found.items():
        matches, against = tuple(dict.fromkeys(match for match, _ in steps.divergences)), len(steps.divergences)
        if len(matches) >= LEAST_MATCHES and against > steps.confirmed:
            match, last = steps.divergences[-1]
            seen = "".join(f": {one.what} was {one.expected}; simulated, {one.actual}" for one in last.differences[:1])
            evidence = (
                f"{against} steps of {len(matches)} matches contradict the derived {rules.catalog.name(card)}, "
                f"and {steps.confirmed} confirm it. In match {match}, turn {last.turn}, {last.step}{seen}"
            )
            overlay = f'cards."{card}".derived = false'
            yield Proposal(
                subject=f"cards.{card}.derived", overlay=overlay, evidence=evidence, matches=matches, build=build
            )


def record_evidence(ledger: Ledger, found: dict[str, DerivedCardEvidence], build: int) -> None:
    cards = {card: Evidence(confirmed=one.confirmed, contradicted=len(one.divergences)) for card, one in found.items()}
    if cards != derived_evidence(ledger):
        ledger.append(DerivedCardsChecked(build=build, cards=cards))


def derived_evidence(ledger: Ledger) -> dict[str, Evidence]:
    """Returns the evidence that the last night found, unless the card data has changed since."""
    checked = (entry := ledger.latest(DerivedCardsChecked)) and entry.decode(DerivedCardsChecked)
    return checked.cards if checked and checked.build == catalog().build else {}


def describe_evidence(evidence: Evidence | None) -> str:
    if evidence is None:
        return "no real match has tested it yet"
    against = f", and contradict it in {evidence.contradicted}" if evidence.contradicted else ""
    return f"your matches confirm it in {evidence.confirmed} {'step' if evidence.confirmed == 1 else 'steps'}{against}"
