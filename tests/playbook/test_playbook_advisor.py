"""The playbook in the advice."""

import pytest
from msgspec.structs import replace

from policy import Advisor
from policy.playbook import Playbook, decode_playbook, encode_playbook
from policy.playbook.beliefs import beliefs_in_words, copies_left
from policy.playbook.lessons import Clause, Lesson
from policy.playbook.readings import LEVERS
from sim import Action, Card, Game, Rival, TapsterError, View, default_rules
from tests.cards.sandbox import dummy, side
from tests.playbook.making import forked_book, verdict

PUP = Card(card="BG36_207")


def advisor(*lessons, book=None):
    return Advisor(effort=0.1, playbook=replace(book or Playbook(), lessons=tuple(map(verdict, lessons))))


def opening(seed=1):
    game = Game(seed)
    game.bot_turn(0)
    game.bots_until(0)
    return game


def test_a_lesson_changes_the_move_and_is_named_only_then(monkeypatch):
    # Strong enough to overrule any model.
    monkeypatch.setitem(LEVERS, "tier", LEVERS["tier"]._replace(unit=5))
    view = replace(opening().view(0), gold=5, upgrade_cost=5, legal=())
    view = replace(view, legal=Game.from_view(view).legal(0))
    plain = advisor().advise(view)
    upgrades = plain.suggestions[0].action.kind == "upgrade"
    against, along = (Lesson((), "tier", strength) for strength in ((-3, 1) if upgrades else (3, -1)))
    bent = advisor(against).advise(view)
    assert (bent.suggestions[0].action.kind == "upgrade") != upgrades
    assert bent.playbook.lessons == (against.sentence(Playbook().bank),)
    assert advisor(along).advise(view).playbook.lessons == ()
    idle = advisor(replace(against, when=(Clause("turn", "at least", 9),))).advise(view)
    assert idle.suggestions == plain.suggestions and idle.playbook.lessons == ()


def test_a_bias_is_no_part_of_the_expected_place():
    view = replace(opening().view(0), gold=0, legal=(Action(kind="end_turn"),))
    biased = advisor(Lesson((), "life", 3), Lesson((), "tempo", 3))
    assert biased.advise(view).suggestions[0].place == pytest.approx(advisor().advise(view).suggestions[0].place, 1e-3)


def test_the_pool_is_believed_to_lack_what_living_players_hold():
    rivals = [
        Rival(seat=seat, health=health, last_seen=side([replace(PUP, golden=True)]))
        for seat, health in ((1, 9), (2, 0))
    ]
    view, rules = (
        View(turn=6, phase="recruit", us=side([PUP], hand=[PUP]), rivals=tuple(rivals), tribes=("beast",)),
        default_rules(),
    )
    assert copies_left(view, rules) == {PUP.card: rules.settings.minion_copies[rules.facts(PUP.card).tier - 1] - 5}


def test_the_stats_that_the_next_opponent_is_said_to_have_are_those_of_the_believed_boards():
    rival = Rival(seat=1, last_seen=side([dummy(500, 500)]), last_seen_turn=6)
    view = View(turn=6, phase="recruit", us=side([]), rivals=(rival,), next_opponent=1)
    assert "Your next opponent likely has 1000 to 1000 stats." in beliefs_in_words(view, default_rules())


def test_a_lesson_of_release_1_reads_the_chance_of_dying_by_that_releases_regression():
    rival, beliefs = Rival(seat=1, last_seen=side([dummy(900, 900)]), last_seen_turn=9), Playbook().beliefs
    view = View(turn=10, phase="recruit", us=side([], health=2), rivals=(rival,), next_opponent=1)
    safe, dying = replace(view, us=side([dummy(9000, 9000)])), Lesson((Clause("risk", "at least", 0.5),), "tempo", 1)
    assert [dying.applies(beliefs.read(one, default_rules())) for one in (view, safe)] == [True, False]


def test_a_lesson_that_favours_a_skill_of_release_1_is_harmless():
    view = opening().view(0)
    old = advisor(Lesson((), "s1", 3), book=forked_book(weighted=("skills", "plan")))
    assert old.advise(view).suggestions == advisor().advise(view).suggestions


def test_a_stored_playbook_reads_back_and_a_strange_one_is_refused():
    assert decode_playbook(encode_playbook(forked_book()), "it") == forked_book()
    with pytest.raises(TapsterError, match="newer release"):
        decode_playbook(encode_playbook(forked_book(format=9)), "it")
    with pytest.raises(TapsterError, match="it is not a playbook"):
        decode_playbook(b"words", "it")
