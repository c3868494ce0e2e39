from daemon.replay import load_case
from daemon.rulings.mechanics import mechanic_proposals
from sim import Rules, default_rules
from tests.daemon.played import log_of, record

SWAPPED = ("settings.dark_gift_uses = 0", "settings.minor_timewarp_turn = 6", "settings.major_timewarp_turn = 9")


def retagged(log):
    """The demo's client writes the tags of the patch's usual mechanics."""
    log = log.replace(b"DARK_GIFTS_ACTIVE value=1", b"ALT_TAVERN_SYSTEM_ACTIVE value=1")
    return log.replace(b"ALT_TAVERN_SYSTEM_ACTIVE value=0", b"DARK_GIFTS_ACTIVE value=0")


def test_two_matches_switch_the_seasons_mechanics_on_and_off(ledger):
    real = Rules(rulings=SWAPPED)
    logs = (retagged(log_of(seed, real, turns)) for seed, turns in enumerate((2, 6, 6)))
    short, *cases = [load_case(ledger, match) for match in record(ledger, *logs)]

    def ruled(cases, rules):
        return {proposal.overlay for proposal in mechanic_proposals(cases, rules, 1)}

    assert ruled(cases, default_rules()) == set(SWAPPED)
    # A short match shows a mechanic that is there, and proves nothing of one that is not.
    assert ruled([short, cases[0]], default_rules()) == set(SWAPPED[1:])
    assert ruled(cases[:1], default_rules()) == ruled(cases, real) == set()
