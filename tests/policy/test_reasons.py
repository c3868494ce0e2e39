"""Reasons are true: without the stated cause, a search of its own gives the move a smaller lead."""

import pytest
from msgspec.structs import replace

from policy import Advisor
from policy.explain import MoveOption, explain
from policy.explain.cards import _works_with
from policy.explain.checking import lead
from policy.explain.comparison import Comparison
from policy.explain.effects import MoveEffects
from policy.explain.words import article
from policy.model import Model
from policy.ordering import BoardOrderer
from sim import Action, Card, Game, Rival, Spot, View, default_rules, what_if
from tests.cards.sandbox import dummy, m, side

TYPES = ("beast", "demon", "dragon", "mech", "undead")
RIDER = m("BG25_001")
END_TURN, BUY, PLAY = Action(kind="end_turn"), Action(kind="buy", index=0), Action(kind="play", index=0)


@pytest.fixture(scope="module")
def net():
    return Model().value_net(default_rules())


def table(**fields):
    rivals = tuple(
        Rival(seat=seat, tier=2, last_seen=side([dummy(4, 4)] * 3), last_seen_turn=4) for seat in range(1, 8)
    )
    view = View(**{"turn": 5, "phase": "recruit", "rivals": rivals, "next_opponent": 1, "tribes": TYPES, **fields})
    return replace(view, legal=Game.from_view(view).legal(0))


def explained(view, net, *lines):
    """As if the search had ranked these lines so, a tenth of a place apart."""
    options = [MoveOption(line, 4 + at / 10, None) for at, line in enumerate(lines)]
    return explain(view, options, net, (), 0.2, BoardOrderer(net.rules, 3))


def texts(explanation):
    return [reason.text for reason in explanation.reasons]


def test_a_triple_is_named_and_the_lead_rests_on_it(net):
    view = table(us=side([RIDER, RIDER], tier=3), gold=3, shop=(RIDER, dummy(3, 3)))
    explanation = explained(view, net, (BUY,), (Action(kind="buy", index=1),))
    assert texts(explanation) == [
        "Completes a triple of Risen Rider.",
        "Buying Blood Golem instead is 0.10 places worse.",
    ]
    assert lead(explanation.reasons[0].without, explanation, net) < lead(view, explanation, net) - 0.05


def test_the_same_moves_in_another_order_are_no_runner_up(net):
    view = table(us=side([], tier=2), gold=7, upgrade_cost=4, shop=(dummy(9, 9), RIDER))
    both, upgrade = (Action(kind="buy", index=1), BUY), (Action(kind="upgrade"), Action(kind="buy", index=1))
    assert texts(explained(view, net, (BUY, BUY), both, upgrade))[-1] == "Levelling instead is 0.20 places worse."


def test_a_cause_that_does_not_count_is_not_stated(net, monkeypatch):
    view = table(us=side([RIDER], tier=2), gold=3, shop=(RIDER,))
    monkeypatch.setattr("policy.explain.comparison.Comparison.shrink", lambda *_: 0.5)
    assert "pair" in [reason.cause for reason in explained(view, net, (BUY,), (END_TURN,)).reasons]
    monkeypatch.setattr("policy.explain.comparison.Comparison.shrink", lambda *_: 0.0)
    assert {reason.cause for reason in explained(view, net, (BUY,), (END_TURN,)).reasons} == {"margin"}


def test_a_spell_is_told_by_what_it_does_here(net):
    view = table(us=side([dummy(2, 2), RIDER], hand=[m("BG28_897")]))
    cast = replace(PLAY, target=Spot(zone="board", index=1))
    assert texts(explained(view, net, (cast,)))[0] == "Tavern Dish Banana gives Risen Rider +2/+2."


@pytest.mark.parametrize("card", ["BG28_897", "BG25_001"])
def test_what_another_card_does_in_answer_is_not_told_as_this_cards_effect(net, card):
    # Timecap'n Hooktail answers a Tavern spell, and Wrath Weaver a Demon.
    board = [m("BG27_005"), m("BGS_004"), dummy(2, 2)]
    view = table(us=side(board, hand=[m(card, memory={"demon": 1} if card == RIDER.card else {})]))
    play = PLAY if card == RIDER.card else replace(PLAY, target=Spot(zone="board", index=2))
    use = MoveEffects(Comparison(view, [MoveOption((play,), 4, None)], net, ()))
    assert use.set_off() and use.gifts() == ([] if card == RIDER.card else ["Blood Golem +2/+2"])


def test_a_card_newer_than_the_data_gets_no_made_up_effect(net):
    view = table(us=side([]), gold=3, shop=(Card(card="BG99_002", cost=1),))
    assert texts(explained(view, net, (BUY,))) == ["BG99_002 is a guess, because Tapster does not know its effect."]


def test_a_sale_says_what_it_is_for(net):
    sale = Action(kind="sell", index=0)
    poor = table(us=side([RIDER]), gold=2, shop=(dummy(20, 20),))
    assert "pays for Blood Golem" in texts(explained(poor, net, (sale, BUY, PLAY)))[0]
    full = table(us=side([RIDER, *[dummy(5, 5)] * 6], hand=[dummy(20, 20)]))
    assert "makes room for Blood Golem" in texts(explained(full, net, (sale, PLAY)))[0]


def test_an_order_is_told_by_its_fights(net):
    foe = side([dummy(1, 10, "divine_shield")])
    ghost = Rival(seat=1, health=0, place=8, last_seen=foe, last_seen_turn=4)
    view = table(us=side([dummy(10, 1), dummy(1, 1)]), rivals=(ghost, Rival(seat=2)))
    (text,) = texts(explained(view, net, (Action(kind="move", index=0, position=1), END_TURN)))
    assert "the new order loses 0% and this one 100%" in text


