"""Everything that a definition needs has a source in the log, or else its card is listed here as uncertain."""

import json
import re
from pathlib import Path

import pytest

from controller.game.sources import COUNTER_SOURCES, SOURCES, source_of
from sim import Counter, catalog, default_rules
from sim.language import card, do, has, on, who
from sim.needs import Needs, needs_in
from sim.seasons import PATCHES

# By the kind of thing that the log lacks. Give a new card a source in controller/game/sources.py, or list it.
UNCERTAIN = {
    "count": {"Elder Moonbeast", "Goldrinn's Blessing", "Goldrinn, the Great Wolf"},
    "flag": {"Mystery Cube", "Spirit Swap", "Timewarped Bloodbinder"},
    "gate": {
        *("Ambitious Cannoneer", "Exquisite Conch", "Free Travel Winner", "Gold-plated Compass", "Patron Gatherer"),
        *("Reliquary Attendant", "Splinter of Aurum"),
    },
    "held": {"Eastern Plaguelands", "Ironforge", "Timewarped Nellie's Ship", "Westfall"},
    "number": {
        *("Dr. Boom's Monster", "Friendly Wager", "Future Fighter", "Knockoff Wisdomball", "Lei Flamepaw"),
        *("Shadow Warden", "Solemn Serenader", "Spirit Raptor", "Spirit Swap", "Timewarped Big Winner!"),
    },
    "stat": {"Squirky"},
    "text": {
        *("Another Hidden Body", "Cosmic Reward", "Cunning Chameleon", "Eonar's Favor", "Friendly Wager"),
        *("Future Fighter", "Gruul Rules", "Jumbo Warehouse", "Knockoff Wisdomball", "Norgannon's Reward"),
        *("Ornate Clock", "Quaint Boutique", "Stone Age Slab", "The Golden Hammer", "Timewarped Bloodbinder"),
        *("Timewarped Investment", "Timewarped Scroll", "Timewarped Willbreaker", "Timewarped Wisdomball"),
    },
    "zone": {"Reclaimed Souls", "Victim's Specter"},
}
# The effects after which `sim.needs` looks for something left behind, and those whose whole result is on the table.
LEAVING = (
    "add_flags attach boost copy_abilities gain gem_stats gems get hold link lock magnetize set_counter set_number"
)
PLAIN = """announce as attack_now buff cast cast_once consume damage destroy discard discover each gold hurt_hero if let
make_golden move offer one_of ready refresh remove remove_flags repeat sell set_cost set_hero set_stats split summon
transform trigger unasked upgrade"""


def every_need():
    for patch in PATCHES:
        needs = needs_in(catalog().at(patch.name))
        yield from ((needs, need) for id in needs.defined() for need in needs.of(id))


def test_each_need_has_a_source_or_is_listed():
    found = {}
    for needs, need in every_need():
        if source_of(needs, need) is None:
            found.setdefault(need.kind, set()).add(need.text.owner.name)
    assert found == UNCERTAIN


def test_each_counter_has_a_source_but_for_the_beasts_of_season_15():
    assert set(Counter) - set(COUNTER_SOURCES) == {Counter.BEAST_GAME_ATTACK, Counter.BEAST_GAME_HEALTH}


def test_no_source_is_for_a_need_that_is_gone():
    keys = {(own, need.name) for _, need in every_need() for own in (need.text.owner.id, need.text.owner.name)}
    assert set(SOURCES) - keys == set()


def test_every_effect_of_the_language_has_been_considered():
    words = re.findall(r'(?:_effect\(\s*|Effect\(\{?)"(\w+)"', Path(do.__file__).read_text(encoding="utf-8"))
    assert set(words) == {*LEAVING.split(), *PLAIN.split()}


@pytest.mark.parametrize("patch", [patch.name for patch in PATCHES])
def test_texts_are_numbered_as_in_the_library(patch):
    library, needs = json.loads(default_rules().at(patch)._library_json), needs_in(catalog().at(patch))
    given = {text.id: text for id in needs.defined() for text in needs.texts(id) if text.is_given}
    inline = {row["id"]: row for row in library["cards"] if row["inline"] and not row["id"].startswith("house")}
    assert {id: len(library["scripts"][row["script"]]["abilities"]) for id, row in inline.items()} == {
        id: sum(len(ability.hooks) for ability in text.abilities) for id, text in given.items()
    }
    assert {name: text.id for name, text in needs.by_enchantment.items()} == {
        name: library["cards"][library["aliases"][name]]["id"] for name in needs.by_enchantment
    }


@pytest.mark.parametrize(
    ("ability", "lacking"),
    [
        (on.rally(do.set_number(6, 1)), [("number", "n6")]),
        (on.rally(do.gold(1)).every(3), [("gate", "n8")]),
        (on.bought(do.gold(1)).limit(1, "turn"), []),
        (on.turn_end(do.hold("BG25_001")), [("held", "held")]),
        (on.combat_start(do.hold("BG25_001")), []),
        (on.battlecry(do.give(who.OTHERS, has.CLEAVE)), [("flag", "cleave")]),
        (on.battlecry(do.lasting(on.sold(do.gold(1)))), [("text", "BG25_001#1")]),
        (on.battlecry(do.lasting(on.sold(do.gold(1)), enchantment="BG28_884e")), []),
    ],
)
def test_a_new_definition_cannot_hide_what_it_keeps(monkeypatch, ability, lacking):
    monkeypatch.setattr("sim.needs.definitions", lambda: (card("BG25_001", ability),))
    needs = Needs(catalog())
    assert [(need.kind, need.name) for need in needs.of("BG25_001") if source_of(needs, need) is None] == lacking
