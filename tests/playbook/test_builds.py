"""Mining builds, naming the likeliest, and pinning one."""

import random

import pytest
from msgspec.structs import replace

from daemon import State
from daemon.broadcast import Broadcast
from daemon.coach import Coach
from daemon.night import studying
from daemon.playbooks import playbook_of
from ledger import Ledger
from ledger.playbook_events import BuildsMined
from policy import Advisor
from policy.model import Model
from policy.playbook import Playbook, decode_playbook, encode_playbook
from policy.playbook.builds import builds_for
from policy.playbook.builds.games import Run, play_runs
from policy.playbook.builds.mining import builds_of
from sim import Action, Card, Game, Rival, Side, TapsterError, View, default_rules
from tests.cards.sandbox import dummy, side

TYPES = ("beast", "demon", "dragon", "mech", "undead")


def minions(tribe, *tiers):
    return [card.id for card in default_rules().minions([tribe]) if card.tribes == (tribe,) and card.tier in tiers]


def planted():
    """Two builds of Mechs and one of Beasts, each with its key card, its early card and its place."""
    mechs, early = minions("mech", 4, 5, 6), minions("mech", 3)
    beasts = minions("beast", 4, 5, 6)
    return [
        ("mech", mechs[:2], early[0], 2),
        ("mech", mechs[2:4], early[1], 6),
        ("beast", beasts[:2], minions("beast", 3)[0], 4),
    ]


@pytest.fixture(scope="module")
def runs():
    rng, made, builds = random.Random(0), [], planted()
    filler = {tribe: minions(tribe, 1, 2) for tribe in TYPES}
    for number in range(150):
        tribe, core, early, place = builds[number % 3]
        cards = {turn: [*([early] if turn < 7 else core), *rng.choices(filler[tribe], k=2)] for turn in range(5, 12)}
        sides = {turn: Side(board=tuple(Card(card=card) for card in own)) for turn, own in cards.items()}
        made.append(Run(number, TYPES, sides, place, False))
    return made


@pytest.fixture(scope="module")
def mined(runs):
    return builds_of(runs, default_rules(), "model")


def test_planted_builds_are_found_with_their_cards_turn_and_place(mined):
    found = {frozenset(card.of for card in build.core if card.share == 1): build for build in mined.builds}
    assert len(mined.builds) == 3
    for tribe, core, early, place in planted():
        build = found[frozenset(core)]
        assert (build.tribe, build.place, build.commit_turn, build.enablers[0].of) == (tribe, place, 7, early)
        assert build.name.startswith(tuple(map(default_rules().catalog.name, core)))
    assert (mined.accuracy.seats, mined.accuracy.first) == (30, 1) and mined.accuracy.commonest < 0.5


def table(board, **fields):
    rivals = tuple(Rival(seat=seat) for seat in range(1, 8))
    view = View(
        **{"turn": 8, "phase": "recruit", "us": side(board, tier=5), "rivals": rivals, "tribes": TYPES, **fields}
    )
    return replace(view, legal=Game.from_view(view).legal(0))


def test_the_advice_names_the_likeliest_builds_of_this_lobby_and_what_is_missing(mined):
    _, (had, lacked), _, _ = planted()[2]
    advisor = Advisor(effort=0.02, playbook=decode_playbook(encode_playbook(Playbook(builds=(mined,))), "book"))
    first, second = advisor.advise(table([Card(card=had)])).builds
    assert first.name.endswith("Beasts") and first.missing[0] == lacked and first.chance > second.chance
    without_beasts = advisor.advise(table([Card(card=had)], tribes=("murloc", *TYPES[1:]))).builds
    assert [build.name.split()[-1] for build in without_beasts] == ["Mechs", "Mechs"]


def test_the_plan_names_the_likeliest_build_holds_it_for_the_turn_and_says_when_it_changes(mined):
    (_, (mech, _), _, _), _, (_, (beast, _), _, _) = planted()
    advisor, heroes = Advisor(effort=0.02, playbook=Playbook(builds=(mined,))), Game(1).view(0).choice.cards
    rivals = tuple(Rival(seat=seat, hero=heroes[1].card) for seat in range(1, 8))

    def guidance(card, turn):
        view = table([Card(card=card)], turn=turn, rivals=rivals)
        told = advisor.advise(replace(view, us=replace(view.us, hero=heroes[0].card))).playbook
        return told.skill.split()[-1], told.replanned

    assert [guidance(beast, 8), guidance(mech, 8)] == [("Beasts", False)] * 2
    assert [guidance(mech, 9), guidance(mech, 10)] == [("Mechs", True), ("Mechs", False)]
    assert advisor.advise(Game(1).view(0)).playbook.plan[0] in {build.name for build in mined.builds}


def test_a_pinned_build_bends_the_advice_at_once_says_its_cost_and_ends_with_the_match(mined, monkeypatch):
    # Strong enough to overrule any model.
    monkeypatch.setattr("policy.playbook.builds.advising._CORE_PULL", 30)
    build = next(build for build in mined.builds if build.tribe == "beast")
    view = table([], gold=3, shop=(dummy(200, 200), Card(card=build.core[0].of)))
    broadcast = Broadcast(State())
    coach = Coach(broadcast, Advisor(effort=0.05, playbook=Playbook(builds=(mined,))))
    with pytest.raises(TapsterError, match="once a match has begun"):
        coach.pin(build.name)
    coach.see(view)
    assert coach.suggest().advice.suggestions[0].action == Action(kind="buy", index=0)
    with pytest.raises(TapsterError, match="no build named 'Pandas'"):
        coach.pin("Pandas")
    coach.pin(build.name)
    advice = coach.suggest().advice
    assert advice.suggestions[0].action == Action(kind="buy", index=1)
    assert advice.builds[0].name == build.name and advice.builds[0].pinned_cost > 0.1
    assert f"plays for {build.name}, at a cost of {advice.builds[0].pinned_cost:.2f} places" in advice.why[0]
    coach.see(replace(view, turn=7), pinned_build=None)
    assert broadcast.state.pinned_build is None
    assert coach.suggest().advice.builds[0].pinned_cost is None
    coach.see(None)


@pytest.mark.parametrize("season", [14, 15])
def test_each_season_ships_builds_of_its_own_pool(season):
    rules = default_rules().in_season(season)
    builds = builds_for((), rules).builds
    assert len({build.name for build in builds}) == len(builds) >= 10
    assert {card.of for build in builds for card in build.core} <= set(rules.shop_pool())


def test_self_play_gives_every_seat_its_boards():
    runs = play_runs(Model(), default_rules(), 1)
    assert sorted(run.place for run in runs) == list(range(1, 9)) and sum(run.is_biased for run in runs) == 2
    assert all(run.sides[run.last_turn].board for run in runs)


def test_the_night_mines_anew_only_for_another_model(home, runs, monkeypatch):
    monkeypatch.setattr(Model, "fingerprint", "promoted")
    monkeypatch.setattr(studying, "_LEAST_MINING_SECONDS", -60)
    monkeypatch.setattr(studying, "play_runs", lambda *_: runs)
    with Ledger(home) as ledger:
        for _ in range(2):
            studying.study_playbook(ledger, 0)
        (event,) = ledger.read(BuildsMined)
        in_use = builds_for(playbook_of(ledger).builds, default_rules())
    assert in_use.model == "promoted" and event.builds == tuple(build.name for build in in_use.builds)
