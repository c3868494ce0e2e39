from sim.cards.core import BLOOD_GEM
from sim.cards.quests import goals
from sim.cards.quests.arrival_rewards import COIN_POUCH_OF_8, PERPETUAL_INCANTATION
from sim.cards.quests.combat_rewards import STAFF_OF_ORIGINATION
from sim.language import has
from tests.cards.sandbox import Tavern, dummy, ids, killer, m, shop, wall


def _on(quest, board=(), *, goal=2, reward=STAFF_OF_ORIGINATION, memory=None, **setting):
    return Tavern(board, effects=[m(quest, numbers=(goal,), held=(m(reward),), memory=memory or {})], **setting)


def _done(tavern):
    return ids(tavern.effects) == [STAFF_OF_ORIGINATION.id]


def _takes(times, move):
    """Whether the Quest is done after that many moves, and no sooner."""
    return [_done(move()) for _ in range(times)] == [False] * (times - 1) + [True]


def test_track_the_footprints():
    assert _takes(2, _on(goals.TRACK_THE_FOOTPRINTS).refresh)


def test_assemble_a_lineup():
    assert _takes(2, _on(goals.ASSEMBLE_A_LINEUP, hand=[dummy()] * 2).play)


def test_unmask_the_culprit():
    assert _takes(2, _on(goals.UNMASK_THE_CULPRIT).end_turn)
    assert not _done(_on(goals.UNMASK_THE_CULPRIT, [dummy()]).end_turn(2))


def test_find_the_murder_weapon():
    tavern = _on(goals.FIND_THE_MURDER_WEAPON, [dummy()], hand=[BLOOD_GEM] * 3, shop=[dummy()]).play(0, shop(0))
    assert _takes(2, lambda: tavern.play(0, 0))


def test_reenact_the_murder():
    assert _takes(2, _on(goals.REENACT_THE_MURDER, [dummy()], enemy=[killer()]).end_turn)


def test_sort_it_all_out():
    assert _takes(2, _on(goals.SORT_IT_ALL_OUT, [dummy(1), dummy(1), dummy(2)]).end_turn)
    assert not _done(_on(goals.SORT_IT_ALL_OUT, [dummy(1), dummy(3), dummy(2)]).end_turn(2))


def test_follow_the_money():
    assert _takes(2, _on(goals.FOLLOW_THE_MONEY, goal=5, shop=[dummy()] * 2).buy)


def test_unlikely_duo():
    offers = [dummy(1, 1, "beast"), dummy(1, 1, "demon"), dummy(1, 1, "mech")]
    assert _takes(3, _on(goals.UNLIKELY_DUO, memory={"n7": has.BEAST.plus(has.MECH).mask}, shop=offers).buy)


def test_cry_for_help():
    assert _takes(3, _on(goals.CRY_FOR_HELP, hand=["BG20_100", dummy(), "BG20_100"]).play)


def test_invite_the_guests():
    assert _takes(3, _on(goals.INVITE_THE_GUESTS, shop=[dummy(), "BG28_810", dummy()]).buy)


def test_dust_for_prints():
    assert _takes(2, _on(goals.DUST_FOR_PRINTS, shop=[dummy(), "BG28_810"]).buy)


def test_witness_protection():
    assert _takes(2, _on(goals.WITNESS_PROTECTION, [wall(1, "taunt"), wall(1)], enemy=[killer()]).end_turn)


def test_exhume_the_bones():
    assert _takes(2, _on(goals.EXHUME_THE_BONES, ["BG28_300"], enemy=[killer()]).end_turn)


def test_hire_an_investigator():
    assert _takes(3, _on(goals.HIRE_AN_INVESTIGATOR, gold=0).end_turn)


def test_crack_the_case():
    assert _takes(2, _on(goals.CRACK_THE_CASE, [dummy()], enemy=[wall(1)]).end_turn)


def test_burn_the_evidence():
    assert _takes(2, _on(goals.BURN_THE_EVIDENCE, [dummy()] * 2).sell)


def test_pressure_the_authorities():
    assert _takes(2, _on(goals.PRESSURE_THE_AUTHORITIES, goal=28, hand=[dummy(27), dummy(1)]).play)


def test_round_up_the_suspects():
    assert _takes(2, _on(goals.ROUND_UP_THE_SUSPECTS, [dummy()], enemy=[wall(1)]).end_turn)


def test_fill_the_cauldron():
    tavern = _on(goals.FILL_THE_CAULDRON, [dummy()], hand=[BLOOD_GEM] * 2)
    assert _takes(2, lambda: tavern.play(0, 0))


def test_an_endless_reward_restarts_its_quest():
    assert _on(goals.TRACK_THE_FOOTPRINTS, reward=PERPETUAL_INCANTATION).refresh(5).counter("spell_health") == 2


def test_a_goal_that_stays_met_earns_an_endless_reward_once():
    hand = [dummy(28), dummy(1)]
    tavern = _on(goals.PRESSURE_THE_AUTHORITIES, goal=28, reward=PERPETUAL_INCANTATION, hand=hand).play().play()
    assert (tavern.counter("spell_health"), tavern.effects) == (1, [])


def test_a_spell_as_reward_goes_to_the_hand():
    tavern = _on(goals.TRACK_THE_FOOTPRINTS, reward=COIN_POUCH_OF_8).refresh(4)
    assert (ids(tavern.hand), tavern.effects) == ([COIN_POUCH_OF_8.id], [])
