from sim import Card
from sim.cards.core import BLOOD_GEM, COIN_POUCH
from sim.cards.families import TAVERN_COIN
from sim.cards.minions import neutrals as c
from sim.cards.minions.aberrations import NIGHTMARE_CORRODER
from sim.cards.minions.beasts import BUZZING_VERMIN
from sim.cards.minions.dragons import RED_CHROMADRAKE
from tests.cards.sandbox import Tavern, dummy, facts, fight, gold, ids, killer, m, shop, stats, types, wall

BANANA = "BG28_897"
RISEN_RIDER = "BG25_001"


def tiers(cards):
    return [facts(card).tier for card in cards]


def test_suspicious_prisonguard():
    tavern = Tavern([c.SUSPICIOUS_PRISONGUARD, dummy()]).activate(0, 1)
    assert (tavern.stats, tavern.gold) == ([(3, 3), (4, 4)], 9)
    assert Tavern([c.SUSPICIOUS_PRISONGUARD]).activate(0, 0).stats == [(6, 6)]


def test_patient_scout():
    assert tiers(Tavern([c.PATIENT_SCOUT]).end_turn(2).sell().options) == [3, 3, 3]
    assert tiers(Tavern([c.PATIENT_SCOUT], turn=10).end_turn(7).sell().options) == [6, 6, 6]
    assert tiers(Tavern([gold(c.PATIENT_SCOUT)]).sell().choose().choose().hand) == [1, 1]


def test_patient_scout__tripled():
    tavern = Tavern([c.PATIENT_SCOUT] * 2, shop=[c.PATIENT_SCOUT]).freeze().end_turn().buy()
    assert tiers(tavern.play().sell().options) == [2, 2, 2]


def test_patient_scout__never_finds_itself():
    for seed in range(40):
        offered = Tavern([m(c.PATIENT_SCOUT, numbers=(2, 0, 0, 0, 0, 0))], seed=seed).sell().options
        assert c.PATIENT_SCOUT.id not in ids(offered)


def test_intrepid_botanist():
    tavern = Tavern(hand=[c.INTREPID_BOTANIST, gold(c.INTREPID_BOTANIST)]).play(option=0).play(option=1)
    assert (tavern.counter("spell_attack"), tavern.counter("spell_health")) == (1, 2)


def test_decoy_conjurer():
    offered = [dummy(1, 9), dummy(3, 1), dummy(2, 1)]
    assert stats(Tavern([c.DECOY_CONJURER], shop=offered).activate().hand) == [(3, 1)]
    assert stats(Tavern([gold(c.DECOY_CONJURER)], shop=offered).activate().shop) == [(1, 9)]


def test_iron_groundskeeper():
    assert Tavern(hand=[c.IRON_GROUNDSKEEPER]).play().held == {"Fortify": 2}


def test_disguised_graverobber():
    tavern = Tavern([Card(card=RISEN_RIDER, attack=9, health=9, keywords=())], hand=[c.DISGUISED_GRAVEROBBER]).play(
        0, 0
    )
    assert (ids(tavern.board), stats(tavern.hand)) == ([c.DISGUISED_GRAVEROBBER.id], [(2, 1)])
    assert (
        ids(Tavern([gold(RISEN_RIDER)], hand=[gold(c.DISGUISED_GRAVEROBBER)]).play(0, 0).hand).count(RISEN_RIDER) == 2
    )


def test_fruit_vendor():
    assert Tavern([c.FRUIT_VENDOR]).activate().held == {"Tavern Dish Banana": 2}


def test_tortollan_blue_shell():
    for card, enemy, price in (
        (c.TORTOLLAN_BLUE_SHELL, killer(), 5),
        (gold(c.TORTOLLAN_BLUE_SHELL), killer(), 10),
        (c.TORTOLLAN_BLUE_SHELL, wall(1), 1),
    ):
        assert fight([dummy(), card], [enemy]).tavern.sell().sell().gold == 4 + 1 + price


def test_sindorei_straight_shot():
    [target] = fight([c.SINDOREI_STRAIGHT_SHOT, wall()], [wall(99, "taunt", "reborn")]).after(1, theirs=True)
    assert not target.keywords


def test_humongozz():
    assert Tavern([dummy(), c.HUMONGOZZ], hand=[BANANA]).play(0, 0).stats[0] == (4, 5)
    assert Tavern([dummy(), gold(c.HUMONGOZZ)], hand=[BANANA]).play(0, 0).stats[0] == (5, 7)


