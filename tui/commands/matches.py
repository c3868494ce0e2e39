"""Commands that import matches and show what the ledger holds."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tui.commands import Commands, typed_id
from tui.output import AsJson, counted, emit, emit_json, progress, say, table, warn

if TYPE_CHECKING:
    from ledger import MatchSummary

EVENT_LINE_WIDTH = 160


def import_records(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Folders, or files: .log, .xml, .hsreplay, .zip, .gz, .xz.")
    ],
    as_json: AsJson = False,
) -> None:
    """Record the matches in Power.log or HSReplay files."""
    from controller import import_paths
    from ledger import Ledger, home
    from tui.wording import count

    causes: list[str] = []
    with Ledger(home()) as ledger:
        before = len(ledger.matches())
        with progress("Importing", len(paths) if len(paths) > 1 else None) as advance:
            imported = import_paths(ledger, counted(paths, advance), lambda _, cause: causes.append(cause))
        new = len(ledger.matches()) - before
    for cause in causes:
        warn(f"Left out: {cause}")
    for record in imported:
        found = ", ".join(record.matches) or "no Battlegrounds match"
        emit(as_json, {"file": str(record.file), "matches": record.matches}, f"{record.file}: {found}")
    if not as_json:
        known = len({match for record in imported for match in record.matches}) - new
        rest = f" {count(len(causes), 'file')} left out." if causes else ""
        say(f"{count(new, 'new match', 'new matches')}, {max(known, 0)} already known.{rest}")


def list_matches(as_json: AsJson = False) -> None:
    """List the recorded matches."""
    from ledger import Ledger, home
    from tui.wording import name

    with Ledger(home()) as ledger:
        matches = ledger.matches()
    if as_json:
        for match in matches:
            emit_json(_summary(match))
    elif matches:
        rows = ((m.id, f"{m.time.astimezone():%Y-%m-%d %H:%M}", name(m.hero), _mode(m), _end(m)) for m in matches)
        table(("Match", "Played", "Hero", "Mode", "Place"), rows)
    else:
        say("No matches yet. Play with `tapster` running, or try `tapster import` or `tapster demo`.")


def show(
    match_id: Annotated[str, typer.Argument(metavar="ID", help="A match's id from `tapster matches`.")],
    as_json: AsJson = False,
) -> None:
    """Show one match and its fights."""
    from ledger import Ledger, home
    from tui.wording import name

    with Ledger(home()) as ledger:
        match = ledger.match(typed_id(match_id))
    if as_json:
        fights = [{"turn": fight.turn, "result": fight.result, "damage": fight.damage} for fight in match.fights]
        emit_json({**_summary(match), "fights": fights})
        return
    say(f"Match {match.id}: {name(match.hero)}, {_mode(match)}, build {match.build or 'unknown'}, {_end(match)}")
    if match.fights:
        rows = ((f.turn, f.scene and name(f.scene.them.hero), f.result, f.damage) for f in match.fights)
        table(("Turn", "Against", "Result", "Damage"), rows)


def events(
    kind: Annotated[str | None, typer.Option(help="Only this kind (match.started) or subject (match).")] = None,
    as_json: AsJson = False,
) -> None:
    """List the ledger's events, oldest first."""
    import msgspec

    from ledger import Ledger, home

    with Ledger(home()) as ledger:
        entry = None
        for entry in ledger.events(kind):
            if as_json:
                emit_json({"seq": entry.seq, "kind": entry.kind, "time": entry.time, **entry.fields})
                continue
            fields = " ".join(f"{key}={msgspec.json.encode(value).decode()}" for key, value in entry.fields.items())
            text = f"{entry.seq:>5} {entry.time.astimezone():%Y-%m-%d %H:%M} {entry.kind} {fields}"
            say(text if len(text) <= EVENT_LINE_WIDTH else text[: EVENT_LINE_WIDTH - 1] + "…")
    if entry is None and not as_json:
        say("No events.")


def rebuild(as_json: AsJson = False) -> None:
    """Rebuild the tables of matches and fights from the ledger's events."""
    from daemon.rulings import write_rulings
    from ledger import Ledger, home
    from tui.wording import count

    with Ledger(home()) as ledger, progress("Rebuilding", None):
        ledger.rebuild()
        write_rulings(ledger)
        matches = len(ledger.matches())
    emit(as_json, {"matches": matches}, f"Rebuilt {count(matches, 'match', 'matches')}.")


def _summary(match: "MatchSummary") -> dict[str, object]:
    keys = "id", "build", "mode", "hero", "place", "complete", "simulated"
    return {**{key: getattr(match, key) for key in keys}, "played": match.time}


def _mode(match: "MatchSummary") -> str:
    return "simulated" if match.simulated else match.mode


def _end(match: "MatchSummary") -> str:
    from tui.wording import ordinal

    return ordinal(match.place) if match.place else "place unknown" if match.complete else "unfinished"


COMMANDS: Commands = {
    "import": import_records,
    "matches": list_matches,
    "show": show,
    "events": events,
    "rebuild": rebuild,
}
