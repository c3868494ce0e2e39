"""Describes the builds, for `tapster builds` and the Builds page."""

from collections.abc import Collection, Iterable

from msgspec.structs import asdict

from policy.playbook.builds import Build, Builds
from policy.playbook.builds.model import NAMING_TURN, Share, held
from sim import Rules, View
from sim.view import Tribe
from tui.playbook import Item, Topic
from tui.wording import name, percent


def _cards(shares: Iterable[Share]) -> str:
    return ", ".join(f"{name(card.of)} ({percent(card.share)})" for card in shares)


def _details(build: Build, owned: Collection[str] | None) -> tuple[tuple[str, str], ...]:
    commit, lacking = build.commit_card, [card.of for card in build.core if card.of not in (owned or ())]
    into = ", ".join(f"{other.of} ({percent(other.share)})" for other in build.turns_into)
    return (
        ("Core", f"{_cards(build.core)}. Each figure is the share of the build's final boards that have the card."),
        *([("You lack", ", ".join(map(name, lacking)) or "none of the core")] if owned is not None else []),
        (
            "Commit",
            f"when you have {name(commit.of)}, usually by turn {build.commit_turn}. "
            f"Of those who have it by turn {NAMING_TURN}, {percent(commit.share)} end in this build.",
        ),
        (
            "Enablers",
            f"{_cards(build.enablers)}. Each figure is the share of the card's holders who end in this build."
            if build.enablers
            else "",
        ),
        ("Turns into", into),
        ("Mean place", f"{build.place:.2f}, over the {build.seats} simulated players who ended with it"),
    )


def _row(build: Build) -> dict[str, object]:
    def shares(found: Iterable[Share], key: str = "card") -> list[dict[str, object]]:
        return [{key: one.of, "share": one.share} for one in found]

    return asdict(build) | {
        "core": shares(build.core),
        "enablers": shares(build.enablers),
        "commit_card": shares([build.commit_card])[0],
        "turns_into": shares(build.turns_into, "build"),
    }


def listing(
    builds: Builds | None, rules: Rules, tribes: Collection[Tribe], view: View | None = None, pinned: str | None = None
) -> Topic:
    """Lists the builds of those types, best mean place first. With a View it adds the chance of ending in each."""
    chances = dict(builds.chances(view.us, view.turn, view.tribes, rules)) if builds and view else {}
    owned, items = held(view.us, rules) if view else None, []
    for build in sorted(builds.builds if builds else (), key=lambda build: build.place):
        if build.tribe is None or build.tribe in tribes:
            core = ", ".join("✓" * (card.of in (owned or ())) + name(card.of) for card in build.core)
            chance = [percent(chances.get(build, 0))] if view else []
            cells = (build.name + " (pinned)" * (build.name == pinned), f"{build.place:.2f}", *chance, core)
            items.append(Item(cells, tuple(one for one in _details(build, owned) if one[1]), _row(build)))
    headings = ("Build", "Place", *(["Likely"] if view else []), "Core")
    return Topic(
        "Builds", headings, items, "No builds have been mined for this season yet. The next night will mine them."
    )
