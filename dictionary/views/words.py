"""The word page, and appeals."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.access import person, visitor
from dictionary import appeals
from dictionary.definitions import checked_word, report_on
from dictionary.forms import AppealForm
from pwuca_core.forms import done, valid_data
from pwuca_core.refusals import Refusal


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    try:
        if query:
            return redirect("word", checked_word(query))
    except Refusal as refusal:
        context = {"query": query[:100], "error": refusal.message}
        return render(request, "dictionary/word.html", context, status=400)
    return render(request, "dictionary/word.html")


@require_safe
def word(request: HttpRequest, word: str) -> HttpResponse:
    report = report_on(word, limits.who(request))
    template = "dictionary/entry.html" if "part" in request.GET else "dictionary/word.html"
    user = visitor(request)
    waiting = user and appeals.waiting_appeal(user, report.word)
    return render(request, template, {"report": report, "query": report.word, "waiting": waiting})


@require_POST
def appeal(request: HttpRequest, word: str) -> HttpResponse:
    data = valid_data(AppealForm(request.POST))
    appeals.appeal(person(request), word, data["should_count"], data["note"])
    return done(request, _("Thank you. A moderator will look at it."))
