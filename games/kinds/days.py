"""Whose day it is. The server's clock decides, in the time zone that the browser names."""

from datetime import UTC, date, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone

_FURTHEST_BEHIND = timedelta(hours=12)
_zone_names = cache(available_timezones)


def today_in(zone: str) -> date:
    """The date in a time zone, or in UTC if the browser hides its zone or names an unknown one."""
    return timezone.now().astimezone(ZoneInfo(zone) if zone in _zone_names() else UTC).date()


def is_over_everywhere(day: date) -> bool:
    return day < (timezone.now() - _FURTHEST_BEHIND).date()
