"""What a log says of a card beyond its stats reaches the definition that plays it."""

from sim import Action, Game, catalog, default_rules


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
