from sim.cards.core import BLOOD_GEM
from sim.cards.families import TAVERN_COIN
from sim.cards.minions.dragons import RUNIC_ARCANIST
from sim.cards.minions.quilboar import (
    BONKER,
    BRAMBLE_TUNNELER,
    CRATER_MINER,
    FEARLESS_FOODIE,
    FELBOAR,
    GEM_DAY,
    GEM_RAT,
    GEOMAGUS_ROOGUG,
    HOT_AIR_SURVEYOR,
    JAILBIRD_JUGGERNAUT,
    MANGLED_BANDIT,
    PRODIGIOUS_TUSKER,
    RAZORFEN_FLAPPER,
    RAZORFEN_GEOMANCER,
    RAZORFEN_VINEWEAVER,
    ROADBOAR,
    SANGUINE_CHAMPION,
    SANGUINE_REFINER,
    SLY_INFILTRATOR,
    SNARE_TRAPPER,
    THORNED_TRAILBLAZER,
    TRENCH_FIGHTER,
    TURBO_HOGRIDER,
    TUSKED_CAMPER,
    VETERAN_BRIGAND,
    VICTORIOUS_GEOMANT,
)
from tests.cards.sandbox import Tavern, dummy, facts, fight, gold, hand, killer, stats, wall


def gem_bonus(tavern):
    return tavern.counter("gem_attack"), tavern.counter("gem_health")


def choose(card, option, board=()):
    return Tavern(board, hand=[card]).play(option=option)


def test_gem_day():
    assert [gem_bonus(choose(GEM_DAY, option)) for option in (0, 1)] == [(1, 0), (0, 1)]


def test_razorfen_geomancer():
    assert Tavern(hand=[RAZORFEN_GEOMANCER]).play().held == {"Blood Gem": 2}
    assert Tavern(hand=[gold(RAZORFEN_GEOMANCER)]).play().held["Blood Gem"] == 4


def test_tusked_camper():
    battle = fight([TUSKED_CAMPER], [wall(1)])
    assert (stats(battle.end), battle.tavern.stats) == ([(3, 4)], [(2, 3)])
    assert stats(fight([gold(TUSKED_CAMPER)], [wall(1)]).end) == [(6, 8)]


def test_crater_miner():
    assert [choose(CRATER_MINER, option).held for option in (0, 1)] == [{"Blood Gem": 2}, {"Gem Day": 1}]
    assert choose(gold(CRATER_MINER), 1).held["Gem Day"] == 2


def test_prodigious_tusker():
    assert stats(fight([PRODIGIOUS_TUSKER, dummy()], [wall(3)]).end) == [(2, 5), (2, 2)]
    assert stats(fight([dummy(), gold(PRODIGIOUS_TUSKER)], [wall(1)]).end)[0] == (3, 3)


def test_roadboar():
    assert fight([ROADBOAR], [wall(1)]).tavern.held == {"Blood Gem": 1}
    assert fight([gold(ROADBOAR)], [wall(1)]).tavern.held == {"Blood Gem": 2}


def test_fearless_foodie():
    assert gem_bonus(choose(FEARLESS_FOODIE, 0)) == (1, 1)
    assert choose(FEARLESS_FOODIE, 1).held == {"Blood Gem": 4}


def test_gem_rat():
    assert Tavern([GEM_RAT, gold(GEM_RAT)]).end_turn().held == {"Gem Day": 3}


def test_mangled_bandit():
    tavern = Tavern([MANGLED_BANDIT], hand=[dummy()]).activate(0, hand(0))
    assert (tavern.held, tavern.counter("discards")) == ({"Blood Gem": 3}, 1)
    assert not Tavern([MANGLED_BANDIT]).can("activate")


def test_sly_infiltrator():
    assert choose(SLY_INFILTRATOR, 0).refresh(3).gold == 9
    assert choose(SLY_INFILTRATOR, 1).held == {"Blood Gem": 3}


def test_thorned_trailblazer():
    tavern = Tavern([THORNED_TRAILBLAZER], hand=[GEM_DAY] * 3)
    assert gem_bonus(tavern.play(option=0).play(option=0)) == (2, 1)
    assert gem_bonus(tavern.end_turn().play(option=0)) == (3, 2)
    tavern = Tavern([gold(THORNED_TRAILBLAZER)], hand=[GEM_DAY] * 3)
    assert gem_bonus(tavern.play(option=0).play(option=0).play(option=0)) == (3, 2)


def test_thorned_trailblazer__spends_one_charge_at_a_time():
    tavern = Tavern([THORNED_TRAILBLAZER] * 2, hand=[GEM_DAY] * 3)
    assert gem_bonus(tavern.play(option=0).play(option=0).play(option=0)) == (3, 2)


def test_thorned_trailblazer__spends_none_beside_the_sticker():
    tavern = Tavern([THORNED_TRAILBLAZER], hand=[GEM_DAY], trinkets=["BG36_MagicItem_308"]).play(option=0)
    assert (gem_bonus(tavern), tavern.board[0].numbers) == ((1, 1), None)


def test_trench_fighter():
    assert Tavern([TRENCH_FIGHTER, gold(TRENCH_FIGHTER)]).end_turn().held == {"Gem Confiscation": 3}


