"""Skills, the plan, and the stance that they give a turn."""

import numpy as np
import pytest
from msgspec.structs import replace

from policy.playbook import decode_playbook, encode_playbook, starting_playbook
from policy.playbook.adapters import (
    ACTED,
    BLANK_ACTOR,
    BLANK_PICKER,
    NOISE,
    Act,
    SkillChoice,
    advantages,
    grpo,
    softmax,
)
from policy.playbook.guide import Guide
from policy.playbook.readings import LEVERS, Trace
from policy.playbook.segments import segments_of
from policy.playbook.skills import Bank
from sim import TapsterError
from tests.playbook.making import forked_book, segment, turn

LOBBY = ("A", "beast", "mech")


def curated(bank, *groups):
    bank, log = bank.curated([segment(*effects) for count, *effects in groups for _ in range(count)])
    return bank, [operation for operation, _ in log]


def contracts(bank):
    return {skill.name: skill.contract for skill in bank.skills}


def test_a_game_is_cut_where_predicates_flip_and_the_intent_changes():
    turns = [
        turn(1, ["buy"]),
        turn(2, ["upgrade"]),
        turn(3, ["buy"], tier=2, pairs=1),
        turn(4, ["buy"], tier=2, pairs=1, minions=2),
        turn(5, ["refresh"], tier=2, minions=4, beast=3),
    ]
    found = [(one.turn, one.length, one.effects, one.intent) for one in segments_of(Trace(turns, 3))]
    assert found == [(1, 2, ("+tier 2", "+a pair"), "level"), (3, 2, ("+3 Beasts", "+4 minions", "-a pair"), "build")]


def test_a_skill_needs_support_and_keeps_only_what_its_instances_agree_on():
    bank, log = curated(Bank(), (6, "+tier 3", "+4 minions"), (2, "+tier 3", "+4 minions", "+a pair"))
    assert not bank.skills and not log
    bank, log = curated(bank, (2, "+tier 3"))
    assert contracts(bank) == {"Reach tier 3 and widen the board": ("+tier 3", "+4 minions")}
    assert log == ["materialised"] and not bank.buffer


def test_a_contract_is_refined_split_merged_and_retired():
    bank, _ = curated(Bank(), (10, "+tier 3"), (10, "+3 Mechs"))
    bank, log = curated(bank, (30, "+3 Mechs", "+4 minions"))
    assert log == ["refined"] and contracts(bank)["Gather Mechs and widen the board"] == ("+3 Mechs", "+4 minions")
    bank, log = curated(bank, (12, "+tier 3"), (12, "+tier 3", "+a pair"))
    assert log == ["split"] and {"Reach tier 3", "Reach tier 3 and hold a pair"} <= set(contracts(bank))
    twin = replace(bank.skills[0], id="s99", uses=1)
    merged, log = curated(replace(bank, skills=(*bank.skills, twin)))
    assert log == ["merged"] and contracts(merged) == contracts(bank)
    unused = tuple(replace(skill, share=0.0011) for skill in bank.skills)
    bank, log = curated(replace(bank, skills=unused), (2000, "+tier 3"))
    assert log == ["retired"] * 2 and list(contracts(bank)) == ["Reach tier 3"]


@pytest.mark.parametrize(
    ("context", "second"),
    [(LOBBY, "Gather Beasts"), (("B", "beast", "mech"), "Gather Mechs"), (("A", "mech"), "Gather Mechs")],
)
def test_the_plan_takes_the_way_that_went_well_in_like_games(context, second):
    assert [skill.name for skill in Guide(forked_book()).preplay(context)] == ["Reach tier 2", second]


def test_a_game_that_leaves_the_plan_gets_a_new_one():
    guide = Guide(forked_book())
    first = guide.stance(None, turn(1, context=LOBBY))
    assert (first.skill.name, first.plan[0].name, first.replanned) == ("Reach tier 2", "Gather Beasts", False)
    kept = guide.stance(first, turn(3, context=LOBBY, tier=2))
    assert (kept.skill.name, kept.replanned) == ("Gather Beasts", False)
    left = guide.stance(first, turn(3, context=LOBBY, tier=2, mech=2))
    assert (left.skill.name, left.replanned) == ("Gather Mechs", True)


def test_an_unfinished_skill_is_dropped_only_for_a_much_better_one():
    guide = Guide(forked_book())
    going = guide.stance(None, turn(3, context=LOBBY, tier=2, beast=1))._replace(plan=())
    assert guide.stance(None, turn(4, context=LOBBY, tier=2, mech=1)).skill.name == "Gather Mechs"
    assert guide.stance(going, turn(4, context=LOBBY, tier=2, mech=1)).skill.name == "Gather Beasts"
    switched = guide.stance(going, turn(4, context=LOBBY, tier=2, mech=2.9))
    assert switched.skill.name == "Gather Mechs" and switched.switched


@pytest.mark.parametrize("part", ["skills", "plan", "beliefs"])
def test_a_part_without_weight_explains_but_does_not_lean(part):
    now = turn(1, context=LOBBY, risk=0.3)
    plain, weighted = (Guide(forked_book(weighted=parts)).stance(None, now) for parts in ((), (part,)))
    assert plain.skill and plain.plan and not plain.all_biases()
    assert any(biased.weight > 0 for biased in weighted.all_biases())


def test_a_turn_is_credited_against_the_same_turn_of_its_group():
    good, bad = advantages([[0, 1, 0], [0, -1]])
    assert good == pytest.approx([0.6, 1, 0]) and bad == pytest.approx([-0.6, -1])


def test_grpo_teaches_the_actor_what_pays_and_when():
    chance, actor = np.random.default_rng(0), BLANK_ACTOR
    assert not actor.matrix().any()
    for _ in range(4):
        samples, matrix = [], actor.matrix()
        for _ in range(400):
            inputs, noise = np.zeros(matrix.shape[1]), chance.normal(0, NOISE, len(ACTED))
            inputs[:2] = 1, chance.normal()
            samples.append((Act(inputs, matrix @ inputs + noise, noise), noise[0] - noise[1] * inputs[1]))
        actor = grpo(actor, samples)
    learned = actor.matrix()[:, :2]
    assert learned[0, 0] > 0.5 and learned[1, 1] < -0.5 and np.abs(learned[2:]).max() < 0.4


def test_grpo_teaches_the_picker_the_better_skill():
    inputs, skills = np.eye(len(BLANK_PICKER.down[0]))[0], np.eye(2, len(LEVERS))
    picker = grpo(BLANK_PICKER, [(SkillChoice(inputs, skills, np.zeros(2), n % 2), n % 2 - 0.5) for n in range(200)])
    assert softmax(skills @ picker.matrix() @ inputs)[1] > 0.6


def test_the_starting_playbook_is_whole():
    book = starting_playbook()
    assert 12 <= len({skill.name for skill in book.bank.skills}) == len(book.bank.skills) <= 80
    assert len(Guide(book).preplay(())) >= 3 and all(verdict.fresh.low > 0 for verdict in book.lessons)
    assert all(book.trials[part].places > 0 for part in book.weighted)


def test_a_stored_playbook_reads_back_and_a_strange_one_is_refused():
    assert decode_playbook(encode_playbook(forked_book()), "it") == forked_book()
    with pytest.raises(TapsterError, match="newer release"):
        decode_playbook(encode_playbook(forked_book(format=2)), "it")
    with pytest.raises(TapsterError, match="it is not a playbook"):
        decode_playbook(b"words", "it")
