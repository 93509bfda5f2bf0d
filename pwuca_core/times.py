"""Times as their reader's clock shows them."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import get_language

_zone_names = cache(available_timezones)


def zone_named(name: str) -> tzinfo:
    """UTC if the name is empty or unknown."""
    return ZoneInfo(name) if name and name in _zone_names() else UTC


def readers_zone(cookies: Mapping[str, str]) -> tzinfo:
    """The zone that `site.js` keeps in a cookie. Programs send none, and get UTC."""
    return zone_named(cookies.get("zone", ""))


def in_readers_zone(time: datetime) -> str:
    local = timezone.localtime(time)
    return f"{_day_in(get_language(), local.date())}, {local:%H:%M}\u00a0{local:%Z}"


@lru_cache(maxsize=256)  # A list has many times and few days.
def _day_in(_language: str | None, day: date) -> str:
    return date_format(day)
