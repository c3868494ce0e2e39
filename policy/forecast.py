"""Predicts the next fight before the opponent's board is known."""

from statistics import fmean

from msgspec.structs import asdict, replace

from policy.model import Model
from policy.ordering import believed_opponents
from sim import Game, Odds, Rules, Scene, Side, View, odds, odds_of_each
from sim.lookahead import Forecast, ValueNet, Weighed
from sim.view import next_rival, players_alive

_LAST_SEEN_RUNS, _RUNS_A_FOE = 1000, 20


def _scene(view: View, them: Side) -> Scene:
    if rival := next_rival(view):
        them = replace(them, tier=rival.tier, health=rival.health, armor=rival.armor)
    return Scene(us=view.us, them=them, turn=view.turn, alive=players_alive(view))


def last_seen_odds(view: View, rules: Rules) -> Odds | None:
    """Returns the odds of our board against the next opponent's last seen board, which will have grown since."""
    rival = next_rival(view)
    if view.phase != "recruit" or rival is None or rival.last_seen is None:
        return None
    return odds(_scene(view, rival.last_seen), _LAST_SEEN_RUNS, rules=rules)


def forecast(view: View, model: Model, value_net: ValueNet, move: Weighed | None) -> Odds | None:
    """Returns the odds against the opponent's probable board, if the turn goes on as `move` does.

    The value network predicts them without running a fight. For an older model that cannot, fights are run against the
    believed opponents.
    """
    if view.phase != "recruit":
        return None
    rules, runs = value_net.rules, 0
    if model.knows_places:
        figures = asdict(
            move.forecast if move else value_net.predict(Game.from_view(view, 0, rules), view.seat).forecast
        )
    else:
        each = odds_of_each([_scene(view, foe) for foe in believed_opponents(view)], _RUNS_A_FOE, rules=rules)
        figures = {name: fmean(getattr(one, name) for one in each) for name in Forecast.__struct_fields__}
        runs = _RUNS_A_FOE * len(each)
    return Odds(**figures, runs=runs, unmodelled=rules.unmodelled([view.us]), uncertain=view.us.uncertain)
