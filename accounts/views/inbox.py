"""The inbox, the choice of notifications, and the service worker that shows them."""

import json

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import person
from accounts.forms import PreferencesForm
from accounts.inbox import choices, items
from accounts.models import Notice
from pwuca_core.forms import done

_OFFLINE_STYLES = ["site/tokens.css", "site/base.css", "site/controls.css", "site/components.css"]


@require_safe
@login_required
@never_cache
def inbox(request: HttpRequest) -> HttpResponse:
    listed = list(person(request).notices.listed())
    context = {
        "waiting": [item for item in reversed(listed) if item.kind in Notice.WAITING],
        "news": [item for item in listed if item.kind not in Notice.WAITING],
    }
    return render(request, "accounts/inbox.html", context)


@require_POST
def clear_inbox(request: HttpRequest) -> HttpResponse:
    items.remove(items.clearable(person(request)).filter(is_read=True))
    return done(request, to=reverse("inbox"))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def notifications(request: HttpRequest) -> HttpResponse:
    user = person(request)
    if request.method == "POST":
        choices.choose(user, {kind: kind in request.POST for kind in choices.SWITCHES})
        return done(request, _("Saved."))
    chosen = choices.chosen(user)
    context = {
        "switches": [(kind, label, chosen[kind]) for kind, label in choices.SWITCHES.items()],
        "preferences": PreferencesForm(instance=user),
    }
    return render(request, "accounts/notifications.html", context)


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs it again when its text changes, so that names all that it keeps."""
    given = {
        "offline": reverse("offline"),
        "language": get_language(),
        "styles": [static(name) for name in _OFFLINE_STYLES],
        "icon": static("site/icon-192.png"),
    }
    script = json.dumps(static("site/worker/worker.js"))
    text = f"self.site = {json.dumps(given)};\nimportScripts({script});\n"
    return HttpResponse(text, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """The browser keeps this page, so it is drawn with no knowledge of who asks."""
    context = {"site_name": settings.PWUCA_SITE_NAME, "styles": _OFFLINE_STYLES}
    return HttpResponse(render_to_string("site/offline.html", context))
