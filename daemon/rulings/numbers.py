"""Proposes rulings on printed numbers that the logged shops show otherwise than the card data."""

from collections.abc import Iterator, Sequence
from typing import cast

from msgspec import json

from controller.steps import Sighting
from daemon.replay import Case
from daemon.rulings.book import Proposal
from sim import Facts, Rules

# The latest unchanged copies must all agree: this many, from this many matches.
LEAST_COPIES, LEAST_MATCHES = 3, 2


def number_proposals(cases: Sequence[Case], rules: Rules, build: int) -> Iterator[Proposal]:
    """Yields a ruling for each printed number that the logs contradict.

    `cases` are oldest first, and only the latest copies count, since the server can change a card within a build.
    """
    seen: dict[tuple[str, str], list[tuple[str, object]]] = {}
    for case in cases:
        for sighting in case.recording.sightings:
            facts = rules.facts(sighting.printed.card)
            if facts and sighting.dealt_at:
                for key, value in _stated(sighting, facts).items():
                    seen.setdefault((facts.id, key), []).append((case.match.id, value))
    for (card, key), copies in seen.items():
        facts, latest = rules.facts(card), copies[-1][1]
        first = max((place + 1 for place, (_, value) in enumerate(copies) if value != latest), default=0)
        run, printed = copies[first:], getattr(facts, key)
        matches = tuple(dict.fromkeys(match for match, _ in run))
        # Two values in one match mean that something there changes the number, and it is not the print.
        steady = len({(match, value) for match, value in copies}) == len({match for match, _ in copies})
        if latest != printed and steady and len(run) >= LEAST_COPIES and len(matches) >= LEAST_MATCHES:
            shown, was = (json.encode(value).decode() for value in (latest, printed))
            yield Proposal(
                subject=f"cards.{card}.{key}",
                overlay="\n".join([f"cards.{card}.{key} = {shown}", *_golden(card, key, latest, rules)]),
                evidence=f"the last {len(run)} copies of {rules.catalog.name(card)} dealt, in {len(matches)} matches,"
                f" had {key} {shown}, not {was}",
                matches=matches,
                build=build,
            )


def _golden(card: str, key: str, value: object, rules: Rules) -> Iterator[str]:
    """Yields the same change for the golden form, which no shop deals, if the data has it as twice the plain one."""
    golden = rules.catalog.golden(card)
    if golden is None or key == "cost":
        return
    times = 1 if key == "tier" else 2

    def scaled(plain: object) -> object:
        return tuple(map(scaled, plain)) if isinstance(plain, tuple) else times * cast(int, plain)

    if getattr(rules.catalog[golden], key) == scaled(getattr(rules.catalog[card], key)):
        yield f"cards.{golden}.{key} = {json.encode(scaled(value)).decode()}"


def _stated(sighting: Sighting, facts: Facts) -> dict[str, object]:
    printed = sighting.printed
    stated: dict[str, object] = {"attack": printed.attack, "health": printed.health, "cost": printed.cost}
    stated["tier"] = printed.tier or None
    if sighting.numbers:
        # A slot that the data leaves empty is the client's scratch space.
        stated["numbers"] = tuple(
            logged if old else 0 for logged, old in zip(sighting.numbers, facts.numbers, strict=True)
        )
    return {key: value for key, value in stated.items() if value is not None}
