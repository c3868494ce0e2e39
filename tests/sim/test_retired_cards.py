"""A random sample of 40 derived retired minions, each played in both forms against what its text says.

A test gets the card's id, and `k`, which is 1 for the plain form and 2 for the golden one.
"""

import json

import pytest

from sim import Rules
from tests.cards import sandbox
from tests.cards.sandbox import Tavern, dummy, facts, fight, gold, killer, m, names, shop, stats, wall

GEM, COIN, BUDDY, PUP = "BG20_GEM", "BG28_810", "TB_BaconShop_HERO_36_Buddy", "BG36_207"
SAMPLE = {}


@pytest.fixture(scope="module")
def with_sample():
    return Rules(rulings=[f"pool.add = {json.dumps([*SAMPLE])}"])


@pytest.fixture(autouse=True)
def play_by_it(with_sample, monkeypatch):
    monkeypatch.setattr(sandbox, "rules", with_sample)


def sampled(plain):
    SAMPLE[plain] = None
    return lambda test: pytest.mark.parametrize(("card", "k"), [(plain, 1), (gold(plain), 2)])(test)


def grown(tavern, card, index=0):
    """What the minion at that place has beyond the card's printed stats."""
    return tavern.stats[index][0] - facts(card).attack, tavern.stats[index][1] - facts(card).health


def played(card, board=(), target=None, *, option=None, hand=(), **setting):
    """The tavern once the card has been played, which gives no Triple Reward here."""
    card = m(card, memory={"no_reward": 1})
    return Tavern(board, hand=[card, *hand], **setting).play(0, target, option=option)


def dies_first(card, *friends, **setting):
    return fight([m(card, 0, 1, "taunt"), *friends], [killer()], **setting)


@sampled("BG27_021")
def test_the_boommobile(card, k):
    (host,) = played(card, [dummy(1, 1, "mech")], 0).board
    assert host.attack == 1 + 30 * k and {*host.keywords} == {"reborn", "divine_shield", "taunt", "windfury"}


@sampled("BG28_903")
def test_spellbound_seafarer(card, k):
    tavern = Tavern([card], shop=[dummy()] * 3).buy().buy()
    assert len(tavern.hand) == 2 and [facts(one).type for one in tavern.buy().hand[3:]] == [42] * k


@sampled("BG29_029")
def test_fairy_gillmother(card, k):
    assert ["murloc" in facts(one).tribes for one in Tavern([card]).end_turn().hand] == [True] * k


@sampled("BG26_531")
def test_bongo_bopper(card, k):
    tavern = Tavern([card, dummy()]).end_turn()
    assert (tavern.held, grown(tavern, card), tavern.stats[1]) == ({"Blood Gem": 2 * k}, (2 * k, 2 * k), (1, 1))


@sampled("BG28_304")
def test_moroes(card, k):
    assert stats(dies_first(card, wall(9, "undead"), wall(9)).after(1))[1:] == [(4 * k, 9 + 6 * k), (0, 9)]


@sampled("BG25_309")
def test_general_drakkisath(card, k):
    tavern = played(card)
    assert names(tavern.hand) == ["Smolderwing"] * k and stats(tavern.hand) == [(2, 1)] * k
    assert grown(tavern.play(0, 0), card) == (5, 0)


@sampled("BG28_630")
def test_eagill(card, k):
    tavern = played(card, [dummy()], hand=[dummy(), COIN])
    assert [tavern.stats[0], stats(tavern.hand)[0]] == [(1 + 2 * k, 1 + 3 * k)] * 2 and grown(tavern, card, 1) == (0, 0)


@sampled("BG20_201")
def test_bannerboar(card, k):
    board = Tavern([dummy(), card, dummy(), dummy()]).end_turn().stats
    assert [board[0], *board[2:]] == [(1 + k, 1 + k), (1 + k, 1 + k), (1, 1)]


@sampled("BG27_555")
def test_admiral_eliza_goreblade(card, k):
    assert stats(fight([card, dummy()], [wall()]).after(1))[1] == (1 + 3 * k, 1 + k)
    assert stats(fight([dummy(), card], [wall()]).after(1))[0] == (1, 1)


