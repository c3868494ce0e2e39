"""The time left in a recruit phase, and how many moves fit in it."""

from time import monotonic

from daemon.messages import State

__all__ = ["SECONDS_PER_MOVE", "Countdown"]

# In the recorded games three moves in four come within 2.3 seconds of the one before.
SECONDS_PER_MOVE = 2.5


class Countdown:
    def __init__(self) -> None:
        self._state = State()
        self._turn_began: float | None = None

    def see(self, state: State) -> None:
        before, self._state = self._state, state
        if _moment(before) != _moment(state):
            # Met halfway, a turn has an unknown start, and a wrong countdown is worse than none.
            self._turn_began = monotonic() if before.view and before.log == state.log else None

    def seconds_left(self) -> int | None:
        """The least time that this recruit phase has left: the client adds to it what the fight did not use."""
        view = self._state.view
        if not (view and view.turn_seconds) or self._turn_began is None:
            return None
        return max(view.turn_seconds - int(monotonic() - self._turn_began), 0)


def _moment(state: State) -> object:
    return state.view and (state.log, state.view.turn, state.view.phase)
