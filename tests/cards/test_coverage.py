import re
from pathlib import Path

import pytest

from sim import Rules, catalog
from sim.cards import named_definitions
from sim.seasons import PATCHES


def test_every_definition_has_a_scenario_test():
    sources = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.rglob("test_*.py"))
    tested = set(re.findall(r"^def test_(\w+)\(", sources, re.MULTILINE))
    assert [name for name in named_definitions() if name.lower() not in tested] == []


@pytest.mark.parametrize("patch", [patch.name for patch in PATCHES])
def test_definitions_name_only_cards_that_exist(patch):
    rules = Rules(patch=patch)
    assert rules._library is not None
    assert rules._builder.missing == set()
    assert [name for name, definition in named_definitions().items() if definition.id not in catalog()] == []


def test_a_definition_that_does_nothing_is_of_a_card_with_keywords_alone():
    idle = [one for one in named_definitions().values() if not one.abilities and not one.traits and not one.approximate]
    # The kernel lets a Magnetic minion join any minion of its own types.
    keywords = (
        r"(Taunt|Divine Shield|Reborn|Venomous|Windfury|Stealth|Resilient|Magnetic|Can Magnetize to [\w ]+|[ ,.])*"
    )
    assert [one.id for one in idle if not re.fullmatch(keywords, catalog()[one.id].plain_text)] == []
