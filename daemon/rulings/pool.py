"""Proposes rulings on which cards and types are in the pool, from the logged shops."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import json

from daemon.replay import Case
from daemon.rulings.book import Proposal
from sim import Facts, Rules
from sim.rules.pool import TAVERN_SPELL, kind_when_added, lobby_types
from sim.seasons import DARK_PARADOX_FORMS
from sim.view import Tribe

# A card or a type is in once this many matches have dealt it.
LEAST_MATCHES = 2
# A card is out once this many copies were due and none came. By chance that is one card in three million.
LEAST_DUE = 15.0
# A type is out once this many lobbies in a row lacked it. Each has half of the types.
LEAST_LOBBIES = 14
# A lobby that has dealt this many minions has shown its types.
_ENOUGH_DEALT = 40


def pool_proposals(cases: Sequence[Case], rules: Rules, build: int) -> Iterator[Proposal]:
    """Yields a ruling for each card or type that has joined or left the pool. `cases` are oldest first."""
    pool = [facts for card in rules.shop_pool() if (facts := rules.facts(card))]
    pooled = {facts.id for facts in pool}
    dealt_in: dict[str, list[str]] = {}
    # Since each card was last dealt: the copies that were due, and the matches in which they were.
    due: defaultdict[str, float] = defaultdict(float)
    due_in: dict[str, list[str]] = {}
    lobbies: list[tuple[str, set[Tribe]]] = []
    for case in cases:
        match = case.match.id
        deals = [
            (facts, s.dealt_at)
            for s in case.recording.sightings
            if s.dealt_at and s.flagged and (facts := rules.facts(s.printed.card))
        ]
        proofs = Counter(
            facts.tribes[0] for facts in {facts.id: facts for facts, _ in deals}.values() if len(facts.tribes) == 1
        )
        # An effect can bring one stranger to a shop; two are its type's doing.
        types = {tribe for tribe, cards in proofs.items() if cards >= 2}
        if len(deals) >= _ENOUGH_DEALT:
            lobbies.append((match, types))
        for card, copies in _expected(deals, pool, types, rules).items():
            due[card] += copies
            due_in.setdefault(card, []).append(match)
        for card in {facts.id for facts, _ in deals}:
            dealt_in.setdefault(card, []).append(match)
            due[card], due_in[card] = 0, []
    yield from _rotation(lobbies, rules, build)
    for card, matches in dealt_in.items():
        facts = rules.catalog[card]
        in_rotation = not lobby_types(facts) or set(lobby_types(facts)) & set(rules.types)
        if (
            card not in pooled
            and len(matches) >= LEAST_MATCHES
            and in_rotation
            and kind_when_added(facts) in ("minion", "tavern_spell")
        ):
            yield _proposal("add", facts, f"the shops of {len(matches)} matches dealt {facts.name}", matches, build)
    for facts in pool:
        if due[facts.id] >= LEAST_DUE and facts.id not in DARK_PARADOX_FORMS:
            evidence = (
                f"{due[facts.id]:.0f} copies of {facts.name} were due in {len(due_in[facts.id])} matches, and none came"
            )
            yield _proposal("remove", facts, evidence, due_in[facts.id], build)


def _expected(
    deals: Sequence[tuple[Facts, int]], pool: Sequence[Facts], types: set[Tribe], rules: Rules
) -> dict[str, float]:
    """Returns the expected copies of each card in these deals.

    A type that is not yet proved dilutes the others, and none of its own cards is expected.
    """
    settings, expected = rules.settings, dict[str, float]()
    possible = types if len(types) >= settings.lobby_types else set(rules.types)
    for (spell, tier), count in Counter((facts.type == TAVERN_SPELL, tier) for facts, tier in deals).items():
        copies = settings.spell_copies if spell else settings.minion_copies
        deck = [one for one in pool if (one.type == TAVERN_SPELL) == spell and 1 <= one.tier <= tier]
        total = sum(copies[one.tier - 1] for one in deck if _is_in(one, possible))
        for one in deck:
            if total and _is_in(one, types):
                expected[one.id] = expected.get(one.id, 0) + count * copies[one.tier - 1] / total
    return expected


def _is_in(card: Facts, types: set[Tribe]) -> bool:
    needs = lobby_types(card)
    return not needs or not types.isdisjoint(needs)


def _rotation(lobbies: Sequence[tuple[str, set[Tribe]]], rules: Rules, build: int) -> Iterator[Proposal]:
    recent = lobbies[-LEAST_LOBBIES:]
    shown = Counter(tribe for _, types in recent for tribe in types)
    came = {tribe for tribe, count in shown.items() if count >= LEAST_MATCHES} - set(rules.types)
    went = set(rules.types) - set(shown) if len(recent) == LEAST_LOBBIES else set()
    if came or went:
        counts = [f"{shown[tribe]} of the last {len(recent)} lobbies had {tribe}" for tribe in sorted(came | went)]
        yield Proposal(
            subject="pool.types",
            overlay=f"pool.types = {json.encode(sorted({*rules.types, *came} - went)).decode()}",
            evidence="; ".join(counts),
            matches=tuple(match for match, _ in recent),
            build=build,
        )


def _proposal(verb: str, card: Facts, evidence: str, matches: Sequence[str], build: int) -> Proposal:
    overlay = f'pool.{verb} = ["{card.id}"]'
    return Proposal(subject=f"pool.{card.id}", overlay=overlay, evidence=evidence, matches=tuple(matches), build=build)
