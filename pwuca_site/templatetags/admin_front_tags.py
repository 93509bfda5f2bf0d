"""What the admin's front page shows a superuser."""

from datetime import timedelta
from typing import Any

from django import template
from django.core.cache import cache
from django.db.models import Count
from django.db.models.functions import TruncDate
from django.http import HttpRequest
from django.utils import timezone, translation

from games.models import Game
from pwuca_site.doctor import checkup
from pwuca_site.doctor.findings import Finding

register = template.Library()

_DAYS = 14
_KEPT_SECONDS = 300


@register.simple_tag
def findings(request: HttpRequest) -> list[Finding]:
    """Those that call other servers can take seconds, so they are kept until asked for again."""
    key = f"doctor:{translation.get_language()}"
    abroad = None if "check" in request.GET else cache.get(key)
    if abroad is None:
        cache.set(key, abroad := checkup.abroad(), _KEPT_SECONDS)
    return checkup.in_order([*abroad, *checkup.at_home()])


@register.simple_tag
def activity() -> list[dict[str, Any]]:
    """For each day in the reader's zone, the games that began and the people in them."""
    days = [timezone.localdate() - timedelta(days=ago) for ago in range(_DAYS)]
    rows = (
        Game.objects.filter(started_at__gte=timezone.now() - timedelta(days=_DAYS + 1))
        .values(day=TruncDate("started_at"))
        .annotate(games=Count("pk", distinct=True), players=Count("seats__user", distinct=True))
    )
    by_day: dict[Any, Any] = {row["day"]: row for row in rows}
    return [by_day.get(day, {"day": day, "games": 0, "players": 0}) for day in days]
