"""Commands that advise without the screen: on a file, through the daemon, or on a simulated match."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tui.commands import Commands
from tui.output import AsJson, counted, emit, emit_json, progress, say

if TYPE_CHECKING:
    from sim import Advice, View

MOVES_SHOWN = 4


def advise(
    logs: Annotated[list[Path], typer.Argument(metavar="LOG...", help="Power.log files.")], as_json: AsJson = False
) -> None:
    """Advise on the last open decision in each log."""
    from controller.records import last_view_and_build
    from daemon.card_age import warning
    from daemon.deepening import ready_in_time
    from daemon.models import model_in_use
    from daemon.playbooks import playbook_in_use
    from ledger import home
    from policy import Advisor
    from sim import rules_at

    with progress("Reading", len(logs)) as advance:
        views = [last_view_and_build(log) for log in counted(logs, advance)]
    model, rules, playbook = model_in_use(home()), rules_at(home()), playbook_in_use(home())
    # Each patch's rules are built here, before any answer's clock runs.
    patches = {view.patch for view, _ in views}
    advisors = {patch: Advisor(model, rules.at(patch), playbook=playbook) for patch in patches}
    for log, (view, build) in zip(logs, views, strict=True):
        if len(logs) > 1 and not as_json:
            say(f"\n{log}")
        _print(view, ready_in_time(advisors[view.patch], view), warning(build, view.patch), as_json)


def suggest(as_json: AsJson = False) -> None:
    """Ask the running daemon for the next move, as the hotkey does."""
    import daemon
    from ledger import home

    answer = daemon.ask(home(), daemon.Suggest(), daemon.Answer)
    _print(answer.view, answer.advice, answer.warning, as_json)


def demo(
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=2**31 - 1, help="The same seed gives the same match.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a simulated match by the advice, and record it. This needs no game."""
    from daemon.demo import DemoDecision, run_demo
    from ledger import FightEnded, Ledger, MatchCompleted, home
    from tui import wording

    turn = None
    with Ledger(home()) as ledger:
        for step in run_demo(ledger, seed):
            if isinstance(step, DemoDecision):
                view, advice, played = step
                if not as_json and turn != (turn := (view.turn, view.phase)):
                    say(_heading(view))
                ahead = f"\n  {wording.outlook(view, advice)}" if played.kind == "end_turn" else ""
                why = "".join(f"\n          {reason}" for reason in advice.why)
                emit(as_json, _row(view, advice), f"  advice: {_moves(advice)[0]}{why}{ahead}")
            elif isinstance(step, FightEnded) and not as_json:
                say(f"  fight:  {step.result}" + (f", {step.damage} damage" if step.damage else ""))
            elif isinstance(step, MatchCompleted):
                place = f" in {wording.ordinal(step.place)} place" if step.place else ""
                text = f"Finished{place}. Recorded as a simulated match: see `tapster show {step.match}`."
                emit(as_json, {"match": step.match, "place": step.place, "simulated": True}, text)


def _print(view: "View", advice: "Advice", warning: str | None, as_json: bool) -> None:
    from tui import wording

    if as_json:
        emit_json({**_row(view, advice), "warning": warning})
        return
    wording.use_locale(view.locale)
    best, *others = _moves(advice)
    across = ("Choice", view.choice.cards) if view.choice else ("Shop", view.shop)
    lines = [_heading(view)]
    lines += [
        f"{label:<7}{wording.row(row, view.patch)}"
        for label, row in (across, ("Board", view.us.board), ("Hand", view.us.hand))
    ]
    lines += [f"Advice {best}" if advice.suggestions else best, *(f"    or {other}" for other in others)]
    lines += [f"Habit  {advice.habit_warning}"] if advice.habit_warning else []
    lines += [f"{'' if at else 'Why':<7}{reason}" for at, reason in enumerate(advice.why)]
    lines += [f"{'' if at else 'Then':<7}{move}" for at, move in enumerate(advice.plan)]
    if advice.look_for:
        cards = (f"{wording.name(one.card)} ({wording.percent(one.chance)})" for one in advice.look_for)
        lines.append(f"Look for, with the chance in one refresh: {', '.join(cards)}")
    lines += [f"{'' if at else 'Builds':<7}{build}" for at, build in enumerate(map(wording.build, advice.builds))]
    detail = [f"  ({words})" for words in wording.last_seen(view, advice.odds)[:1]]
    lines += filter(None, [wording.outlook(view, advice), *detail, wording.caveat(advice), warning])
    say("\n".join(lines))


def _heading(view: "View") -> str:
    from sim import Counter

    if view.phase == "hero_pick":
        return "Hero pick"
    is_timewarp = view.choice and view.choice.kind == "timewarp"
    chronum = f"{view.us.counters.get(Counter.CHRONUM, 0)} Chronum, " if is_timewarp else ""
    return f"Turn {view.turn}: {chronum}{view.gold} gold, tier {view.us.tier}, {view.us.health + view.us.armor} health"


def _moves(advice: "Advice") -> list[str]:
    moves = [
        move.text + (f" (expected place {move.place:.2f})" if move.place else "")
        for move in advice.suggestions[:MOVES_SHOWN]
    ]
    return moves or [advice.note or "Nothing to decide."]


def _row(view: "View", advice: "Advice") -> dict[str, object]:
    from msgspec.structs import asdict

    return {
        "turn": 0 if view.phase == "hero_pick" else view.turn,
        "gold": view.gold,
        "tier": view.us.tier,
        "shop": [card.card for card in view.shop],
        "board": [card.card for card in view.us.board],
        "hand": [card.card for card in view.us.hand],
        "actions": [
            {"kind": move.action.kind, "text": move.text, "probability": move.probability}
            for move in advice.suggestions
        ],
        "elapsed_ms": advice.elapsed_ms,
        "why": advice.why,
        "habit_warning": advice.habit_warning,
        "look_for": advice.look_for,
        "plan": advice.plan,
        "builds": [asdict(build) for build in advice.builds],
        "forecast": advice.forecast,
        "odds": advice.odds,
        "unmodelled": advice.unmodelled,
        "uncertain": advice.uncertain,
        "unknown": advice.unknown,
        "note": advice.note,
        "playbook": advice.playbook and asdict(advice.playbook),
    }


COMMANDS: Commands = {"demo": demo, "suggest": suggest, "advise": advise}
