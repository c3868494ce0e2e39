"""Seeded random play with all content. The kernel's own checks are in sim/kernel/src/soundness.rs."""

import msgspec
import numpy as np
import pytest

from sim import Game, TapsterError, default_rules
from sim.envs import observe


def midgame(seed, turn):
    game = Game(seed)
    while game.turn < turn:
        game.bot_turn(game.current)
    return game


def test_random_games_conserve_the_pool_mask_exactly_restore_and_rebuild():
    _, faults = default_rules()._library.check_games(range(200), 25, 2)
    assert faults == []


def test_a_transformed_card_leaves_no_aura_and_a_tripled_one_no_pool_copy():
    # Nguyen shifts away from Saurfang's power; a Zerg is tripled while its choice of form is open.
    assert default_rules()._library.check_games([30438, 10972], 2000, 1) == (0, [])


def test_a_clone_and_a_restored_game_have_the_same_future_and_a_reseeded_one_does_not():
    game = midgame(1, 4)
    futures = [game.clone(), Game.restore(game.save()), game.clone(seed=9), game]
    for future in futures:
        while future.turn < 7:
            future.bot_turn(future.current)
    cloned, restored, reseeded, original = (future.view(0) for future in futures)
    assert cloned == restored == original != reseeded


def test_a_damaged_or_foreign_save_is_refused(patched_rules):
    saved = Game(1).save()
    for damaged in (b"", saved[:-1], saved[:50] + bytes([saved[50] ^ 1]) + saved[51:]):
        with pytest.raises(TapsterError, match="damaged"):
            Game.restore(damaged)
    with pytest.raises(TapsterError, match="other cards or settings"):
        Game.restore(saved, patched_rules("[settings]\nround_robin = false"))


@pytest.mark.parametrize("seed", range(6))
def test_a_view_leaks_nothing_that_rivals_do_in_their_shops(seed):
    game = midgame(seed, 7)
    before = game.view(0)
    for seat in range(1, 8):
        for _ in range(6):
            moves = [move for move in game.legal(seat) if move.kind in ("buy", "refresh", "move", "freeze")]
            if moves:
                game.step(seat, moves[seed % len(moves)])
    after = game.view(0)

    def public(rival):
        """The leaderboard's figures may change; the rest may not."""
        return msgspec.structs.replace(rival, health=0, armor=0, triples=0, tier=0)

    assert msgspec.structs.replace(after, rivals=()) == msgspec.structs.replace(before, rivals=())
    assert list(map(public, after.rivals)) == list(map(public, before.rivals))
    seen = [rival.last_seen for rival in after.rivals if rival.last_seen]
    assert seen and not any(side.hand or "gold_spent" in side.counters for side in seen)


@pytest.mark.parametrize("seed", range(6))
def test_a_rebuilt_game_looks_and_encodes_the_same_but_has_its_own_future(seed):
    game = midgame(seed, 8)
    seat = game.current
    view = game.view(seat)
    twins = [Game.from_view(view, other) for other in (1, 2)]
    assert twins[0].view(seat) == view
    for name, array in observe(game, seat).items():
        assert np.array_equal(array, observe(twins[0], seat)[name]), name
    for future in (game, *twins):
        while future.turn < 9:
            future.bot_turn(future.current)
    assert len({future.save() for future in (game, *twins)}) == 3
    assert twins[0].view(seat) != twins[1].view(seat)
