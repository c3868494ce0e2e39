"""How many written definitions the grammar can replace, and whether the cards' own scenario tests then pass.

Usage: python benchmarks/grammar.py [-v to name each card that is not derived, and show why a test fails]

In each patch, the pool's definitions that are new or have tests there are all taken away at once, and the rules are
made as on a patch day. The cards that the grammar refuses then get their written definitions back, and the tests run.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Generator
from pathlib import Path
from unittest.mock import patch as replacing

import pytest

from sim import Rules
from sim.cards import definitions, named_definitions
from sim.rules.derived import has_keywords_alone
from sim.seasons import PATCHES

ROOT = Path(__file__).parents[1]
NAMES = {definition: name for name, definition in named_definitions().items()}
GROUPS = {
    "minion": "Minions and Tavern spells",
    "tavern_spell": "Minions and Tavern spells",
    "timewarp_minion": "Timewarp cards",
    "timewarp_spell": "Timewarp cards",
    "trinket": "Trinkets",
}


def subject(test: pytest.Function) -> tuple[str, str]:
    """The patch that a test runs in, and the name of its definition."""
    folder = test.path.parent.name
    patch = folder.removeprefix("patch_").replace("_", ".") if folder.startswith("patch_") else PATCHES[0].name
    return patch, test.originalname.removeprefix("test_").partition("__")[0].upper()


class GrammarPlugin:
    """A pytest plugin. Its tables go by the names of the definitions."""

    def __init__(self) -> None:
        self.rules: dict[str, Rules] = {}
        self.groups: dict[str, str] = {}
        self.derived: set[tuple[str, str]] = set()
        self.refusals: dict[str, str | None] = {}
        self.failures: dict[str, list[str]] = defaultdict(list)
        self.tested: set[str] = set()

    def take_away(self, patch: str, tested: Collection[tuple[str, str]]) -> None:
        whole = Rules(patch=patch)
        taken = {
            info.card: definition
            for info in whole.cards()
            if info.kind in GROUPS and (definition := whole.definition(info.card))
            if not has_keywords_alone(whole.catalog[info.card])
            if NAMES[definition] not in self.groups or (patch, NAMES[definition]) in tested
        }
        kept = [one for one in definitions() if whole.catalog.resolve(one.id) not in taken]
        with replacing("sim.rules.ruleset.definitions", return_value=kept):
            rules = self.rules[patch] = Rules(patch=patch)
        for card, definition in taken.items():
            self.groups[NAMES[definition]] = GROUPS[whole.info(card).kind]
            if rules.fidelity(card) == "derived":
                self.derived.add((patch, NAMES[definition]))
            else:
                self.refusals[NAMES[definition]] = rules.info(card).reason
                rules._written[card] = definition

    def pytest_collection_modifyitems(self, items: list[pytest.Function]) -> None:
        for patch in PATCHES:
            self.take_away(patch.name, set(map(subject, items)))
        items[:] = [item for item in items if subject(item) in self.derived and subject(item)[1] not in self.refusals]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Function) -> Generator[None, None, None]:
        patch, name = subject(item)
        self.tested.add(name)
        try:
            with replacing("tests.cards.sandbox.rules", self.rules[patch]):
                return (yield)
        except BaseException:
            self.failures[name].append(item.name)
            raise


def main() -> None:
    trial, is_verbose = GrammarPlugin(), "-v" in sys.argv
    pytest.main([str(ROOT / "tests" / "cards"), "-qq", f"--tb={'short' if is_verbose else 'no'}", "-rN"], [trial])
    derived = trial.groups.keys() - trial.refusals.keys()
    if is_verbose:
        print(*(f"not derived: {name}: {why}" for name, why in trial.refusals.items()), sep="\n")
    print(*(f"fails: {', '.join(tests)}" for tests in trial.failures.values()), sep="\n")
    print("not tested, so counted as failing:", *sorted(derived - trial.tested) or ["none"])
    counts = [
        Counter(trial.groups[name] for name in names)
        for names in (trial.groups, derived, trial.tested - trial.failures.keys())
    ]
    for group in (*counts[0], None):
        defined, read, passing = (count[group] if group else count.total() for count in counts)
        print(
            f"{group or 'All'}: {read} of {defined} derived ({read / defined:.1%}); "
            f"{passing} of those pass their tests ({passing / read:.1%})"
        )


if __name__ == "__main__":
    main()
