"""A match ready to be replayed, and what its build had that the installed card data does not."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from controller.steps import Recording
from daemon.replay.cache import recording_of
from ledger import Ledger, Match, MatchSummary
from sim import Rules, catalog
from sim.replay import Print, Replayer

_NO_CAP = 10**9
# It changed which start-of-combat effects count towards the first attack.
_PATCH_33_6 = 228587


def is_current(match: MatchSummary) -> bool:
    """Whether it was played on the card data's build or a later one."""
    return (match.build or 0) >= catalog().build


class Case:
    def __init__(self, match: Match, recording: Recording) -> None:
        self.match, self.recording = match, recording

    @cached_property
    def prints(self) -> dict[str, Print]:
        """Each card as the match mostly showed it when nothing had changed it."""
        seen = Counter(sighting.printed for sighting in self.recording.sightings)
        pooled = {printed.card for printed in seen if printed.pooled}
        ranked = sorted(seen, key=lambda printed: ((printed.health, printed.cost) != (None, None), seen[printed]))
        return {printed.card: replace(printed, pooled=printed.card in pooled) for printed in ranked}

    def replayer(self, rules: Rules, settings: Mapping[str, object]) -> Replayer:
        """No card data of an older build is installed, so its log stands in. A newer one adds only unknown cards."""
        if (self.match.build or 0) < _PATCH_33_6:
            settings = {**settings, "recount_only_power_summons": True}
        if is_current(self.match):
            return Replayer(rules, [one for one in self.prints.values() if one.card not in rules.catalog], settings)
        caps = [(fight.scene.turn, fight.damage_cap or _NO_CAP) for fight in self.recording.fights]
        spells = any(printed.pooled and not printed.minion for printed in self.prints.values())
        return Replayer(rules, self.prints.values(), {**settings, "damage_caps": caps}, spells)


def load_case(ledger: Ledger, match: str) -> Case:
    return Case(ledger.match(match), recording_of(ledger, match))
