"""G1, the build, and G2, the contract. A fault raises TapsterError, and a pass returns what was checked."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from msgspec.structs import replace

from controller import LogReader
from daemon.demo import SEAT, logged_match
from policy.evaluation.candidate import Candidate
from sim import Game, Rules, TapsterError, View
from sim.observation import observe

_SEEDS, _TURNS, _STATES = range(20), 5, 48
_ONNX_TOLERANCE = 1e-3
# Training rounds its inputs to half precision, which the kernel does not.
_VALUE_TOLERANCE = 0.02
_FUTURES = 3
# A seat that never ends its turn would otherwise hang the gate.
_MOST_MOVES = 5000


def check_build(candidate: Candidate) -> str:
    """Checks that the candidate loads, has finite weights, and plays a game of legal moves."""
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
    """Checks that both networks read in a real game what they read in training, and compute what they were taught."""
    rules = candidate.workers.rules
    states = list(islice(_logged_states(rules), _STATES))
    if len(states) < _STATES:
        raise TapsterError(f"only {len(states)} states could be compared")
    for game, read in states:
        if part := _differing_input(candidate, game, Game.from_view(read, 0, rules)):
            raise TapsterError(f"on turn {game.turn} the simulator and the log reader give {part} differently")
    for game, _ in states[::3]:
        move = candidate.move(game.clone())
        for other in (game.clone(seed) for seed in range(1, _FUTURES + 1)):
            if _differing_input(candidate, game, other) or candidate.move(other) != move:
                raise TapsterError(f"it sees the future: on turn {game.turn} it acts on chance that is yet to be drawn")
    value_error = candidate.value_error([game for game, _ in states])
    if not value_error <= _VALUE_TOLERANCE:
        raise TapsterError(f"its value network differs by up to {value_error:.3g} places between the kernel and torch")
    onnx_error = candidate.onnx_error([read for _, read in states])
    if not onnx_error <= _ONNX_TOLERANCE:
        raise TapsterError(f"its ONNX file and its weights differ by up to {onnx_error:.3g} in a logit")
    return (
        f"both networks read {len(states)} states alike from the log, and nothing of the future; "
        f"the kernel is within {value_error:.0e} of torch, and ONNX within {onnx_error:.0e}"
    )


def _logged_states(rules: Rules) -> Iterator[tuple[Game, View]]:
    """Yields simulated states, each beside what the reader makes of its log, if that log can show all of it."""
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
    has_granted_effect = any("#" in effect.card for effect in view.us.effects)
    return not has_granted_effect and not any(card.attached or card.memory for card in cards)


def _differing_input(candidate: Candidate, one: Game, other: Game) -> str | None:
    """Names the first input of the candidate's networks that differs between the two games."""

    def inputs(game: Game) -> dict[str, bytes]:
        seen = observe(game, SEAT)
        value = {f"the value network's {part}": data for part, data in candidate.value_inputs(game).items()}
        return value | {
            "the policy's cards": seen["cards"].tobytes(),
            "the policy's features": seen["features"].tobytes(),
        }

    ours, theirs = inputs(one), inputs(other)
    return next((part for part in ours if ours[part] != theirs[part]), None)