def test_bonker():
    assert stats(fight([BONKER, dummy()], [wall(4)]).end) == [(2, 7), (3, 3)]
    assert stats(fight([gold(BONKER), dummy()], [wall(1)]).end)[1] == (3, 3)


def test_bramble_tunneler():
    for tunneler, count in ((BRAMBLE_TUNNELER, 1), (gold(BRAMBLE_TUNNELER), 2)):
        gifts = fight([tunneler], [wall(1)], tier=4).tavern.hand
        assert [facts(card).plain_text.startswith("Choose One") for card in gifts] == [True] * count


def test_geomagus_roogug():
    tavern = Tavern([GEOMAGUS_ROOGUG, gold(GEOMAGUS_ROOGUG), dummy()], hand=[BLOOD_GEM] * 2)
    assert tavern.play(0, 0).stats == [(5, 7), (8, 12), (2, 2)]
    assert tavern.play(0, 1).stats == [(5, 7), (9, 13), (4, 4)]


def test_hot_air_surveyor():
    assert Tavern([dummy(), HOT_AIR_SURVEYOR], hand=[BLOOD_GEM]).play(0, 0).stats[0] == (3, 3)
    assert Tavern([dummy(), HOT_AIR_SURVEYOR, gold(HOT_AIR_SURVEYOR)], hand=[BLOOD_GEM]).play(0, 0).stats[0] == (5, 5)


def test_hot_air_surveyor__only_from_hand():
    tavern = Tavern([dummy(), HOT_AIR_SURVEYOR, VICTORIOUS_GEOMANT], hand=[TAVERN_COIN] * 10).activate(2)
    assert tavern.stats[0] == (7, 7)


def test_razorfen_flapper():
    assert Tavern(hand=[RAZORFEN_FLAPPER], enemy=[killer()]).play().end_turn().held == {"Blood Gem Barrage": 2}
    assert Tavern(hand=[gold(RAZORFEN_FLAPPER)]).play().held["Blood Gem Barrage"] == 2


def test_snare_trapper():
    [gift] = choose(SNARE_TRAPPER, 0).hand
    assert "quilboar" in facts(gift).tribes
    assert len(choose(gold(SNARE_TRAPPER), 0).hand) == 2 + 1  # With the Triple Reward
    assert Tavern(hand=[SNARE_TRAPPER], turn=10).play(option=1).end_turn().gold == 11


def test_felboar():
    for felboar, fed in ((FELBOAR, (5, 10)), (gold(FELBOAR), (10, 20))):
        tavern = Tavern([felboar, dummy()], hand=[BLOOD_GEM] * 3, shop=[dummy(3, 4)]).play(0, 1).play(0, 1)
        assert len(tavern.shop) == 1
        assert (tavern.play(0, 1).stats[0], tavern.shop) == (fed, [])


def test_felboar__leaves_a_frozen_tavern_alone_in_combat():
    # The golden Arcanist casts four Shiny Rings.
    tavern = Tavern([FELBOAR, gold(RUNIC_ARCANIST)], shop=[dummy(50, 50)], enemy=[wall(1)])
    assert stats(tavern.freeze().fight().start)[0] == (6, 10)
    assert stats(tavern.shop)[0] == (50, 50)


def test_razorfen_vineweaver():
    assert fight([RAZORFEN_VINEWEAVER], [wall(1)], counters={"gem_attack": 1}).tavern.stats == [(12, 8)]


def test_sanguine_refiner():
    assert gem_bonus(fight([SANGUINE_REFINER], [wall(1)]).tavern) == (1, 2)


def test_sanguine_champion():
    assert gem_bonus(Tavern(hand=[SANGUINE_CHAMPION], enemy=[killer()]).play().end_turn()) == (4, 2)


def test_turbo_hogrider():
    tavern = Tavern([TURBO_HOGRIDER, dummy()], hand=[CRATER_MINER, dummy()]).play(option=0).play()
    assert tavern.stats == [(8, 10), (1, 1), (4, 4), (1, 1)]


def test_veteran_brigand():
    assert choose(VETERAN_BRIGAND, 0, [dummy()]).stats == [(4, 4), (11, 11)]
    tavern = choose(VETERAN_BRIGAND, 1)
    assert (tavern.counter("tavern_spells_cast"), tavern.counter("last_tavern_spell")) == (3, facts("BG34_689").dbf)


def test_victorious_geomant():
    tavern = Tavern([dummy(), VICTORIOUS_GEOMANT], hand=[TAVERN_COIN] * 6).activate(1)
    assert (tavern.held["Blood Gem"], tavern.stats[0]) == (4, (3, 3))


def test_jailbird_juggernaut():
    battle = fight([JAILBIRD_JUGGERNAUT, wall()], [dummy(2, 6)])
    assert stats(battle.end) == [(6, 15), (6, 13), (0, 1000)]
    assert fight([gold(JAILBIRD_JUGGERNAUT)], [wall(1)]).summoned == [("Blood Golem", 24, 60)]


def test_jailbird_juggernaut__the_golem_is_undamaged():
    battle = fight([JAILBIRD_JUGGERNAUT], [dummy(3, 100), wall(100)])
    assert battle.summoned[0][1:] == (6, 15)
