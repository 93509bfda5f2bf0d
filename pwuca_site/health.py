"""Checks for a load balancer or a monitor."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from accounts.sockets.hub import hub
from games.timers import are_running


def healthz(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"ok": True})


def readyz(request: HttpRequest) -> JsonResponse:
    checks = {"database": True, "layer": hub.is_healthy}
    try:
        checks["timers"] = are_running()
    except DatabaseError:
        checks |= {"database": False, "timers": False}
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)