def test_heroic_underdog():
    assert stats(fight([c.HEROIC_UNDERDOG], [dummy(3, 1)]).end) == [(4, 7)]
    assert stats(fight([gold(c.HEROIC_UNDERDOG)], [dummy(3, 1)]).end) == [(8, 17)]


def test_holy_vanguard():
    tavern = Tavern(hand=[c.HOLY_VANGUARD], health=17, enemy=[killer()]).play()
    assert tavern.stats == [(10, 10)]
    assert (tavern.end_turn().health, tavern.stats) == (15, [(40, 40)])


def test_boom_in_a_box():
    battle = fight([c.BOOM_IN_A_BOX, wall(9)], [wall(9)])
    assert (stats(battle.start), stats(battle.after(0, theirs=True))) == ([(5, 10), (0, 6)], [(0, 6)])
    assert stats(fight([gold(c.BOOM_IN_A_BOX)], [wall(9, "divine_shield")]).after(0, theirs=True)) == [(0, 6)]


def test_leeroy_the_reckless():
    assert fight([c.LEEROY_THE_RECKLESS], [killer()]).result == "tie"


def test_titus_rivendare():
    assert len(fight([BUZZING_VERMIN, c.TITUS_RIVENDARE], [killer()]).summoned) == 2
    assert len(fight([BUZZING_VERMIN, c.TITUS_RIVENDARE, gold(c.TITUS_RIVENDARE)], [killer()]).summoned) == 4


def test_drakkari_enchanter():
    assert len(Tavern([NIGHTMARE_CORRODER, c.DRAKKARI_ENCHANTER]).end_turn().hand) == 2
    assert len(Tavern([NIGHTMARE_CORRODER, c.DRAKKARI_ENCHANTER, gold(c.DRAKKARI_ENCHANTER)]).end_turn().hand) == 3


def test_rodeo_performer():
    assert [facts(card).type for card in Tavern(hand=[c.RODEO_PERFORMER]).play().options] == [facts(BANANA).type] * 3
    assert Tavern(hand=[gold(c.RODEO_PERFORMER)]).play().choose().choice


def test_nightmare_par_tea_guest():
    assert Tavern(hand=[c.NIGHTMARE_PAR_TEA_GUEST], enemy=[killer()]).play().end_turn().held == {"Misplaced Tea Set": 2}
    assert fight([gold(c.NIGHTMARE_PAR_TEA_GUEST)], [killer()]).tavern.held == {"Misplaced Tea Set": 2}


def test_cataclysmic_harbinger():
    assert Tavern([c.CATACLYSMIC_HARBINGER]).end_turn().hand == []
    for card, count in ((c.CATACLYSMIC_HARBINGER, 1), (gold(c.CATACLYSMIC_HARBINGER), 2)):
        assert (
            ids(Tavern([card], hand=[TAVERN_COIN, COIN_POUCH]).play().play().end_turn().hand) == [TAVERN_COIN] * count
        )


def test_brann_bronzebeard():
    assert Tavern([c.BRANN_BRONZEBEARD] * 2, hand=[RED_CHROMADRAKE]).play().counter("spell_attack") == 2
    assert Tavern([gold(c.BRANN_BRONZEBEARD)], hand=[RED_CHROMADRAKE]).play().counter("spell_attack") == 3


def test_balinda_stonehearth():
    tavern = Tavern([dummy(), c.BALINDA_STONEHEARTH], hand=[BLOOD_GEM] * 2, shop=[dummy()]).play(0, 0).play(0, shop(0))
    assert (tavern.stats[0], stats(tavern.shop)) == ((3, 3), [(2, 2)])
    assert Tavern([dummy(), gold(c.BALINDA_STONEHEARTH)], hand=[BLOOD_GEM]).play(0, 0).stats[0] == (4, 4)


def test_balinda_stonehearth__cast_by_a_card():
    apprentice = m("BG33_890t", numbers=(facts(BANANA).dbf, 0, 0, 0, 0, 0))
    assert Tavern([dummy(), c.BALINDA_STONEHEARTH], hand=[apprentice]).play(0, 0).stats[0] == (3, 3)


def test_balinda_stonehearth__doubles_what_a_text_has_the_player_cast():
    tavern = Tavern([dummy(), c.BALINDA_STONEHEARTH, "BG36_370"], hand=[BANANA] * 5).activate(2)
    assert tavern.stats[0] == (3, 3)


def test_tyrael():
    assert Tavern([c.TYRAEL, dummy(1, 99)]).activate(0, 1).stats == [(10, 10), (50, 50)]


