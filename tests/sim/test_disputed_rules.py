"""The rules of docs/rules.md that concern the shop and the Deity. A setting is tested both ways."""

import pytest

import sim
from sim import Rules, Scene
from sim.replay import Replayer
from tests.cards import sandbox
from tests.cards.sandbox import Tavern, dummy, ids, killer, m, side, stats

BALINDA, BUTCHERING = "BG35_883", "BG28_604"
CTHUN = "BGFYM_000"
EASTERLY_WINDS = "BG34_444"
FODDER, LABORATORY_ASSISTANT = "BG35_150t", "BG35_150"
LOCKBOX, MANGLED_BANDIT = "BG36_520t", "BG28_582"
RED_VOLUMIZER, INTERPRETER = "BG34_170t", "BG31_177"


@pytest.fixture
def switch(monkeypatch):
    """Sets a switch for the sandbox, and gives those rules."""

    def rules(name, on):
        monkeypatch.setattr(sandbox, "rules", Rules(rulings=[f"settings.{name} = {str(on).lower()}"]))
        return sandbox.rules

    return rules


def test_a_waiting_fodder_feeds_the_first_demon_to_be_played():
    tavern = Tavern(hand=[dummy(), dummy(1, 1, "demon")], shop=[FODDER]).play()
    assert ids(tavern.shop) == [FODDER]
    assert tavern.play().stats == [(1, 1), (3, 3)]
    assert len(tavern.shop) == 1 and ids(tavern.shop) != [FODDER]


@pytest.mark.parametrize(("on", "fed"), [(False, 0), (True, 2)])
def test_turn_start_spends_fodder(switch, on, fed):
    switch("turn_start_spends_fodder", on)
    assert Tavern(hand=[LABORATORY_ASSISTANT]).play().end_turn().stats == [(3 + fed, 4 + fed)]
    assert Tavern([dummy(1, 1, "demon")], counters={"fodder": 1}).end_turn().stats == [(1 + fed, 1 + fed)]


def test_stacked_easterly_winds_go_to_one_minion():
    for seed in range(5):
        shop = Tavern(hand=[EASTERLY_WINDS] * 2, seed=seed).play().play().refresh().shop
        gains = [card.attack - sandbox.facts(card).attack for card in shop if card.health]
        assert sorted(gains) == [0, 0, 18]


def test_a_magnetic_mech_takes_spark_snappers_satellite_along():
    tavern = Tavern(["BG36_506", "BG36_851"], hand=["BG26_146"]).activate(0)
    attack, health = tavern.stats[0]
    # Drone Duplicator doubles the 2/2 Lullabot and its 2/3 Satellite.
    assert tavern.play(0, 0).stats[0] == (attack + 8, health + 10)


@pytest.mark.parametrize(("on", "improved"), [(False, 6), (True, 9)])
def test_triples_sum_improvements(switch, on, improved):
    switch("triples_sum_improvements", on)
    leviathan = "BG35_602"
    first, *rest = sandbox.facts(leviathan).numbers
    tavern = Tavern([m(leviathan, numbers=(first + more, *rest)) for more in (3, 6)], shop=[leviathan]).buy()
    assert tavern.hand[0].numbers[0] == sandbox.facts(sandbox.gold(leviathan)).numbers[0] + improved


@pytest.mark.parametrize(("on", "casts"), [(False, 1), (True, 2)])
def test_spells_repeat_without_target(switch, on, casts):
    switch("spells_repeat_without_target", on)
    tavern = Tavern([dummy(1, 1, "undead"), BALINDA], hand=[BUTCHERING]).play(0, 0)
    assert (tavern.counter("undead_attack"), tavern.counter("spells_cast")) == (8 * casts, casts)


@pytest.mark.parametrize("on", [False, True])
def test_lockbox_can_be_discarded(switch, on):
    switch("lockbox_can_be_discarded", on)
    assert Tavern([MANGLED_BANDIT], hand=[LOCKBOX]).can("activate") == on


@pytest.mark.parametrize("on", [False, True])
def test_kelp_keeper_discovers(switch, on):
    switch("kelp_keeper_discovers", on)
    tavern = Tavern(["BG36_701", "BG28_550"]).activate(0, 1)  # On Rodeo Performer
    assert (tavern.choice is not None, len(tavern.hand)) == (on, not on)


@pytest.mark.parametrize(("on", "attack"), [(False, 2), (True, 7)])
def test_barrage_takes_gem_bonus(switch, on, attack):
    switch("barrage_takes_gem_bonus", on)
    assert Tavern(hand=["BG34_689"], counters={"gem_attack": 5}).play().counter("barrage_attack") == attack


@pytest.mark.parametrize(("on", "least", "most"), [(True, 0.2, 0.5), (False, 0.75, 1.3)])
def test_volumizers_share_copies(switch, on, least, most):
    switch("volumizers_share_copies", on)
    seen = []
    for seed in range(40):
        tavern = Tavern(tier=2, gold=60, seed=seed, tribes=("mech", "beast", "demon", "dragon", "pirate"))
        seen += [card for _ in range(60) for card in ids(tavern.refresh().shop)]
    assert least < seen.count(RED_VOLUMIZER) / seen.count(INTERPRETER) < most


@pytest.mark.parametrize(("on", "left"), [(False, [(1, 7)]), (True, [(1, 7), (2, 1)])])
def test_jar_of_gems_saves_dying(switch, on, left):
    switch("jar_of_gems_saves_dying", on)
    us = [dummy(1, 9, "taunt"), dummy(1, 1, "quilboar")]
    assert stats(sandbox.fight(us, [dummy(1, 99)], trinkets=["BG30_MagicItem_546"]).after(3)) == left


def summons(us, rules):
    steps = sim.watch(Scene(us=us, them=side([killer()])), 0, rules).steps
    return [step.card for step in steps if step.kind == "summon"]


@pytest.mark.parametrize("on", [False, True])
def test_ghost_deity_awakens(switch, on):
    ghost = side([dummy(1, 1, "aberration")] * 4, deity=CTHUN, health=0)
    assert summons(ghost, switch("ghost_deity_awakens", on)) == [CTHUN] * on


def test_cthun_splits_its_stats_evenly():
    us = side([*[dummy(1, 1, "aberration", "taunt")] * 4, *[sandbox.wall(1)] * 3], deity=m(CTHUN, 10, 9))
    for seed in range(10):
        steps = sim.watch(Scene(us=us, them=side([killer()])), seed).steps
        assert sorted(tuple(step.values) for step in steps if step.kind == "buff") == [(3, 3), (3, 3), (4, 3)]


@pytest.mark.parametrize(("patch", "boards"), [("36.6.3", [(0, 7), (0, 7)]), ("37.2", [(0, 10), (0, 10)])])
def test_since_season_15_what_waits_for_space_comes_after_start_of_combat(patch, boards):
    vanndar = side([m("BG36_620", 0, 10)], powers=["BG22_HERO_003p"])  # Boom-in-a-Box: 3 damage to all others
    steps = sim.watch(Scene(us=vanndar, them=side([sandbox.wall()]), turn=7), 0, Rules(patch=patch)).steps
    assert next(stats(step.boards[0]) for step in steps if step.boards) == boards


def test_replay_can_try_a_setting_that_a_definition_reads():
    view = Tavern([MANGLED_BANDIT], hand=[LOCKBOX]).view
    for on in (False, True):
        shopper = Replayer(sandbox.rules, settings={"lockbox_can_be_discarded": on}).shopper(view)
        assert any(action.kind == "activate" for action in shopper.legal()) == on
