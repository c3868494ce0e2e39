"""What a log says of a card beyond its stats reaches the definition that plays it."""

import pytest

from policy import Advisor
from sim import Action, Game, Scene, Side, Spot, catalog, default_rules, odds
from tests.controller.log_builder import Log
from tui.wording import caveat


def played(log, *actions):
    game = Game.from_view(log.view(), 0)
    seat = log.view().seat
    for action in actions:
        game.step(seat, action)
    return game, seat


def next_turn(log):
    game, seat = played(log)
    while game.view(seat).turn == 1:
        for other in range(8):
            if legal := game.legal(other):
                game.step(other, legal[0])
    return game.view(seat)


def test_a_lasting_enchantment_goes_on_working(log):
    log.enchant(log.us, "BG34_Treasure_608pe")
    log.enchant(log.us, "TB_BaconShop_FXWatcher")
    us = log.view().us
    assert ([card.card for card in us.effects], default_rules().unmodelled([us])) == (["BG34_Treasure_608pe"], ())
    assert [catalog().name(card.card) for card in next_turn(log).us.hand] == ["Shiny Ring"]


def test_an_attachment_keeps_its_numbers(log):
    steady_growth = "BG36_MidGameEffect_000t51e"
    log.enchant(log.minion("BG25_001", 1), steady_growth, NUM_1=3, NUM_2=4, NUM_6=120225)
    assert log.view().us.board[0].memory == {"0.n0": 3, "0.n1": 4}
    assert [(card.attack, card.health) for card in next_turn(log).us.board] == [(5, 7)]


def test_a_locked_card_waits_for_the_next_turn(log):
    log.minion("BG25_001", 1, "HAND", LITERALLY_UNPLAYABLE=1)
    game, seat = played(log)
    play = Action(kind="play", index=0)
    assert (play in game.legal(seat), play in next_turn(log).legal) == (False, True)


def test_a_quest_goes_on_from_its_progress_to_its_reward(log):
    reward, demon, murloc = catalog().by_dbf(90914), 15, 14
    tags = {"QUEST_PROGRESS": 3, "QUEST_PROGRESS_TOTAL": 5, "QUEST_REWARD_DATABASE_ID": reward.dbf}
    log.create("BG24_Quest_151", "SPELL", log.our_id, "SECRET", QUEST=1, NUM_1=demon, NUM_2=murloc, **tags)
    log.set(log.us, RESOURCES=10)
    for position, card in enumerate(["BGS_004", "BG25_001", "BG31_149"], 1):
        log.buy_button(log.minion(card, position, ours=False))
    buy = Action(kind="buy", index=0)
    for buys, effect in [(2, "BG24_Quest_151"), (3, reward.id)]:
        game, seat = played(log, *[buy] * buys)
        assert [card.card for card in game.view(seat).us.effects] == [effect]


def test_elementals_played_are_counted(log):
    log.set(log.us, _2878=7)
    assert log.view().us.counters["elementals_played"] == 7


PLAY = Action(kind="play", index=0)
PLAY_ON_FIRST = Action(kind="play", index=0, target=Spot(zone="board", index=0))
RIDER, SPORE, BANANA = "BG25_001", "BGS_131", "BG28_897"


def after(log, *actions):
    game, seat = played(log, *actions)
    return game.view(seat)


def stats(view):
    return [(card.attack, card.health) for card in view.us.board]


def spell(log, card, **tags):
    return log.create(card, "SPELL", log.our_id, "HAND", ZONE_POSITION=1, **tags)


def use(log, entity, target=0):
    with log.block("PLAY", entity, target):
        pass


def buy(log, card):
    bought = log.minion(card, 1, ours=False)
    use(log, log.buy_button(bought), bought)
    log.set(bought, ZONE="REMOVEDFROMGAME")


def test_chronum_pays_for_each_pick_and_the_gold_comes_back(log):
    log.set(log.game, BACON_ALT_TAVERN_IN_PROGRESS=1)
    log.set(log.us, RESOURCES=2, RESOURCES_USED=1)
    cards = [log.minion("BG34_Giant_001", 0, "SETASIDE", BACON_OVERRIDE_BG_COST=cost) for cost in (2, 1)]
    log.offer(log.hero, cards)
    game, seat = played(log)
    assert [move.index for move in log.view().legal] == [move.index for move in game.legal(seat)] == [1, None]
    picked = after(log, Action(kind="choose", index=1))
    assert (picked.gold, len(picked.us.hand), picked.choice) == (3, 1, None)


