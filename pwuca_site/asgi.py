"""The ASGI application: pages and the API, and the sockets."""

import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pwuca_site.settings")
_pages = get_asgi_application()

# These import models, so they wait until Django is set up.
from pwuca_site import background  # noqa: E402
from pwuca_site.routing import sockets  # noqa: E402


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no lifespan events, so under a stock server the first request starts the timers.
    background.start()
    await (sockets if scope["type"] == "websocket" else _pages)(scope, receive, send)
