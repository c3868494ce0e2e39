import math
import queue
import threading

import pytest
from msgspec.structs import replace

from controller import LogReader
from controller.overlay import Overlay
from daemon import State, deepening
from daemon import coach as coaching
from daemon.broadcast import Broadcast
from daemon.coach import Coach
from daemon.executor import Executor
from daemon.hotkeys import overlay_line
from daemon.settings import ExecuteSettings
from policy import Advisor
from sim import Action, Advice, Card, Odds, Rules, Scene, Side, Suggestion, TapsterError
from sim.view import PlannedMove


@pytest.fixture
def view(beats):
    return next(beat.view for beat in beats if beat.view and beat.view.turn == 3 and not beat.view.choice)


def test_a_request_stands_until_our_own_table_changes(view):
    broadcast = Broadcast(State())
    coach = Coach(broadcast, Advisor())
    coach.see(view)
    coach.suggest()
    coach.see(replace(view, rivals=view.rivals[::-1]))
    assert broadcast.state.asked
    coach.see(replace(view, gold=view.gold + 1))
    assert not broadcast.state.asked


def test_no_move_is_advised_before_the_client_has_listed_them(view):
    coach = Coach(Broadcast(State()), Advisor())
    coach.see(replace(view, legal=(Action(kind="end_turn"),)))
    with pytest.raises(TapsterError, match="No decision is open"):
        coach.suggest()


def test_duos_is_answered_with_the_reason_for_no_advice(view):
    coach = Coach(Broadcast(State()), Advisor())
    coach.see(replace(view, mode="duos"))
    advice = coach.suggest().advice
    assert not advice.suggestions and "solo" in advice.note.lower()


def test_a_fight_gets_its_odds(view, eventually):
    broadcast = Broadcast(State())
    fight = Scene(us=Side(board=(Card(card=view.shop[0].card),)), them=Side(board=()))
    Coach(broadcast, Advisor()).see(replace(view, phase="combat", fight=fight, legal=()))
    assert eventually(lambda: broadcast.state.fight_odds).win == 1


def test_a_fault_in_advice_is_shown_and_the_next_view_is_tried(view, monkeypatch):
    broadcast, advisor = Broadcast(State()), Advisor()
    coach = Coach(broadcast, advisor)
    with monkeypatch.context() as broken:
        broken.setattr(Advisor, "deepen", lambda *_: 1 / 0)
        coach.see(view)
        assert broadcast.state.view == view
        with pytest.raises(TapsterError, match="Advice is off: division by zero"):
            coach.suggest()
    coach.see(replace(view, gold=view.gold + 1))
    assert coach.suggest().advice.suggestions and not broadcast.state.off


def test_heroes_from_a_log_have_places_of_a_whole_lobby(beats):
    (reader := LogReader()).feed(beats[0].text)
    coach = Coach(Broadcast(State()), Advisor(effort=0.1))
    coach.see(reader.view())
    assert all(2 < move.place < 7 for move in coach.suggest().advice.suggestions)


def test_every_view_is_thought_about_on_the_thread_that_remembers_the_boards_order(view):
    threads = []
    coach = Coach(
        Broadcast(State()), Advisor(effort=0), on_advice=lambda *_: threads.append(threading.current_thread())
    )
    for gold in (1, 2):
        coach.see(replace(view, gold=gold))
        list(coach.revisions(coach.suggest()))
    assert len(threads) == 2 and threads[0] is threads[1]


class SlowAdvisor:
    """Answers only when let go, with the gold of the View that it was asked about."""

    def __init__(self):
        self.asked, self.let_go = [], threading.Semaphore(0)

    def instant(self, view):
        return Suggestion(action=view.legal[0], text=f"Guess at {view.gold}", probability=view.gold / 10)

    def deepen(self, view):
        self.asked.append(view.gold)
        assert self.let_go.acquire(timeout=60)
        yield Advice(suggestions=(Suggestion(action=view.legal[0], text=str(view.gold), probability=1),), elapsed_ms=0)


def test_a_burst_is_shown_at_once_and_only_its_last_view_is_advised_on(view, eventually):
    broadcast, advisor = Broadcast(State()), SlowAdvisor()
    coach = Coach(broadcast, advisor)
    for gold in (1, 2, 3, 4):
        coach.see(replace(view, gold=gold))
        eventually(lambda: advisor.asked)
        assert (broadcast.state.view.gold, broadcast.state.advice, broadcast.state.thinking) == (gold, None, True)
    advisor.let_go.release()
    eventually(lambda: advisor.asked == [1, 4])
    assert broadcast.state.advice is None
    advisor.let_go.release()
    assert coach.suggest().advice.suggestions[0].text == "4" and not broadcast.state.thinking


