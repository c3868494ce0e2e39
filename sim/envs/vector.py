"""Many games of `SeatEnv`, stepped on the kernel's threads straight into NumPy arrays."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from sim import _kernel
from sim.envs import spaces
from sim.errors import TapsterError, refusals
from sim.game import Game, kernel_seed
from sim.lookahead import ValueNet
from sim.observation import Observation, blank
from sim.opponents import Opponents, in_kernel
from sim.rules import Rules, default_rules

Info = dict[str, Any]


class SeatVectorEnv(VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """A game that has ended begins anew on the next step, whatever the action; with action -1 it stays ended."""

    def __init__(
        self,
        num_envs: int,
        threads: int = 1,
        rules: Rules | None = None,
        opponents: Opponents | None = None,
        order_boards: bool = False,
        season: int | None = None,
    ) -> None:
        """Starts `num_envs` games.

        `opponents` replace the bots. With `order_boards`, ending a turn first puts the board in a fair order.
        """
        if num_envs < 1 or threads < 1:
            raise TapsterError("num_envs and threads must be at least 1")
        if not isinstance(opponents, Opponents | None):
            raise TapsterError('these opponents must be a library; for agents, use gymnasium.make_vec("Tapster-v0")')
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = num_envs
        self.single_observation_space = spaces.observation_space()
        self.single_action_space = spaces.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        rules = (rules or default_rules()).in_season(season)
        self._library, self._settings = rules._library, (threads, in_kernel(opponents, rules), order_boards)
        self._episodes = self._begin(0)

    def _begin(self, seed: int) -> _kernel.Episodes:
        return _kernel.Episodes(self._library, [kernel_seed(seed + i) for i in range(self.num_envs)], *self._settings)

    def _observe(self) -> Observation:
        seen = blank(self.num_envs)
        self._episodes.observe(seen["cards"], seen["features"], seen["action_mask"])
        return seen

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Starts new games. With a seed, game `i` is `Game(seed + i)`."""
        super().reset(seed=seed)
        self._episodes = self._begin(spaces.draw_seed(self.np_random) if seed is None else seed)
        return self._observe(), {}

    def step(self, actions: NDArray[np.int64]) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        places, illegal = np.zeros(self.num_envs, np.uint8), np.zeros(self.num_envs, np.bool_)
        with refusals():
            self._episodes.advance(np.ascontiguousarray(actions, np.int64), places, illegal)
        everywhere = np.ones_like(illegal)
        info = {"place": places, "_place": everywhere, "illegal": illegal, "_illegal": everywhere}
        return self._observe(), spaces.reward(places), places > 0, ~everywhere, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns whether each action is legal now, with a row for each game."""
        return self._observe()["action_mask"].astype(np.bool_)

    def bot_actions(self) -> NDArray[np.int64]:
        """Returns what the scripted bot would do in each game."""
        return np.array(self._episodes.bot_actions(), np.int64)

    def _searched(self, value_net: ValueNet, plan: bool) -> tuple[NDArray[Any], ...]:
        """Returns each game's planned move, its seat's value, its turn, life and seats alive, and its rated moves.

        Those are pairs of a move and its value, with -1 for no move. Without `plan`, no move is planned or rated.
        """
        found = self._episodes.searched(value_net._net, plan).reshape(self.num_envs, -1)
        rated = found[:, 5:].reshape(self.num_envs, -1, 2)
        return found[:, 0].astype(np.int64), found[:, 1].clip(-20, 20), found[:, 2:5], rated

    def game(self, index: int) -> Game:
        """Returns a clone of one game as it stands."""
        with refusals():
            return Game._wrapping(self._episodes.game(index))
