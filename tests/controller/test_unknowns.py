"""A later patch's minion types, keywords and kinds of offer are named, and the advice goes on."""

import pytest

from controller.overlay.panel import PanelBuilder
from policy import Advisor
from sim import catalog, default_rules
from tests.controller.log_builder import Log, aimed
from tui import wording

RIDER, MEGASAUR = "BG25_001", "BGS_031"


@pytest.fixture(scope="module")
def advisor():
    return Advisor(effort=0.1)


def on_sale(log, *cards):
    log.options(*(aimed(log.buy_button(card), card) for card in cards))


def new_type(log):
    on_sale(log, log.minion("BG77_001", 1, ours=False, CARDRACE="SPORELING"), log.minion(RIDER, 2, ours=False))


def numbered_type(log):
    on_sale(
        log, log.minion("BG77_001", 1, ours=False, CARDRACE=21), log.minion("BG77_002", 2, ours=False, CARDRACE=777)
    )


def new_keyword(log):
    on_sale(log, log.minion(MEGASAUR, 1, ours=False))


def new_kind_on_sale(log):
    relic = log.create("BG77_003", "BATTLEGROUND_RELIC", log.bob_id, ZONE_POSITION=1, COST=2)
    on_sale(log, relic, log.minion(RIDER, 2, ours=False))


def new_kind_of_choice(log):
    relics = [log.create(f"BG77_01{number}", "BATTLEGROUND_RELIC", log.our_id, "SETASIDE") for number in range(7)]
    log.offer(log.hero, relics, "DRAFT")


def new_button(log):
    log.options(log.button("BG77_Button"), log.button("TB_BaconShopLockAll_Button"))


def anomaly(log):
    log.set(log.game, BACON_GLOBAL_ANOMALY_DBID=777777)
    on_sale(log, log.minion(RIDER, 1, ours=False))


@pytest.mark.parametrize(
    ("scene", "named", "moves"),
    [
        (new_type, ("minion type Sporeling",), 3),
        (numbered_type, ("minion type Totem", "minion type no. 777"), 3),
        (new_keyword, ("keyword Adapt",), 2),
        (new_kind_on_sale, ("offer of Relic",), 3),
        (new_kind_of_choice, ("offer of Relic", "offer of kind Draft"), 7),
        (new_button, ("button BG77_Button",), 2),
        (anomaly, ("Anomaly no. 777777",), 2),
    ],
)
def test_it_is_named_and_every_move_is_still_ranked(advisor, scene, named, moves):
    scene(log := Log().start())
    advice = advisor.advise(view := log.view())
    assert advice.unknown == named and len(advice.suggestions) == moves
    words = f"New to Tapster: {', '.join(named)}"
    assert words in wording.caveat(advice)
    assert words in [row.text for row in PanelBuilder(view, catalog()).moves(advice, advice.moves, (), None).rows]


@pytest.mark.parametrize("patch", ["36.6.3", "37.2"])
def test_no_card_of_a_known_season_is_named(patch):
    log, rules = Log().start(), default_rules().at(patch)
    for info in rules.cards():
        log.minion(info.card, 1, "HAND")
    assert log.view().unknown == ()