def test_a_confident_policys_move_is_shown_only_until_a_late_first_answer_comes(view, eventually):
    broadcast, advisor = Broadcast(State()), SlowAdvisor()
    coach = Coach(broadcast, advisor)
    coach.see(replace(view, gold=9))
    assert eventually(lambda: broadcast.state.probable_move) == "Guess at 9" and broadcast.state.advice is None
    advisor.let_go.release()
    assert coach.suggest().advice.suggestions[0].text == "9" and broadcast.state.probable_move is None
    coach.see(unsure := replace(view, gold=2))
    coach._show_probable_move(unsure)
    coach._show_probable_move(replace(view, gold=9))
    assert broadcast.state.probable_move is None
    advisor.let_go.release()


def test_news_from_the_lobby_leaves_the_advice_standing_while_it_is_rethought(view, eventually):
    broadcast, advisor = Broadcast(State()), SlowAdvisor()
    coach = Coach(broadcast, advisor)
    advisor.let_go.release()
    coach.see(view)
    advice = coach.suggest().advice
    coach.see(replace(view, rivals=view.rivals[::-1]))
    assert coach.suggest().advice == advice and broadcast.state.thinking
    advisor.let_go.release()
    eventually(lambda: not broadcast.state.thinking)
    assert len(advisor.asked) == 2


def test_the_advice_names_the_players_own_keys(view):
    class Scripted:
        def deepen(self, view):
            moves = [Action(kind="refresh"), Action(kind="buy", index=1), Action(kind="buy", index=2), *view.legal[:1]]
            suggestions = tuple(Suggestion(action=move, text=move.kind, probability=0) for move in moves)
            planned = tuple(PlannedMove(action=moves[at], text=moves[at].kind) for at in (1, 2, 0))
            yield Advice(suggestions=suggestions, moves=planned, plan=("buy", "refresh"), elapsed_ms=0)

    coach = Coach(Broadcast(State()), Scripted(), {"refresh": "D", "buy": ("1", "2")})
    coach.see(replace(view, legal=(Action(kind="freeze"),)))
    advice = coach.suggest().advice
    assert [move.text for move in advice.suggestions] == ["refresh (press D)", "buy (press 2)", "buy", "freeze"]
    assert advice.plan == ("buy", "refresh (press D)") and advice.moves[0].text == "buy (press 2)"


def advice_to(kind, **more):
    return Advice(suggestions=(Suggestion(action=Action(kind=kind), text=kind, probability=1),), elapsed_ms=0, **more)


class Deepening:
    """Advises a refresh at once, and after each pass whatever it is handed. None ends the search."""

    def __init__(self):
        self.searches, self.passes, self.handed = 0, 0, queue.SimpleQueue()

    def deepen(self, view):
        self.searches += 1
        kind = "refresh"
        while kind:
            yield advice_to(kind)
            self.passes += 1
            kind = self.handed.get(timeout=60)


class Coached:
    def __init__(self):
        self.broadcast, self.advisor, self.recorded = Broadcast(State()), Deepening(), []
        self.coach = Coach(self.broadcast, self.advisor, on_advice=lambda _, one: self.recorded.append(one))

    @property
    def shown(self):
        return (advice := self.broadcast.state.advice) and advice.suggestions[0].text

    def hand(self, *kinds):
        for kind in kinds:
            self.advisor.handed.put(kind)

    def finish(self, *kinds):
        thinker = self.coach._search
        self.hand(*kinds, None)
        if thinker:
            thinker.result()


@pytest.fixture
def coached(view, monkeypatch, eventually):
    """Its first answer is on show, and its first pass has begun."""
    monkeypatch.setattr(coaching, "SEARCH_SECONDS", math.inf)
    coached = Coached()
    coached.coach.see(view)
    eventually(lambda: coached.advisor.passes)
    yield coached
    coached.finish()


def test_the_first_answer_comes_at_once_and_the_last_one_shown_is_recorded_last(coached):
    assert coached.coach.suggest().advice == advice_to("refresh")
    coached.finish("refresh", "upgrade", "upgrade")
    assert coached.shown == "upgrade" and coached.recorded == [advice_to("refresh"), advice_to("upgrade")]


