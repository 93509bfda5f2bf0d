from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import set_language

from accounts.access import visitor
from accounts.preferences import note_language
from games.archive.history import games_in_progress
from games.kinds import KINDS
from lobbies.models import Lobby


def front_page(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    context = {
        "kinds": KINDS.values(),
        "flagship": next(iter(KINDS.values())),
        "my_games": games_in_progress(user) if user else [],
        "my_lobbies": Lobby.objects.joined_by(user).exclude(is_among_equals=True)[:10]
        if user
        else [],
        "open_lobbies": Lobby.objects.listed()[:30],
    }
    return render(request, "site/front.html", context)


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    if user := visitor(request):
        note_language(user, request.POST.get("language", ""))
    return set_language(request)


@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    """What lets a phone put the site on its home screen."""
    icons = [
        {"src": static(f"site/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    about = {
        "name": settings.PWUCA_SITE_NAME,
        "description": _("Word games for the whole table"),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#151029",
        "theme_color": "#35205a",
        "icons": icons,
    }
    return JsonResponse(about, content_type="application/manifest+json")
