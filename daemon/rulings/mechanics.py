"""Proposes rulings on whether the season has trinkets, Dark Gifts and the Timewarp, from what the logs show."""

from collections.abc import Iterator, Sequence

from daemon.replay import Case
from daemon.rulings.book import Proposal
from sim import Rules
from sim.seasons import MECHANICS

# A hero or a card may switch a mechanic on for one lobby, so this many of the latest matches must agree.
LEAST_MATCHES = 2
# A match that reaches this turn has been offered whatever its season has.
_TELLING_TURN = 6


def _shows(case: Case, name: str) -> bool | None:
    """Returns whether the match's season has the mechanic, or None if the match cannot tell."""
    if name in case.recording.mechanics:
        return True
    views, kind = [move.before for move in case.recording.moves], MECHANICS[name].choice
    # Without the game's tag, an offer may have come from a hero, or the tag may have changed.
    offered = any(view.choice.kind == kind for view in views if view.choice)
    offered |= kind == "dark_gift" and any(view.dark_gifts_left for view in views)
    return False if views and views[-1].turn >= _TELLING_TURN and not offered else None


def mechanic_proposals(cases: Sequence[Case], rules: Rules, build: int) -> Iterator[Proposal]:
    """Yields the settings of each mechanic that the latest matches show otherwise than the rules have it.

    `cases` are oldest first. A mechanic for which the card data has no cards stays off.
    """
    kinds = {info.kind for info in rules.cards()}
    for name, mechanic in MECHANICS.items():
        is_on = mechanic.is_on(rules.settings)
        latest = [(case.match.id, shown) for case in cases if (shown := _shows(case, name)) is not None]
        contrary = tuple(match for match, shown in latest[-LEAST_MATCHES:] if shown != is_on)
        if len(contrary) < LEAST_MATCHES or mechanic.kind not in kinds:
            continue
        evidence = (
            f"the last {LEAST_MATCHES} matches that could tell were played {'without' if is_on else 'with'} {name}"
        )
        for setting, usual in mechanic.settings.items():
            subject = f"settings.{setting}"
            overlay = f"{subject} = {0 if is_on else usual}"
            yield Proposal(subject=subject, overlay=overlay, evidence=evidence, matches=contrary, build=build)
