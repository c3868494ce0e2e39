"""The kernel's replay, on frames taken from its own fights and then falsified."""

import pytest
from msgspec.structs import replace

import sim
from sim import Action, Card, Scene, Side, TapsterError, View
from sim.replay import Frame, PrintedCard, Replayer

GOLEM, KABOOM, SELFLESS, RIDER = "BG30_MagicItem_442t", "BG_BOT_606", "BG_OG_221", "BG25_001"


def golem(attack, health, *keywords):
    return Card(card=GOLEM, attack=attack, health=health, keywords=keywords)


CHANCY = Scene(
    us=Side(board=(Card(card=KABOOM), Card(card=SELFLESS), Card(card=KABOOM), golem(3, 9), Card(card=RIDER))),
    them=Side(board=(Card(card=SELFLESS), golem(4, 11), Card(card=KABOOM), golem(2, 13), golem(5, 6))),
)


def film(scene, seed):
    bout, frames = sim.watch(scene, seed), []
    for step in (step for step in bout.steps if step.before):
        ours, theirs = step.before[::-1] if step.seat else step.before
        figures = {"side": step.seat, "attacker": step.values[0], "target": step.values[1]}
        frames.append(Frame(rows={"board": ours, "enemy": theirs}, figures=figures))
    ours, theirs = [step.boards for step in bout.steps if step.boards][-1]
    figures = {"result": {"win": 1, "tie": 0, "loss": -1}[bout.result], "damage": bout.damage}
    return [*frames, Frame(rows={"board": ours, "enemy": theirs}, figures=figures)]


@pytest.fixture
def replayer():
    return Replayer(sim.default_rules())


def test_every_way_that_a_fight_can_go_replays(replayer):
    films = [film(CHANCY, seed) for seed in range(30)]
    assert len({str(frames) for frames in films}) > 25
    assert [replayer.fight(CHANCY, frames) for frames in films] == [None] * 30


def test_stats_split_at_random_are_found(replayer):
    aberrations = tuple(replace(golem(1, 1), memory={"aberration": 1}) for _ in range(4))
    us = Side(
        board=(*aberrations, golem(0, 50), golem(0, 60), golem(0, 70)),
        deity=Card(card="BGFYM_000", attack=20, health=20),
    )
    scene = Scene(us=us, them=Side(board=(golem(1, 500),)))
    frames = film(scene, 3)
    assert any(card.card == "BGFYM_000" for frame in frames for card in frame.rows["board"])
    assert replayer.fight(scene, frames) is None


def test_the_first_wrong_frame_is_the_miss(replayer):
    frames = film(CHANCY, 1)
    first, *rest = frames[3].rows["enemy"]
    frames[3] = replace(frames[3], rows={**frames[3].rows, "enemy": (replace(first, attack=99), *rest)})
    miss = replayer.fight(CHANCY, frames)
    assert miss.step == 3 and miss.actual.rows["enemy"][0].attack == first.attack


def test_a_target_behind_a_taunt_is_not_forced(replayer):
    them = Side(board=(golem(0, 1), golem(0, 1, "taunt")))
    scene = Scene(us=Side(board=(golem(1, 1),) * 3), them=them)
    frames = film(scene, 0)
    frames[0] = replace(frames[0], figures={**frames[0].figures, "target": 0})
    miss = replayer.fight(scene, frames)
    assert (miss.step, miss.actual.figures["target"]) == (0, 1)


def test_a_fight_that_ends_sooner_or_deals_more_misses(replayer):
    frames = film(CHANCY, 2)
    assert replayer.fight(CHANCY, [*frames[:-2], frames[-1]]).step == len(frames) - 2
    last = replace(frames[-1], figures={**frames[-1].figures, "damage": 99})
    assert replayer.fight(CHANCY, [*frames[:-1], last]).step == len(frames) - 1


def refreshed_to(replayer, *cards):
    shopper = replayer.shopper(View(turn=1, phase="recruit", us=Side(board=()), gold=3))
    after = Frame(rows={"shop": tuple(Card(card=card) for card in cards)}, figures={"gold": 2}, made=cards)
    return shopper.step(Action(kind="refresh"), after)


def test_a_shop_deals_the_logged_cards_only_if_it_could(replayer):
    rules = sim.default_rules()
    by_tier = {(rules.facts(card).tier, rules.facts(card).health > 0): card for card in rules.shop_pool()}
    minion, spell, too_high = by_tier[1, True], by_tier[1, False], by_tier[2, True]
    assert refreshed_to(replayer, minion, RIDER, minion, spell) is None
    assert refreshed_to(replayer, minion, too_high, minion, spell)
    assert refreshed_to(replayer, minion, "NEW_001", minion, spell)
    newer = Replayer(rules, [PrintedCard(card="NEW_001", minion=True, tier=1, attack=2, health=2, pooled=True)])
    assert refreshed_to(newer, minion, "NEW_001", minion, spell) is None


def test_an_illegal_move_is_refused(replayer):
    shopper = replayer.shopper(View(turn=1, phase="recruit", us=Side(board=())))
    with pytest.raises(TapsterError, match="not legal"):
        shopper.step(Action(kind="refresh"), Frame(rows={}, figures={}))
