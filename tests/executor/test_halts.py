"""Each thing that must stop a move, planted in the stand-in."""

import pytest
from Xlib import X

from daemon.demo import SEAT
from daemon.demo.power_log import PLAYER
from sim import Action, Game

BUY, FREEZE = Action(kind="buy", index=0), Action(kind="freeze")


def first_shop():
    """A first turn in which either of the first two cards can be bought."""
    for seed in range(100):
        game = Game(seed=seed)
        game.step(SEAT, game.bot_action(SEAT))
        game.bots_until(SEAT)
        if {BUY, Action(kind="buy", index=1)} <= set(game.legal(SEAT)):
            return game


@pytest.fixture
def player(slow_player):
    slow_player.switch("on")
    slow_player.sit_down(first_shop(), lambda *_: BUY)
    return slow_player


def gain_gold(player):
    player.game.client.log.set(PLAYER, {"TEMP_RESOURCES": 5})
    player.game.write()


@pytest.mark.parametrize(
    ("plant", "reason"),
    [
        (lambda player: player.game.paint(shop=7), "the screen's shop holds 7"),
        (lambda player: player.game.paint(board=5), "the screen's board holds 5"),
        (lambda player: player.game.paint(fight=True), "shows a fight"),
        (lambda player: player.game.paint(offered=3), "shows a choice"),
        (lambda player: player.desktop.focus(player.desktop.other), "does not have the focus"),
    ],
    ids=["shop", "board", "fight", "choice", "focus"],
)
def test_a_mismatch_halts_before_the_button_goes_down(player, plant, reason):
    plant(player)
    attempt = player.press()
    assert (attempt.outcome, player.game.presses) == ("halted", 0) and reason in attempt.reason
    assert player.desktop.overlay == [player.state.attempt] == [f"Halted: {attempt.reason}"]


def test_a_hand_of_another_size_halts_a_play(player):
    game = first_shop()
    game.step(SEAT, BUY)
    player.sit_down(game, lambda *_: Action(kind="play", index=0))
    player.game.paint(held=0)
    assert "the screen's hand" in player.press().reason and not player.game.presses


def test_a_choice_of_another_size_halts(player):
    game = Game(seed=0)
    while not ((view := game.view(SEAT)).choice and view.choice.kind == "trinket"):
        game.step(SEAT, game.bot_action(SEAT))
        game.bots_until(SEAT)
    player.sit_down(game, lambda _, view: view.legal[0])
    player.game.paint(offered=3)
    assert "the screen offers 3, where 4 are due" in player.press().reason and not player.game.presses


@pytest.mark.parametrize(
    ("plant", "reason"),
    [
        (lambda player: player.desktop.key("Escape"), "stop key"),
        (lambda player: player.desktop.focus(player.desktop.other), "lost the focus"),
        (lambda player: player.desktop.place(35, 40, *player.desktop.size), "window moved"),
        (gain_gold, "stale"),
    ],
    ids=["stop", "focus", "window", "stale"],
)
def test_a_drag_is_halted_and_its_card_put_back(player, plant, reason):
    player.game.on_press = lambda: plant(player)
    attempt = player.press()
    assert (attempt.outcome, player.game.presses, player.game.made) == ("halted", 1, []) and reason in attempt.reason


def test_a_hand_on_the_mouse_halts(player):
    def wrestle():
        player.desktop.point(5, 5)
        return len(player.attempts) > before

    before = len(player.attempts)
    assert "mouse was moved" in player.press(then=lambda: player.until(wrestle)).reason and not player.game.made


@pytest.mark.parametrize(("misread", "reason"), [(None, "did not confirm"), (Action(kind="buy", index=1), "another")])
def test_the_log_must_confirm_the_very_move(player, misread, reason):
    player.game.misread = lambda _: misread
    attempt = player.press()
    assert (attempt.outcome, player.game.presses) == ("halted", 1) and reason in attempt.reason


def test_advice_for_a_later_decision_than_the_press_is_not_executed(player):
    hold = player.home.with_name("advice.hold")
    hold.touch()
    gain_gold(player)
    player.until(lambda: player.state.thinking)

    def move_on():
        player.wait(1)
        player.game.run_out_the_clock()
        player.until(lambda: player.state.view.turn == 2)
        hold.unlink()

    assert "stale" in player.press(then=move_on).reason and not player.game.presses


def test_a_held_key_and_a_press_during_a_move_make_one_move(player):
    player.sit_down(first_shop(), lambda *_: FREEZE)
    before = len(player.attempts)
    player.desktop.key("F9")
    player.desktop.key("F9", [X.KeyPress])
    player.until(lambda: player.attempts[before:])
    player.wait(1.5)
    player.desktop.key("F9", [X.KeyRelease])
    assert player.game.made == [FREEZE] and len(player.attempts) == before + 1


def test_a_dry_run_draws_and_touches_nothing(player):
    player.switch("dry")
    player.wait(1)  # on X, pynput says that it is ready a moment before it hears
    pointer = player.desktop.pointer
    assert player.press().outcome == "drawn"
    assert player.desktop.overlay == ["Dry run: buy", "1 take", "2 drop"]
    assert (player.home / "dry-run.png").exists() and not player.game.presses
    assert player.desktop.pointer == pointer


def test_when_off_the_key_does_nothing(player):
    player.switch("off")
    before = len(player.attempts)
    player.desktop.key("F9")
    player.wait(1)
    assert (len(player.attempts), player.game.presses, player.state.executing) == (before, 0, None)
