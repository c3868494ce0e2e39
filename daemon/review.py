"""A recorded match's decisions, each beside the advice for it."""

from msgspec import Struct
from msgspec.structs import replace

from controller.steps import read_recording
from daemon.replay import Case
from ledger import Ledger
from policy import Advisor
from policy.phrasing import Phrasing
from sim import Action, Advice, Game, View, catalog


class Decision(Struct, frozen=True, kw_only=True):
    view: View
    played: Action
    text: str
    # Whether the View's legal moves are those that the client offered. Some records list none.
    offered: bool


class Verdict(Struct, frozen=True, kw_only=True):
    advice: Advice
    # The move that was played is the advised one.
    agreed: bool
    # The expected places that it gave up, if the search weighed both.
    cost: float | None


def decisions(ledger: Ledger, match: str, locale: str = "enUS") -> list[Decision]:
    """Our moves in the shop, in order. Duos matches have none."""
    found = []
    case = Case(ledger.match(match), read_recording(ledger, match))
    for move in case.recording.moves:
        view = replace(move.before, locale=locale, patch=case.patch)
        text = Phrasing(view, catalog().at(view.patch) if view.patch else catalog()).say(move.action)
        found.append(Decision(view=view, played=move.action, text=text, offered=move.offered))
    return found


def judge(decision: Decision, advisor: Advisor) -> Verdict:
    """With what the player could see at the time, and nothing that came later."""
    view, played = decision.view, decision.played
    if not decision.offered:
        view = replace(view, legal=Game.from_view(view, rules=advisor.rules).legal(view.seat))
    advice = advisor.advise(view)
    ours = next((move for move in advice.suggestions if same_move(move.action, played)), None)
    if ours is None:
        return Verdict(advice=advice, agreed=False, cost=None)
    if ours is advice.suggestions[0]:
        return Verdict(advice=advice, agreed=True, cost=0.0)
    # A reordering stands first only when the shop is done with, and has no worth of its own.
    best = next((move for move in advice.suggestions if move.action.kind != "move"), ours)
    if ours.place is None and best.place is not None and played.kind != "move":
        # The search weighs only the moves that it likes. Offered just these two, it weighs both.
        pair = advisor.advise(replace(view, legal=(best.action, ours.action))).suggestions
        weighed = {move.action: move for move in pair}
        best, ours = weighed[best.action], weighed[ours.action]
    cost = None if ours.place is None or best.place is None else max(ours.place - best.place, 0.0)
    return Verdict(advice=advice, agreed=False, cost=cost)


def same_move(one: Action, other: Action) -> bool:
    """Where a minion is dropped is a matter of the board's order, which a fight's rerun judges."""
    return replace(one, position=None) == replace(other, position=None) if one.kind == "play" else one == other
