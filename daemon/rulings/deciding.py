"""Makes the night's rulings from the evidence of the player's real matches."""

from collections.abc import Callable, Iterable, Iterator

from daemon.replay import load_case
from daemon.replay.cases import is_current
from daemon.rulings.book import Proposal, make_rulings, rulings, write_rulings
from daemon.rulings.derived import record_evidence, weigh_matches, withdrawals
from daemon.rulings.mechanics import mechanic_proposals
from daemon.rulings.numbers import number_proposals
from daemon.rulings.pool import pool_proposals
from daemon.rulings.settings import setting_proposals
from daemon.rulings.timewarp import timewarp_proposals
from daemon.rulings.trials import ReplayBaseline
from ledger import Ledger, MatchSummary
from ledger.replay_events import RulingMade
from sim import Rules, catalog, rules_at
from sim.documents import read_text
from sim.rules.patch_file import parse_patch_file
from sim.rules.ruleset import PATCH_FILE

# The latest matches that are weighed.
WINDOW = 60
# Settings interact, so they are ruled one at a time and weighed anew. A night rules on no more than this.
_MOST_SETTINGS = 5


def witnesses(ledger: Ledger) -> list[MatchSummary]:
    """Returns the latest real solo matches of the newest build.

    Builds older than the card data count only if there is no other.
    """
    real = [match for match in ledger.matches(real_only=True) if match.mode == "solo"]
    newest = max((match.build or 0 for match in real if is_current(match)), default=None)
    return [match for match in real if newest in (None, match.build)][-WINDOW:]


def decide_rulings(ledger: Ledger, tick: Callable[[], None] = lambda: None) -> list[RulingMade]:
    """Makes the rulings that the real matches decide.

    Each is recorded as it is made, so a run that is stopped loses none. `tick` may raise to stop it.
    """
    write_rulings(ledger)
    cases = []
    for match in witnesses(ledger):
        tick()
        cases.append(load_case(ledger, match.id))
    # A season can begin within a build.
    cases = [case for case in cases if case.patch == cases[-1].patch]
    made: list[RulingMade] = []

    def rules() -> Rules:
        return rules_at(ledger.home).at(cases[-1].patch)

    if cases and is_current(cases[-1].match):
        build = cases[-1].match.build or 0
        # Tiers come first, since they say how often a card is due.
        for propose in (number_proposals, pool_proposals, mechanic_proposals, timewarp_proposals):
            tick()
            made += make_rulings(ledger, "night", *allowed(ledger, propose(cases, rules(), build)))
        # After the numbers, since a hotfixed one is no fault of a definition.
        found = weigh_matches(cases, rules(), tick)
        record_evidence(ledger, found, catalog().build)
        made += make_rulings(ledger, "night", *allowed(ledger, withdrawals(found, rules(), build)))
    for _ in range(_MOST_SETTINGS if cases else 0):
        best = next(allowed(ledger, setting_proposals(ReplayBaseline(cases, rules(), tick))), None)
        if best is None:
            break
        made += make_rulings(ledger, "night", best)
    return made


def players_subjects(ledger: Ledger) -> set[str]:
    """Returns the subjects that the player has ruled on, or set in overlay.toml."""
    file = ledger.home / PATCH_FILE
    texts = [one.made.overlay for one in rulings(ledger) if one.made.by == "player" and one.status == "in force"]
    texts += [read_text(file)] if file.exists() else []
    return {subject for text in texts for subject in parse_patch_file(text, str(file), catalog()).subjects()}


def allowed(ledger: Ledger, proposals: Iterable[Proposal]) -> Iterator[Proposal]:
    """Drops the proposals that are in force, that the player has reversed, or whose subject the player has set."""
    book, theirs = rulings(ledger), players_subjects(ledger)
    settled = {(one.made.overlay, one.made.build) for one in book if one.status in ("reversed", "in force")}
    return (one for one in proposals if (one.overlay, one.build) not in settled and one.subject not in theirs)
