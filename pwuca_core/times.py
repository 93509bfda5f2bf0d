"""Times as their reader's clock shows them."""

from collections.abc import Mapping
from datetime import UTC, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone
from django.utils.formats import date_format

_zone_names = cache(available_timezones)


def zone_named(name: str) -> tzinfo:
    """UTC if the name is empty or unknown."""
    return ZoneInfo(name) if name and name in _zone_names() else UTC


def readers_zone(cookies: Mapping[str, str]) -> tzinfo:
    """The zone that `site.js` keeps in a cookie. Programs send none, and get UTC."""
    return zone_named(cookies.get("zone", ""))


def in_readers_zone(time: datetime) -> str:
    local = timezone.localtime(time)
    return f"{date_format(local)}, {local:%H:%M}\u00a0{local:%Z}"