def test_a_discover_within_the_timewarp_is_free_and_cannot_be_left(log):
    log.set(log.game, BACON_ALT_TAVERN_IN_PROGRESS=1)
    log.offer(log.hero, [log.minion(RIDER, 0, "SETASIDE")])
    assert (log.view().choice.kind, log.view().legal) == ("discover", (Action(kind="choose", index=0),))


def test_a_spell_bonus_counts_once_and_its_aura_leaves_with_the_minion(log):
    log.minion(SPORE, 1)
    log.minion("BG32_341", 2)
    log.set(log.us, TAVERN_SPELL_ATTACK_INCREASE=1 + 5, TAVERN_SPELL_HEALTH_INCREASE=2 + 5)
    spell(log, BANANA, NUM_1=2 + 6, NUM_2=2 + 7)
    assert stats(after(log, PLAY_ON_FIRST))[0] == (10, 12)
    assert stats(after(log, Action(kind="sell", index=1), PLAY_ON_FIRST)) == [(9, 10)]


def test_gems_and_magnetizations_are_on_the_minion(log):
    log.minion(RIDER, 1, _4270=4, _4271=5, _3670=3)
    log.minion("BG26_146", 2, MODULAR=1, _3670=1)
    assert [card.memory for card in log.view().us.board] == [
        {"gem_attack": 4, "gem_health": 5, "magnetizations": 3},
        {},
    ]


def test_what_lasts_until_next_turn_ends_then(log):
    spore = log.minion(SPORE, 1, ATK=109, HEALTH=5, REBORN=1, TAUNT=1)
    log.enchant(spore, "BG20_HERO_201p2e2", NUM_1=100)
    log.enchant(spore, "BG23_000e", NUM_1=7, NUM_2=2)
    log.enchant(spore, "TB_BaconShop_HP_024e2")
    assert [(card.attack, card.health, card.keywords) for card in next_turn(log).us.board] == [(2, 3, ("taunt",))]


def test_a_card_in_hand_has_its_enchantments(log):
    log.enchant(log.minion(RIDER, 1, "HAND"), "BG34_888e")
    assert stats(after(log, PLAY)) == []
    assert next_turn(log).us.hand[0].attached == ()


def test_twins_are_the_pairs_that_were_made_together(log):
    ritual = log.create("BG36_HERO_002p", "HERO_POWER", log.our_id)
    log.minion("BGS_004", 1, "HAND", CREATOR=ritual)
    log.enchant(log.us, "TB_BaconShop_FXWatcher")
    log.minion(RIDER, 2, "HAND", CREATOR=ritual)
    log.minion(SPORE, 3, "HAND", CREATOR=ritual)
    hands = [[card.card for card in after(log, Action(kind="play", index=index)).us.hand] for index in (0, 1)]
    assert hands == [[RIDER, SPORE], ["BGS_004"]]


def test_the_queue_of_fodder_and_the_buff_of_each_refresh(log):
    log.enchant(log.us, "BG35_150pe", NUM_1=2, NUM_2=1)
    log.enchant(log.us, "BG34_854pe", NUM_1=45, NUM_2=45)
    log.button("TB_BaconShop_8p_Reroll_Button", COST=1, BACON_FODDERS_IN_REFRESH=2)
    shops = [after(log, *[Action(kind="refresh")] * times).shop for times in (1, 2, 3)]
    assert [sum(card.card == "BG35_150t" for card in shop) for shop in shops] == [2, 1, 0]
    assert [sum((card.attack or 0) > 45 for card in shop) for shop in shops] == [1, 1, 1]


def test_this_turn_s_tallies_start_with_the_turn(log):
    log.set(log.us, _418=50, _3088=4)
    log.fight(won=False, damage=2)
    log.set(log.us, _418=59, _3088=6, _3927=catalog()[BANANA].dbf)
    use(log, log.button("TB_BaconShop_DragSell"), log.minion(RIDER, 1, ATK=7))
    counters = log.view().us.counters
    names = "gold_spent_this_turn", "tavern_spells_this_turn", "sold_this_turn_attack", "last_tavern_spell"
    assert [counters[name] for name in names] == [9, 2, 7, catalog()[BANANA].dbf]


def test_a_minion_s_health_price_is_on_its_button(log):
    log.set(log.buy_button(log.minion(RIDER, 1, ours=False)), CARD_ALTERNATE_COST=1)
    bought = after(log, Action(kind="buy", index=0))
    assert (bought.gold, bought.us.armor) == (3, 2)


