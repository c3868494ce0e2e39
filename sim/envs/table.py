"""All eight seats, as a PettingZoo turn-based environment."""

from typing import Any

import numpy as np
from gymnasium import Space
from pettingzoo import AECEnv

from sim.envs import rendering, spaces
from sim.game import Game
from sim.observation import Observation, observe
from sim.rules import Rules, default_rules

_SEATS = 8


class TableEnv(AECEnv):  # type: ignore[misc]
    """Each seat takes its whole turn in order. A seat ends, with its reward, when its place is known."""

    def __init__(self, rules: Rules | None = None, season: int | None = None, render_mode: str | None = None) -> None:
        super().__init__()
        self.metadata = {"name": "tapster_v0", "is_parallelizable": False, "render_modes": rendering.MODES}
        self.render_mode = rendering.checked_mode(render_mode)
        self.possible_agents = [f"seat_{seat}" for seat in range(_SEATS)]
        self.observation_spaces = {agent: spaces.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.action_space() for agent in self.possible_agents}
        self._rules, self._seeds = (rules or default_rules()).in_season(season), np.random.default_rng()
        self.reset()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a new game. With a seed, the game is `Game(seed)`."""
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self.game = Game(spaces.draw_seed(self._seeds) if seed is None else seed, self._rules)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select()

    def _select(self) -> None:
        """Selects the next seat to act. Seats that have ended go first, so that they are told so."""
        ended = next((agent for agent in self.agents if self.terminations[agent]), None)
        self.agent_selection = ended or self.possible_agents[self.game.current or 0]

    def observe(self, agent: str) -> Observation:
        return observe(self.game, self.possible_agents.index(agent))

    def render(self) -> str | None:
        """Returns the table as the seat that is to move sees it."""
        view = self.game.view(self.possible_agents.index(self.agent_selection))
        return rendering.as_text(view, self._rules) if self.render_mode else None

    def close(self) -> None:
        """Does nothing. PettingZoo asks for this method beside `render`."""

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or action is None:
            self._was_dead_step(action)
            return self._select()
        seat = self.possible_agents.index(agent)
        move, illegal = spaces.legal_or_first(self.game, seat, int(action))
        self.game.step(seat, move)
        self._cumulative_rewards[agent] = 0.0
        for other in self.agents:
            place = self.game.place(self.possible_agents.index(other)) or 0
            self.rewards[other], self.terminations[other] = float(spaces.reward(place)), place > 0
            self.infos[other] = {"place": place, "illegal": illegal and other == agent}
        self._accumulate_rewards()
        return self._select()
