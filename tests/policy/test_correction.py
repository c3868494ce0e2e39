import random

import pytest
from msgspec.structs import replace

from policy import Advisor
from policy.model import Model, part_of
from policy.training.tuning import NUDGES, nudge, tuned
from policy.values import value_net_of
from sim import Game, TapsterError, View, default_rules
from sim.selfplay import Lobby, Seat, play_lobbies
from tests.cards.sandbox import dummy, side


def corrected(*correction):
    model = Model()
    settings, params = model.settings, replace(model.settings.search, correction=correction)
    return value_net_of(
        part_of(model.weights, "value"), settings.vocabulary, settings.counters, params, default_rules()
    )


@pytest.mark.parametrize(("turn", "weight"), [(2, 0.1), (6, 0.3), (14, 0.8)])
def test_a_weight_goes_from_its_early_value_to_its_late_one(turn, weight):
    game = Game.from_view(View(turn=turn, phase="recruit", us=side([dummy(3, 3)] * 3)))
    plain, bent = (net.predict(game, 0) for net in (corrected(), corrected(("minions", 0.1, 0.8))))
    assert bent.value - plain.value == pytest.approx(3 * weight, abs=1e-4)
    assert bent.place == plain.place


def test_an_unknown_term_is_refused():
    with pytest.raises(TapsterError, match="no correction `luck`"):
        corrected(("luck", 1, 1))


def test_a_nudge_bends_its_own_seat_alone():
    seats = (Seat(net=0, nudge=(("tier", -50, -50),)), *[Seat(net=0)] * 7)
    [(nudged, *others)], _ = play_lobbies([Lobby(seed=1, seats=seats)], [corrected()], default_rules())
    assert nudged.turns[5].tier == 1 < min(other.turns[5].tier for other in others)


def test_tuning_finds_a_planted_optimum_through_the_noise_of_places():
    rng, correction, best = random.Random(0), (), 3 * NUDGES["stats"]

    def place(nudged):
        weight = sum(late for name, _, late in (*correction, *nudged) if name == "stats")
        return 0.2 * ((weight - best) / NUDGES["stats"]) ** 2 + rng.gauss(4.5, 2.3)

    for _ in range(40):
        correction = tuned(correction, [(one := nudge(rng), place(one)) for _ in range(200)], 1e-3)
    early, late = next(weights for name, *weights in correction if name == "stats")
    assert late == pytest.approx(best, rel=0.2) and abs(early) < best / 4


def test_no_move_shows_a_better_place_than_the_advised_one():
    game, advisor, gaps = Game(3), Advisor(effort=0.1), []
    while game.turn < 7:
        first, *others = [one.place for one in advisor.advise(game.view(0)).suggestions if one.place]
        gaps += [place - first for place in others]
        game.bot_turn(0) if game.turn else game.step(0, game.bot_action(0))
        game.bots_until(0)
    # The policy and the shop search's own choice settle near-ties.
    assert min(gaps) > -0.02 and max(gaps) > 0.1
