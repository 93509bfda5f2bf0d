from typing import Any

from django import template
from django.utils import timezone

from dictionary.free_dictionary import budget, cache
from dictionary.models import ApiState, Appeal
from games.models import Game
from moderation.models import Report

register = template.Library()


@register.simple_tag
def needs_attention() -> dict[str, Any]:
    state = ApiState.objects.first() or ApiState()
    live = Game.objects.live().only("kind", "version").order_by("-seen_at")
    return {
        "reports": Report.objects.filter(is_open=True).order_by("pk"),
        "appeals": Appeal.objects.filter(status=Appeal.Status.OPEN).order_by("pk"),
        "games": live.prefetch_related("seats"),
        "api": state,
        "api_is_on": cache.is_on(),
        "api_is_down": state.failures >= budget.FAILURES_IN_AN_OUTAGE,
        "api_is_resting": state.quiet_until and state.quiet_until > timezone.now(),
        "api_calls": budget.calls_in_window(),
        "api_budget": budget.CALLS_IN_WINDOW,
    }