@sampled("BG_EX1_103")
def test_coldlight_seer(card, k):
    tavern = played(card, [dummy(1, 1, "murloc"), dummy()])
    assert tavern.stats[:2] == [(1, 1 + 2 * k), (1, 1)] and grown(tavern, card, 2) == (0, 0)


@sampled("BG30_756")
def test_parched_wanderer(card, k):
    (murloc,) = played(card, target=shop(0), shop=[dummy(1, 1, "murloc")]).shop
    assert (murloc.attack, murloc.health, murloc.keywords) == (1 + 2 * k, 1 + 3 * k, ("taunt",))


@sampled("BG31_357")
def test_corpse_recycler(card, k):
    tavern = fight([*[dummy(0, 1, "taunt")] * 4, m(card, 0)], [killer()]).tavern
    assert -tavern.gold + tavern.sell(4).gold == 1 + k


@sampled("BG26_171")
def test_silent_swimmer(card, k):
    tavern = played(card, [dummy()]).play(0, 0)
    assert (tavern.stats[0], tavern.board[0].keywords) == ((1 + 3 * k, 1 + 4 * k), ("stealth",))
    assert (tavern.end_turn().stats[0], tavern.board[0].keywords, len(tavern.hand)) == ((1, 1), (), 1)


@sampled("BG25_520")
def test_leeching_felhound(card, k):
    tavern = Tavern(shop=[card]).buy()
    assert (tavern.gold, tavern.health) == (10, 27)


@sampled("BG30_120")
def test_ice_fisher(card, k):
    assert grown(Tavern([card], shop=[PUP, COIN]).buy().buy(), card) == (k * facts(PUP).tier,) * 2


@sampled("BG25_105")
def test_poetic_pen_pal(card, k):
    tavern = played(card, shop=[dummy(), BUDDY, BUDDY])
    assert [tavern.buy().gold for _ in range(3)] == [7, 7 - max(3 - 2 * k, 0), 4 - max(3 - 2 * k, 0)]


@sampled("BG20_203")
def test_prophet_of_the_boar(card, k):
    assert Tavern([card], hand=[dummy(), dummy(1, 1, "quilboar")]).play().play().held == {"Blood Gem": k}


@sampled("BG26_812")
def test_record_smuggler(card, k):
    extra = [Tavern([card, *[dummy(1, 1, "pirate")] * more]).end_turn().gold - 4 for more in (1, 2)]
    assert extra == [2 * k, 4 * k]


@sampled("BG26_888")
def test_operatic_belcher(card, k):
    board = dies_first(card, *[wall(9, "murloc")] * 3, wall(9)).after(1)
    assert sum("venomous" in one.keywords for one in board[:3]) == k and not board[3].keywords


@sampled("BG36_760")
def test_captain_cookie(card, k):
    assert dies_first(card).tavern.held == {"Chef's Choice": k}


@sampled("BG27_008")
def test_mechanized_gift_horse(card, k):
    assert sorted(dies_first(card).summoned) == [("Mechapony", k, k)] * 2 + [("Mechorse", 2 * k, 2 * k)] * 2


@sampled("BG30_929")
def test_slippery_slider(card, k):
    spells = [one for one in played(card).play().shop if facts(one).type == 42]
    assert [one.cost for one in spells] == [facts(spells[0]).cost, *(facts(one).cost - 1 for one in spells[1:])]
    assert len(spells) == 1 + k


@sampled("BG24_009")
def test_picky_eater(card, k):
    tavern = played(card, shop=[dummy(3, 5), COIN])
    assert (grown(tavern, card), names(tavern.shop)) == ((3 * k, 5 * k), ["Tavern Coin"])


@sampled("BG31_825")
def test_grace_farsail(card, k):
    taverns = played(card, option=0), played(card, option=1)
    extra = [[tavern.end_turn().gold - income for income in (4, 5, 6)] for tavern in taverns]
    assert extra == [[2 * k, 0, 0], [0, 4 * k, 0]]


@sampled("BG30_104")
def test_lucky_egg(card, k):
    tavern = played(card).choose()
    assert [(facts(one).is_golden, facts(one).tier) for one in tavern.board] == [(True, 2 + k)] and not tavern.hand


