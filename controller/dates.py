"""Works out when the games in a file were played. A Power.log has times of day, but no dates."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

_LAUNCH = "Hearthstone_%Y_%m_%d_%H_%M_%S"
_TIME_OF_DAY = re.compile(r"(\d\d):([0-5]\d):([0-5]\d)")
# Daylight saving time sets the clock back by this much, which must not pass for midnight.
_SETBACK = timedelta(hours=1)
_DAY = timedelta(days=1)


class GameDates:
    """Dates one file's games, in their order, by the name of its launch folder or else by when it was last written."""

    def __init__(self, path: Path, written: float | None = None) -> None:
        """`written` is the time of the last write, for a file that is in a zip."""
        self._path, self._written = path, written
        self._latest: datetime | None = None
        with suppress(ValueError):
            self._latest = datetime.strptime(path.absolute().parent.name, _LAUNCH)

    def date(self, started: str) -> datetime | None:
        """Returns when the next game began, given its time of day. The result is never after the file's last write."""
        try:
            written = min(datetime.fromtimestamp(self._written or self._path.stat().st_mtime), datetime.now())
            self._latest = min(self._next(started, written), written)
            return self._latest.astimezone(UTC)
        except (OSError, OverflowError, ValueError):
            return None

    def _next(self, started: str, written: datetime) -> datetime:
        found = _TIME_OF_DAY.match(started)
        if found is None:
            return self._latest or written
        # Firestone's hours count on past midnight.
        clock = time(int(found[1]) % 24, int(found[2]), int(found[3]))
        earliest = self._latest - _SETBACK if self._latest else written - _DAY
        moment = datetime.combine(earliest, clock)
        return max(moment if moment > earliest else moment + _DAY, self._latest or earliest)


def stated_date(text: str) -> datetime | None:
    """Parses the date of an HSReplay record. One without a time zone is taken as local."""
    try:
        return min(datetime.fromisoformat(text).astimezone(UTC), datetime.now(UTC))
    except (OSError, OverflowError, ValueError):
        return None
