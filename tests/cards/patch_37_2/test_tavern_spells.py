from sim.cards.patch_37_2 import tavern_spells as c
from sim.cards.spells.buffs import POINTY_ARROW
from tests.cards.sandbox import dummy, killer, stats
from tests.cards.spells.casting import BONUS, cast


def _check_invocation(spell, size, keyword):
    tavern = cast(spell, [dummy(1, 1, "elemental")], 0, counters=BONUS)
    assert tavern.stats == [(11 + size, 21 + size)] and tavern.board[0].keywords == (keyword,)
    assert tavern.end_turn().stats == [(11 + size, 21 + size)] and not tavern.board[0].keywords
    other = cast(spell, target=0)
    assert other.stats == [(1 + size, 1 + size)] and not other.board[0].keywords


def test_invocation_of_earth():
    _check_invocation(c.INVOCATION_OF_EARTH, 3, "taunt")


def test_invocation_of_fire():
    _check_invocation(c.INVOCATION_OF_FIRE, 4, "reborn")


def test_invocation_of_air():
    _check_invocation(c.INVOCATION_OF_AIR, 5, "windfury")


def test_invocation_of_water():
    _check_invocation(c.INVOCATION_OF_WATER, 6, "divine_shield")


def test_command_the_elements():
    assert cast(c.COMMAND_THE_ELEMENTS).held == {f"Invocation of {one}": 1 for one in ("Earth", "Fire", "Air", "Water")}


def test_deepwater_clan():
    murloc = dummy(1, 1, "murloc")
    assert cast(c.DEEPWATER_CLAN, [murloc, murloc, dummy()], 0).stats == [(5, 5), (3, 3), (1, 1)]


def test_sanctify():
    assert cast(c.SANCTIFY, [dummy(1, 1, "divine_shield"), dummy()]).stats == [(5, 1), (1, 1)]


def test_goldrinns_blessing():
    tavern = cast(c.GOLDRINNS_BLESSING, [dummy(1, 1, "beast"), dummy()], shop=["BG_CFM_315"], counters=BONUS)
    assert stats(tavern.shop) == [(12, 22)] and tavern.end_turn().stats == [(12, 22), (1, 1)]


def test_echoing_roar():
    tavern = cast(c.ECHOING_ROAR, target=0)
    assert tavern.stats == [(1, 1)] and tavern.end_turn(2).stats == [(7, 7)]


def test_dragonstorm():
    assert cast(c.DRAGONSTORM, [dummy(1, 1, "dragon"), dummy()], counters=BONUS).end_turn(2).stats == [(5, 5), (1, 1)]


def test_unholy_ritual():
    tavern = cast(c.UNHOLY_RITUAL, [dummy(1, 1, "undead")], 0, enemy=[killer()], counters=BONUS)
    assert [tavern.fight().summoned for _ in range(2)] == [[("Skeleton", 1, 1)] * 2] * 2


def test_tumultuous_growth():
    taverns = [cast(c.TUMULTUOUS_GROWTH, [dummy(), dummy()], 1, seed=seed) for seed in range(10)]
    assert {tavern.counter("tavern_spells_cast") for tavern in taverns} == {3}
    assert {tavern.stats[0] for tavern in taverns} == {(1, 1)} and any(tavern.stats[1] > (1, 1) for tavern in taverns)


def test_pointy_arrow__in_season_15():
    assert cast(POINTY_ARROW, target=0).stats == [(5, 1)]
