from sim.cards.patch_37_2 import trinkets
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, fight, wall

JAZZER = "BG26_159"  # Battlecry: your Blood Gems give an extra +1 Health
MACAW = "BGS_078"


def test_macaw_portrait():
    assert Tavern(gains=trinkets.MACAW_PORTRAIT).held == {"Monstrous Macaw": 1}
    for macaw, times in forms(MACAW):
        battle = fight([macaw, JAZZER, JAZZER], [wall(1), wall(1)], trinkets=[trinkets.MACAW_PORTRAIT])
        assert battle.tavern.counter("gem_health") == times


def test_macaw_portrait__answers_a_rally_that_another_card_sets_off():
    tavern = Tavern([JAZZER, "Timewarped Huhuran"], hand=[MACAW], trinkets=[trinkets.MACAW_PORTRAIT])
    assert tavern.play().counter("gem_health") == 1