def test_gatekeeper_amalgam():
    for card, grown in ((c.GATEKEEPER_AMALGAM, (11, 11)), (gold(c.GATEKEEPER_AMALGAM), (21, 21))):
        assert Tavern([card, dummy()], hand=[BLOOD_GEM] * 2).play(0, 0).play(0, 1).stats == [grown, (2, 2)]


def test_gatekeeper_amalgam__its_tea_set_is_not_the_players_spell():
    tavern = Tavern([c.GATEKEEPER_AMALGAM, "BG27_005", dummy()], hand=[BLOOD_GEM]).play(0, 0)
    assert (tavern.stats[2], tavern.counter("spells_cast"), tavern.counter("tavern_spells_cast")) == ((1, 1), 1, 0)


def test_nadina_the_red():
    for card, count in ((c.NADINA_THE_RED, 3), (gold(c.NADINA_THE_RED), 5)):
        board = fight([card, *[dummy(1, 1, "dragon")] * 5, dummy()], [killer()]).after(1)
        assert sum(minion.keywords == ("divine_shield",) for minion in board) == count


def test_highkeeper_ra():
    tavern = Tavern([wall(1, "stealth")], hand=[c.HIGHKEEPER_RA], enemy=[killer()]).play()
    assert tiers(tavern.hand) == [6]
    assert [facts(step.card).tier for step in tavern.fight().seen("gain")] == [6, 6]
    assert tiers(Tavern(hand=[gold(c.HIGHKEEPER_RA)]).play().hand[:2]) == [6, 6]


def test_the_last_one_standing():
    after = fight([c.THE_LAST_ONE_STANDING, dummy(), *[dummy(1, 1, "beast")] * 2], [wall(1)]).tavern.stats
    assert (after[:2], sorted(after[2:])) == ([(30, 30), (1, 1)], [(1, 1), (16, 16)])
    assert fight([gold(c.THE_LAST_ONE_STANDING)], [wall(1)]).tavern.stats == [(60, 60)]


def test_dark_paradox_tier_2():
    assert Tavern(hand=[c.DARK_PARADOX_TIER_2, dummy(), COIN_POUCH]).play().play().play().stats[0] == (8, 6)


def test_dark_paradox_tier_3():
    tavern = Tavern(hand=[RED_CHROMADRAKE, c.DARK_PARADOX_TIER_3], counters={"battlecries": 1}).play()
    assert stats(tavern.hand) == tavern.play().stats[1:] == [(9, 9)]


def test_dark_paradox_tier_4():
    for card, count in ((c.DARK_PARADOX_TIER_4, 1), (gold(c.DARK_PARADOX_TIER_4), 2)):
        held = fight([card, dummy(1, 1, "mech")], [wall(1)]).tavern.hand
        assert ["mech" in types(got) for got in held] == [True] * count


def test_dark_paradox_tier_5():
    battle = fight([c.DARK_PARADOX_TIER_5], [killer()])
    assert (len(battle.after(3)), len(battle.after(4))) == (1, 0)


def test_dark_paradox_tier_6():
    assert fight([m(c.DARK_PARADOX_TIER_6, 11, 5)], [killer()]).summoned[0][1:] == (11, 5)
    assert fight([gold(c.DARK_PARADOX_TIER_6)], [killer()]).summoned[0][1:] == (40, 8)


def test_rot_hide_gnoll():
    battle = fight([dummy(), dummy(1, 1, "taunt"), c.ROT_HIDE_GNOLL, gold(c.ROT_HIDE_GNOLL)], [killer()])
    assert (stats(battle.after(2)), battle.tavern.stats[2]) == ([(3, 4), (6, 8)], (1, 4))


def test_mini_myrmidon():
    for card, spell in [(c.MINI_MYRMIDON, c.MINI_TRIDENT), (gold(c.MINI_MYRMIDON), c.GOLDEN_MINI_TRIDENT)]:
        assert ids(Tavern([card]).end_turn(2).hand) == [spell.id]
    tavern = Tavern(hand=[c.MINI_MYRMIDON]).end_turn()
    assert (ids(tavern.hand), ids(tavern.play().hand)) == ([c.MINI_MYRMIDON.id], [c.MINI_TRIDENT.id])


def test_mini_trident():
    tavern = Tavern([dummy()], hand=[c.MINI_TRIDENT]).play(0, 0)
    assert (tavern.stats, tavern.end_turn().stats) == ([(3, 1)], [(1, 1)])


def test_golden_mini_trident():
    tavern = Tavern([dummy()], hand=[c.GOLDEN_MINI_TRIDENT]).play(0, 0)
    assert (tavern.stats, tavern.end_turn().stats) == ([(5, 1)], [(1, 1)])
