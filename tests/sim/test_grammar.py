"""Cards that no definition knows, played by what the grammar derives. No real card has any of these texts."""

import re

import pytest
from msgspec import json

from sim import Rules, default_rules
from sim.grammar.abilities import read_card
from sim.grammar.lexicon import Lexicon
from sim.grammar.parsing import Unreadable
from sim.needs import Needs
from sim.seasons import PATCHES
from tests.cards import sandbox
from tests.cards.sandbox import Tavern, dummy, facts, fight, ids, killer, m, names, stats, wall
from tests.sim.new_cards import dbf_of, new_card, patched_catalog

PUP, BONEHEAD, COIN = "BG36_207", "BG28_300", "BG28_810"
NEW = [
    new_card(
        "Drummer",
        "[x]After you sell {2} Pirates,\ngive your other <b>Taunt</b> minions +{0}/+{1}. <i>({3} left!)</i>",
        golden="After you sell {2} Pirates, give your other Taunt minions +{0}/+{1} twice. ({3} left!)",
        numbers=(3, 1, 2, 2),
    ),
    new_card("Broodhen", "Deathrattle: Summon two 3/5 Chicks. Give them Divine Shield.", tags={4314: dbf_of("Chick")}),
    new_card("Chick", "", kind="token", tags={47: 3, 45: 5}),
    new_card("Tailor", "Battlecry: Give a friendly Mech +1/+4. If it has Reborn, give it Windfury too."),
    new_card("Lender", "Battlecry: Gain 1 Gold. If you control 2 other Naga, gain 5 Gold instead."),
    new_card("Glassblower", "Spellcraft: Give a minion +7 Health until next turn.", tags={2359: dbf_of("Blown Glass")}),
    new_card("Blown Glass", "Give a minion +7 Health until next turn.", kind="spell", tags={202: 5, 3081: 0, 2423: 1}),
    new_card("Marshal", "Deathrattle: Your Mechs have +{0} Attack this game (wherever they are).", numbers=(6,)),
    new_card("Pupil", "At the end of your turn, gain +{0} Health. (Improves after you buy a Demon!)", numbers=(2,)),
    new_card("Echo", "Your Battlecries trigger an extra time this turn.", kind="spell"),
    new_card(
        "Windfall",
        "Get a Tavern Coin. At the start of every 2 turns, get 3 more. ({0} left!)",
        kind="trinket",
        numbers=(2,),
    ),
    new_card("Loan", "At the end of your turn, gain 2 extra Gold next turn. Lasts 2 turns.", kind="spell"),
    new_card(
        "Tutor",
        "Spellcraft: Give a minion +{0} Attack. (Improves each turn!)",
        numbers=(3,),
        tags={2359: dbf_of("Lesson")},
    ),
    new_card("Lesson", "Give a minion +{0} Attack.", kind="spell", numbers=(3,), tags={202: 5, 3081: 0, 2423: 1}),
    new_card("Veteran", "After this survives combat, gain +3 Health."),
    new_card("Banner", "Adjacent minions have +4 Attack."),
    new_card("Mirror", "Battlecry: Swap a friendly minion's Attack and Health."),
    new_card("Donor", "Deathrattle: Split this minion's stats among your other non-Beast minions."),
    new_card("Stowaway", "After a friendly Mech dies, summon this from your hand for this combat only."),
    new_card("Barker", "Battlecry: Add 2 random Tier 1 Beasts to the Tavern. Your next 2 Refreshes are free."),
    new_card("Sponge", "Battlecry: Remove a friendly minion to gain its Bonus Keywords and double its stats."),
    new_card("Loner", "At the end of your turn, if this is your only Mech, gain +5 Attack.", tribe="mech"),
    new_card("Medium", "Deathrattle: Summon the first friendly minion that died this combat (except Medium)."),
    new_card("Juggler", "Rally: Gain +1/+1 and juggle."),
    new_card("Ringmaster", "Deathrattle: Summon a Juggler."),
    new_card("Agent", "Battlecry: Get a Juggler."),
]
REWORDED = {PUP: "Rally: Give your other minions +{1} Health and Taunt.", BONEHEAD: "Deathrattle: Rattle."}


def card(name):
    return f"BG99_{name}"


@pytest.fixture(scope="module")
def patched(tmp_path_factory):
    return Rules(cards=patched_catalog(tmp_path_factory.mktemp("patch") / "cards", NEW, REWORDED))


@pytest.fixture(autouse=True)
def play_by_it(patched, monkeypatch):
    monkeypatch.setattr(sandbox, "rules", patched)


@pytest.mark.parametrize(("form", "after"), [("Drummer", (4, 2)), ("Drummer_G", (7, 3))])
def test_a_counted_trigger_with_a_narrowed_target(form, after):
    tavern = Tavern([card(form), dummy(1, 1, "taunt"), dummy(), dummy(), *[dummy(1, 1, "pirate")] * 2])
    assert tavern.sell(5).sell(3).stats[1] == (1, 1)
    assert tavern.sell(3).stats[1:] == [after, (1, 1)]


