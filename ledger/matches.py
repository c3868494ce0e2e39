"""The projection of match events into matches, their fights and their raw logs."""

from datetime import datetime
from typing import TYPE_CHECKING, get_args

import msgspec

from ledger.match_events import (
    FightEnded,
    FightRevised,
    FightStarted,
    HeroChosen,
    LogFormat,
    LogStored,
    MatchCompleted,
    MatchPlaced,
    MatchStarted,
    Mode,
)
from sim import Scene
from sim.seasons import settled_patch
from sim.view import Result

if TYPE_CHECKING:
    from sqlite_utils import Database

Projected = (
    MatchStarted | HeroChosen | FightStarted | FightRevised | FightEnded | MatchPlaced | MatchCompleted | LogStored
)
PROJECTED: dict[str, type[Projected]] = {event_type.kind(): event_type for event_type in get_args(Projected)}
# The date of play is taken from the event, so that the tables of every ledger of this format stay as they are.
_SUMMARIES = """select matches.*, json_extract(events.fields, '$.played') as played from matches
    left join events on events.kind = 'match.started' and events.identity = matches.id"""


class RecordedFight(msgspec.Struct, frozen=True, kw_only=True):
    """One fight of a match. `result` is None if the log ends, or the player leaves, before the fight does."""

    turn: int
    result: Result | None = None
    damage: int | None = None
    opponent: int | None = None
    scene: Scene | None = None


class RawLog(msgspec.Struct, frozen=True, kw_only=True):
    """The longest copy of one connection's record. `file` names a gzip file in `Ledger.files`."""

    file: str
    format: LogFormat
    part: str
    packets: int


class MatchSummary(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    recorded: datetime
    build: int | None
    mode: Mode
    seat: int
    hero: str | None
    place: int | None
    complete: bool
    simulated: bool
    played: datetime | None = None

    @property
    def time(self) -> datetime:
        """When it was played, as nearly as that is known."""
        return self.played or self.recorded


class Match(MatchSummary, frozen=True, kw_only=True):
    fights: tuple[RecordedFight, ...]
    logs: tuple[RawLog, ...]


def reset(db: "Database") -> None:
    """Replace the projection's tables by empty ones."""
    for name in ("matches", "fights", "logs"):
        # `drop(ignore=True)` would also hide a read-only or full disk.
        db.execute(f"drop table if exists {name}")
    facts = {"build": int, "mode": str, "seat": int, "hero": str, "place": int, "complete": bool, "simulated": bool}
    db.table("matches").create({"id": str, "recorded": str, **facts}, pk="id")
    db.table("fights").create(
        {"match": str, "turn": int, "result": str, "damage": int, "opponent": int, "scene": str}, pk=("match", "turn")
    )
    db.table("logs").create(
        {"match": str, "format": str, "part": str, "packets": int, "file": str}, pk=("match", "format", "part")
    )


def project(db: "Database", event: Projected, time: datetime) -> None:
    match event:
        case MatchStarted():
            db.execute(
                "insert into matches (id, recorded, build, mode, seat, complete, simulated) values (?,?,?,?,?,0,?)",
                (event.match, time.isoformat(), event.build, event.mode, event.seat, event.simulated),
            )
        case HeroChosen():
            db.execute("update matches set hero = ? where id = ?", (event.hero, event.match))
        case FightStarted():
            db.execute(
                "insert into fights (match, turn, opponent, scene) values (?,?,?,?)"
                " on conflict (match, turn) do update set opponent = excluded.opponent, scene = excluded.scene",
                (event.match, event.turn, event.opponent, msgspec.json.encode(event.scene).decode()),
            )
        case FightRevised():
            db.execute(
                "update fights set scene = ? where match = ? and turn = ?",
                (msgspec.json.encode(event.scene).decode(), event.match, event.turn),
            )
        case FightEnded():
            db.execute(
                "insert into fights (match, turn, result, damage) values (?,?,?,?)"
                " on conflict (match, turn) do update set result = excluded.result, damage = excluded.damage",
                (event.match, event.turn, event.result, event.damage),
            )
        case MatchPlaced():
            db.execute("update matches set place = ? where id = ? and not complete", (event.place, event.match))
        case MatchCompleted():
            db.execute(
                "update matches set complete = 1, place = coalesce(?, place) where id = ?", (event.place, event.match)
            )
        case LogStored():
            db.execute(
                "insert into logs (match, format, part, packets, file) values (?,?,?,?,?)"
                " on conflict (match, format, part) do update set packets = excluded.packets, file = excluded.file"
                " where excluded.packets > packets or file = ?",
                (event.match, event.format, event.part, event.packets, event.file, event.replaces),
            )


def summaries(db: "Database", real_only: bool) -> list[MatchSummary]:
    rows = db.query(f"{_SUMMARIES} {'where not simulated' if real_only else ''} order by matches.rowid")
    return sorted(msgspec.convert(list(rows), list[MatchSummary], strict=False), key=lambda match: match.time)


def details(db: "Database", match: str) -> Match | None:
    row = next(iter(list(db.query(f"{_SUMMARIES} where id = ?", [match]))), None)
    if row is None:
        return None
    fights = [
        fight | {"scene": _scene(fight["scene"], row["build"])}
        for fight in db.table("fights").rows_where("match = ?", [match], order_by="turn")
    ]
    return msgspec.convert(row | {"fights": fights, "logs": logs(db, match)}, Match, strict=False)


def _scene(stored: str | None, build: int | None) -> object:
    """Decodes a stored scene, and adds the patch where an earlier release stored none."""
    scene, patch = msgspec.json.decode(stored or "null"), settled_patch(build)
    return {"patch": patch.name} | scene if scene and patch else scene


def logs(db: "Database", match: str) -> list[RawLog]:
    rows = db.table("logs").rows_where("match = ?", [match], order_by="format, part")
    return msgspec.convert(list(rows), list[RawLog])
