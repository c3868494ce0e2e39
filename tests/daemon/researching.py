"""The research loop, an iteration at a time."""

from daemon.research import ResearchContext, planning, run_research
from ledger.research import ResearchMemory
from ledger.research_events import Observed


def watched(ledger, turns=(0.5,) * 14, heroes=None, tasks=None, build=10**9):
    """The agent has been watched for so long that the loop does not watch it again."""
    seen = {"turns": turns, "heroes": heroes or {}, "tasks": tasks or {}}
    ledger.append(Observed(model="shipped", seconds=1e9, build=build, **seen))


def only(monkeypatch, *designs):
    monkeypatch.setattr(
        planning.ExperimentPicker, "options", lambda self: (planning.ExperimentOption(one, 1, "") for one in designs)
    )


def iterate(ledger, teacher=None, until="reflect", seconds=1e5):
    for hand_off in run_research(ResearchContext(ledger, seconds, teacher, 1)):
        if hand_off.step == until:
            break
    return ResearchMemory(ledger)


def outcomes(memory):
    return [one.outcome for one in memory.ended.values()]
