"""The game: card facts and definitions, Views, scenes, and the native kernel that plays them.

`sim.envs` adds the Gymnasium and PettingZoo environments, and `sim.language` the words that define a card.
"""

from typing import TYPE_CHECKING

# The function `catalog` must take the place of its module here, so it cannot wait.
from sim.catalog import Catalog, Facts, catalog
from sim.lazy import on_first_use

if TYPE_CHECKING:
    from sim.bots import BotResult, play_bots
    from sim.bots import BotResult as Played
    from sim.counters import Counter
    from sim.errors import TapsterError
    from sim.fights import Arrangement, FightLog, arrange, odds, odds_of_each, watch
    from sim.fights import FightLog as Bout
    from sim.game import Fight, Game
    from sim.opponents import Opponents
    from sim.rules import CardInfo, Change, Rules, RuleSettings, default_rules, rules_at
    from sim.rules import RuleSettings as Settings
    from sim.scenes import parse_scene, read_scenes
    from sim.trace import Step
    from sim.view import Action, Advice, Card, Choice, Odds, Rival, Scene, Side, Spot, Suggestion, View
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "Action",
    "Advice",
    "Arrangement",
    "BotResult",
    "Bout",
    "Card",
    "CardInfo",
    "Catalog",
    "Change",
    "Choice",
    "Counter",
    "Facts",
    "Fight",
    "FightLog",
    "Game",
    "Odds",
    "Opponents",
    "Played",
    "Rival",
    "RuleSettings",
    "Rules",
    "Scene",
    "Settings",
    "Side",
    "Spot",
    "Step",
    "Suggestion",
    "TapsterError",
    "View",
    "arrange",
    "catalog",
    "default_rules",
    "odds",
    "odds_of_each",
    "parse_scene",
    "play_bots",
    "read_scenes",
    "rules_at",
    "watch",
]
