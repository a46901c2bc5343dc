"""Times on a class's own clock. A naive datetime here is always such a time."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playtest_engine.errors import LabError

YEARS = range(2000, 2200)


def stored(local: datetime | None) -> str | None:
    if local is None:
        return None
    if local.tzinfo or local.year not in YEARS:
        raise LabError(f"Give a time on the class's clock, between {YEARS[0]} and {YEARS[-1]}.")
    return local.isoformat(timespec="minutes")


def on_the_clock(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def opening(local: datetime, zone: str) -> datetime:
    return min(_readings(local, zone))


def closing(local: datetime, zone: str) -> datetime:
    """The first moment that is late: all of the minute named is in time."""
    return max(_readings(local, zone)) + timedelta(minutes=1)


def _readings(local: datetime, zone: str) -> list[datetime]:
    # When clocks change a time may come twice or never. Students get the benefit of the doubt.
    return [local.replace(tzinfo=ZoneInfo(zone), fold=fold).astimezone(UTC) for fold in (0, 1)]


def local_time(moment: datetime, zone: str) -> datetime:
    return moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None)


def told(moment: datetime, zone: str) -> str:
    """`Sun 14 Mar 2027, 23:59 EDT`."""
    there = moment.astimezone(ZoneInfo(zone)) if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone))
    return f"{there:%a} {there.day} {there:%b %Y, %H:%M %Z}"


def span(length: timedelta) -> str:
    minutes = max(1, int(abs(length).total_seconds() // 60))
    if minutes < 120:
        return f"{minutes} min"
    return f"{minutes // 60} hours" if minutes < 48 * 60 else f"{minutes // (24 * 60)} days"
