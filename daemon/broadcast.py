"""The daemon's current State, shared between the threads that change it and those that send it."""

import threading
from collections.abc import Iterator

from msgspec.structs import replace

from daemon.messages import State


class Broadcast:
    """Holds the State, and wakes its readers when it changes."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._changed = threading.Condition()

    def update(self, **fields: object) -> None:
        with self._changed:
            state = replace(self.state, **fields)
            if state != self.state:
                self.state = state
                self._changed.notify_all()

    def set_off(self, feature: str, reason: str | None) -> None:
        """Records why a feature is not working. A reason of None says that it works."""
        with self._changed:
            others = {name: why for name, why in self.state.off.items() if name != feature}
            self.update(off=others if reason is None else {**others, feature: reason})

    def changes(self, quiet_seconds: float = 5) -> Iterator[State | None]:
        """Yields the newest State after each change, and None after `quiet_seconds` without one.

        A slow reader skips States.
        """
        seen = None
        while True:
            with self._changed:
                if self.state is seen:
                    self._changed.wait(quiet_seconds)
                state = self.state
            yield None if state is seen else state
            seen = state
