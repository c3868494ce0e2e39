from sim import Card
from sim.cards.patch_37_2 import mechs
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, dummy, facts, fight, gold, killer, m, stats, types, wall

ANNOY_O_MODULE = "BG_BOT_911"  # 2/4, Magnetic, Divine Shield and Taunt
BANANA = "BG28_897"  # A Tavern spell: give a minion +2/+2
CORD_PULLER = "BG29_611"  # Deathrattle: summon a 1/1 Mech
MAGNETIC = 849
AUTOMATON = mechs.ANCESTRAL_AUTOMATON


def magnetic_mechs(cards):
    """How many there are, with a golden one as the three that it was made of."""
    magnets = [card for card in cards if facts(card).tag(MAGNETIC) and "mech" in types(card)]
    return sum(3 if facts(card).is_golden else 1 for card in magnets)


def shielded(count):
    return [dummy(1, 1, "divine_shield")] * count


def test_ancestral_automaton():
    tavern = Tavern(hand=[AUTOMATON, gold(AUTOMATON)]).play()
    assert (tavern.stats, stats(tavern.hand)) == ([(3, 4)], [(12, 12)])
    assert tavern.play().stats == [(6, 6), (12, 12)]


def test_ancestral_automaton__counts_each_summon_in_combat_once():
    tavern = Tavern(hand=[m(AUTOMATON, 3, 4, "reborn")] * 2, enemy=[killer()]).play().play()
    assert tavern.end_turn().counter("automatons") == 4 and tavern.stats == [(12, 10)] * 2
    assert tavern.end_turn().counter("automatons") == 6


def test_ancestral_automaton__counts_one_that_any_card_summons():
    tavern = Tavern(["Timewarped Graverobber", AUTOMATON], enemy=[killer()]).activate(0, 1)
    assert tavern.end_turn().counter("automatons") == 1


def test_bot_launcher():
    for launcher, times in forms(mechs.BOT_LAUNCHER):
        tavern = Tavern([launcher, *shielded(3)], enemy=[killer()], tier=6)
        assert tavern.end_turn().hand == []
        assert magnetic_mechs(tavern.end_turn().hand) == 2 * times
        assert magnetic_mechs(tavern.end_turn(2).hand) == 2 * times


def test_deflect_o_bot():
    for bot, times in forms(mechs.DEFLECT_O_BOT):
        bare = Card(card=bot, attack=0, health=50, keywords=())
        tavern = Tavern([bare], hand=[CORD_PULLER], enemy=[killer()]).play(position=0)
        assert tavern.stats[1] == (0, 50)
        tavern = Tavern([Card(card=CORD_PULLER, keywords=()), bare], enemy=[killer()])
        _, grown = tavern.fight().after(1)
        assert (grown.attack, grown.keywords) == (2 * times, ("divine_shield",))


def test_prototype_builder():
    for builder, times in forms(mechs.PROTOTYPE_BUILDER):
        battle = fight([m(builder, 1, 1, "taunt", "resilient")], [killer()])
        assert battle.summoned == [("Ancestral Automaton", 3 * times, 4 * times)]
        assert set(battle.start[1].keywords) == {"taunt", "resilient"}
        assert stats(battle.tavern.fight().start[1:]) == [(6 * times, 6 * times)]


def test_prototype_builder__waits_for_space():
    battle = fight([dummy(), mechs.PROTOTYPE_BUILDER, *[dummy()] * 5], [killer()])
    assert len(battle.start) == 7 and stats(battle.after(1))[1] == (3, 4)


def test_auto_assembler():
    for assembler, times in forms(mechs.AUTO_ASSEMBLER):
        tavern = Tavern([dummy(1, 1, "mech")], hand=[assembler], enemy=[killer()]).play(0, 0)
        assert tavern.fight().summoned == [("Ancestral Automaton", 3 * times, 4 * times)]
        assert tavern.counter("automatons") == 1


def test_clunker_junker():
    for junker, times in forms(mechs.CLUNKER_JUNKER):
        tavern = Tavern([dummy(1, 1, "mech")], hand=[junker], tier=4).play(0, 0)
        attack = 1
        for _ in range(times):
            assert magnetic_mechs(tavern.options) == 3
            attack += tavern.options[0].attack
            tavern.choose()
        assert tavern.choice is None and tavern.counter("magnetizations") == times
        assert tavern.stats[0][0] >= attack > 1 and magnetic_mechs(tavern.hand) == 0


def test_divine_sparkbot():
    for sparkbot, times in forms(mechs.DIVINE_SPARKBOT):
        assert fight([sparkbot], [killer()]).tavern.held == {"Sanctify": times}


def test_hammer_hero():
    for hero, times in forms(mechs.HAMMER_HERO):
        tavern = Tavern([dummy(1, 1, "mech"), m(hero, 1, 1)], hand=[ANNOY_O_MODULE], enemy=[killer()]).play(0, 0)
        assert stats(tavern.fight().after(1)) == [(3 + 2 * times, 5 + 2 * times), (1 + 2 * times, 1 + 2 * times)]


def test_rescue_bot_37_2():
    for bot, times in forms(mechs.RESCUE_BOT_37_2):
        tavern = Tavern(hand=[bot], enemy=[killer()]).play()
        assert tavern.held["Repair Job"] == times and tavern.end_turn().held["Repair Job"] == 2 * times


def test_defense_mechanism():
    for mechanism, times in forms(mechs.DEFENSE_MECHANISM):
        board = fight([mechanism, wall(), wall(), wall()], [dummy(1, 100)] * 5).after(1)
        assert "divine_shield" not in board[0].keywords
        assert sum("divine_shield" in card.keywords for card in board) == times


def test_junk_jouster():
    for jouster, times in forms(mechs.JUNK_JOUSTER):
        tavern = Tavern([m(jouster, 1, 1), dummy()], hand=[ANNOY_O_MODULE]).play(0, 0)
        assert tavern.stats == [(3 + 5 * times, 5 + 5 * times), (1 + 5 * times, 1 + 5 * times)]


def test_scrap_scraper():
    for scraper, times in forms(mechs.SCRAP_SCRAPER):
        assert magnetic_mechs(fight([scraper], [killer()], tier=5).tavern.hand) == times


def test_light_generator():
    for generator, times in forms(mechs.LIGHT_GENERATOR):
        tavern = fight([*shielded(2), generator], [dummy(1, 30)], hand=[BANANA]).tavern
        assert tavern.play(0, 0).stats[0] == (3 + 2 * times, 3)


def test_surging_sanctifier():
    for sanctifier, times in forms(mechs.SURGING_SANCTIFIER):
        tavern = Tavern([sanctifier, *shielded(1)], hand=[BANANA] * 2)
        assert tavern.play(0, 1).stats[1] == (3, 3)
        assert tavern.play(0, 0).stats[1] == (3 + 4 * times, 3)
