"""Reads the `idle_hours` setting: the times of day at which the player lets the learner train."""

import re
from datetime import datetime

_DAY = 24 * 60
_TIME = r"([01]?[0-9]|2[0-4])(?:[:.]([0-5][0-9]))?"
_RANGE = re.compile(rf"\s*{_TIME}\s*(?:[-\u2013\u2014]|to)\s*{_TIME}\s*")


def allowed_minutes(idle_hours: str) -> set[int]:
    """Returns the minutes of the day that ranges such as "23:00-07:00, 9-17" cover. Raises ValueError on other text."""
    minutes = set[int]()
    for part in filter(str.strip, re.split("[,;]", idle_hours)):
        found = _RANGE.fullmatch(part)
        start, end = (60 * int(found[at]) + int(found[at + 1] or 0) if found else 0 for at in (1, 3))
        if start == end or start >= _DAY or end > _DAY:
            example = 'such as "23:00-07:00", or "00:00-24:00" for the whole day'
            raise ValueError(f'idle_hours holds "{part.strip()}", which is not a range of times {example}')
        minutes.update(minute % _DAY for minute in range(start, end if end > start else end + _DAY))
    return minutes


def minutes_left(idle_hours: str, now: datetime) -> int:
    """Returns the minutes of idle hours that are left at a local time, counting the one that has begun."""
    allowed, minute = allowed_minutes(idle_hours), 60 * now.hour + now.minute
    return next((ahead for ahead in range(_DAY) if (minute + ahead) % _DAY not in allowed), _DAY)
