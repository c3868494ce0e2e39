import pytest

from sim import Action, Card, catalog
from tests.controller.log_builder import Option

GIFT = "BG36_MidGameEffect_000t"


def picks(*indices):
    return tuple(Action(kind="choose", index=index) for index in indices)


@pytest.fixture
def gift_button(log):
    return log.button("BG36_Button_DarkGift", COST=3, NUM_1=6, NUM_2=3, NUM_3=2, NUM_4=2, NUM_5=2, LOCK_VISUAL=1)


@pytest.mark.parametrize("error", ["REQ_MINIMUM_GAME_TURN", "REQ_NOT_EXHAUSTED_ACTIVATE", "NONE"])
def test_the_gift_button_is_an_ordinary_option(log, gift_button, error):
    log.options(Option(gift_button, error))
    view = log.view()
    assert (view.dark_gifts_left, Action(kind="dark_gift") in view.legal) == (3, error == "NONE")


def test_a_gift_offer_shows_its_gifts_and_is_counted_after_the_pick(log, gift_button):
    log.set(gift_button, NUM_2=1)
    with log.block("PLAY", gift_button):
        source = log.create("BG36_MidGameEffect_010", "SPELL", log.our_id, "SETASIDE", CREATOR=gift_button)
        minions = [log.minion("BG25_001", 0, "SETASIDE") for _ in range(3)]
        for minion, gift in zip(minions, ("", "13", "61"), strict=True):
            log.set(minion, DARK_GIFT_ENTITY=log.create(GIFT + gift, "SPELL", log.our_id, "SETASIDE"))
    log.offer(source, minions)
    view = log.view()
    assert (view.choice.kind, view.choice.source, view.dark_gifts_left) == ("dark_gift", "BG36_MidGameEffect_010", 1)
    assert [card.attached for card in view.choice.cards] == [(GIFT,), (GIFT + "13",), (GIFT + "61",)]
    assert view.legal == picks(0, 1, 2)
    log.pick(minions[2])
    log.set(minions[2], ZONE="HAND", HAS_DARK_GIFT=1)
    log.enchant(minions[2], GIFT + "61e")
    log.set(gift_button, NUM_2=0)
    view = log.view()
    assert (view.choice, view.dark_gifts_left, view.us.hand[0].attached) == (None, 0, (GIFT + "61",))


@pytest.mark.parametrize(
    ("enchantments", "gifts"),
    [
        ([GIFT + "12e"], ["12"]),
        ([GIFT + "e", GIFT + "e2"], [""]),
        ([GIFT + "10e2"], ["10"]),
        ([GIFT + "11e"], ["11"]),
        ([GIFT + "11e2"], ["11"]),
        (["EDR_100t13e"], ["13"]),
        ([GIFT + "61e2"], []),
        ([GIFT + "64te", GIFT + "64te2"], ["64t"]),
        ([GIFT + "12e", GIFT + "5e2"], ["12", "5"]),
    ],
)
def test_an_owned_gift_is_read_from_its_enchantment_on_either_side(log, enchantments, gifts):
    with log.setting_up():
        for minion in (log.minion("BG25_001", 1), log.minion("BG25_001", 1, ours=False)):
            for enchantment in enchantments:
                log.enchant(minion, enchantment)
    fight = log.view().fight
    assert fight.us.board[0].attached == fight.them.board[0].attached == tuple(GIFT + gift for gift in gifts)


def test_gilding_keeps_the_plain_id_or_changes_it(log):
    log.enchant(log.minion("BG25_001", 1, PREMIUM=1), GIFT + "14e")
    log.transform(log.minion("BG25_001", 2), "BG25_001_G", PREMIUM=1)
    assert [(card.card, card.golden) for card in log.view().us.board] == [("BG25_001", True), ("BG25_001_G", False)]


