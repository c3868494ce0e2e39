"""The game as reinforcement-learning environments: one seat, many such games at once, or all eight seats."""

import gymnasium

from sim.envs.seat import SeatEnv
from sim.envs.table import TableEnv
from sim.envs.vector import SeatVectorEnv
from sim.observation import Observation, action_numbered, action_tokens, observe

gymnasium.register("Tapster-v0", entry_point="sim.envs:SeatEnv")

__all__ = ["Observation", "SeatEnv", "SeatVectorEnv", "TableEnv", "action_numbered", "action_tokens", "observe"]
