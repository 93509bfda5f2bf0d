"""The word page, and appeals. An address that names no language means English."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.access import person, visitor
from dictionary import appeals
from dictionary.definitions import checked_language, checked_word, report_on, word_url
from dictionary.forms import AppealForm
from dictionary.lexicon import languages
from dictionary.lexicon.spelling import tidy
from dictionary.models import language_choices
from pwuca_core.forms import done, valid_data
from pwuca_core.refusals import Refusal


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    preselected = languages.DEFAULT if query else languages.closest(get_language()).code
    code = request.GET.get("language", preselected)
    context = _form_context(code, query[:100])
    try:
        if query:
            word = checked_word(query, code)
            # Accents matter to Wiktionary, where every word but an English one is sent.
            return redirect(word_url(word if code == languages.DEFAULT else tidy(query), code))
    except Refusal as refusal:
        context["error"] = refusal.message
    return render(request, "dictionary/word.html", context, status=400 if query else 200)


@require_safe
def word(request: HttpRequest, word: str) -> HttpResponse:
    code = request.GET.get("language", languages.DEFAULT)
    report = report_on(word, limits.who(request), code)
    template = "dictionary/entry.html" if "part" in request.GET else "dictionary/word.html"
    user = visitor(request)
    context = _form_context(code, report.word) | {
        "report": report,
        "word_url": word_url(report.word, code),
        "waiting": user and appeals.waiting_appeal(user, report.word, code),
    }
    return render(request, template, context)


@require_POST
def appeal(request: HttpRequest, word: str) -> HttpResponse:
    data = valid_data(AppealForm(request.POST))
    code = data["language"] or languages.DEFAULT
    appeals.appeal(person(request), word, data["should_count"], data["note"], code)
    return done(request, _("Thank you. A moderator will look at it."))


def _form_context(code: str, query: str) -> dict[str, Any]:
    chosen = checked_language(code)
    return {"query": query, "word_language": chosen, "word_languages": language_choices()}