@sampled("BG26_969")
def test_low_flier(card, k):
    board = Tavern([card, dummy(3 * k - 1), dummy(3 * k)]).end_turn().board
    assert [one.attack for one in board] == [3 * k, 4 * k - 1, 3 * k]


@sampled("BG20_301")
def test_sun_bacon_relaxer(card, k):
    assert Tavern([card]).sell().held == {"Blood Gem": 2 * k}


@sampled("BG31_925")
def test_showy_cyclist(card, k):
    naga = [dies_first(card, wall(9, "naga"), counters={"spells_cast": cast}).after(1)[0] for cast in (2, 7)]
    assert stats(naga) == [(2 * k, 9 + k), (6 * k, 9 + 3 * k)]


@sampled("BGS_066")
def test_goldgrubber(card, k):
    # The golden form counts itself.
    assert grown(Tavern([card, gold(PUP), dummy()]).end_turn(), card) == (3 * k * k,) * 2


@sampled("BGS_021")
def test_mama_bear(card, k):
    assert Tavern([card], hand=[dummy(1, 1, "beast"), dummy()]).play().play().stats[1:] == [(1 + 6 * k,) * 2, (1, 1)]


@sampled("BG26_157")
def test_bristlebach(card, k):
    battle = fight([*[dummy(0, 1, "taunt")] * 2, m(card, 0), wall(9)], [killer()])
    assert stats(battle.after(2)) == [(2 * k, 12 * k), (0, 9)]


@sampled("BGS_009")
def test_lightfang_enforcer(card, k):
    board = Tavern([card, dummy(1, 1, "mech"), *[dummy(1, 1, "beast")] * 2, dummy()]).end_turn().stats
    assert [board[1], sorted(board[2:4]), board[4]] == [(1 + 4 * k,) * 2, [(1, 1), (1 + 4 * k,) * 2], (1, 1)]


@sampled("BG24_022")
def test_rendle_the_mistermind(card, k):
    held = Tavern([card], shop=[COIN, "BGS_009", PUP]).end_turn().held
    assert sorted(held) == ["Lightfang Enforcer", "Wolf Pup"][:k]


@sampled("BG36_510")
def test_vigilant_bristlemane(card, k):
    assert Tavern([card, dummy(), dummy()], hand=[GEM] * 2).play(0, 0).play(0, 2).stats[1:] == [(1 + k,) * 2, (2, 2)]


@sampled("BG30_105")
def test_indomitable_mount(card, k):
    beasts = [facts(step.card) for step in dies_first(card).seen("summon")[:3]]
    assert [(one.tier, "beast" in one.tribes, one.is_golden) for one in beasts] == [(t, True, k > 1) for t in (2, 3, 4)]


@sampled("BGS_044")
def test_imp_mama(card, k):
    _, *demons = fight([m(card, 0)], [dummy(1, 99), wall()]).after(1)
    assert [("demon" in facts(one).tribes, "taunt" in one.keywords) for one in demons] == [(True, True)] * k


@sampled("BG30_119")
def test_sky_pirate_flagbearer(card, k):
    battle = fight([dummy(0, 1, "pirate", "taunt"), m(card, 0), wall(1)], [killer()])
    scallywags = [facts(step.card) for step in battle.seen("summon") if facts(step.card).name == "Scallywag"]
    assert [one.is_golden for one in scallywags] == [k > 1]


@sampled("BG20_303")
def test_charlga(card, k):
    tavern = Tavern([card, dummy(), dummy()]).end_turn()
    assert grown(tavern, card) == (0, 0) and tavern.stats[1:] == [(1 + 2 * k,) * 2] * 2


@sampled("BG28_740")
def test_augmented_laborer(card, k):
    hand = fight([*[dummy(0, 1, "taunt")] * 4, m(card, 0)], [killer()]).tavern.hand
    assert [(facts(one).tribes, bool(facts(one).tag(849))) for one in hand] == [(("demon", "mech"), True)] * k


@sampled("BG28_635")
def test_whirling_lass_o_matic(card, k):
    assert [facts(one).type for one in fight([card], [wall(1)]).tavern.hand] == [42] * k


def test_the_sample_is_derived(with_sample):
    assert [with_sample.fidelity(card) for card in SAMPLE] == ["derived"] * 40
