from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import blocks
from accounts.access import person
from lobbies.access import membership
from moderation import reports
from moderation.forms import ReportForm
from pwuca_core.forms import done, refusal_shown_in


def report(request: HttpRequest, about: str, name: str) -> HttpResponse:
    user, draft = person(request), reports.draft(request, about, name)
    form = ReportForm(request.POST or None, instance=draft)
    if form.is_valid():
        with refusal_shown_in(form):
            reports.file(draft, user)
            lobby = draft.lobby
            back = (
                lobby.get_absolute_url() if lobby and membership(lobby, user) else reverse("front")
            )
            return done(request, _("Thank you. A moderator will look at it."), back)
    other = draft.person if draft.person != user else None
    is_blocked = other and blocks.has_blocked(user, other)
    context = {"form": form, "report": draft, "other": other, "is_blocked": is_blocked}
    return render(request, "moderation/report.html", context)


@require_POST
def block(request: HttpRequest, user_id: int) -> HttpResponse:
    user = person(request)
    blocks.block(user, reports.acquaintance(user, user_id))
    return done(request, _("Blocked. You can undo it on your account page."))
