"""Checks for a load balancer or a monitor."""

from hmac import compare_digest

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, generate_latest

from games.play.timers import are_running
from pwuca_core.sockets.hub import hub
from pwuca_site.doctor import mirror

_READY = Gauge("pwuca_ready", "Whether each part that /readyz checks works.", ["part"])


def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"ok": True})


def readyz(request: HttpRequest) -> HttpResponse:
    checks = _checks()
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


def metrics(request: HttpRequest) -> HttpResponse | None:
    if not settings.PWUCA_METRICS_TOKEN:
        return None
    given = request.headers.get("Authorization", "").encode(errors="replace")
    if not compare_digest(given, f"Bearer {settings.PWUCA_METRICS_TOKEN}".encode()):
        error = {"code": "signed_out", "message": "Send PWUCA_METRICS_TOKEN as a bearer token."}
        return JsonResponse({"error": error}, status=401, headers={"WWW-Authenticate": "Bearer"})
    for part, works in _checks().items():
        _READY.labels(part).set(works)
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)


def _checks() -> dict[str, bool]:
    checks = {"database": True, "layer": hub.is_healthy}
    try:
        checks["timers"] = are_running()
    except DatabaseError:
        checks |= {"database": False, "timers": False}
    return checks


_PROBES = {"/healthz": healthz, "/readyz": readyz, "/metrics": metrics, mirror.PATH: mirror.page}


class ProbeMiddleware(MiddlewareMixin):
    """Answers monitors before other middleware, since they ask by address, over plain HTTP."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        probe = _PROBES.get(request.path_info)
        return probe(request) if probe else None
