import shutil
import subprocess
import sys

import msgspec
import pytest
from msgspec.structs import replace

from policy import Advisor, play_game
from policy.model import SHIPPED
from policy.phrasing import Phrasing
from sim import Action, Card, Choice, Game, Rival, Spot, TapsterError, View, catalog
from tests.cards.sandbox import dummy, side

PUP, RIDER = Card(card="BG36_207"), Card(card="BG25_001")


@pytest.fixture(scope="module")
def advisor():
    return Advisor()


def view(**fields):
    return View(
        **{"turn": 5, "phase": "recruit", "us": side([RIDER], hand=[PUP]), "shop": (RIDER, RIDER, PUP), **fields}
    )


def test_advice_ranks_just_the_views_own_moves(advisor):
    offered = (Action(kind="end_turn"), Action(kind="buy", index=2), Action(kind="freeze"))
    advice = advisor.advise(view(gold=3, us=side([RIDER]), legal=offered))
    chances = [move.probability for move in advice.suggestions]
    assert {move.action for move in advice.suggestions} == set(offered)
    assert advice.suggestions[0].text == "Buy Wolf Pup, 3rd in the shop"
    assert sum(chances) == pytest.approx(1)
    places = [move.place for move in advice.suggestions]
    assert places == sorted(places) and 1 < places[0] < places[-1] <= 8


def test_advice_has_the_boards_order_even_when_its_move_changes_the_board(advisor):
    shopping = view(gold=3, us=side([RIDER, PUP]), legal=(Action(kind="buy", index=2),))
    assert next(advisor.deepen(shopping)).order is None
    assert sorted(advisor.advise(shopping).order) == [0, 1]


def test_a_hero_pick_that_the_log_counts_as_turn_1_gets_the_same_move(advisor):
    picks = [Game(seed).view(0) for seed in range(6)]
    assert [advisor.best(replace(pick, turn=1)) for pick in picks] == list(map(advisor.best, picks))


def test_a_card_newer_than_the_data_is_advised_on_and_named(advisor):
    shop = (Card(card="BG99_001", attack=30, health=30, keywords=(), cost=3), Card(card="BG99_002", cost=1))
    legal = (Action(kind="end_turn"), Action(kind="buy", index=0), Action(kind="buy", index=1))
    advice = advisor.advise(view(gold=3, us=side([]), shop=shop, legal=legal))
    assert advice.suggestions[0].action == legal[1]
    assert advice.unmodelled == ("BG99_001", "BG99_002")


def test_duos_gets_a_note_and_no_moves(advisor):
    advice = advisor.advise(view(mode="duos", legal=(Action(kind="refresh"),)))
    assert advice.suggestions == () and "solo" in advice.note


def test_odds_are_against_the_next_opponents_last_seen_board_at_their_present_tier(advisor):
    rival = Rival(seat=3, tier=4, last_seen=side([dummy(50, 50)], started=True), last_seen_turn=2)
    odds = advisor.advise(view(rivals=(rival,), next_opponent=3)).odds
    assert (odds.loss, odds.damage_taken) == (1, 5)
    assert advisor.advise(view(rivals=(Rival(seat=3),), next_opponent=3)).odds is None


@pytest.mark.parametrize(
    ("action", "text"),
    [
        (Action(kind="sell", index=0), "Sell Risen Rider, 1st on your board"),
        (Action(kind="move", index=0, position=3), "Move Risen Rider, 1st on your board, to 4th place"),
        (
            Action(kind="play", index=0, option=1, target=Spot(zone="shop", index=1)),
            "Play Wolf Pup, 1st in your hand, with its second option, on Risen Rider, 2nd in the shop",
        ),
        (Action(kind="choose", index=1), "Pick Wolf Pup with Fortitude, 2nd of 2"),
        (Action(kind="upgrade"), "Upgrade the Tavern to tier 2"),
    ],
)
def test_a_move_reads_as_one_plain_line(action, text):
    gifted = msgspec.structs.replace(PUP, attached=("BG36_MidGameEffect_000t73",))
    assert Phrasing(view(choice=Choice(kind="dark_gift", cards=(RIDER, gifted))), catalog()).say(action) == text


def test_a_whole_game_has_one_fight_a_turn():
    played = play_game(Advisor(effort=0.02), 4)
    assert [fight.scene.turn for fight in played.fights] == list(range(1, len(played.fights) + 1))
    assert played.fights[-1].result == ("win" if played.place == 1 else "loss")


def test_a_corrupt_model_is_refused_by_name(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    (folder / "model.onnx").write_bytes(b"not a model")
    with pytest.raises(TapsterError, match=r"model\.onnx does not load"):
        Advisor(folder)
    with pytest.raises(TapsterError, match="is not a model"):
        Advisor(tmp_path)


def test_advice_never_imports_torch():
    program = "import sys, policy, sim; policy.Advisor().advise(sim.Game().view(0)); print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
