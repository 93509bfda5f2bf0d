"""The ASGI application: pages and the API, and the sockets."""

import os
import time
from typing import Any

from django.core.asgi import get_asgi_application
from django.db.backends.signals import connection_created

from pwuca_core import locks, metrics

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pwuca_site.settings")
_pages = get_asgi_application()

# These import models, so they wait until Django is set up.
from pwuca_site import background, edge  # noqa: E402
from pwuca_site.routing import sockets  # noqa: E402

connection_created.connect(metrics.count_queries)
connection_created.connect(locks.queue_writers)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no lifespan events, so under a stock server the first request starts the timers.
    background.start()
    await (sockets if scope["type"] == "websocket" else _timed_pages)(scope, receive, send)


async def _timed_pages(scope: Any, receive: Any, send: Any) -> None:
    started = time.perf_counter()

    async def note_and_send(message: Any) -> None:
        if message["type"] == "http.response.start":
            status = f"{message['status'] // 100}xx"
            metrics.REQUESTS.labels(status).observe(time.perf_counter() - started)
        await send(message)

    scope = edge.with_parsable_type(scope)
    if scope["method"] == "POST":
        await edge.run_to_its_end(_pages, scope, receive, note_and_send)
    else:
        await _pages(scope, receive, note_and_send)
