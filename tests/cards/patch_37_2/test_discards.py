"""No card discards a Lockbox."""

import pytest

from sim.cards.core import BLOOD_GEM, LOCKBOX
from tests.cards.sandbox import Tavern, fight, hand, ids, killer, m

BOX = m(LOCKBOX, numbers=(5,))


@pytest.mark.parametrize(
    "card", ["Faceless Necromancer", "Shambling Shadowfiend", "Timewarped Necromancer", "BG34_PreMadeChamp_078"]
)
def test_an_activate_cannot_be_aimed_at_a_lockbox(card):
    assert Tavern([card], hand=[BLOOD_GEM]).can("activate")
    assert not Tavern([card], hand=[BOX]).can("activate")


@pytest.mark.parametrize(("card", "target"), [("Shambling Shadowfiend", hand(0)), ("Timewarped K'Thir", None)])
def test_a_discard_of_several_cards_spares_a_lockbox(card, target):
    tavern = Tavern([card], hand=[BLOOD_GEM, BOX]).activate(0, target)
    assert (ids(tavern.hand), tavern.counter("discards")) == ([LOCKBOX.id], 1)


def test_a_deathrattle_passes_over_a_lockbox():
    battle = fight(["Timewarped Replicator"], [killer()], hand=[BLOOD_GEM, BLOOD_GEM, BOX])
    assert (ids(battle.tavern.hand), len(battle.summoned)) == ([LOCKBOX.id], 1)
