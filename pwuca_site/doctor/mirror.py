"""The server's half of a visit: it tells the doctor what reached it."""

from typing import Any

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts.sockets.identity import check_origin
from pwuca_core.refusals import Refusal

PATH = "/doctorz"
SOCKET_PATH = "ws/doctor"
HEADER = "X-Pwuca-Doctor"


def new_pass() -> str:
    """Only this site can check it, so an answer also proves whose the address is."""
    return signing.dumps("", salt=HEADER)


def _is_doctor(given: str) -> bool:
    try:
        signing.loads(given, salt=HEADER, max_age=300)
    except signing.BadSignature:
        return False
    return True


def page(request: HttpRequest) -> HttpResponse | None:
    if not _is_doctor(request.headers.get(HEADER, "")):
        return None
    seen = {
        "host": request.headers.get("Host", ""),
        "forwarded_proto": request.headers.get("X-Forwarded-Proto", ""),
        "forwarded_for": request.headers.get("X-Forwarded-For", ""),
        "url": settings.PWUCA_URL,
        "proxies": settings.PWUCA_PROXIES,
    }
    return JsonResponse(seen, headers={"Cache-Control": "no-store"})


async def socket(scope: Any, receive: Any, send: Any) -> None:
    """Unlike the others, it needs no sign-in on a site for members."""
    headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
    await receive()
    if _is_doctor(headers.get(HEADER.lower(), "")):
        await send({"type": "websocket.accept"})
        try:
            check_origin(headers)
            await send({"type": "websocket.send", "text": "ok"})
        except Refusal as refusal:
            await send({"type": "websocket.send", "text": refusal.code})
    await send({"type": "websocket.close"})
