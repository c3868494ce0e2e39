from daemon.replay import load_case
from daemon.rulings.timewarp import timewarp_proposals
from sim import Rules, default_rules
from tests.daemon.played import log_of, record

LAUNCH = ("settings.timewarp_chronum = 3", "settings.timewarp_minions = 4", "settings.timewarp_spells = 1")
EARLY = ("settings.minor_timewarp_turn = 2", "settings.major_timewarp_turn = 3")


def test_three_matches_rule_on_what_the_previews_left_open(ledger):
    real = Rules(rulings=LAUNCH + EARLY, season=15)
    cases = [load_case(ledger, match) for match in record(ledger, *(log_of(seed, real) for seed in range(3)))]

    def ruled(cases, rules):
        return {proposal.overlay for proposal in timewarp_proposals(cases, rules, 1)}

    guessed = default_rules().at("37.2")
    assert ruled(cases, guessed) == {*LAUNCH, *EARLY}
    assert ruled(cases[:2], guessed) == ruled(cases, real) == ruled(cases, default_rules().at("36.6.3")) == set()
