"""The settings that an experiment may change, and within what limits."""

from typing import Literal, NamedTuple

from daemon.rulings.settings import LEADS
from ledger.research_events import Design, Kind
from sim import TapsterError

__all__ = ["DISPUTES", "KNOBS"]

# How an experiment is measured. Those of one measure cost about the same, and share their lessons.
Measure = Literal["training", "search", "replay", "definition"]


class Knob(NamedTuple):
    kind: Kind
    meaning: str
    least: float
    most: float
    # The lead's values. A teacher may give any within the limits.
    tries: tuple[float, ...]
    # The kinds of symptom, or what they are about, that it might cure.
    cures: tuple[str, ...] = ()
    whole: bool = False


def _times(meaning: str, most: float, tries: tuple[float, ...], *cures: str) -> Knob:
    return Knob("training", f"{meaning}, as a multiple of the usual", 0, most, tries, cures)


def _share(meaning: str, tries: tuple[float, ...], *cures: str) -> Knob:
    return Knob("training", meaning, 0, 1, tries, cures)


def _search(meaning: str, least: float, most: float, tries: tuple[float, ...], whole: bool = False) -> Knob:
    return Knob("search", meaning, least, most, tries, _CHOICES, whole)


_CHOICES = ("Economy", "Ordering", "Targets", "Selection")
KNOBS = {
    "rate": _times("the learning rate", 30, (0.3, 10), *_CHOICES),
    "reuse": _times("how often a sample is learned from", 4, (0.5, 2), *_CHOICES),
    "taste": _times("the exploration noise", 8, (0, 4), "heroes"),
    "damage": _times("the weight of damage in a turn's score", 8, (0, 3), "exam"),
    "growth": _times("the weight of stats in a turn's score", 8, (0, 3), "late_turns"),
    "place_lambda": _share("TD(lambda) for the final place", (0.7, 0.95), "early_turns"),
    "shaping": _share("the weight of the turns' scores beside the final place", (0.1, 0.6), "Economy"),
    "forced_builds": _share("the share of seats that are made to play one type", (0, 0.5), "late_turns"),
    "restarts": _share("the share of lobbies that are played again from mid-game", (0.5,), "middle_turns"),
    "hidden_cards": _share("the share of cards whose identity is hidden in training", (0, 0.3), "Selection"),
    "snapshots": Knob(
        "opponents", "the share of seats that an earlier snapshot plays", 0, 1, (0, 0.5), ("exam",)
    ),
    "real_boards": Knob(
        "opponents", "whether boards that the player met are seated", 0, 1, (0,), ("opponents",), whole=True
    ),
    # Settings of the shop search, whose games are quick enough to judge them.
    "least_gain": _search("the gain in value that makes a move worth its time", 0, 0.05, (0.0005, 0.01)),
    "least_freeze_gain": _search("the gain in value that makes a freeze worth while", 0, 0.2, (0.002, 0.05)),
    "beam_width": _search("the lines of moves that are followed side by side", 1, 4, (3,), whole=True),
    "beam_depth": _search("how many ideas deep those lines go", 1, 5, (4,), whole=True),
    "beam_until_turn": _search("the last turn on which several lines are followed", 0, 20, (12,), whole=True),
    "most_sales": _search("the most minions that are sold to pay for one move", 1, 3, (3,), whole=True),
}  # fmt: skip


class DisputedRule(NamedTuple):
    question: str
    # The divergences' rules that it could explain.
    cures: tuple[str, ...] = ()


_COMBAT = ("attack order", "board", "enemy", "the result and its damage")
DISPUTES = {
    "higher_tier_attacks_first": DisputedRule(
        "Between boards of one size, does the higher tier attack first?", _COMBAT[:1]
    ),
    "recount_first_attacker": DisputedRule("Do a hero power's summons count towards who attacks first?", _COMBAT[:1]),
    "late_summons_wait": DisputedRule(
        "Does a minion summoned left of one that has attacked wait a cycle?", _COMBAT[:1]
    ),
    "avenge_before_reborn": DisputedRule("Does Avenge trigger before a Reborn minion returns?", _COMBAT),
    "stealth_deadlock_ties": DisputedRule(
        "When Stealth keeps both sides from attacking, is the fight a tie?", _COMBAT[3:]
    ),
    "start_of_combat_lead": DisputedRule("Whose start-of-combat effects go first?", _COMBAT),
    "deaths_lead": DisputedRule("When minions of both sides die at once, whose deaths resolve first?", _COMBAT),
    "cards_wait_for_hand": DisputedRule("Does any card that finds your hand full wait for room?", ("hand",)),
}


def values_of(setting: str) -> tuple[bool | str, ...]:
    return LEADS.get(setting, (True, False))


def measure_of(design: Design) -> Measure:
    if design.kind in ("rule", "definition"):
        return "replay" if design.kind == "rule" else "definition"
    return "search" if design.kind == "search" else "training"


def changes_the_agent(design: Design) -> bool:
    """Returns whether the arena judges it. The real matches judge the others."""
    return design.kind not in ("rule", "definition")


def is_retired(design: Design) -> bool:
    """Returns whether it changes a setting that only an earlier release had."""
    return changes_the_agent(design) and design.name not in KNOBS


def checked(name: str, value: bool | float | str) -> Design:
    """The design that a teacher names. The refusal repeats none of its words."""
    if name in DISPUTES:
        if found := [one for one in values_of(name) if str(one).lower() == str(value).lower()]:
            return Design("rule", name, found[0])
    elif knob := KNOBS.get(name):
        if not isinstance(value, str) and knob.least <= value <= knob.most and not (knob.whole and value % 1):
            return Design(knob.kind, name, float(f"{value:.3g}"))
    else:
        raise TapsterError("it names no setting")
    raise TapsterError(f"its value for {name} is out of bounds")