def test_empty_trinket_slots_are_no_trinkets(log):
    first = log.create("BG30_Trinket_1st", "BATTLEGROUND_TRINKET", log.our_id, NUM_6=1)
    log.set(first, ZONE="GRAVEYARD")
    for slot in ("BG30_Trinket_1st", "BG30_Trinket_2nd"):
        log.create(slot, "BATTLEGROUND_TRINKET", log.our_id, BACON_TURNS_LEFT_TO_DISCOVER_TRINKET=5)
    assert log.view().us.trinkets == ()


@pytest.mark.parametrize("source", ["BG30_Trinket_1st", "TB_BaconShop_HP_024"])
def test_a_trinket_is_priced_paid_for_and_takes_the_slot(log, source):
    slot = log.create("BG30_Trinket_1st", "BATTLEGROUND_TRINKET", log.our_id)
    offered = [
        log.create(f"BG30_MagicItem_30{cost}", "BATTLEGROUND_TRINKET", log.our_id, "SETASIDE", COST=cost)
        for cost in (0, 5, 3, 4)
    ]
    log.offer(log.create(source, "SPELL", log.our_id, "SETASIDE"), offered)
    view = log.view()
    assert (view.choice.kind, [card.cost for card in view.choice.cards]) == ("trinket", [0, 5, 3, 4])
    assert view.legal == picks(0, 2)
    log.pick(offered[2])
    log.set(log.us, RESOURCES_USED=3)
    log.transform(slot, "BG30_MagicItem_303", BACON_TRINKET=1)
    view = log.view()
    assert (view.gold, view.us.trinkets) == (0, (Card(card="BG30_MagicItem_303", entity=slot),))


def test_rivals_show_trinkets_as_dbf_ids(log):
    trinkets = [facts for facts in catalog().battlegrounds() if "MagicItem" in facts.id and facts.type == 44][:3]
    slots = ("FIRST", "SECOND", "HEROPOWER")
    log.set(log.rivals[1], **{f"BACON_{s}_TRINKET_DATABASE_ID": t.dbf for s, t in zip(slots, trinkets, strict=True)})
    log.set(log.rivals[1], PLAYER_TECH_LEVEL=4, PLAYER_TRIPLES=2, DAMAGE=7)
    rival = log.view().rivals[0]
    assert rival.trinkets == tuple(trinket.id for trinket in trinkets)
    assert (rival.tier, rival.triples, rival.health, rival.armor) == (4, 2, 23, 10)


def test_a_choice_blocks_other_moves_and_can_close_with_no_power_between(log):
    freeze = log.button("TB_BaconShopLockAll_Button")
    log.options(freeze)
    only = log.minion("BG25_001", 0, "SETASIDE")
    log.offer(log.hero, [only])
    assert (log.view().choice.kind, log.view().legal) == ("discover", picks(0))
    log.pick(only)
    assert log.view().legal == (Action(kind="freeze"), Action(kind="end_turn"))


def test_a_timewarp_spends_chronum_and_can_be_left(log):
    log.set(log.game, BACON_ALT_TAVERN_IN_PROGRESS=1)
    log.set(log.us, RESOURCES=2, BACON_ALT_TAVERN_COIN=2)
    marks = {"BACON_TIMEWARPED": 1, "IS_A_SHOP_CHOICE_CARD": 1}
    cards = [log.minion("BG34_Giant_001", 0, "SETASIDE", BACON_OVERRIDE_BG_COST=cost, **marks) for cost in (1, 2)]
    log.offer(log.hero, cards)
    view = log.view()
    assert (view.choice.kind, [card.cost for card in view.choice.cards]) == ("timewarp", [1, 2])
    assert (view.us.counters["chronum"], view.gold) == (2, 3)
    assert view.legal == picks(0, 1, None)
    log.pick(cards[1])
    log.set(cards[1], ZONE="HAND")
    log.set(log.game, BACON_ALT_TAVERN_IN_PROGRESS=0)
    log.set(log.us, RESOURCES=8)
    view = log.view()
    assert (view.choice, view.gold, len(view.us.hand)) == (None, 8, 1)
