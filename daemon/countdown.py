"""The time left in a recruit phase, and how many moves fit in it."""

from time import monotonic

from daemon.messages import State

__all__ = ["SECONDS_PER_MOVE", "Countdown"]

# In the recorded games three moves in four come within 2.3 seconds of the one before.
SECONDS_PER_MOVE = 2.5


class Countdown:
    """Times the recruit phase from the moment when the State shows it."""

    def __init__(self) -> None:
        self._state = State()
        self._turn_began: float | None = None

    def see(self, state: State) -> None:
        before, self._state = self._state, state
        if _phase_key(before) != _phase_key(state):
            # A turn that is first seen halfway has an unknown start, and a wrong countdown is worse than none.
            self._turn_began = monotonic() if before.view and before.log == state.log else None

    def seconds_left(self) -> int | None:
        """Returns the seconds left in this recruit phase, or None if that is unknown.

        It is a lower bound, because the client adds whatever time the last fight did not use.
        """
        view = self._state.view
        if not (view and view.turn_seconds) or self._turn_began is None:
            return None
        return max(view.turn_seconds - int(monotonic() - self._turn_began), 0)


def _phase_key(state: State) -> object:
    return state.view and (state.log, state.view.turn, state.view.phase)
