"""The demo's log, read back by the real reader, against the simulator that wrote it."""

import pytest
from msgspec.structs import replace

from controller import LogReader, import_paths
from daemon.demo import SEAT, logged_match, paced_demo
from daemon.demo.comparing import differences, side_differences
from ledger import Ledger
from sim import Action, Advice, Game, Rules, Suggestion, catalog


def cards(row):
    facts = [catalog()[card.card] for card in row]
    return [
        (c.card, f.attack if c.attack is None else c.attack, f.health if c.health is None else c.health)
        for c, f in zip(row, facts, strict=True)
    ]


def essence(view):
    legal = set(view.legal)
    choice = view.choice and [card.card for card in view.choice.cards]
    if view.phase == "hero_pick":
        return {"phase": view.phase, "choice": choice, "legal": legal}
    return {
        "phase": view.phase,
        "choice": choice,
        "legal": legal,
        "turn": view.turn,
        "gold": view.gold,
        "tier": view.us.tier,
        "health": (view.us.health, view.us.armor),
        "costs": (view.refresh_cost, view.upgrade_cost),
        "shop": cards(view.shop),
        "board": cards(view.us.board),
        "hand": cards(view.us.hand),
        "next": view.next_opponent,
        "rivals": {rival.seat: (max(rival.health, 0), rival.tier) for rival in view.rivals},
    }


@pytest.mark.parametrize("seed", range(5))
def test_the_log_reads_back_as_the_simulator_played_it(seed, home, tmp_path):
    game, reader, text, fights = Game(seed=seed), LogReader(), b"", {}
    decisions = 0
    for beat in logged_match(game, seed):
        text += beat.text
        reader.feed(beat.text)
        if beat.view:
            decisions += 1
            assert essence(reader.view()) == essence(beat.view)
        if fight := game.last_fight(SEAT):
            fights[fight.scene.turn] = fight
    assert decisions > 20 and reader.view().phase == "over"

    (tmp_path / "Power.log").write_bytes(text)
    with Ledger(home) as ledger:
        (imported,) = import_paths(ledger, [tmp_path / "Power.log"])
        match = ledger.match(imported.matches[0])
        assert ledger.matches(real_only=True) == []
    assert match.simulated and match.complete and match.place == game.place(SEAT)
    assert [fight.turn for fight in match.fights] == list(fights)
    for stored, fought in zip(match.fights, fights.values(), strict=True):
        assert (stored.result, stored.opponent) == (fought.result, fought.opponent)
        # No log settles the damage dealt to a ghost.
        assert stored.damage == fought.damage or (stored.damage is None and fought.scene.them.health <= 0)
        assert cards(stored.scene.us.board) == cards(fought.scene.us.board)
        assert cards(stored.scene.them.board) == cards(fought.scene.them.board)


@pytest.mark.parametrize(("season", "seed"), [(14, 3), (14, 5), (14, 11), (15, 0), (15, 1), (15, 2), (15, 10)])
def test_the_view_read_back_holds_all_that_the_simulator_does(season, seed):
    rules, reader = Rules(season=season), LogReader(advise_only=True)
    timewarps, noted = set(), 0
    for beat in logged_match(Game(seed=seed, rules=rules), seed):
        reader.feed(beat.text)
        read = reader.view()
        if beat.view and beat.view.phase == "recruit":
            assert (read.patch, differences(read, beat.view, rules)) == (rules.patch, [])
            noted += any(card.memory or card.attached for card in read.us.board)
            timewarps |= {read.turn} if read.choice and read.choice.kind == "timewarp" else set()
        elif beat.fight:
            assert side_differences(read.fight.us, beat.fight.us, read.turn, rules, ours=True) == []
            assert side_differences(read.fight.them, beat.fight.them, read.turn, rules, ours=False) == []
    assert noted and (season == 14 or timewarps >= {6, 9})
    assert season == 14 or read.dark_gifts_left == 0


def test_the_comparison_sees_a_lost_note_counter_or_attachment():
    rules, view = Rules(season=14), next(b.view for b in logged_match(Game(seed=0), 0) if b.view and b.view.us.board)
    first, *rest = view.us.board
    sides = [
        replace(view.us, board=(replace(first, memory={"gem_attack": 1}), *rest)),
        replace(view.us, board=(replace(first, attached=("BG27_004t#1",)), *rest)),
        replace(view.us, counters=view.us.counters | {"lobsters": 1}),
    ]
    assert differences(view, view, rules) == []
    assert [bool(differences(view, replace(view, us=side), rules)) for side in sides] == [True] * 3


def test_the_paced_demo_waits_for_the_advice_on_show_and_makes_its_move(tmp_path, monkeypatch, eventually):
    monkeypatch.setattr("daemon.demo.match.MOVE_SECONDS", 0.01)
    asked = []

    def shown(view):
        asked.append(view)
        move = Action(kind="refresh") if Action(kind="refresh") in view.legal else view.legal[0]
        advice = Advice(suggestions=(Suggestion(action=move, text="", probability=1),), elapsed_ms=0)
        return advice if asked.count(view) > 1 else None

    monkeypatch.setattr("random.randrange", lambda _: 1)
    with paced_demo(tmp_path / "Logs", shown):
        eventually(lambda: any(view.turn == 1 and view.phase == "recruit" and not view.gold for view in asked))
    assert list(dict.fromkeys(view.gold for view in asked if view.phase == "recruit"))[:4] == [3, 2, 1, 0]