def test_a_cards_yield_is_what_its_text_adds_in_a_turn(net):
    bot = m("BG26_146")
    view = table(us=side([bot, dummy(3, 3)], health=99))
    health = default_rules().facts(bot.card).plain_text.split("+")[1].split()[0]
    assert what_if.yield_of(net, view, bot.card, 2).stats == int(health)
    assert what_if.yield_of(net, view, dummy().card, 2).stats == 0


def test_the_chances_to_look_for_are_those_of_real_refreshes(net):
    view = table(us=side([RIDER], tier=1), gold=5, shop=(dummy(),))
    found, shops = what_if.finds(net, view, 3, 2000), []
    for seed in range(600):
        game = Game.from_view(view, seed)
        game.step(0, Action(kind="refresh"))
        shops.append({card.card for card in game.view(0).shop})
    for one in found:
        assert one.chance == pytest.approx(sum(one.card in shop for shop in shops) / len(shops), abs=0.06)
    wanted = {one.card for one in found}
    assert found[-1].chance_so_far == pytest.approx(sum(bool(wanted & shop) for shop in shops) / len(shops), abs=0.06)


def test_a_refresh_names_cards_even_with_a_full_hand_and_its_last_gold(net):
    view = table(us=side([], hand=[dummy()] * 10), gold=1, shop=(Card(card="BG99_001", cost=1),))
    assert explained(view, net, (Action(kind="refresh"),)).look_for


def test_in_a_game_every_move_has_reasons_and_most_causes_hold(net):
    advisor, game, held = Advisor(effort=0.05), Game(3), []
    while game.turn < 6:
        view = game.view(0)
        explanation = advisor.explain(view)
        assert explanation.reasons and all(text.endswith((".", "”")) for text in texts(explanation))
        for reason in (reason for reason in explanation.reasons[:1] if reason.without):
            left = lead(reason.without, explanation, net)
            held.append(left is None or left < lead(view, explanation, net))
        game.step(0, explanation.move)
        game.bots_until(0)
    assert len(held) >= 5 and sum(held) >= 0.7 * len(held)


def test_the_best_move_alone_is_not_explained(monkeypatch):
    monkeypatch.setattr("policy.advisor.explain", None)
    assert Advisor(effort=0.05).best(table(us=side([]), gold=3, shop=(dummy(9, 9),))).kind


@pytest.mark.parametrize(("number", "word"), [(8, "an"), (11, "an"), (80, "an"), (110, "a"), (18_000, "an"), (1, "a")])
def test_a_number_gets_its_article(number, word):
    assert article(number) == word


@pytest.fixture(scope="module")
def named():
    rules = default_rules()
    return {rules.catalog.name(info.card): Card(card=info.card) for info in rules.cards() if "_G" not in info.card}


@pytest.mark.parametrize(
    ("in_play", "other", "works"),
    [
        ("Blue Whelp", "Fortify", True),
        ("Blue Whelp", "Careful Investment", False),
        # A Battlecry is over once its minion is in play, but what else the card does is not.
        ("Red Chromadrake", "Fortify", False),
        ("Maw Caster", "Risen Rider", False),
        ("Electric Synthesizer", "Amber Guardian", True),
        # Getting a new minion of a type does nothing for another one.
        ("Mindbending Recruiter", "Vicious Mindslasher", False),
        ("Spark Snapper", "Lullabot", True),
        ("Banana Slamma", "Humming Bird", True),
        ("Brann Bronzebeard", "Maw Caster", True),
    ],
)
def test_a_partner_is_a_card_whose_text_can_still_act_on_this_one(named, in_play, other, works):
    assert _works_with(named[in_play], named[other], default_rules()) == works


def test_an_effect_that_acts_in_fights_is_measured_in_fights(net, named, monkeypatch):
    monkeypatch.setattr("policy.explain.comparison.Comparison.shrink", lambda *_: 0.5)

    def reason(foe):
        ghost = Rival(seat=1, health=0, place=8, last_seen=side([foe]), last_seen_turn=4)
        bonehead = replace(named["Harmless Bonehead"], attack=1, health=1)
        view = table(us=side([], hand=[bonehead]), rivals=(ghost, Rival(seat=2)))
        return next(one.text for one in explained(view, net, (PLAY,)).reasons if one.cause == "text")

    # Its two Skeletons finish off a 1/2, and change nothing against a giant.
    assert "effect adds about 100 points to your chance to win: “Deathrattle: Summon" in reason(dummy(1, 2))
    assert "is advised for its effect: “Deathrattle: Summon" in reason(dummy(50, 50))


@pytest.mark.parametrize(
    ("card", "claim"),
    [("Titus Rivendare", "effect applies to your Friendly Geist: “"), ("Brann Bronzebeard", "advised for its effect")],
)
def test_a_quoted_effect_names_the_cards_that_it_still_applies_to(net, named, monkeypatch, card, claim):
    monkeypatch.setattr("policy.explain.comparison.Comparison.shrink", lambda *_: 0.5)
    monkeypatch.setattr("policy.explain.cards.CardCauses._each_turn", lambda *_: [])
    view = table(us=side([named["Friendly Geist"], named["Maw Caster"]], hand=[named[card]]))
    assert claim in next(one.text for one in explained(view, net, (PLAY,)).reasons if one.cause == "text")
