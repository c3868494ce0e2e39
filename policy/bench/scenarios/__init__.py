"""The 40 scenarios."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from policy.bench.scenarios import combat, decisions, execution, strategy
from policy.bench.scenarios.dealing import Dealer, Draft
from policy.bench.scenarios.decisions import positioning
from policy.bench.tasks import Rule
from sim import TapsterError


class Scenario(NamedTuple):
    code: str
    title: str
    rule: Rule
    deal: Callable[[Dealer], Draft]
    # Labelled by whole games, which take a hundred times as long as fights.
    played_out: bool = False

    @property
    def attempts(self) -> int:
        """Deals to try for one task. A patch can leave a theme without cards."""
        return 200 if self.played_out else 3000

    @property
    def category(self) -> str:
        return _CATEGORIES[self.code[0]]


_CATEGORIES = {
    "R": "Rules",
    "E": "Economy",
    "B": "Combat",
    "P": "Positioning",
    "O": "Ordering",
    "T": "Targets",
    "D": "Selection",
    "N": "Strategy",
}
_ALL = (
    Scenario("R1", "Which moves are allowed", "set", execution.allowed_moves),
    Scenario("R2", "The result of a duel", "exact", combat.duel),
    Scenario("R3", "Stats after a minion is played", "exact", execution.minion_played),
    Scenario("R4", "Stats next turn, after passing", "exact", execution.turn_passed),
    Scenario("R5", "Stats of a new golden", "exact", execution.golden_made),
    Scenario("R6", "Stats after a Tavern spell", "exact", execution.spell_cast),
    Scenario("R7", "Stats after Magnetizing", "exact", execution.magnetized),
    Scenario("E1", "Gold after buys and sales", "exact", execution.gold_after_trading),
    Scenario("E2", "Next turn's upgrade cost", "exact", execution.next_upgrade_cost),
    Scenario("E3", "The best purchases", "value", decisions.purchases),
    Scenario("E4", "Whether a triple is in reach", "exact", execution.triple_in_reach),
    Scenario("E5", "Gold after emptying the hand", "exact", execution.gold_after_hand),
    Scenario("B1", "Who strikes first", "exact", combat.first_strike),
    Scenario("B2", "The result of a small fight", "exact", combat.small_fight),
    Scenario("B3", "Chances of dealt boards", "brier", combat.chances),
    Scenario("B4", "Mean damage taken", "numeric_rel", combat.damage_taken),
    Scenario("B5", "The chance of elimination", "numeric_abs", combat.elimination),
    Scenario("B6", "Chances of played boards", "brier", combat.chances_of_played_boards),
    Scenario("P1", "The best order", "exact", positioning()),
    Scenario("P2", "Order with Divine Shield or Taunt", "exact", positioning(ours=r"^(Divine Shield|Taunt)")),
    Scenario("P3", "Order with Deathrattles", "exact", positioning(ours="Deathrattle:")),
    Scenario("P4", "Order against Venomous", "exact", positioning(theirs=r"^[\w ,]*Venomous(?! minion)")),
    Scenario("P5", "Order against splash damage", "exact", positioning(theirs="(?i)damage.*(adjacent|next to)")),
    Scenario("O1", "Plays and a sale", "value", decisions.plays_and_a_sale),
    Scenario("O2", "Three plays with Battlecries", "value", decisions.battlecries),
    Scenario("O3", "Plays and board-wide spells", "value", decisions.plays_and_wide_spells),
    Scenario("O4", "Plays with a neighbour effect", "value", decisions.neighbours),
    Scenario("O5", "Plays, a spell and a sale", "value", decisions.plays_a_spell_and_a_sale),
    Scenario("T1", "A Tavern spell's target", "exact", decisions.spell_target),
    Scenario("T2", "An Activate's target", "value", decisions.activate_target),
    Scenario("T3", "A hero power's target", "value", decisions.power_target),
    Scenario("T4", "A Magnetic minion's host", "value", decisions.magnetic_host),
    Scenario("T5", "The minion to sell for room", "value", decisions.sale_for_room),
    Scenario("D1", "The best hero", "exact", strategy.hero),
    Scenario("D2", "The best trinket or Timewarp card", "exact", strategy.trinket_or_timewarp, played_out=True),
    Scenario("D3", "A Discover for the next fight", "value", decisions.discover),
    Scenario("D4", "A choice in mid-game", "exact", strategy.choice, played_out=True),
    Scenario("D5", "The minion for the last slot", "value", decisions.last_slot),
    Scenario("N1", "A turn's opening, turns 4-7", "exact", strategy.opening(range(4, 8)), played_out=True),
    Scenario("N2", "A turn's opening, turns 8-12", "exact", strategy.opening(range(8, 13)), played_out=True),
)
SCENARIOS = {scenario.code: scenario for scenario in _ALL}


def scenarios_named(names: Sequence[str]) -> list[Scenario]:
    """By code or by category, in any case. No names stand for all."""
    wanted = {word for name in names for word in name.casefold().replace(",", " ").split()}
    known = {scenario: {scenario.code.casefold(), scenario.category.casefold()} for scenario in _ALL}
    if unknown := sorted(wanted.difference(*known.values())):
        categories = ", ".join(_CATEGORIES.values())
        raise TapsterError(f"there is no scenario {unknown[0]!r}; give a code such as R1, or one of {categories}")
    return [scenario for scenario, words in known.items() if not wanted or words & wanted]
