"""One seat of a lobby, as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from sim.envs import rendering, spaces
from sim.errors import TapsterError
from sim.game import Game
from sim.observation import Observation, observe
from sim.rules import Rules, default_rules
from sim.table import Rivals, Table


class SeatEnv(gymnasium.Env[Observation, np.int64]):
    """An episode runs from the hero pick until seat 0 has its place.

    Args:
        rules: By default, those of the season in play.
        opponents: Who takes the other seats: a `policy.Agent`, a function from a View to an Action, or a library of
            boards to replay. By default, the scripted bot.
        season: Plays this season of the rules.
        render_mode: With "ansi", `render` returns the table as text.
    """

    metadata = {"render_modes": rendering.MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | None = None,
        opponents: Rivals = None,
        season: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.observation_space = spaces.observation_space()  # type: ignore[assignment]
        self.action_space = spaces.action_space()
        self.render_mode = rendering.checked_mode(render_mode)
        self._rules, self._opponents = (rules or default_rules()).in_season(season), opponents
        self._table = Table(0, self._rules, opponents)

    @property
    def game(self) -> Game:
        """Returns the game being played."""
        return self._table.game

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns whether each action is legal now, as maskable learners ask for it."""
        return observe(self.game, 0)["action_mask"].astype(np.bool_)

    def render(self) -> Any:
        return rendering.as_text(self.game.view(0), self._rules) if self.render_mode else None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts a new game. With a seed, the game is `Game(seed)`."""
        super().reset(seed=seed)
        self._table = Table(spaces.draw_seed(self.np_random) if seed is None else seed, self._rules, self._opponents)
        return observe(self.game, 0), {}

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self.game.place(0):
            raise TapsterError("the episode is over; call reset")
        move, illegal = spaces.legal_or_first(self.game, 0, int(action))
        self.game.step(0, move)
        self._table.next_seat()
        place = self.game.place(0) or 0
        return (
            observe(self.game, 0),
            float(spaces.reward(place)),
            place > 0,
            False,
            {"place": place, "illegal": illegal},
        )
