"""Records replays in the ledger, and ranks what they blame."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from msgspec import Struct

from controller.steps import Recording
from daemon.replay.cache import code_hash, reader_hash
from daemon.replay.cases import load_case, own_card_file
from daemon.replay.matches import replay_case
from ledger import Ledger
from ledger.replay_events import Cause, MatchReplayed
from sim import Rules, rules_at
from sim.replay import KERNEL_FILE

_CAUSES: tuple[Cause, ...] = ("fault", "unmodelled", "retired", "record")


class Fault(Struct, frozen=True, kw_only=True):
    """A card or a rule, and how many divergences name it."""

    cause: Cause
    card: str | None
    rule: str | None
    divergences: int


def latest_replays(ledger: Ledger) -> dict[str, MatchReplayed]:
    return {replayed.match: replayed for replayed in ledger.read(MatchReplayed)}


def replay_matches(
    ledger: Ledger,
    progress: Callable[[int, int], None] = lambda done, total: None,
    matches: Iterable[str] | None = None,
    again: bool = False,
) -> Iterator[MatchReplayed]:
    """Yields the replay of every match, or of those named, under the home's rules.

    One that is recorded for the same log and rules is given as it is, unless `again`. Each new one is recorded at
    once, so a run that is stopped loses nothing. `progress` may raise to stop it.
    """
    rules, known = rules_at(ledger.home), latest_replays(ledger)
    summaries = {match.id: match for match in ledger.matches()}
    ids = list(summaries) if matches is None else list(matches)
    for done, match in enumerate(ids):
        progress(done, len(ids))
        last, packets = known.get(match), sum(log.packets for log in ledger.logs(match))
        stamp = _stamp(rules, own_card_file(ledger.home, summaries.get(match) or ledger.match(match)))
        if again or last is None or (last.packets, last.rules) != (packets, stamp):
            replayed = _replay(ledger, match, rules, packets, stamp)
            if replayed != last:
                ledger.append(replayed)
            last = replayed
        yield last


def _stamp(rules: Rules, card_file: Path | None) -> str:
    own = b"%d" % card_file.stat().st_size if card_file else b""
    return hashlib.sha256(rules.fingerprint.encode() + _replayer_hash() + own).hexdigest()[:12]


@cache
def _replayer_hash() -> bytes:
    """Hashes the replaying code, so that a new release replays every match again."""
    kernel = hashlib.sha256(KERNEL_FILE.read_bytes()).digest()
    return kernel + reader_hash() + code_hash(Path(__file__).parent)


def _replay(ledger: Ledger, match: str, rules: Rules, packets: int, stamp: str) -> MatchReplayed:
    case = load_case(ledger, match)
    verdict = replay_case(case, rules)
    if case.recording == Recording() and not all(ledger.files.is_sound(log.file) for log in ledger.logs(match)):
        # So that it is replayed once an import has mended its log.
        packets = 0
    exact = Counter(part for part, _ in verdict.exact())
    return MatchReplayed(
        match=match,
        build=case.match.build,
        simulated=case.match.simulated,
        packets=packets,
        rules=stamp,
        fights=len(verdict.fights),
        fights_exact=exact["fight"],
        actions=len(verdict.moves),
        actions_exact=exact["action"],
        actions_unmodelled=len(case.recording.moves) - len(verdict.moves),
        divergences=tuple(verdict.divergences()),
    )


def rank_faults(replays: Iterable[MatchReplayed]) -> list[Fault]:
    """Ranks what the replays blame: the simulator's own faults first, and within a cause the most frequent."""
    counts: Counter[tuple[Cause, str | None, str | None]] = Counter()
    for divergence in (divergence for replayed in replays for divergence in replayed.divergences):
        named: Iterable[str | None] = divergence.cards or [None]
        counts.update((divergence.cause, card, divergence.rule) for card in named)
    faults = [
        Fault(cause=cause, card=card, rule=rule, divergences=n) for (cause, card, rule), n in counts.most_common()
    ]
    return sorted(faults, key=lambda fault: _CAUSES.index(fault.cause))
