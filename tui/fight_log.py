"""Describes one simulated fight, attack by attack."""

from collections.abc import Iterator

from sim import FightLog, Step
from tui import wording

_OWNERS = ("our", "their")


def _line(step: Step) -> str | None:
    card, (first, second) = f"{_OWNERS[step.seat]} {wording.name(step.card)}", step.values
    match step.kind:
        case "attack":
            return f"{card[0].upper()}{card[1:]} attacks {wording.name(step.other)}"
        case "damage":
            return f"    {card} takes {first}"
        case "shield":
            return f"    {card} {'loses its Divine Shield' if first else 'is shielded'}"
        case "death":
            return f"    {card} dies"
        case "summon":
            return f"    {card} is summoned as {first}/{second}"
        case "buff":
            return f"    {card} gets {first:+}/{second:+}"
        case "gain":
            return f"    {wording.name(step.card)} goes to {_OWNERS[step.seat]} hand"
        case "trigger":
            return f"    {card} triggers"
    return None


def _boards(title: str, step: Step, patch: str | None) -> Iterator[str]:
    yield title
    for label, board in zip(("Us", "Them"), step.boards or (), strict=False):
        yield f"    {label:<5}{wording.row(board, patch)}"


def narrate(fight: FightLog, patch: str | None) -> Iterator[str]:
    """Yields the lines of a fight: the opening boards, each step, and the result."""
    for step in fight.steps:
        if step.kind == "ready":
            yield from _boards("The boards, after start of combat:", step, patch)
        elif line := _line(step):
            yield line
    endings = {"win": f"We win and deal {fight.damage}", "tie": "A tie", "loss": f"We lose and take {fight.damage}"}
    yield from _boards(f"{endings[fight.result]}:", [step for step in fight.steps if step.boards][-1], patch)
