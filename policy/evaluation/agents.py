"""The agents that can take a seat in the arena."""

import random
import tempfile
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from pkgutil import resolve_name
from threading import Lock
from typing import Any

from policy.advisor import Advisor
from policy.model import MODEL_FILES, SHIPPED, Model
from sim import Action, Game, Rules, TapsterError, View
from sim.lookahead import ValueNet
from sim.table import Chooser, Player, choose_turn, end_turn

__all__ = ["NAMES"]

# From the weakest to the strongest. The last three are parts of a model.
NAMES = ("random", "scripted", "policy", "planner", "search")
# The effort with which whole games are played: a few seconds each, where the hotkey's would take half a minute.
GAME_EFFORT = 0.1


class Agent:
    """Whoever plays a seat. It sees only what a player would, and loads its model once for each set of rules.

    Args:
        plays: One of `NAMES`, a function from a View to an Action, or such a function's "module:name".
        model: The folder of the model that "policy", "planner" and "search" use. By default, the shipped one.
        effort: The share of the full search that "search" makes.
    """

    def __init__(self, plays: str | Chooser, model: Path | None = None, effort: float = GAME_EFFORT) -> None:
        self.plays, self.model, self.effort = plays, Path(model or SHIPPED), effort
        self._function = None if plays in NAMES else _function_of(plays)
        self._loading, self._value_nets, self._advisors = Lock(), dict[Rules, ValueNet](), dict[Rules, Advisor]()
        self._scratch: tempfile.TemporaryDirectory[str] | None = None

    @property
    def is_built_in(self) -> bool:
        return self._function is None

    def value_net(self, rules: Rules) -> ValueNet:
        with self._loading:
            if rules not in self._value_nets:
                self._value_nets[rules] = Model(self.model).value_net(rules)
            return self._value_nets[rules]

    def _advisor(self, rules: Rules) -> Advisor:
        with self._loading:
            if rules not in self._advisors:
                self._advisors[rules] = Advisor(self.model, rules, self.effort if self.plays == "search" else 0)
            return self._advisors[rules]

    def player(self, rules: Rules, seed: int) -> Player:
        """What plays its turns in the game with this seed."""
        match self.plays:
            case "planner":
                return partial(_search_turn, self.value_net(rules), seed)
            case "scripted":
                return Game.bot_turn
            case "random":
                return partial(choose_turn, _at_random(seed))
        return partial(choose_turn, self._function or self._advisor(rules).best)

    def __reduce__(self) -> tuple[Callable[..., "Agent"], tuple[Any, ...]]:
        """It travels to another machine with its model's files."""
        if self.plays not in NAMES[2:]:
            return Agent, (self.plays,)
        Model(self.model)  # Refuses a bad one by its own path.
        return _arrived, (self.plays, tuple((self.model / name).read_bytes() for name in MODEL_FILES), self.effort)


@lru_cache(maxsize=4)
def _arrived(plays: str, files: tuple[bytes, ...], effort: float) -> Agent:
    scratch = tempfile.TemporaryDirectory()
    for name, content in zip(MODEL_FILES, files, strict=True):
        Path(scratch.name, name).write_bytes(content)
    agent = Agent(plays, Path(scratch.name), effort)
    agent._scratch = scratch
    return agent


def _function_of(plays: object) -> Chooser:
    found = plays
    if isinstance(plays, str) and ":" in plays:
        try:
            found = resolve_name(plays)
        except (ImportError, AttributeError, ValueError, SyntaxError) as fault:
            raise TapsterError(f"the agent {plays} does not load: {fault}") from None
        if not callable(found):
            raise TapsterError(f"the agent {plays} is not a function from a View to an Action")
    if not callable(found):
        raise TapsterError(f"there is no agent {plays!r}; choose from {', '.join(NAMES)}, or give module:callable")
    return found


def _search_turn(value_net: ValueNet, seed: int, game: Game, seat: int) -> None:
    turn = game.turn
    value_net.recruit(game, seat, seed)
    end_turn(game, seat, turn)


def _at_random(seed: int) -> Chooser:
    """Draws the kind of move first, or else it would do little but drag minions about."""
    rng = random.Random(seed)

    def choose(view: View) -> Action:
        kind = rng.choice(sorted({action.kind for action in view.legal}))
        return rng.choice([action for action in view.legal if action.kind == kind])

    return choose
