from sim.cards.patch_37_2 import powers
from tests.cards.sandbox import Tavern, dummy, facts, fight, ids, killer, m, names, shop, stats, wall

COIN = "BG28_810"
MANTID_QUEEN = "BG22_402"  # 5/5, Start of Combat: +5/+5 for each of your minion types
ULTRAVIOLET_ASCENDANT = "BG31_810"  # Start of Combat: buff your other Elementals
VERMIN = "BG31_803"  # Deathrattle: summon a 2/2 Beetle


def test_eternus():
    tavern = Tavern(hero="Eternus")
    assert tavern.choice.kind == "timewarp"
    tavern.choose(next(move.index for move in tavern.legal if facts(tavern.options[move.index]).type == 4))
    if tavern.choice:
        tavern.choose(None)
    assert names(tavern.hand)[0].startswith("Timewarped") and not tavern.can("buy")
    assert tavern.end_turn().can("buy") and not tavern.can("play")


def test_eternus__unlocks_minions_and_spells_after_45_gold():
    kept = set()
    for seed in range(12):
        tavern = Tavern(hero="Eternus", seed=seed)
        while tavern.choice:
            tavern.choose([move.index for move in tavern.legal if move.index is not None][-(seed % 2)])
        kept |= {facts(card).type for card in tavern.hand if card.memory.get("unplayable")}
        locked = [card for card in tavern.hand if card.memory.get("unplayable")]
        tavern = Tavern([dummy()], hand=locked, powers=[powers.ETERNUS], turn=2, gold=45)
        assert not tavern.refresh(44).can("play")
        assert not any(card.memory.get("unplayable") for card in tavern.refresh().hand)
    assert kept == {4, 42}


def test_vanessa():
    def tiers(purchases):
        tavern = Tavern(shop=[COIN, *[dummy()] * 6], powers=[powers.VANESSA], gold=30)
        for _ in range(purchases):
            tavern.buy()
        return {facts(card).tier for card in tavern.power().options}

    assert [tiers(purchases) for purchases in (0, 1, 3, 7)] == [{1}, {1}, {3}, {6}]


def test_vanessa__starts_over_each_turn():
    tavern = Tavern(hero="Vanessa the Ringleader").buy().end_turn().power()
    assert {facts(card).tier for card in tavern.options} == {1}


def test_mukla_37_2():
    tavern = Tavern(powers=[powers.MUKLA_37_2]).end_turn()
    assert tavern.held == {"Tavern Dish Banana": 2} and names(tavern.game.view(1).us.hand) == ["Tavern Dish Banana"]


def test_drekthar_37_2():
    board = [dummy(12, 1, "beast"), dummy(1, 30, "mech"), MANTID_QUEEN]
    assert fight(board, [wall(1)], powers=[powers.DREKTHAR_37_2], turn=5).summoned == []
    assert fight(board, [wall(1)], powers=[powers.DREKTHAR_37_2], turn=7).summoned == [("Mantid Queen", 15, 15)]


def test_vanndar_37_2():
    board = [dummy(30, 1, "beast"), dummy(1, 12, "mech"), MANTID_QUEEN]
    assert fight(board, [wall(1)], powers=[powers.VANNDAR_37_2], turn=5).summoned == []
    assert fight(board, [wall(1)], powers=[powers.VANNDAR_37_2], turn=7).summoned == [("Mantid Queen", 15, 15)]


def test_tavish_37_2():
    tavern = Tavern([MANTID_QUEEN], shop=[dummy(7, 2, "beast")], enemy=[wall(10)], powers=[powers.TAVISH_37_2])
    battle = tavern.power(shop(0)).fight()
    assert stats(battle.start) == [(5, 5), (7, 2)] and stats(battle.after(0, theirs=True)) == [(0, 3)]


def test_ozumat_37_2():
    tavern = Tavern([dummy(), MANTID_QUEEN], enemy=[wall(1)], powers=[powers.OZUMAT_37_2])
    assert stats(tavern.fight().start) == [(1, 1), (5, 5), (2, 2)]
    _, tentacle = tavern.sell().fight().start
    assert (tentacle.attack, tentacle.health, tentacle.keywords) == (3, 3, ("taunt",))


def test_teron_37_2():
    board = [dummy(), dummy(7, 7, "elemental"), m(ULTRAVIOLET_ASCENDANT, 9, 9)]
    tavern = Tavern(board, enemy=[wall(1)], powers=[powers.TERON_37_2])
    assert stats(tavern.power(1).fight().start) == [(1, 1), (7, 7), (9, 9)]
    assert tavern.fight().summoned == []


def test_teron_37_2__keeps_the_left_most_place():
    tavern = Tavern([dummy(5, 5), dummy(9, 9)], enemy=[wall(1)], powers=[powers.TERON_37_2])
    assert stats(tavern.power(0).fight().start) == [(5, 5), (9, 9)]


def test_teron_37_2__waits_for_space():
    tavern = Tavern([m(VERMIN, 5, 5), *[dummy()] * 6], enemy=[killer()], powers=[powers.TERON_37_2])
    battle = tavern.power(0).fight()
    assert VERMIN not in ids(battle.start) and battle.summoned.count(("Buzzing Vermin", 5, 5)) == 1
