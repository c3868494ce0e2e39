"""The command that replays recorded matches in the simulator."""

from typing import TYPE_CHECKING, Annotated

import typer

from tui.commands import Commands, typed_id
from tui.output import AsJson, counted, emit_json, progress, say, table, warn

if TYPE_CHECKING:
    from ledger.replay_events import Divergence, MatchReplayed

_MOST_RANKED = 10
_INNER = ("packets", "rules")
_CAUSES = {
    "fault": "The simulator's own faults",
    "unmodelled": "Cards of today's game that are not modelled",
    "retired": "Cards and rules that have left the game or changed since",
    "record": "Fights that the record does not show",
}


def replay(
    matches: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Replay only these matches, and show each difference.")
    ] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Also replay matches that have been replayed under these rules.")
    ] = False,
    fetch: Annotated[
        bool, typer.Option("--fetch", help="First download the card data of older builds, with pip.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play your recorded moves and fights again in the simulator, and say where it differs."""
    from daemon.replay import replay_matches
    from daemon.replay.cache import read_ahead
    from daemon.replay.cases import builds_lacking_cards
    from ledger import Ledger, home

    replays = []
    with Ledger(home()) as ledger:
        chosen = [ledger.match(typed_id(match)) for match in matches] if matches else ledger.matches()
        ids = [match.id for match in chosen]
        lacking = builds_lacking_cards(ledger, ids)
        if fetch:
            _fetch(lacking)
        with progress("Reading the logs", 1) as advance:
            for share in read_ahead(ledger, ids):
                advance(share)
        with progress("Replaying", len(ids)) as advance:
            for replayed in replay_matches(ledger, lambda done, _: advance(done), ids, again):
                replays.append(replayed)
                if as_json:
                    emit_json({key: getattr(replayed, key) for key in replayed.__struct_fields__ if key not in _INNER})
    if as_json:
        return
    if not replays:
        say("No matches yet. `tapster import` reads a log.")
        return
    table(("Match", "Build", "Fights exact", "Moves exact", "Faults"), map(_row, replays))
    if matches:
        for replayed in replays:
            for divergence in replayed.divergences:
                _show(replayed, divergence)
    _rank(replays)
    if not matches and any(replayed.divergences for replayed in replays):
        say("`tapster replay ID` shows a match's divergences.")
    if not fetch and any(replayed.divergences for replayed in replays if replayed.build in lacking):
        say("Some matches are older than the card data. `tapster replay --fetch` downloads their own.")


def _fetch(builds: list[int]) -> None:
    """Downloads each build's card data. A failure is reported, and does not stop the other downloads."""
    from daemon.replay.card_data import fetch_card_data
    from ledger import home
    from sim import TapsterError

    with progress("Downloading card data", len(builds)) as advance:
        for build in counted(builds, advance):
            try:
                fetch_card_data(home(), build)
            except TapsterError as error:
                warn(f"Build {build} is replayed without its own card data: {error}")


def _row(one: "MatchReplayed") -> tuple[object, ...]:
    faults = sum(divergence.cause == "fault" for divergence in one.divergences)
    build = "simulated" if one.simulated else one.build
    return one.match, build, f"{one.fights_exact} of {one.fights}", f"{one.actions_exact} of {one.actions}", faults


def _show(replayed: "MatchReplayed", divergence: "Divergence") -> None:
    from sim import catalog

    named = ", ".join(map(catalog().name, divergence.cards)) or divergence.rule
    part = "fight" if divergence.part == "fight" else "shop"
    say(f"\n{replayed.match}, turn {divergence.turn}, {part}, {divergence.step}: {divergence.cause} ({named})")
    for difference in divergence.differences:
        say(f"  {difference.what:<13} log:       {difference.expected}")
        say(f"  {'':<13} simulator: {difference.actual}")


def _rank(replays: list["MatchReplayed"]) -> None:
    from daemon.replay import rank_faults
    from sim import catalog

    def total(key: str) -> int:
        return sum(getattr(replayed, key) for replayed in replays)

    fights, moves = (f"{total(f'{key}_exact')} of {total(key)}" for key in ("fights", "actions"))
    say(f"\nExact: {fights} fights, {moves} moves.")
    if left_out := total("actions_unmodelled"):
        say(f"Moves left out because a retired or unmodelled card acts: {left_out}.")
    faults = rank_faults(replays)
    for cause, title in _CAUSES.items():
        named = [f"{catalog().name(f.card) if f.card else f.rule} {f.divergences}" for f in faults if f.cause == cause]
        if named:
            more = f", and {len(named) - _MOST_RANKED} more" if len(named) > _MOST_RANKED else ""
            say(f"{title}: {', '.join(named[:_MOST_RANKED])}{more}.")


COMMANDS: Commands = {"replay": replay}
