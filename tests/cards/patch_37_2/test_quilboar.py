from sim.cards.patch_37_2 import quilboar
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, dummy, fight, ids, killer, m, stats, wall

BLOOD_GEM = "BG20_GEM"
GLIM_GUARDIAN = "BG29_888"  # Has a Rally
SACRED_GIFT = "BG28_507"  # A Tavern spell: give a minion Divine Shield


def gem_bonus(tavern):
    return tavern.counter("gem_attack"), tavern.counter("gem_health")


def test_bristleback_bully():
    for bully, times in forms(quilboar.BRISTLEBACK_BULLY):
        assert ids(fight([bully], [killer()]).tavern.hand) == ["BG20_GEM_Taunt"] * times


def test_moon_bacon_jazzer():
    for jazzer, times in forms(quilboar.MOON_BACON_JAZZER):
        assert gem_bonus(Tavern(hand=[jazzer]).play()) == (0, times)


def test_prickly_piper():
    for piper, times in forms(quilboar.PRICKLY_PIPER):
        assert gem_bonus(fight([piper], [killer()]).tavern) == (times, 0)


def test_tenacious_thorn_witch():
    for witch, times in forms(quilboar.TENACIOUS_THORN_WITCH):
        tavern = Tavern([witch, dummy()], hand=[BLOOD_GEM] * 10).play(0, 1)
        bonuses = [gem_bonus(tavern.play(0, 0)) for _ in range(9)]
        assert bonuses == [(0, 0)] * 7 + [(2 * times, 3 * times)] * 2


def test_brutal_bristlethorn():
    for bristlethorn, times in forms(quilboar.BRUTAL_BRISTLETHORN):
        tavern = Tavern([bristlethorn])
        assert [len(tavern.refresh(count).board[0].keywords) for count in (4, 1, 5)] == [0, times, 2 * times]
        assert tavern.end_turn().board[0].keywords == ()


def test_redtusk_thornraiser():
    for thornraiser, times in forms(quilboar.REDTUSK_THORNRAISER):
        assert ids(Tavern([thornraiser]).end_turn().hand) == ["BG20_GEM_Reborn"] * times


def test_dauntless_adventurer():
    for adventurer, times in forms(quilboar.DAUNTLESS_ADVENTURER):
        board = [dummy(1, 1, "quilboar", "taunt"), dummy(1, 1, "taunt", "reborn")]
        assert Tavern(board, hand=[adventurer]).play(0, 0).stats[:2] == [(1 + 6 * times, 1 + 6 * times), (1, 1)]


def test_three_lil_quilboar():
    for three, times in forms(quilboar.THREE_LIL_QUILBOAR):
        battle = fight([three, wall(1, "quilboar"), wall(1)], [killer()])
        assert stats(battle.after(1)) == [(3 * times, 1 + 3 * times), (0, 1)]


def test_voidtouched_geopriestess():
    for geopriestess, times in forms(quilboar.VOIDTOUCHED_GEOPRIESTESS):
        tavern = Tavern([m(geopriestess, 1, 1), dummy()], hand=[SACRED_GIFT]).play(0, 1)
        assert tavern.stats == [(1 + 2 * times, 1 + 2 * times)] * 2


def test_bloodsnout_warlord():
    for warlord, times in forms(quilboar.BLOODSNOUT_WARLORD):
        battle = fight([dummy(), GLIM_GUARDIAN, m(warlord, 1, 1)], [wall()])
        assert stats(battle.after(1))[::2] == [(1, 1)] * 2
        assert stats(battle.after(2))[::2] == [(1 + 3 * times, 1 + 3 * times)] * 2


def test_earthsong_shaman():
    for shaman, times in forms(quilboar.EARTHSONG_SHAMAN):
        tavern = Tavern([m(shaman, 1, 1, "taunt"), dummy(1, 1, "reborn")]).end_turn()
        assert tavern.stats == [(1 + 3 * times, 1 + 3 * times)] * 2