def test_a_token_is_found_in_the_card_data_and_a_pronoun_means_it():
    chicks = fight([card("Broodhen")], [killer()]).after(1)
    assert names(chicks) == ["Chick"] * 2 and stats(chicks) == [(3, 5)] * 2
    assert [chick.keywords for chick in chicks] == [("divine_shield",)] * 2


def test_the_player_aims_a_battlecry_and_a_condition_looks_at_the_target():
    tavern = Tavern([dummy(1, 1, "mech"), dummy(1, 1, "mech", "reborn"), dummy()], hand=[card("Tailor")] * 2)
    assert {action.target.index for action in tavern.legal if action.kind == "play" and action.target} == {0, 1}
    first, second = tavern.play(0, 0).play(0, 1).board[:2]
    assert stats([first, second]) == [(2, 5)] * 2
    assert ("windfury" in first.keywords, "windfury" in second.keywords) == (False, True)


@pytest.mark.parametrize(("naga", "gold"), [(1, 1), (2, 5)])
def test_instead(naga, gold):
    assert Tavern([dummy(1, 1, "naga")] * naga, hand=[card("Lender")], gold=0).play().gold == gold


def test_a_spellcraft_brings_a_spell_that_is_derived_too(patched):
    tavern = Tavern([dummy()], hand=[card("Glassblower")]).play().play(0, 0)
    assert tavern.stats[0] == (1, 8) and patched.fidelity(card("BlownGlass")) == "derived"
    assert (tavern.end_turn().stats[0], names(tavern.hand)) == ((1, 1), ["Blown Glass"])


def test_a_spellcraft_that_improves_hands_its_numbers_to_its_spell():
    tavern = Tavern([dummy()], hand=[card("Tutor")]).play().play(0, 0)
    assert [tavern.stats[0], tavern.end_turn().play(0, 0).stats[0]] == [(4, 1), (10, 1)]


def test_a_spell_that_lasts_some_turns():
    tavern, without = Tavern(hand=[card("Loan")]).play(), Tavern()
    assert [tavern.end_turn().gold - without.end_turn().gold for _ in range(3)] == [2, 2, 0]


def test_a_bonus_for_the_game_outlives_the_fight_and_adds_up():
    tavern = fight([card("Marshal")] * 2, [killer()], hand=[dummy(1, 1, "mech"), dummy()]).tavern
    assert stats(tavern.hand) == [(13, 1), (1, 1)]


def test_a_remark_improves_the_numbers_of_the_ability_before_it():
    tavern = Tavern([card("Pupil")], shop=[dummy(1, 1, "demon"), dummy()])
    assert tavern.buy().buy().end_turn().stats == [(2, 6)]


def test_a_spell_gives_the_player_a_rule_for_the_turn():
    tavern = Tavern(hand=[card("Echo"), card("Lender"), card("Lender")], gold=0)
    assert tavern.play().play().gold == 2
    assert tavern.end_turn().gold + 1 == tavern.play().gold


def test_a_trinket_acts_at_once_and_then_by_the_clock():
    tavern = Tavern(gains=card("Windfall"))
    assert [ids(tavern.hand), ids(tavern.end_turn().hand), ids(tavern.end_turn().hand)] == [[COIN], [COIN], [COIN] * 4]


@pytest.mark.parametrize(("enemy", "health"), [(dummy(), 8), (killer(), 2)])
def test_surviving_a_fight(enemy, health):
    assert Tavern([card("Veteran")], enemy=[enemy]).end_turn(2).stats == [(2, health)]


def test_an_aura_on_neighbours_follows_the_board():
    tavern = Tavern([card("Banner")], hand=[dummy(), dummy()]).play().play()
    assert tavern.stats == [(2, 2), (5, 1), (1, 1)] and tavern.sell(1).stats == [(2, 2), (5, 1)]


def test_swapping_and_splitting_stats():
    assert Tavern([dummy(1, 7)], hand=[card("Mirror")]).play(0, 0).stats[0] == (7, 1)
    board = [card("Donor"), wall(9), wall(9, "beast"), wall(9)]
    assert stats(fight(board, [killer()]).after(1)) == [(1, 10), (0, 9), (1, 10)]


def test_a_minion_comes_from_the_hand_once_in_a_fight():
    battle = fight([dummy(1, 1, "mech")] * 2, [killer()], hand=[card("Stowaway")])
    assert battle.summoned == [("Stowaway", 2, 2)] and names(battle.tavern.hand) == ["Stowaway"]


def test_adding_to_the_tavern_and_free_refreshes():
    tavern = Tavern(hand=[card("Barker")]).play()
    assert [("beast" in facts(one).tribes, facts(one).tier) for one in tavern.shop] == [(True, 1)] * 2
    assert tavern.refresh(3).gold == 9


def test_removing_a_minion_for_its_keywords_and_stats():
    (sponge,) = Tavern([dummy(3, 4, "reborn")], hand=[card("Sponge")]).play(0, 0).board
    assert (sponge.attack, sponge.health, sponge.keywords) == (8, 10, ("reborn",))