def test_a_new_decision_waits_for_one_pass_and_never_gets_the_old_ones_move(coached, view, eventually):
    coached.coach.see(replace(view, gold=view.gold + 1))
    coached.hand("upgrade")
    assert coached.coach.suggest().advice == advice_to("refresh")
    assert coached.advisor.searches == 2 and advice_to("upgrade") not in coached.recorded


def test_a_settled_move_stands_until_the_next_decision(coached, view, eventually):
    assert coached.coach.settle() == view
    coached.finish("upgrade")
    assert coached.shown == "refresh" and coached.recorded == [advice_to("refresh")]
    coached.advisor.handed = queue.SimpleQueue()
    coached.coach.see(replace(view, gold=view.gold + 1))
    coached.finish("upgrade")
    assert coached.shown == "upgrade"


@pytest.mark.parametrize(
    ("found", "shown"), [("upgrade", ["refresh", "upgrade"]), ("refresh", ["refresh", "upgrade", "refresh"])]
)
def test_after_news_from_the_lobby_only_a_whole_search_unseats_a_deeper_move(coached, view, eventually, found, shown):
    coached.finish("upgrade")
    coached.coach.see(replace(view, rivals=view.rivals[::-1]))
    eventually(lambda: not coached.broadcast.state.thinking)
    assert coached.shown == "upgrade"
    coached.finish(found)
    assert coached.recorded == list(map(advice_to, shown))


def test_the_executing_key_makes_the_move_that_was_on_show_at_the_press(coached, ledger, monkeypatch):
    go, advised = threading.Event(), Executor._advised
    monkeypatch.setattr(Executor, "_advised", lambda *given: go.wait(60) and advised(*given))
    monkeypatch.setattr(Executor, "_attempt", lambda *_: ("made", ()))
    executor = Executor(ledger, ExecuteSettings(), coached.broadcast, coached.coach, Overlay("off", 1, print), False)
    executor.press()
    coached.finish("upgrade")
    go.set()
    executor.close()
    assert coached.broadcast.state.attempt == "Done: refresh"


def test_whoever_asked_hears_of_each_change_of_move(coached):
    revisions = coached.coach.revisions(coached.coach.suggest())
    coached.hand("refresh", "upgrade")
    assert next(revisions) == advice_to("upgrade")
    coached.hand("upgrade", None)
    assert list(revisions) == []


@pytest.mark.parametrize(("passes", "answer"), [([0.08] * 9, 2), ([5, 0.01], 0), ([0.05, 0.05, 0.25], 1)])
def test_a_commands_answer_is_the_last_that_was_ready_in_time(view, monkeypatch, passes, answer):
    now = [0.0]

    class Timed:
        def deepen(self, view):
            for number, seconds in enumerate(passes):
                now[0] += seconds
                yield number

    monkeypatch.setattr(deepening, "monotonic", lambda: now[0])
    assert deepening.ready_in_time(Timed(), view) == answer


def test_a_new_patchs_rules_are_built_at_the_hero_pick_and_hold_up_no_view(beats, monkeypatch):
    broadcast, advisor, builders, go = Broadcast(State()), Advisor(rules=Rules()), [], threading.Event()
    build = Rules.__init__

    def held(*given, **named):
        builders.append(named["patch"])
        assert go.wait(60)
        build(*given, **named)

    monkeypatch.setattr(Rules, "__init__", held)
    coach, pick = Coach(broadcast, advisor), replace(beats[0].view, patch="37.0.2")
    coach.see(pick)
    coach.see(later := replace(pick, turn_seconds=30))
    assert broadcast.state.view == later and pick.phase == "hero_pick"
    go.set()
    assert coach.suggest().advice.suggestions and builders == ["37.0.2"]


def test_the_line_over_the_game_has_the_forecast():
    shares = {"win": 0.5, "tie": 0.1, "loss": 0.4, "lethal_taken": 0.25, "lethal_dealt": 0.002}
    forecast = Odds(**shares, damage_taken=1, damage_dealt=1, runs=0, unmodelled=())
    line = overlay_line(advice_to("freeze", forecast=forecast))
    assert line == "freeze  ·  Next fight: win 50%  tie 10%  loss 40%  you die 25%"
    assert overlay_line(advice_to("freeze")) == "freeze"
