"""G1, the build, and G2, the contract. A fault raises TapsterError, and a pass returns what was checked."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from msgspec.structs import replace

from controller import LogReader
from daemon.demo import SEAT, logged_match
from policy.evaluation.candidate import Candidate
from sim import Game, Rules, TapsterError, View
from sim.observation import Observation, observe

_SEEDS, _TURNS, _STATES = range(20), 5, 48
_ONNX_TOLERANCE = 1e-3
_FUTURES = 3
# A seat that never ends its turn would otherwise hang the gate.
_MOST_MOVES = 5000


def check_build(candidate: Candidate) -> str:
    for name, array in candidate.model.weights.items():
        if not np.isfinite(array).all():
            raise TapsterError(f"its weights {name} are not all finite")
    game = Game(0, candidate.workers.rules)
    for moves in range(1, _MOST_MOVES):
        game.step(SEAT, candidate.move(game))
        game.bots_until(SEAT)
        if game.place(SEAT):
            return f"it loads, and played a game of {moves} legal moves"
    raise TapsterError(f"it had not finished a game after {_MOST_MOVES} moves")


def check_contract(candidate: Candidate) -> str:
    rules = candidate.workers.rules
    states = list(islice(_logged_states(rules), _STATES))
    if len(states) < _STATES:
        raise TapsterError(f"only {len(states)} states could be compared")
    for game, read in states:
        if part := _differing(observe(game, SEAT), observe(Game.from_view(read, 0, rules), SEAT)):
            raise TapsterError(f"on turn {game.turn} the simulator and the log reader encode the {part} differently")
    for game, _ in states[::3]:
        seen, move = observe(game, SEAT), candidate.move(game.clone())
        for other in (game.clone(seed) for seed in range(1, _FUTURES + 1)):
            if _differing(seen, observe(other, SEAT)) or candidate.move(other) != move:
                raise TapsterError(f"it sees the future: on turn {game.turn} it acts on chance that is yet to be drawn")
    error = candidate.onnx_error([read for _, read in states])
    if not error <= _ONNX_TOLERANCE:
        raise TapsterError(f"its ONNX file and its weights differ by up to {error:.3g} in a logit")
    return f"{len(states)} states encode alike from the log; it is blind to the future; ONNX is within {error:.0e}"


def _logged_states(rules: Rules) -> Iterator[tuple[Game, View]]:
    """Simulated states, each beside what the reader makes of its log. That log leaves out attachments and notes."""
    for seed in _SEEDS:
        game, reader = Game(seed, rules), LogReader()
        for beat in logged_match(game, seed):
            reader.feed(beat.text)
            view, read = beat.view, reader.view()
            if view and view.turn > _TURNS:
                break
            if view and read and view.phase == "recruit" and _is_loggable(view):
                # No log names the lobby's types; the player enters them.
                yield game.clone(), replace(read, tribes=view.tribes)


def _is_loggable(view: View) -> bool:
    cards = *view.us.board, *view.us.hand, *view.us.hero_powers, *view.shop, *(view.choice.cards if view.choice else ())
    return not any(card.attached or card.memory for card in cards)


def _differing(one: Observation, other: Observation) -> str | None:
    same = {
        "cards": np.array_equal(one["cards"], other["cards"]),
        "features": one["features"].tobytes() == other["features"].tobytes(),
    }
    return next((part for part, equal in same.items() if not equal), None)