@pytest.mark.parametrize(("friend", "attack"), [("beast", 7), ("mech", 2)])
def test_being_the_only_one_of_a_type(friend, attack):
    assert Tavern([card("Loner"), dummy(1, 1, friend)]).end_turn().stats[0] == (attack, 2)


def test_the_dead_come_back_plain():
    assert fight([m(PUP, 50, 1, "taunt"), card("Medium")], [killer()]).summoned == [("Wolf Pup", 3, 6)]


@pytest.mark.parametrize("patch", [PATCHES[0].name, PATCHES[-1].name])
def test_only_the_word_friendly_keeps_another_minion_out_of_the_tavern(patch):
    rules = default_rules().at(patch)
    aimed = {
        facts.name: "shop" in json.encode(ability.target, enc_hook=lambda node: getattr(node, "data", "")).decode()
        for facts in (rules.catalog[info.card] for info in rules.cards())
        if re.search(r"another (?!friendly)", facts.plain_text) and (definition := rules.definition(facts.id))
        for ability in definition.abilities
        if ability.target is not None
    }
    assert len(aimed) > 2 and all(aimed.values()), aimed


def test_a_text_that_does_not_parse_whole_does_nothing(patched):
    info = patched.info(card("Juggler"))
    assert (info.fidelity, info.reason) == ("unmodelled", 'the word "juggle" is unknown')
    assert stats(fight([card("Juggler"), dummy()], [wall()]).after(1))[0] == (2, 2)


def test_a_card_may_hand_over_an_unmodelled_one_but_not_summon_it(patched):
    assert (patched.fidelity(card("Agent")), patched.fidelity(card("Ringmaster"))) == ("derived", "unmodelled")


def test_a_derived_definition_replaces_a_stale_one_if_there_is_any(patched):
    assert [patched.fidelity(one) for one in (PUP, BONEHEAD, COIN)] == ["derived", "stale", "exact"]
    friend = fight([PUP, dummy()], [wall()]).after(1)[1]
    assert (friend.attack, friend.keywords) == (1, ("taunt",))
    assert len(fight([BONEHEAD], [killer()]).summoned) == 2


def test_an_overlay_withdraws_or_replaces_a_derived_definition(patched):
    rules = patched.with_ruling(
        f"[cards.{PUP}]\nderived = false\n[cards.{card('BlownGlass')}]\nderived = false\n"
        f'[cards.{card("Juggler")}]\ndefinition = "on.rally(idiom.free_refreshes(1))"'
    )
    fidelities = [rules.fidelity(one) for one in (PUP, card("Glassblower"), card("Juggler"), card("Ringmaster"))]
    assert fidelities == ["stale", "unmodelled", "exact", "derived"]


def test_a_retired_card_that_an_overlay_brings_back_is_derived():
    sun_bacon_relaxer = "BG20_301"
    assert default_rules().fidelity(sun_bacon_relaxer) == "unmodelled"
    assert Rules(rulings=[f'[pool]\nadd = ["{sun_bacon_relaxer}"]']).fidelity(sun_bacon_relaxer) == "derived"


def test_the_log_reader_knows_derived_definitions(patched):
    assert Needs(patched.catalog).of(card("Drummer"))


def test_lobbies_of_derived_cards_are_sound(patched):
    assert patched._library.check_games(range(3), 50, 1)[1] == []


@pytest.mark.parametrize(
    "text",
    [
        "Battlecry: Gain +1/+1. Then dance.",
        "Gain +1/+1.",
        "Deathrattle: Give it +1/+1.",
        "Deathrattle: Summon a 9/9 Nonesuch.",
        "Whenever a minion dies, gain +1/+1.",
        "Rally: Gain +{0}/+{1}.",
        "Rally: Get a Blood Gem permanently.",
        "Rally: Gain +1/+1. (Improves each turn!)",
        "Rally: Gain +1/+1 for each Murloc you played this game.",
        "Battlecry: Give a Beast +1/+1. Give a Mech +1/+1.",
        "At the end of your turn, give a Dragon +1/+1.",
        'Rally: Gain "Rally: Dance."',
        "Rally: Gain +1/+1 (",
        "Rally: Get a Spellcraft spell of your Tier.",
        "Deathrattle: Summon the last friendly Beast that died this combat.",
        "Rally: Gain +1/+1. ({0})",
        "Rally: Give a friendly Beast and a friendly Mech +1/+1 twice (except Juggler).",
    ],
)
def test_what_it_cannot_say_whole_it_refuses(patched, text):
    with pytest.raises(Unreadable):
        read_card(new_card("Trial", text)[0], Lexicon(patched.catalog, (), {}))


@pytest.mark.parametrize("patch", [patch.name for patch in PATCHES])
def test_no_text_is_read_while_the_written_definitions_answer_to_the_card_data(patch):
    assert default_rules().at(patch)._readings == {}


def test_texts_are_read_once(patched, monkeypatch):
    assert patched.fidelity(card("Drummer")) == "derived"
    monkeypatch.delattr("sim.grammar.derive")
    assert Rules(cards=patched.catalog).with_ruling("[cards.BG25_001]\nattack = 9").derived(card("Drummer"))
