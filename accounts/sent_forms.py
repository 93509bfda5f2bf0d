"""Makes every form safe to send twice: a second copy gets the answer to the first.

Two requests are copies if they have the same cookies, address and fields, and one of those fields
tells this sending from any other: the masked CSRF token, which differs on each rendering, or the
`form_key` that `site.js` adds. A program that sends neither acts each time.
"""

import base64
import hashlib
import json
import logging
import time
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import SentForm
from pwuca_core.refusals import Refusal, refusal_response

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=1)
WAIT_SECONDS = 20
_GIVEN_UP_AFTER = timedelta(minutes=2)
"""A first copy with no answer after this long is taken to have died with its process."""
_LARGEST_PAGE = 256 * 1024
_BATCH = 2000


class _Slot:
    """Where one browser's answer to one form is kept.

    An answer may hold a session or a token. Only the request gives the key that opens it.
    """

    def __init__(self, form: str, cookies: Mapping[str, str]) -> None:
        names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
        sent = json.dumps([form, *(cookies.get(name, "") for name in names)])
        digest = salted_hmac("sent-form", sent, algorithm="sha512").digest()
        self.key = digest[:32].hex()
        self.row = SentForm.objects.filter(pk=self.key)
        self._cipher = Fernet(base64.urlsafe_b64encode(digest[32:]))

    def keep(self, response: HttpResponse) -> None:
        cookies = [[name, each.value, dict(each)] for name, each in response.cookies.items()]
        page = response.content.decode("latin-1")
        answer = json.dumps([response.status_code, dict(response.headers), cookies, page])
        sealed = self._cipher.encrypt(zlib.compress(answer.encode())).decode()
        SentForm.objects.bulk_create(
            [SentForm(self.key, sealed)],
            update_conflicts=True,
            unique_fields=["key"],
            update_fields=["answer"],
        )

    def take_or_answer(self) -> HttpResponse | None:
        """None for the first copy, which now holds the slot. Any other waits for its answer."""
        until = time.monotonic() + WAIT_SECONDS
        while True:
            sent, is_first = SentForm.objects.get_or_create(pk=self.key)
            if sent.answer:
                return self._opened(sent.answer)
            if is_first:
                return None
            if sent.sent_at < timezone.now() - _GIVEN_UP_AFTER:
                self.row.filter(answer="", sent_at=sent.sent_at).delete()
            elif time.monotonic() > until:
                message = _("That form is still being worked on. Try again in a moment.")
                raise Refusal("in_progress", message, 409)
            elif not connection.in_atomic_block:
                connection.close()  # Or waiting copies could use up the pool.
            time.sleep(0.1)

    def _opened(self, sealed: str) -> HttpResponse:
        status, headers, cookies, page = json.loads(zlib.decompress(self._cipher.decrypt(sealed)))
        response = HttpResponse(page.encode("latin-1"), status=status, headers=headers)
        for name, value, attributes in cookies:
            response.cookies[name] = value
            response.cookies[name].update(attributes)
        return response


@dataclass(eq=False)
class _FirstCopy:
    """The copy of a form that runs its view. It notes whether the view writes to the database."""

    form: str
    slot: _Slot
    has_written: bool = False

    def __call__(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        self.has_written |= sql.startswith(("INSERT", "UPDATE", "DELETE"))
        return execute(sql, *args)

    def finish(self, request: HttpRequest, response: HttpResponse) -> None:
        if not (self.has_written and _is_accepted(response)):
            self.slot.row.delete()
            return
        self.slot.keep(response)
        # A copy may leave the browser after this answer's cookies have reached it.
        cookies = request.COOKIES | {name: each.value for name, each in response.cookies.items()}
        if (later := _Slot(self.form, cookies)).key != self.slot.key:
            later.keep(response)


class SentFormMiddleware(MiddlewareMixin):
    """Answers a resent form as it did the first. It wraps all middleware that sets cookies."""

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        if not (form := _fingerprint(request)):
            return None
        slot = _Slot(form, request.COOKIES)
        try:
            limits.spend("form", limits.who(request))
            answer = slot.take_or_answer()
        except Refusal as refusal:
            return refusal_response(request, refusal)
        if answer:
            vars(request)["first_answer"] = answer
            return HttpResponse()  # The layers below would change the real one's cookies.
        first = vars(request)["first_copy"] = _FirstCopy(form, slot)
        connection.execute_wrappers.append(first)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if first := vars(request).get("first_copy"):
            connection.execute_wrappers.remove(first)
            try:
                first.finish(request, response)
            except DatabaseError:
                logger.exception("A form's answer could not be kept")  # It is still true.
        answer: HttpResponse = vars(request).get("first_answer", response)
        return answer


def forget_old_answers() -> None:
    old = SentForm.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR)
    SentForm.objects.filter(pk__in=old.values("pk")[:_BATCH]).delete()


def _fingerprint(request: HttpRequest) -> str | None:
    if request.method != "POST" or settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return None
    is_masked = len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    if not (is_masked or request.POST.get("form_key")):
        return None
    digest = hashlib.sha256(json.dumps([request.get_full_path(), *request.POST.lists()]).encode())
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            digest.update(json.dumps([name, upload.name, upload.size]).encode())
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
    return digest.hexdigest()


def _is_accepted(response: HttpResponse) -> bool:
    """Whether the form was accepted. One that comes back with errors has the status 200 too."""
    return (
        response.status_code < 400
        and not response.streaming
        and len(response.content) <= _LARGEST_PAGE
        and b'<ul class="errorlist' not in response.content
    )