def test_a_count_that_no_card_shows_comes_from_our_moves(log):
    log.create("TB_BaconShop_HP_066", "HERO_POWER", log.our_id)
    for _ in range(5):
        buy(log, RIDER)
    log.buy_button(log.minion(SPORE, 1, ours=False))
    assert log.view().us.uncertain == ()
    assert [catalog().name(card.card) for card in after(log, Action(kind="buy", index=0)).us.hand][1:] == [
        "Tavern Coin"
    ]


def test_a_reconnect_makes_such_a_count_uncertain(log):
    log = log.reconnect(turn=5)
    log.create("TB_BaconShop_HP_066", "HERO_POWER", log.our_id)
    assert log.view().us.uncertain == ("TB_BaconShop_HP_066",)


def test_living_prison_waits_for_one_purchase(log):
    use(log, log.minion("BG36_180", 1))
    assert log.view().us.board[0].attached == ("BG36_180#1",)
    buy(log, RIDER)
    assert log.view().us.board[0].attached == ()


def test_our_lock_and_load_fires_its_minion(log):
    loaded = log.minion("BG26_135", 0, "SETASIDE", ATK=5, HEALTH=5)
    log.create("BG22_HERO_000p_Alt", "HERO_POWER", log.our_id, TAG_SCRIPT_DATA_ENT_1=loaded, EXHAUSTED=1)
    with log.setting_up():
        log.minion(SPORE, 1, ours=False)
    result = odds(log.view().fight, 50)
    assert (result.win, result.uncertain) == (1, ())


def test_what_follows_a_pick_is_found_from_its_source(log):
    log.offer(log.create("BG34_888", "SPELL", log.our_id, "GRAVEYARD"), [log.minion(RIDER, 0, "SETASIDE")])
    assert stats(after(log, Action(kind="choose", index=0), PLAY)) == []


def test_a_card_is_uncertain_once_it_has_left_something_unseen(log):
    gruul = spell(log, "BGS_Treasures_009")
    log.options()
    assert Advisor(effort=0).advise(log.view()).uncertain == ()
    use(log, gruul, log.minion(RIDER, 1))
    log.set(gruul, ZONE="GRAVEYARD")
    advice = Advisor(effort=0).advise(log.view())
    assert (advice.uncertain, caveat(advice)) == (("BGS_Treasures_009",), "Uncertain from the log: Gruul Rules")


def test_the_odds_name_only_what_is_unseen_and_acts_in_the_fight(log):
    forager = "BG27_556"
    log.minion(forager, 1)
    with log.setting_up():
        log.minion("BG34_140", 1, ours=False)
        log.create("TB_BaconShop_HP_066", "HERO_POWER", log.bob_id)
    scene = log.view().fight
    assert odds(scene, 1).uncertain == ("BG34_140",)
    assert odds(Scene(us=Side(board=scene.us.board), them=Side(board=scene.them.board)), 1).uncertain == ()


@pytest.fixture
def season_15(monkeypatch):
    monkeypatch.setenv("TAPSTER_SEASON", "15")
    return Log().start("GT_BATTLEGROUNDS", "Simulated=True")


def test_resilient_is_read_from_texts(season_15):
    log, felhound = season_15, catalog().resolve("Hardy Felhound")
    log.minion(felhound, 1)
    log.enchant(log.minion(SPORE, 2), "BG_PREVIEW_Resiliente")
    log.enchant(log.minion(RIDER, 3), "BG_PREVIEW_ResilientUntilNextTurne")
    assert [card.keywords for card in log.view().us.board] == [("resilient",)] * 3
    assert [card.keywords for card in next_turn(log).us.board] == [("resilient",), ("resilient",), ()]


def test_an_announced_card_s_enchantment_is_known_by_its_maker(season_15):
    log, ritual = season_15, catalog().resolve("Unholy Ritual")
    maker = log.create(ritual, "SPELL", log.our_id, "GRAVEYARD")
    log.enchant(log.minion(RIDER, 1), "BG99_123e", CREATOR=maker, NUM_1=4, NUM_2=5)
    (rider,) = log.view().us.board
    assert (rider.attached, rider.memory) == ((f"{ritual}#1",), {"0.n0": 4, "0.n1": 5})


def test_damage_to_our_hero_counts_even_if_it_is_undone(season_15):
    log = season_15
    log.set(log.hero, ARMOR=0, DAMAGE=2)
    log.set(log.hero, DAMAGE=0)
    buy(log, RIDER)
    counters = log.view().us.counters
    assert (counters["hero_damage"], counters["minions_bought_this_turn"]) == (7, 1)
